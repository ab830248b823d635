"""The scoring job: what it writes, and how it resumes."""

import csv
import datetime
import json
import os
import sys
import tracemalloc
import zipfile
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from paradetect.errors import InputError
from paradetect.files import PairVerdict, annotate_pairs, limits, open_table, source
from paradetect.files.tables import resumable
from paradetect.files.tables.texts import read_texts

ADDED = ["paraphrase_label", "paraphrase_score", "paraphrase_note"]


class Scorer:
    """Calls equal texts a paraphrase, and can be interrupted after some chunks."""

    def __init__(self, chunks=None, before=lambda: None):
        self.chunks, self.before, self.seen = chunks, before, []

    def __call__(self, pairs):
        self.before()
        if self.chunks == 0:
            raise KeyboardInterrupt
        self.chunks = self.chunks and self.chunks - 1
        self.seen += pairs
        return [
            PairVerdict("paraphrase", 0.75) if a == b else PairVerdict("not_paraphrase", 0.25, "truncated")
            for a, b in pairs
        ]


def run(source, output, scorer=None, fingerprint="model", **options):
    return annotate_pairs(source, output, scorer or Scorer(), fingerprint=fingerprint, **options)


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def values_of(path):
    with open_table(path) as table:
        return [row.values for row in table]


@pytest.fixture
def save(tmp_path):
    def write(content, name="in.csv"):
        (tmp_path / name).write_text(content, encoding="utf-8", newline="")
        return tmp_path / name

    return write


@pytest.fixture
def ten_rows(save, monkeypatch):
    monkeypatch.setattr(resumable, "CHUNK_ROWS", 3)
    return save("text,text_pair\n" + "".join(f"t{n},t{n - n % 2}\n" for n in range(10)))


def test_every_row_is_written_with_its_verdict(save, tmp_path):
    path = save("id,text,text_pair\n007,café,café\nNA,null,None\n3,\u200b\xa0,x\n4,a,b,c\n5,a\n")
    summary = run(path, tmp_path / "out.csv")
    long, short = "ragged row: more cells than the header", "ragged row: fewer cells than the header"
    assert csv_rows(tmp_path / "out.csv") == [
        ["id", "text", "text_pair", "extra_1", *ADDED],
        ["007", "café", "café", "", "paraphrase", "0.75", ""],
        ["NA", "null", "None", "", "not_paraphrase", "0.25", "truncated"],
        ["3", "\u200b\xa0", "x", "", "", "", "the first text is empty"],
        ["4", "a", "b", "c", "", "", long],
        ["5", "a", "", "", "", "", f"{short}; the second text is empty"],
    ]
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert (summary.rows, summary.scored, summary.paraphrases, summary.unscored) == (5, 2, 1, 3)
    notes = ["truncated", "the first text is empty", long, short, "the second text is empty"]
    assert summary.notes == dict.fromkeys(notes, 1)
    assert sorted(os.listdir(tmp_path)) == ["in.csv", "out.csv"]


def test_standard_output(save, capsys):
    assert run(save("text,text_pair\né,é\n"), "-").scored == 1
    assert capsys.readouterr().out == f"text,text_pair,{','.join(ADDED)}\né,é,paraphrase,0.75,\n"


@pytest.mark.parametrize("name", ["out.csv", "out.json", "out.jsonl", "out.parquet", "out.xlsx"])
def test_a_header_without_rows(save, tmp_path, name):
    assert run(save("text,text_pair\n"), tmp_path / name).rows == 0
    assert (tmp_path / name).exists()


def test_formulas_are_defused(save, tmp_path):
    cells = ["=1+1", "+A1", "-2+3", "@x", "\t=1", "-5", "+1.5e3", "-0,5", "a=b", "<r><t>x</t></r>", "{=1}"]
    records = [{"text": cell, "text_pair": "x", "=head": 1} for cell in cells]
    path = save(json.dumps(records), "in.json")
    run(path, tmp_path / "safe.csv")
    header, *rows = csv_rows(tmp_path / "safe.csv")
    assert header[2] == "'=head"
    assert [row[0] for row in rows] == [f"'{cell}" for cell in cells[:5]] + cells[5:]
    run(path, tmp_path / "raw.csv", escape=False)
    assert [row[0] for row in csv_rows(tmp_path / "raw.csv")[1:]] == cells
    run(path, tmp_path / "out.xlsx")
    assert [row[0] for row in values_of(tmp_path / "out.xlsx")] == cells
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


def test_clashing_blank_and_repeated_names_are_all_kept(save, tmp_path):
    path = save(",text,text_pair,x,x,paraphrase_label\n0,a,a,1,2,mine\n")
    summary = run(path, tmp_path / "out.csv")
    assert csv_rows(tmp_path / "out.csv")[0][:6] == [
        "",
        "text",
        "text_pair",
        "x",
        "x",
        "previous_paraphrase_label",
    ]
    assert "kept as previous_paraphrase_label" in summary.notices[0]
    run(tmp_path / "out.csv", tmp_path / "again.jsonl")
    record = json.loads((tmp_path / "again.jsonl").read_text())
    assert (record["column_1"], record["x"], record["x_2"]) == ("0", "1", "2")
    assert (record["previous_paraphrase_label"], record["previous_paraphrase_label_2"]) == (
        "mine",
        "paraphrase",
    )


def test_json_values_and_keys_come_out_as_they_went_in(save, tmp_path):
    records = [
        {"text": "half \ud83d", "text_pair": 7, "id": 2**70, "tags": ["x"], "mixed": 1, "empty": {}},
        {"text": "a", "text_pair": None, "meta": {"ok": True}, "mixed": "one"},
    ]
    path, scorer = save("\n".join(map(json.dumps, records)), "in.jsonl"), Scorer()
    run(path, tmp_path / "out.json", scorer)
    assert scorer.seen == [("half \ufffd", "7")]
    written = json.loads((tmp_path / "out.json").read_text())
    assert [{key: value for key, value in row.items() if key not in ADDED} for row in written] == records
    run(path, tmp_path / "out.parquet")
    columns = pq.read_table(tmp_path / "out.parquet").to_pydict()
    assert [columns[key] for key in ("text_pair", "id", "tags", "mixed", "meta")] == [
        [7, None],
        [str(2**70), None],
        [["x"], None],
        ["1", "one"],
        [None, {"ok": True}],
    ]


def test_parquet_types_survive(tmp_path):
    noon = datetime.datetime(2024, 5, 1, 12)
    table = pa.table(
        {
            "text": pa.array(["a", "b"]).dictionary_encode(),
            "text_pair": pa.array(["a", None], pa.large_string()),
            "id": [2**62 + 1, 7],
            "small": pa.array([1, None], pa.int8()),
            "when": [noon, noon.replace(hour=0)],
            "zoned": pa.array([noon, None], pa.timestamp("ms", "UTC")),
            "price": [Decimal("1.10"), None],
        }
    )
    pq.write_table(table, tmp_path / "in.parquet")
    run(tmp_path / "in.parquet", tmp_path / "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet").drop_columns(ADDED).equals(table)
    run(tmp_path / "in.parquet", tmp_path / "out.xlsx")
    assert values_of(tmp_path / "out.xlsx")[0][2:7] == [
        str(2**62 + 1),
        1,
        noon,
        f"{noon.isoformat()}+00:00",
        1.1,
    ]
    run(tmp_path / "out.xlsx", tmp_path / "back.parquet")
    assert pq.read_table(tmp_path / "back.parquet")["when"].to_pylist() == table["when"].to_pylist()


def test_what_xlsx_cannot_hold_is_refused_before_scoring(save, tmp_path, monkeypatch):
    path = save(f"text,text_pair\na,b\nc,{'😀' * 16_384}\n")
    with pytest.raises(InputError, match="Row 3 has 32,768 characters in 'text_pair'"):
        run(path, tmp_path / "out.xlsx", Scorer(chunks=0))
    monkeypatch.setattr(limits, "XLSX_MAX_ROWS", 2)
    with pytest.raises(InputError, match="would have 2 rows"):
        run(path, tmp_path / "out.xlsx", Scorer(chunks=0))
    assert os.listdir(tmp_path) == ["in.csv"]


@pytest.mark.parametrize("name", ["out", "out.pdf", "out.xlsx.gz"])
def test_unknown_output_formats(ten_rows, tmp_path, name):
    with pytest.raises(InputError, match=r"End it in \.csv"):
        run(ten_rows, tmp_path / name)


def test_the_output_never_replaces_the_input(ten_rows, tmp_path, monkeypatch):
    before = ten_rows.read_bytes()
    (tmp_path / "soft.csv").symlink_to(ten_rows)
    (tmp_path / "hard.csv").hardlink_to(ten_rows)
    for name in ("in.csv", "soft.csv", "hard.csv", "missing/../in.csv"):
        with pytest.raises(InputError, match="is the input file"):
            run(ten_rows, tmp_path / name)
    with ten_rows.open() as redirected, pytest.raises(InputError, match="is the input file"):
        monkeypatch.setattr(sys, "stdin", redirected)
        run("-", ten_rows)
    assert ten_rows.read_bytes() == before


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl.gz", "out.parquet", "out.xlsx"])
def test_an_interrupted_run_goes_on(ten_rows, tmp_path, name):
    output, whole = tmp_path / name, tmp_path / "whole" / name
    with pytest.raises(KeyboardInterrupt):
        run(ten_rows, output, Scorer(chunks=2))
    assert not output.exists()
    assert (tmp_path / f"{name}.paradetect-resume").exists()
    scorer, progress = Scorer(), []
    summary = run(ten_rows, output, scorer, on_progress=lambda *step: progress.append(step))
    assert [text for text, _ in scorer.seen] == ["t6", "t7", "t8", "t9"]
    assert progress == [(6, 10), (9, 10), (10, 10)]
    assert (summary.resumed, summary.rows, summary.paraphrases, summary.notes) == (6, 10, 5, {"truncated": 5})
    assert sorted(os.listdir(tmp_path)) == ["in.csv", name]
    run(ten_rows, whole)
    assert values_of(output) == values_of(whole)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork: run it on Linux or macOS")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_killed_run_goes_on(ten_rows, tmp_path):
    if (child := os.fork()) == 0:
        try:
            run(ten_rows, tmp_path / "out.csv", on_progress=lambda done, _: done == 6 and os._exit(0))
        finally:
            os._exit(1)
    os.waitpid(child, 0)
    assert run(ten_rows, tmp_path / "out.csv").resumed == 6
    assert sorted(os.listdir(tmp_path)) == ["in.csv", "out.csv"]


@pytest.mark.parametrize("change", ["model", "input", "columns", "format", "older release"])
def test_a_resume_never_mixes_two_jobs(ten_rows, tmp_path, monkeypatch, change):
    with pytest.raises(KeyboardInterrupt):
        run(ten_rows, tmp_path / "out.csv", Scorer(chunks=2))
    options = {"model": {"fingerprint": "other"}, "columns": {"columns": [2, 1]}}.get(change, {})
    if change == "input":
        ten_rows.write_text(ten_rows.read_text().replace("t1", "x1"))
    if change == "format":
        monkeypatch.setattr(resumable, "FORMAT_VERSION", 0)
    if change == "older release":
        (tmp_path / "out.csv.paradetect-resume").write_text('{"format": 1}\n[["paraphrase", 0.75, ""]]\n')
    scorer, heard = Scorer(), []
    summary = run(ten_rows, tmp_path / "out.csv", scorer, on_notice=heard.append, **options)
    assert (summary.resumed, len(scorer.seen)) == (0, 10)
    assert heard == summary.notices and heard[0].startswith("Started again")


def test_an_input_that_changes_during_the_run(ten_rows, tmp_path):
    with pytest.raises(InputError, match="changed or moved"):
        run(ten_rows, tmp_path / "out.csv", Scorer(before=lambda: ten_rows.write_text("text,text_pair\n")))
    assert os.listdir(tmp_path) == ["in.csv"]


def test_two_runs_cannot_share_an_output(ten_rows, tmp_path):
    def second_run():
        with pytest.raises(InputError, match="Another run"):
            run(ten_rows, tmp_path / "out.csv")

    assert run(ten_rows, tmp_path / "out.csv", Scorer(before=second_run)).scored == 10


@pytest.mark.parametrize("suffix", [".csv", ".json"])
def test_memory_does_not_grow_with_the_rows(save, tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(source, "BLOCK_BYTES", 4096)
    monkeypatch.setattr(resumable, "CHUNK_ROWS", 100)

    def peak(count):
        records = [{"text": f"{number} {'word ' * 100}", "text_pair": "x"} for number in range(count)]
        lines = "text,text_pair\n" + "".join(f"{record['text']},x\n" for record in records)
        path = save(lines if suffix == ".csv" else json.dumps(records), f"in{suffix}")
        tracemalloc.start()
        try:
            run(path, tmp_path / f"out{suffix}", lambda pairs: [PairVerdict("paraphrase", 1.0)] * len(pairs))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1000) * 1.3 > peak(3000)


@pytest.mark.parametrize("stand_in", [0, ""])
def test_a_formula_that_was_never_calculated_is_not_scored(tmp_path, stand_in):
    with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
        book.add_worksheet("Empty")
        sheet = book.add_worksheet("Pairs")
        sheet.write_row("B2", ["text1", "text2"])
        sheet.write_column("B3", ["One text.", "Another."])
        sheet.write_formula("C3", "=UPPER(B3)", None, stand_in)
        sheet.write_formula("C4", "=B4", None, "Another.")
    summary = run(tmp_path / "in.xlsx", tmp_path / "out.csv")
    assert (summary.scored, summary.notes) == (1, {"a formula that was never calculated": 1})
    assert any("1 formula with no calculated result" in notice for notice in summary.notices)


@pytest.fixture
def unusual_parquet(tmp_path):
    rows = 2500  # more than one batch
    tensors = pa.array([[row, 1, 2, 3] for row in range(rows)], pa.list_(pa.float32(), 4))
    columns = {
        "text1": [f"text {row}" for row in range(rows)],
        "text2": ["other"] * rows,
        "until": pa.array([2**63 - 1, *range(rows - 1)], pa.timestamp("us")),
        "at": pa.array([123_456_789] * rows, pa.time64("ns")),
        "tensor": pa.ExtensionArray.from_storage(pa.fixed_shape_tensor(pa.float32(), [2, 2]), tensors),
    }
    pq.write_table(pa.table(columns), tmp_path / "in.parquet")
    return tmp_path / "in.parquet"


def test_parquet_columns_come_out_unchanged_whatever_their_type(unusual_parquet, tmp_path):
    run(unusual_parquet, tmp_path / "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet").drop_columns(ADDED).equals(pq.read_table(unusual_parquet))

    some = [0, 1, 5, 1023, 1024, 2499]
    read_texts(unusual_parquet, "text1").write(tmp_path / "some.parquet", {}, [()] * 2500, some, escape=True)
    assert pq.read_table(tmp_path / "some.parquet").equals(pq.read_table(unusual_parquet).take(some))


def test_times_that_python_cannot_hold_become_text_and_lose_no_digit(unusual_parquet, tmp_path):
    run(unusual_parquet, tmp_path / "out.csv")
    _, first, second, *_ = csv_rows(tmp_path / "out.csv")
    assert str(2**63 - 1) in first[2] and (second[2], second[3]) == ("1970-01-01T00:00:00", "00:00:00.123456789")
