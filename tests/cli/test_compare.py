import json

import pytest


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    """Sentences that are kept word for word, or are not asked about, need no model."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("The ferry leaves at noon. Dogs travel free.")
    (tmp_path / "same.md").write_text("- Dogs travel free.\n- The ferry leaves at noon.")
    (tmp_path / "short.txt").write_text("The ferry leaves at noon.")
    (tmp_path / "empty.txt").write_text("")


def test_it_exits_as_diff_does(cli, tmp_path):
    assert cli("compare", "a.txt", "same.md")[:2] == (0, "The same facts.\n")
    status, out, err = cli("compare", "a.txt", "short.txt", "--report", "report.html")
    assert (status, out) == (1, "Not the same: 1 dropped.\n\n1. dropped\n   original: Dogs travel free.\n")
    assert "Wrote report.html" in err and "Dogs travel free." in (tmp_path / "report.html").read_text()


def test_json_has_the_spans_and_their_words(cli):
    status, out, _ = cli("compare", "short.txt", "a.txt", "--json")
    (finding,) = json.loads(out)["findings"]
    assert status == 1 and (finding["kind"], finding["original"], finding["rewrite"]) == ("added", None, [26, 43])
    assert finding["rewrite_text"] == "Dogs travel free."


@pytest.mark.parametrize(
    ("rows", "status"),
    [("It rained.,It rained.", 0), ("It rained.,It rained.\nIt snowed.,", 1), ("It rained.,It rained.,surplus", 2)],
)
def test_a_table_exits_with_its_worst_row(cli, tmp_path, rows, status):
    (tmp_path / "in.csv").write_text(f"original,rewrite\nIt hailed.,It hailed.\n{rows}\n")
    assert cli("compare", "--input", "in.csv", "--output", "out.xlsx")[0] == status
    assert (tmp_path / "out.xlsx").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.txt"], "two files"),
        (["a.txt", "missing.txt"], "no file missing.txt"),
        (["a.txt", "empty.txt"], "empty.txt has no text"),
        (["-", "-"], "only one of the two"),
        (["a.txt", "short.txt", "--report", "a.txt"], ".html"),
        (["a.txt", "short.txt", "--model", "ensemble"], "--model strict"),
        (["a.txt", "short.txt", "--threshold", "0"], "--threshold must be"),
        (["--input", "in.csv"], "--output"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(cli, arguments, message):
    status, out, err = cli("compare", *arguments)
    assert (status, out) == (2, "") and message in err and err.count("\n") == 1


def test_a_crash_is_trouble_and_no_difference(cli, monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr("paradetect.comparison.results.Comparison.__str__", fail)
    status, _, err = cli("compare", "a.txt", "same.md")
    assert status == 2 and "MemoryError" in err
