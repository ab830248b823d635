import csv

import pytest

from paradetect import compare_table

ROWS = [
    ["id", "original", "rewrite"],
    ["1", "The ferry leaves at noon.", "At noon the ferry leaves."],
    ["2", "The ferry leaves at noon. Dogs travel free.", "The ferry leaves at noon."],
    ["3", "=Tickets cost 12 pounds.", ""],
    ["4", "", ""],
]


def write(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def read(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_every_row_gets_its_findings_or_its_reason(literal, tmp_path):
    summary = compare_table(write(tmp_path / "in.csv", ROWS), tmp_path / "out.csv", model=literal)
    assert (summary.rows, summary.same, summary.different, summary.not_compared) == (4, 1, 2, 1)
    kept, shortened, emptied, blank = read(tmp_path / "out.csv")
    assert (kept["compare_same"].lower(), kept["compare_findings"]) == ("true", "")
    assert shortened["compare_dropped"] == "1" and "Dogs travel free." in shortened["compare_findings"]
    assert emptied["compare_same"].lower() == "false" and emptied["original"] == "'=Tickets cost 12 pounds."
    assert (blank["compare_same"], blank["compare_note"]) == ("", "both texts are empty")


def test_the_original_is_found_by_its_name_wherever_it_stands(literal, tmp_path):
    compare_table(write(tmp_path / "in.csv", [row[::-1] for row in ROWS[:3]]), tmp_path / "out.csv", model=literal)
    assert [row["compare_dropped"] for row in read(tmp_path / "out.csv")] == ["0", "1"]


def test_a_stopped_run_goes_on(literal, tmp_path):
    rows = [ROWS[0], *([n, f"Shed {n} is full.", f"Full is shed {n}."] for n in range(20))]
    source, output = write(tmp_path / "in.csv", rows), tmp_path / "out.csv"

    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        compare_table(source, output, model=literal, on_progress=stop)
    assert not output.exists()
    summary = compare_table(source, output, model=literal)
    assert (summary.resumed, summary.same, len(literal.asked)) == (8, 20, 40)
