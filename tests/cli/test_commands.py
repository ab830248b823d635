import csv
import io
import itertools
import json

import pytest

from paradetect.cli import main
from paradetect.scoring import table as tables
from tests import tiny

A, B = tiny.PAIRS[0]


@pytest.fixture
def model(folders):
    return "--model", folders["ensemble"]


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_one_pair(cli, model, detectors):
    expected = detectors["ensemble"](A, B)
    assert cli("score", A, B, *model) == (0, f"{expected['label']}  {expected['score']:.3f}\n", "")
    assert json.loads(cli("score", A, B, *model, "--json")[1]) == expected
    assert cli("score", A, B, *model, "--threshold", 1)[1].startswith("not_paraphrase")


def test_explain_lists_differences_with_offsets_and_keeps_text_as_text(cli, model, monkeypatch):
    arguments = ("score", "the cat sees 2 [bold]dog\x1b", "the cat sees 3 [bold]dog", "--explain", *model)
    out = cli(*arguments)[1]
    assert '"2" [13:14] -> "3" [13:14]' in out and "not the model's reasoning" in out and "overlap_low" in out
    assert "[bold]dog" in out and "\x1b" not in out
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[1;36m2\x1b[0m" in cli(*arguments)[1]


def test_truncation_and_unknown_text_are_said(cli, model):
    err = cli("score", "the cat " * 600, "the dog " * 600, *model)[2]
    assert "truncated" in err and "paradetect compare" in err
    assert "vocabulary" in cli("score", "你好", "再见", *model)[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "only one"], "two texts"),
        (["score", "a", " "], "second text is empty"),
        (["score", "a", "b", "--threshold", "2"], "--threshold"),
        (["score", "a", "b", "--colour"], "--colour"),
        (["score", "a", "b", "--device", "abacus"], "no device"),
        (["score", "--input", "pairs.csv"], "--output"),
        (["score", "--input", "missing.csv", "--output", "out.csv"], "missing.csv"),
        (["evaluate", "missing.csv"], "missing.csv"),
        (["frobnicate"], "frobnicate"),
    ],
)
def test_a_mistake_gives_one_line_and_status_two(cli, model, arguments, message):
    status, out, err = cli(*arguments, *model)
    assert (status, out, err.count("\n")) == (2, "", 1) and message in err


def test_a_missing_model_folder_is_one_line(cli, tmp_path):
    status, _, err = cli("score", A, B, "--model", tmp_path / "nothing")
    assert (status, err.count("\n")) == (2, 1) and "no folder" in err


def test_a_table_keeps_every_row_and_notes_what_is_amiss(cli, model, detectors, tmp_path):
    source, output = tmp_path / "in.csv", tmp_path / "out.csv"
    long = "the cat " * 600
    source.write_text(
        f"id;Text A;Text B\n007;{A};{B}\nNA;;{B}\n3;{long};{long}dog\n=1+1;你好;再见\n", encoding="utf-16"
    )
    status, out, err = cli("score", "--input", source, "--output", output, *model)
    rows = read_rows(output)
    assert (status, out) == (0, "") and "4 rows: 3 scored" in err and "1 unscored" in err
    assert [row["id"] for row in rows] == ["007", "NA", "3", "'=1+1"]
    assert float(rows[0]["paraphrase_score"]) == pytest.approx(detectors["ensemble"](A, B)["score"], abs=1e-5)
    notes = ["", "the first text is empty", tables.TRUNCATED_NOTE, tables.UNREADABLE_NOTE]
    assert [row["paraphrase_note"] for row in rows] == notes
    summary = json.loads(cli("score", "--input", source, "--output", output, *model, "--no-escape", "--json")[1])
    assert summary["unscored"] == 1 and read_rows(output)[3]["id"] == "=1+1"


@pytest.mark.parametrize(("changed", "resumed"), [([], 512), (["--threshold", 0.9], 0)])
def test_an_interrupted_table_goes_on_with_the_same_model_only(cli, model, tmp_path, monkeypatch, changed, resumed):
    source, output = tmp_path / "in.tsv", tmp_path / "out.csv"
    source.write_text("text\ttext_pair\n" + "".join(f"{a}\t{b}\n" for a, b in tiny.labelled_pairs(700).pairs))
    arguments = ("score", "--input", source, "--output", output, "--json", *model)
    verdict, rows_done = tables._verdict, itertools.count()

    def interrupt(result):
        if next(rows_done) == 600:
            raise KeyboardInterrupt
        return verdict(result)

    with monkeypatch.context() as patch:
        patch.setattr(tables, "_verdict", interrupt)
        assert cli(*arguments)[0] == 130 and not output.exists()
    assert json.loads(cli(*arguments, *changed)[1])["resumed"] == resumed
    assert len(read_rows(output)) == 700


def test_evaluate_reports_figures_a_threshold_and_the_worst_mistake(cli, model, tmp_path):
    path = tmp_path / "labelled.csv"
    path.write_text(
        "question1,question2,is_duplicate\nred cat,cat red,yes\nbig dog,dog big,yes\nred cat,small tree,no\n"
        "the bird,the bird,no\n,water,no\n"
    )
    status, out, err = cli("evaluate", path, *model, "--precision", 0.6)
    assert status == 0 and "row 6: the first text is empty" in err
    assert "accuracy           75.0 (" in out and "use --threshold" in out
    assert "row 5: labelled not_paraphrase, scored 1.000" in out
    report = json.loads(cli("evaluate", path, *model, "--json")[1])
    assert (report["pairs"], report["recall"], report["skipped"], report["suggestion"]) == (4, 1, 1, None)


def test_a_narrow_console_shows_what_it_cannot_encode_as_a_code(model, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr("sys.stdout", console)
    assert main(["score", "the cat sees the dog \u0416", "the cat sees the dog", "--explain", *model]) == 0
    assert rb"\u0416" in console.buffer.getvalue()
