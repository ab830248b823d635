"""Scoring a table with a pipeline. tests/files covers reading, writing and resuming."""

import json
from collections import Counter

import pytest

import paradetect
from paradetect import InputError, score_table
from tests import tiny

PAIRS = tiny.labelled_pairs(20).pairs
ADDED = ["paraphrase_label", "paraphrase_score", "paraphrase_note"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nli")
    for part in tiny.entailment_model():
        part.save_pretrained(folder)
    return folder


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "pairs.jsonl"
    path.write_text("\n".join(json.dumps({"rewrite": b, "original": a}) for a, b in [*PAIRS, ("the cat", "")]))
    return path


def rows_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_an_entailment_model_adds_the_relation(folder, source, tmp_path):
    detect = paradetect.load(folder, backend="fp32")
    threshold = sorted(result["score"] for result in detect(PAIRS))[-3] - 1e-4
    expected = [result["relation"] for result in detect(PAIRS, threshold=threshold)]
    assert {"same", "drops"} <= set(expected) or {"same", "adds"} <= set(expected)

    summary = score_table(detect, source, tmp_path / "out.jsonl", threshold=threshold)
    rows = rows_of(tmp_path / "out.jsonl")
    assert list(rows[0]) == ["rewrite", "original", *ADDED, "relation"]
    assert [row["relation"] for row in rows] == [*expected, None]
    assert [row["paraphrase_label"] == "paraphrase" for row in rows] == [row["relation"] == "same" for row in rows]
    assert (summary.relations, summary.unscored) == (Counter(expected), 1)


def test_the_command_counts_the_relations(cli, folder, source, tmp_path):
    status, _, err = cli("score", "--input", source, "--output", tmp_path / "out.jsonl", "--model", folder)
    relation, count = Counter(row["relation"] for row in rows_of(tmp_path / "out.jsonl")).most_common(1)[0]
    assert status == 0 and f"Relations: {count} {relation}" in err


def test_another_model_adds_no_relation(detectors, source, tmp_path):
    summary = score_table(detectors["siamese"], source, tmp_path / "out.jsonl")
    assert list(rows_of(tmp_path / "out.jsonl")[0]) == ["rewrite", "original", *ADDED]
    assert summary.relations == {}


def test_several_sentences_get_a_notice(folders, tmp_path):
    source, heard = tmp_path / "pairs.csv", []
    source.write_text(
        "text,text_pair\nThe cat sees the dog. The tree is big.,The dog sees the cat. The house is red.\n"
    )
    summary = score_table(paradetect.load(folders["siamese"]), source, tmp_path / "out.csv", on_notice=heard.append)
    assert heard == summary.notices and "paradetect.compare" in heard[0]


def test_mistakes_are_worded_for_python(detectors, source, tmp_path):
    with pytest.raises(InputError, match="first argument is a pipeline"):
        score_table("default", source, tmp_path / "out.csv")
    with pytest.raises(InputError, match=r"columns= takes two") as refusal:
        score_table(detectors["siamese"], source, tmp_path / "out.csv", columns=["original"])
    assert "--" not in str(refusal.value).replace(str(tmp_path), "")
