import json

import pandas as pd
import pytest
from datasets import Dataset
from sklearn import metrics

import paradetect
from paradetect import InputError
from tests import tiny

DATA = tiny.labelled_pairs(40, seed=3)
# Some labels are turned round, so that even a perfect model makes mistakes of both kinds.
PAIRS, LABELS = DATA.pairs, [1 - label if row in (0, 1, 3) else label for row, label in enumerate(DATA.labels)]


@pytest.fixture(scope="module")
def detect(detectors):
    return detectors["ensemble"]


def test_the_figures_are_scikit_learns(detect):
    scores = [result["score"] for result in detect(PAIRS)]
    verdicts = [score >= 0.4 for score in scores]
    found = paradetect.evaluate(PAIRS, LABELS, model=detect, threshold=0.4, mistakes=40)
    for name in ("accuracy", "balanced_accuracy", "precision", "recall", "f1"):
        assert getattr(found, name) == pytest.approx(getattr(metrics, f"{name}_score")(LABELS, verdicts)), name
    assert found.accuracy != found.balanced_accuracy
    assert found.auc == pytest.approx(metrics.roc_auc_score(LABELS, scores))
    wrong = [row for row, verdict in enumerate(verdicts) if verdict != LABELS[row]]
    worst_first = sorted(wrong, key=lambda row: -abs(scores[row] - LABELS[row]))
    assert wrong and [mistake.row for mistake in found.mistakes] == worst_first


def test_pairs_may_come_in_any_shape(detect):
    frame = pd.DataFrame(PAIRS, columns=["old", "new"]).assign(same=["yes" if label else "no" for label in LABELS])
    expected = paradetect.evaluate(PAIRS, LABELS, detect)
    assert paradetect.evaluate(frame[["old", "new"]], frame["same"], detect) == expected
    for data in (frame, Dataset.from_pandas(frame)):
        assert paradetect.evaluate(data, model=detect, columns=["old", "new", "same"]) == expected


def test_a_file_gives_what_the_command_prints(cli, folders, labelled_file):
    model = folders["ensemble"]
    found = paradetect.evaluate(labelled_file, model=model, precision=0.6)
    command = ("evaluate", labelled_file, "--model", model, "--precision", 0.6)
    assert json.loads(cli(*command, "--json")[1]) == json.loads(json.dumps(found.to_dict()))
    assert f"balanced accuracy  {100 * found.balanced_accuracy:.1f}" in str(found)
    assert "use threshold=" in str(found)
    assert cli(*command)[1] == str(found).replace("threshold=", "--threshold ") + "\n"


def test_an_entailment_model_is_measured_by_its_own_verdicts():
    detect = paradetect.ParaphraseDetectionPipeline(*tiny.entailment_model(), backend="fp32", device="cpu")
    scores = sorted(result["score"] for result in detect(PAIRS))
    threshold = (scores[19] + scores[20]) / 2
    same = [result["relation"] == "same" for result in detect(PAIRS, threshold=threshold)]
    found = paradetect.evaluate(PAIRS, same, detect, threshold=threshold)
    assert (sum(same), found.accuracy, found.auc) == (20, 1, 1)


def test_a_row_that_is_left_out_is_named(detect):
    with pytest.warns(UserWarning, match="row 1: the second text is empty"):
        found = paradetect.evaluate([PAIRS[0], ("the cat", None)], [0, 1], detect)
    assert (found.pairs, [row for row, _ in found.skipped]) == (1, [1])


def test_a_printed_mistake_cannot_steer_the_terminal(detect):
    text = "the cat\x1b[2J\nsees the big red house"
    assert "    the cat[2J sees the big red house" in str(paradetect.evaluate([(text, text)], [0], detect)).splitlines()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"precision": 95}, "precision= takes a share"),
        ({"mistakes": -1}, "mistakes= takes a whole number"),
        ({"threshold": 50}, "from 0 to 1"),
        ({"backend": "bf16"}, "loaded already"),
    ],
)
def test_bad_settings_are_refused(detect, options, message):
    with pytest.raises(InputError, match=message):
        paradetect.evaluate(PAIRS, LABELS, detect, **options)
