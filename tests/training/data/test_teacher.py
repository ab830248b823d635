import statistics

import pytest

from paradetect import InputError
from paradetect.training.data import teacher
from tests import tiny

PAIRS = tiny.labelled_pairs(40).pairs


def test_only_pairs_that_entail_each_other_are_kept_and_the_teacher_is_asked_once(tmp_path, monkeypatch):
    model, tokenizer = tiny.entailment_model()
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path)
    scores = {
        frozenset((a, b)): sorted([tiny.probability(model, tokenizer, a, b), tiny.probability(model, tokenizer, b, a)])
        for a, b in PAIRS
    }
    sure = statistics.median(score for both in scores.values() for score in both)
    monkeypatch.setattr(teacher, "SURE", sure)
    both_ways = {pair for pair, (lower, _) in scores.items() if lower >= sure}
    one_way = {pair for pair, (lower, higher) in scores.items() if lower < sure <= higher}
    assert both_ways and one_way

    kept = teacher.true_rewordings(PAIRS, str(tmp_path))
    assert set(map(frozenset, kept)) == both_ways
    monkeypatch.setattr(teacher, "load", None)
    assert teacher.true_rewordings(PAIRS, str(tmp_path)) == kept


def test_a_teacher_must_judge_entailment(folders):
    with pytest.raises(InputError, match="is no entailment model"):
        teacher.true_rewordings(PAIRS, folders["cross-encoder"])
