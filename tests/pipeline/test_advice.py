"""Texts of several sentences belong with `compare`, and the user is told so once."""

import warnings

import pytest

import paradetect
from paradetect import SeveralSentencesWarning
from tests import tiny

ONE = "The cat sees the big red dog."
SEVERAL = (f"{ONE} The bird likes the water.", "The dog sees the cat. The bird likes the tree.")

pytestmark = pytest.mark.filterwarnings("error::paradetect.SeveralSentencesWarning")


@pytest.fixture
def detect(folders):
    """A pipeline that has not given its advice yet."""
    return paradetect.load(folders["cross-encoder"], backend="fp32")


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("text,text_pair,label\n" + f"{SEVERAL[0]},{SEVERAL[1]},0\n{ONE},{ONE},1\n" * 2)
    return path


def test_the_pipeline_advises_once_at_the_callers_line(detect):
    with pytest.warns(SeveralSentencesWarning, match=r"paradetect\.compare") as caught:
        first = detect([(ONE, ONE), SEVERAL])
        assert detect([(ONE, ONE), SEVERAL]) == first
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    "pair",
    [(ONE, SEVERAL[1]), (SEVERAL[0], SEVERAL[0]), ("Dr. Lee sees the cat.", "Mr. Lee paid 2.50 for the cat.")],
    ids=["one side", "identical", "abbreviations"],
)
def test_other_pairs_get_no_advice(detect, pair):
    assert detect.advice([pair]) is None
    assert detect.advice([SEVERAL]) is not None


def test_an_entailment_model_gives_none():
    detect = paradetect.ParaphraseDetectionPipeline(*tiny.entailment_model(), backend="fp32")
    with warnings.catch_warnings(record=True) as caught:
        assert "relation" in detect(*SEVERAL)
    assert caught == []


def test_scoring_a_table_in_python_advises(detect, table, tmp_path):
    notices = paradetect.score_table(detect, table, tmp_path / "scored.csv").notices
    assert sum("paradetect.compare" in notice for notice in notices) == 1


def test_the_commands_advise_in_one_line(cli, folders, table, tmp_path):
    for arguments, times in [
        (("score", *SEVERAL), 1),
        (("score", "--input", table, "--output", tmp_path / "scored.csv"), 1),
        (("score", ONE, SEVERAL[1]), 0),
        (("evaluate", table), 1),
    ]:
        status, _, err = cli(*arguments, "--model", folders["cross-encoder"])
        advice = [line for line in err.splitlines() if "paradetect compare" in line]
        assert (status, len(advice)) == (0, times), err


def test_the_advice_on_truncation_names_compare(cli, folders):
    err = cli("score", "the cat " * 99, "the dog " * 99, "--model", folders["cross-encoder"])[2]
    assert "truncated" in err and "paradetect compare" in err


def test_finding_duplicates_and_reuse_gives_none():
    detect = paradetect.load("ensemble")
    texts = [
        "The council closed the old bridge on Monday. Engineers had found deep cracks in two of its supports.",
        "On Monday the council shut the old bridge. Deep cracks were found in two of its supports by engineers.",
    ]
    assert paradetect.find_duplicates(texts, model=detect, cache=False).verdicts
    paradetect.check_document(texts[0], {"source": texts[1]}, model=detect, cache=False)
    # The one piece of advice is still to be had.
    assert detect.advice([texts]) is not None
