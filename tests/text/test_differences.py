import random
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paradetect.text import differences
from paradetect.text.differences import find_differences

KINDS = {"number", "negation", "name", "word_order", "wording"}
VOCABULARY = "the The cat Ann Bob not don't 12 twelve twenty hundred a and -5 10² café mW MW . , ? - 🙂 🎉 unfair fair"
sentences = st.lists(st.sampled_from(VOCABULARY.split()), max_size=14).map(" ".join)
texts = sentences | st.text(max_size=30)
seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)


def shown(text, text_pair):
    return [
        (
            found["kind"],
            found["text"] and text[slice(*found["text"])],
            found["text_pair"] and text_pair[slice(*found["text_pair"])],
        )
        for found in find_differences(text, text_pair)
    ]


@pytest.mark.parametrize(
    ("text", "text_pair", "expected"),
    [
        ("We need 12 eggs.", "We need 13 eggs.", [("number", "12", "13")]),
        ("We need twenty-one eggs.", "We need 12 eggs.", [("number", "twenty-one", "12")]),
        ("It is 10² wide.", "It is 102 wide.", [("number", "10²", "102")]),
        ("It was 5 degrees.", "It was -5 degrees.", [("number", "5", "-5")]),
        ("It cost 2 million.", "It cost 2 billion.", [("number", "2 million", "2 billion")]),
        ("Take 1.5 mg.", "Take 15 mg.", [("number", "1.5", "15")]),
        ("Dial 007.", "Dial 7.", [("number", "007", "7")]),
        ("Board the A320.", "Board the A380.", [("number", "A320", "A380")]),
        ("I have one cat.", "I have two cat.", [("number", "one", "two")]),
        ("I want the red one.", "I want the red car.", [("wording", "one", "car")]),
        ("It is ready.", "It is not ready.", [("negation", None, "not")]),
        ("I like tea.", "I do not like tea.", [("negation", None, "do not")]),
        ("I can swim.", "I can’t swim.", [("negation", "can", "can’t")]),
        ("Tea with milk.", "Tea without milk.", [("negation", "with", "without")]),
        ("It is possible.", "It is impossible.", [("negation", "possible", "impossible")]),
        ("They play it.", "They display it.", [("wording", "play", "display")]),
        ("I don't know.", "I do not know.", [("wording", "don't", "do not")]),
        ("He is not happy.", "He is unhappy.", [("wording", "not happy", "unhappy")]),
        ("We flew to New York.", "We flew to Oslo.", [("name", "New York", "Oslo")]),
        ("Alice left.", "Carol left.", [("name", "Alice", "Carol")]),
        ("Ask Dr. Okafor.", "Ask Dr. Lindqvist.", [("name", "Okafor", "Lindqvist")]),
        ("I like apple.", "I like Apple.", [("name", "apple", "Apple")]),
        ("Dogs bark. Birds sing.", "Seals bark. Birds sing.", [("wording", "Dogs", "Seals")]),
        ("It draws 5 mW.", "It draws 5 MW.", [("wording", "mW", "MW")]),
        ("Yesterday, we left town.", "We left town yesterday.", [("word_order", "Yesterday", "yesterday")]),
        ("Ann paid Bob.", "Bob paid Ann.", [("word_order", "Ann", "Ann"), ("word_order", "Bob", "Bob")]),
        (
            "In the end we all went back home.",
            "We all went back home in the end.",
            [("word_order", "In the end", "in the end")],
        ),
        ("Let's eat, Grandma.", "Let's eat Grandma.", [("wording", ",", None)]),
        ("Nice 👍", "Nice 👎", [("wording", "👍", "👎")]),
        ("", "Hello there", [("wording", None, "Hello there")]),
        (
            "The shop in Leeds has 3 floors.",
            "The store in York has 4 floors.",
            [("wording", "shop", "store"), ("name", "Leeds", "York"), ("number", "3", "4")],
        ),
    ],
)
def test_differences(text, text_pair, expected):
    assert shown(text, text_pair) == expected


@pytest.mark.parametrize(
    ("number", "same"),
    [
        ("twelve", "12"),
        ("a dozen", "12"),
        ("1,000", "1000"),
        ("2.5 million", "2,500,000"),
        ("one hundred and five", "105"),
        ("two thousand three hundred forty-one", "2341"),
        ("minus five", "−5"),
        ("twenty-first", "21st"),
        ("0.50", ".5"),
    ],
)
def test_one_number_written_two_ways_is_wording(number, same):
    assert shown(f"It is {number} now.", f"It is {same} now.") == [("wording", number, same)]


@pytest.mark.parametrize(
    ("text", "text_pair"),
    [
        ("I won't go.", "I will not go."),
        ("I have no car.", "I don't have a car."),
        ("No one came.", "Nobody came."),
    ],
)
def test_one_negation_written_two_ways_is_wording(text, text_pair):
    assert {kind for kind, _, _ in shown(text, text_pair)} == {"wording"}


@pytest.mark.parametrize(
    "variant",
    ["the café isn't open", " The\u00a0ca\u200bfe\u0301  isn’t open\ufeff", "👩‍👩‍👧 The café isn't open 🎉"],
)
def test_typography_is_no_difference(variant):
    assert find_differences("The café isn't open", variant) == []


def test_offsets_count_characters_of_the_original():
    assert find_differences("🙂\u200b Cafe\u0301\u00a01\u200b2", "Café 13") == [
        {"kind": "number", "text": [9, 12], "text_pair": [5, 7]}
    ]


@seeded
@given(texts, texts)
def test_swapping_the_texts_mirrors_the_result(text, text_pair):
    mirrored = [
        {"kind": found["kind"], "text": found["text_pair"], "text_pair": found["text"]}
        for found in find_differences(text_pair, text)
    ]
    assert find_differences(text, text_pair) == mirrored


@seeded
@given(texts, texts)
def test_spans_lie_in_their_text_and_never_overlap(text, text_pair):
    differences = find_differences(text, text_pair)
    assert all(found["kind"] in KINDS and (found["text"] or found["text_pair"]) for found in differences)
    for side, whole in (("text", text), ("text_pair", text_pair)):
        spans = sorted(found[side] for found in differences if found[side])
        edges = [0, *(edge for span in spans for edge in span), len(whole)]
        assert edges == sorted(edges)
        assert all(start < end for start, end in spans)


@seeded
@given(texts, st.sampled_from(["", "\u200b", "\u00ad", "\ufeff"]))
def test_unicode_forms_and_invisible_characters_are_no_difference(text, invisible):
    disguised = invisible.join(unicodedata.normalize("NFD", text)).replace(" ", "\u00a0 ")
    assert find_differences(text, disguised) == []


@seeded
@given(st.integers(-(10**12), 10**12), st.integers(-(10**12), 10**12))
def test_numbers_differ_exactly_when_their_values_do(number, other):
    kinds = [kind for kind, _, _ in shown(f"We counted {number:,} birds.", f"We counted {other} birds.")]
    assert (kinds == ["number"]) == (number != other)


def _random_text(words, seed):
    return " ".join(random.Random(seed).choices(words, k=25_000))[:50_000]


@pytest.mark.parametrize(
    "words", [["a", "b"], ["1", "2", "twenty"], [f"word{letter}" for letter in "abcdefghij"], ["!", "?", "."]]
)
def test_long_repetitive_texts_are_aligned_in_bounded_pieces(words, monkeypatch):
    sizes, common = [], differences._common_subsequence
    monkeypatch.setattr(differences, "_MOST_ALIGNED", 2000)
    monkeypatch.setattr(differences, "_common_subsequence", lambda a, b: sizes.append(len(a) * len(b)) or common(a, b))
    assert find_differences(_random_text(words, 0), _random_text(words, 1))
    assert max(sizes) <= 2000**2


def test_two_edits_far_apart_in_a_long_text():
    middle = "and the same again " * 2500
    assert shown(f"It is 5 {middle}ready.", f"It is 6 {middle}not ready.") == [
        ("number", "5", "6"),
        ("negation", None, "not"),
    ]


@pytest.mark.parametrize(("before", "kind"), [("5", "wording"), ("five million", "wording"), ("the tenth", "name")])
def test_capitals_are_a_unit_only_after_a_figure(before, kind):
    [difference] = find_differences(f"It is {before} MW now.", f"It is {before} now.")
    assert difference["kind"] == kind
