from collections import defaultdict
from random import Random

import pytest

from paradetect import InputError
from paradetect.training.data.inferences import (
    Answer,
    Inference,
    from_labelled_pair,
    from_true_rewording,
    from_written,
    read_inferences,
)
from paradetect.training.data.markup import read_side


def by_answer(make):
    """The premises and hypotheses that `make` gives over many seeds."""
    found = defaultdict(set)
    for seed in range(300):
        for inference in make(Random(seed)):
            found[inference.answer].add((inference.premise, inference.hypothesis))
    return found


def test_a_labelled_pair_is_taught_in_the_directions_that_are_sure():
    short, long = "The cat ran.", "The cat ran home at noon."
    same = by_answer(lambda rng: [from_labelled_pair(short, long, 1, rng)])
    assert same == {Answer.ENTAILMENT: {(short, long), (long, short)}}
    different = by_answer(lambda rng: [from_labelled_pair(long, short, 0, rng)])
    assert different == {Answer.NOT_ENTAILMENT: {(short, long)}}


def test_a_dropped_fact_is_entailed_one_way_and_a_changed_one_contradicts():
    text, other, shorter = "She shut 12 doors quietly.", "Quietly she shut 12 doors.", "She shut 12 doors."
    found = by_answer(lambda rng: from_true_rewording((text, other), rng))
    assert found[Answer.ENTAILMENT] == {(text, other), (other, text), (other, shorter)}
    assert found[Answer.NEUTRAL] == {(shorter, other)}
    assert {len({text, other} & set(pair)) for pair in found[Answer.CONTRADICTION]} == {1}


def test_the_answer_to_a_written_variant_follows_from_its_edit():
    sides = read_side("Rent is due monthly[ in advance]."), read_side("You pay {each month|each week}.")
    found = by_answer(lambda rng: from_written(sides, "It rained.", rng))
    # For each answer: whether a text has the changed fact, and whether the hypothesis has the added one.
    marks = {
        answer: {("week" in premise + hypothesis, "advance" in hypothesis) for premise, hypothesis in pairs}
        for answer, pairs in found.items()
    }
    assert marks == {
        Answer.ENTAILMENT: {(False, False)},
        Answer.NEUTRAL: {(False, True)},
        Answer.CONTRADICTION: {(True, False)},
    }
    padded = {
        ("rained" in premise, "rained" in hypothesis) for pairs in found.values() for premise, hypothesis in pairs
    }
    assert padded == {(False, False), (True, False)}


def test_in_a_passage_the_hypothesis_is_the_edited_sentence_or_the_whole():
    sides = read_side("The shop is shut. It opens on {Monday|Friday}."), read_side("Till Monday the shop is closed.")
    contradicted = by_answer(lambda rng: from_written(sides, "It rained.", rng))[Answer.CONTRADICTION]
    hypotheses = {hypothesis for premise, hypothesis in contradicted if "Friday" not in premise}
    assert hypotheses == {"It opens on Friday.", "The shop is shut. It opens on Friday."}


def test_a_table_of_inferences_is_read_in_order(tmp_path):
    path = tmp_path / "nli.csv"
    path.write_text("label,premise,hypothesis\nEntailment,A red cat.,A cat.\nneutral,A cat.,A red cat.\n")
    assert read_inferences(str(path)) == [
        Inference("A red cat.", "A cat.", Answer.ENTAILMENT),
        Inference("A cat.", "A red cat.", Answer.NEUTRAL),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("premise,hypothesis,verdict\nA cat.,A dog.,neutral\n", "no column named label"),
        ("premise,hypothesis,label\nA cat.,A dog.,maybe\n", "Row 2 of"),
    ],
)
def test_a_table_without_the_three_labels_is_refused(tmp_path, content, message):
    (tmp_path / "nli.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_inferences(str(tmp_path / "nli.csv"))
