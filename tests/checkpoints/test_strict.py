"""The bundled strict model, alone and behind `compare`. The sentences are in none of its training data."""

import pytest

import paradetect


@pytest.fixture(scope="module")
def strict():
    return paradetect.load("strict")


@pytest.mark.parametrize(
    ("original", "faithful", "changed"),
    [
        ("The kiln must cool for twelve hours.", "You have to let the kiln cool for {} hours.", ("12", "20")),
        ("The tender was won by Halden Marine.", "{} Marine won the tender.", ("Halden", "Norvik")),
        ("The tenant sued the builder.", "The {} was taken to court by the {}.", ("builder tenant", "tenant builder")),
        ("Sand the door before you prime it.", "Prime the door {} sanding it.", ("after", "before")),
        ("The crate weighs 40 kilograms.", "The crate's weight is 40 {}.", ("kg", "lb")),
        (
            "The north field is wetter than the south one.",
            "The south field is {} than the north one.",
            ("drier", "wetter"),
        ),
        ("Divers must carry a knife.", "Divers are {} to carry a knife.", ("required", "allowed")),
        ("We sail if the fog lifts.", "We will set sail {} the fog clears.", ("provided", "unless")),
        ("The leak probably came from the roof.", "The roof was {} the source of the leak.", ("likely", "definitely")),
    ],
    ids=["number", "name", "role", "order", "unit", "comparison", "obligation", "condition", "hedge"],
)
def test_it_keeps_a_rewording_and_rejects_one_change_inside_it(strict, original, faithful, changed):
    kept, rejected = strict([(original, faithful.format(*words.split())) for words in changed])
    assert (kept["relation"], rejected["label"]) == ("same", "not_paraphrase")


def test_it_says_whether_a_fact_was_dropped_or_added(strict):
    longer, shorter = "The ferry was cancelled on Monday because of fog.", "They called off the ferry on Monday."
    forward, backward = strict([(longer, shorter), (shorter, longer)])
    assert (forward["relation"], backward["relation"]) == ("drops", "adds")
    assert forward["score"] == pytest.approx(backward["score"], abs=1e-3)


ORIGINAL = (
    "Ines Duarte opened the bakery in 1998. Ines Duarte still bakes the bread herself. "
    "The shop is closed on Mondays. Orders for cakes need three days' notice."
)
REWRITE = (
    "You must order cakes three days ahead, and the shop does not open on Mondays. "
    "The bakery was opened by Ines Duarte in 1998. She still bakes the bread herself."
)


@pytest.mark.parametrize(
    ("rewrite", "kind", "words"),
    [
        (REWRITE.replace("1998", "1989"), "changed", "1989"),
        (REWRITE.replace(", and the shop does not open on Mondays", ""), "dropped", "Mondays"),
        (f"{REWRITE} Her rye loaf has won a prize.", "added", "prize"),
    ],
)
def test_compare_passes_a_free_rewrite_and_finds_one_fact_in_it(strict, rewrite, kind, words):
    paradetect.assert_same_meaning(ORIGINAL, REWRITE, model=strict)
    result = paradetect.compare(ORIGINAL, rewrite, model=strict)
    (finding,) = result.findings
    assert finding.kind == kind and words in " ".join(filter(None, result.quotes(finding)))


def test_a_sentence_on_another_subject_is_a_finding_however_low_the_threshold(strict):
    extra = "A skip is provided every spring."
    result = paradetect.compare(ORIGINAL, f"{ORIGINAL} {extra}", model=strict, threshold=1e-6)
    assert [(finding.kind, result.quotes(finding)[1]) for finding in result.findings] == [("added", extra)]


@pytest.mark.parametrize(
    "layout", ["# Adults\n\n{}\n\n# Children\n\n{}", "1. {}\n2. {}", "Is it for adults? {} Is it for children? {}"]
)
def test_compare_rejects_statements_that_have_changed_places(strict, layout):
    first, second = "Take two tablets.", "Take one spoonful of syrup."
    assert not paradetect.compare(layout.format(first, second), layout.format(second, first), model=strict).same
