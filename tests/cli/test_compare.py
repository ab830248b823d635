import json
import sys

import pytest


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    """Sentences that are kept word for word, or are not asked about, need no model."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("The ferry leaves at noon. Dogs travel free.")
    (tmp_path / "same.md").write_text("- Dogs travel free.\n- The ferry leaves at noon.")
    (tmp_path / "short.txt").write_text("The ferry leaves at noon.")
    (tmp_path / "reworded.txt").write_text("The ferry departs at noon. Dogs travel free.")
    (tmp_path / "empty.txt").write_text("")


def test_it_exits_as_diff_does(cli, tmp_path):
    assert cli("compare", "a.txt", "same.md")[:2] == (0, "The same facts: 1 move.\n")
    finding = "1. dropped: the sentence was dropped\n   original: Dogs travel free."
    status, out, err = cli("compare", "a.txt", "short.txt", "--report", "report.html")
    assert (status, out) == (1, f"Not the same: 1 change of meaning.\n\n{finding}\n")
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
        (["a.txt", "reworded.txt", "--model", "ensemble"], "--model strict"),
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

    monkeypatch.setattr("paradetect.comparison.results.Comparison.to_text", fail)
    status, _, err = cli("compare", "a.txt", "same.md")
    assert status == 2 and "MemoryError" in err


def test_a_log_with_colour_codes_is_text_and_its_codes_never_reach_the_terminal(cli, tmp_path):
    (tmp_path / "log.txt").write_text("The ferry leaves at noon.\n\n\x1b[31mIt failed.\x1b[0m \x1b]0;title\x07")
    status, out, err = cli("compare", "short.txt", "log.txt")
    assert status == 1 and "It failed." in out and not set("\x1b\x07") & set(out + err)


def test_a_table_that_goes_to_a_terminal_has_no_raw_control_character(cli, tmp_path, monkeypatch):
    (tmp_path / "in.csv").write_text("original,rewrite\nIt \x1b[2Jrained.,It \x1b[2Jrained.\n")
    piped = cli("compare", "--input", "in.csv", "--output", "-")[1]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = cli("compare", "--input", "in.csv", "--output", "-")[1]
    assert "\x1b" in piped and "\x1b" not in shown and "[2Jrained." in shown


def test_the_output_of_a_table_is_an_input(cli, tmp_path):
    rows = "".join(f"The ferry leaves at {hour} pm today.,The ferry leaves at 9 pm today.\n" for hour in range(1, 8))
    (tmp_path / "in.csv").write_text(f"our words,their words\n{rows}")
    assert cli("compare", "--input", "in.csv", "--output", "once.csv")[0] == 1
    status, out, _ = cli("compare", "--input", "once.csv", "--output", "twice.csv", "--json")
    assert (status, json.loads(out)["columns"]) == (1, ["our words", "their words"])
