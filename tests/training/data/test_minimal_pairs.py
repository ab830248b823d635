import os
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from paradetect.training.data.minimal_pairs import generate
from paradetect.training.data.minimal_pairs.generation import CHANGES, REWORDINGS
from paradetect.training.data.minimal_pairs.grammar import conjugate, ordinal, spell, splice
from paradetect.training.data.minimal_pairs.slots import SLOTS
from paradetect.training.data.minimal_pairs.templates import FRAMES, Frame, fill, slots_of

SENTENCES = [
    f"{subject} {verb} {thing} {when}."
    for subject in ("Tom", "She", "We", "The doctor")
    for verb in ("bought", "repaired", "didn't sell", "will probably need")
    for thing in ("a big car", "12 chairs", "the expensive phone", "three books for $20")
    for when in ("on Monday", "in 1998", "in Boston", "yesterday")
]


def outcomes(kind, sentence):
    rule, _ = (CHANGES | REWORDINGS)[kind]
    return {rule(sentence, Random(seed)) for seed in range(60)}


@pytest.mark.parametrize(
    ("kind", "sentence", "edited"),
    [
        ("date_changed", "We land at 6 pm.", "We land at 6 am."),
        ("unit_changed", "It draws 5 mW.", "It draws 5 MW."),
        ("negation_added", "She bought a car.", "She didn't buy a car."),
        ("negation_removed", "He doesn't like tea.", "He likes tea."),
        ("antonym", "It was an easy test.", "It was a difficult test."),
        ("opposite_verb", "He has sold the farm.", "He has bought the farm."),
        ("opposite_relation", "Bring at least 3 pens.", "Bring at most 3 pens."),
        ("roles_swapped", "She called me.", "I called her."),
        ("roles_swapped", "She called me.", "She was called by me."),
        ("direction_swapped", "We flew from Oslo to New York.", "We flew from New York to Oslo."),
        ("condition_changed", "If it rains, we will stay home.", "We will stay home."),
        ("hedge_changed", "He allegedly took it.", "He took it."),
        ("number_rewritten", "We need 12 eggs.", "We need twelve eggs."),
        ("number_rewritten", "It cost 2.5 million.", "It cost 2,500,000."),
        ("date_rewritten", "It ends on March 3, 2020.", "It ends on 3 March 2020."),
        ("unit_rewritten", "It cost $5.", "It cost 5 dollars."),
        ("negated_complement", "He was absent.", "He was not present."),
        ("passive", "Tom wrote the letters.", "The letters were written by Tom."),
        ("restructured", "Tom is taller than Mary.", "Mary is shorter than Tom."),
        ("restructured", "I gave him a map.", "I gave a map to him."),
        ("phrase_moved", "He left when I came in.", "When I came in, he left."),
        ("list_reordered", "We saw Oslo and New York.", "We saw New York and Oslo."),
    ],
)
def test_rule_makes_the_edit(kind, sentence, edited):
    assert edited in outcomes(kind, sentence)


@pytest.mark.parametrize(
    ("kind", "sentence"),
    [
        ("negation_added", "Is it far?"),
        ("negation_removed", "I don't have any money."),
        ("roles_swapped", "Tom married Mary."),
        ("condition_changed", "You can stay here if you like."),
        ("list_reordered", "They went to Oslo and Rome respectively."),
        ("phrase_moved", "He eats rice almost every day."),
        ("contraction", "Yes, I am."),
        ("number_changed", "We have 1 room."),
    ],
)
def test_rule_declines_where_the_label_or_grammar_would_be_doubtful(kind, sentence):
    assert outcomes(kind, sentence) == {None}


def test_grammar():
    assert conjugate("stop") == ("stop", "stops", "stopped", "stopped", "stopping")
    assert conjugate("take off") == ("take off", "takes off", "took off", "taken off", "taking off")
    assert conjugate("deny") == ("deny", "denies", "denied", "denied", "denying")
    assert [spell(40), spell(105), spell(1500)] == [
        "forty",
        "one hundred and five",
        "one thousand five hundred",
    ]
    assert [ordinal(2), ordinal(12), ordinal(23)] == ["2nd", "12th", "23rd"]
    assert splice("A big house", 2, 5, "old") == "An old house"


def test_every_wording_of_a_meaning_has_the_same_known_slots():
    assert FRAMES
    for frame in FRAMES:
        assert frame.meanings
        for wordings in frame.meanings:
            assert len(wordings) >= 2, wordings
            assert len({tuple(slots_of(wording)) for wording in wordings}) == 1, wordings
            assert all(name.removesuffix("2") in SLOTS for name in slots_of(wordings[0]))


def test_filled_frames_differ_and_keep_no_notation():
    rng = Random(0)
    for frame in FRAMES:
        for label in (0, 1) * 5:
            text, text_pair, _ = fill(frame, label, rng)
            assert text != text_pair
            assert not set(text + text_pair) & set("[]{}|=")


def test_a_frame_swaps_roles_only_in_negatives():
    frame = Frame("roles", [["{name} > {name2}", "{name2} < {name}"]])
    for seed in range(100):
        for label in (0, 1):
            texts = fill(frame, label, Random(seed))[:2]
            orders = [text.split(" > ") if ">" in text else text.split(" < ")[::-1] for text in texts]
            assert (orders[0] == orders[1]) == bool(label)


def test_pairs_are_distinct_balanced_and_varied():
    pairs = generate(SENTENCES, [], 400, seed=0)
    assert len({frozenset((pair.text, pair.text_pair)) for pair in pairs}) == len(pairs) == 400
    assert all(pair.text != pair.text_pair for pair in pairs)
    assert 190 <= sum(pair.label for pair in pairs) <= 210
    kinds = Counter(pair.kind for pair in pairs)
    assert sum(count for kind, count in kinds.items() if kind.startswith("template")) <= 110
    assert {pair.label for pair in pairs if pair.kind in CHANGES} == {0}
    assert {pair.label for pair in pairs if pair.kind in REWORDINGS} == {1}
    assert len(kinds) >= 20


def test_a_paraphrase_is_changed_only_in_words_that_both_sides_have():
    paraphrase = ("The old shop has 12 red doors.", "There are 12 doors in the old shop.")
    for seed in range(20):
        pairs = {pair.label: pair for pair in generate([], [paraphrase], 100, seed)}
        assert {pairs[1].text, pairs[1].text_pair} == set(paraphrase)
        assert pairs[0].text not in paraphrase
        assert "red" in pairs[0].text + pairs[0].text_pair


def test_little_input_gives_few_pairs():
    assert generate([], [], 100, seed=0) == []
    assert generate(SENTENCES, [], 0, seed=0) == []
    assert 0 < len(generate(SENTENCES[:2], [], 1000, seed=0)) < 100


def test_the_seed_alone_decides_the_pairs():
    module = "paradetect.training.data.minimal_pairs"
    script = f"from {module} import generate; print(ascii(generate({SENTENCES!r}, [], 200, 7)))"
    expected = ascii(generate(SENTENCES, [], 200, 7))
    for hash_seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
        assert printed.strip() == expected
    assert ascii(generate(SENTENCES, [], 200, 8)) != expected
