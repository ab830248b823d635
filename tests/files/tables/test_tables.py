"""Tables in the forms that people save them in, and the files that are refused."""

import datetime
import gzip
import io
import json
import sys
import zipfile

import pytest
import xlsxwriter

from paradetect.errors import InputError
from paradetect.files import limits, open_table, pair_columns, source, text_column

A, B, C, D = "The shop shuts at six.", "The store closes at 6.", "It rained all day.", "The sun was out."
PAIRS = [[A, B], [C, D]]


@pytest.fixture
def save(tmp_path):
    def write(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def pairs_of(path, columns=None):
    with open_table(path, columns=columns) as table:
        first, second = pair_columns(table, columns)
        rows = list(table)
        assert table.total == len(rows)
        return [[row.values[first], row.values[second]] for row in rows]


def rows_of(path):
    with open_table(path) as table:
        return table.columns, [(row.number, row.values, row.note) for row in table]


def workbook(path, sheets, corner=(0, 0)):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(corner[0] + number, corner[1], row)
    return path


@pytest.mark.parametrize(
    "content",
    [
        f"sep=;\nText A;Text B\n{A};{B}\n{C};{D}\n",
        f"Pairs, second draft\n\nSENTENCE1,SENTENCE2\n{A},{B}\n,\n\n{C},{D}\n\n",
        f"Exported by;Ann\nDate;today\ntext;text_pair\n{A};{B}\n{C};{D}",
        f"Review of pairs,,\n,,\nRef,Old wording,New wording\n1,{A},{B}\n2,{C},{D}\n",
        f"My pairs\n\n{A}\t{B}\n{C}\t{D}\n",
        f"{A},{B}\n{C},{D}\n",
        f"My pairs,\n,\n{A},{B}\n{C},{D}\n",
        f"{A}, {B}\n{C}, {D}\n",
        f"7\t{A}\t{B}\tyes\n8\t{C}\t{D}\tno\n",
        f"a-1|{A}|{B}\na-2|{C}|{D}\n",
        f",0,1\n0,{A},{B}\n1,{C},{D}\n",
        f"id,qid1,qid2,question1,question2\n0,1,2,{A},{B}\n1,3,4,{C},{D}\n",
        f"sentence2,sentence1\n{B},{A}\n{D},{C}\n",
        f"sentence1,sentence2,\n{A},{B},\n{C},{D},\n",
        f'sentence1, sentence2\n"{A}", "{B}"\n{C}, {D}\n',
        f'"x"\t"y"\n"1"\t"{A}"\t"{B}"\n"2"\t"{C}"\t"{D}"\n',
        f"source,target,original,paraphrase\n1,0,{A},{B}\n2,1,{C},{D}\n",
        f"Rewrite,Comment,Original\n{B},{C},{A}\n{D},{B},{C}\n",
        f"Satz eins;Satz zwei\r\r\n{A};{B}\r\r\n{C};{D}\r\r\n\x1a",
        f'{{"text": "{A}", "text_pair": "{B}"}}\n\n{{"text_pair": "{D}", "text": "{C}"}}',
    ],
)
def test_untidy_files_read_as_a_clean_one(save, content):
    assert pairs_of(save(content)) == PAIRS


@pytest.mark.parametrize(
    "document",
    [
        [{"text": A, "text_pair": B}, {"text": C, "text_pair": D}],
        PAIRS,
        [["s1", "s2"], *PAIRS],
        {"version": 2, "data": [{"a": A, "b": B}, {"a": C, "b": D}]},
        {"sentence1": [A, C], "sentence2": [B, D]},
        {"old": {"0": A, "1": C}, "new": {"0": B, "1": D}},
        {"columns": ["old", "new"], "index": [0, 1], "data": PAIRS},
        {"p1": {"text1": A, "text2": B}, "p2": {"text1": C, "text2": D}},
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_json_shapes(save, monkeypatch, document, indent):
    monkeypatch.setattr(source, "BLOCK_BYTES", 7)
    assert pairs_of(save(json.dumps(document, indent=indent), "table.json")) == PAIRS


def test_json_lines_of_lists_and_of_one_record(save):
    assert pairs_of(save("\n".join(map(json.dumps, PAIRS)), "table.jsonl")) == PAIRS
    record = {"text": A, "text_pair": B, "votes": [{"by": "x"}]}
    assert pairs_of(save(json.dumps(record), "table.jsonl")) == [[A, B]]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ('"We have finished, he said\tb\nc\td\n', [['"We have finished, he said', "b"], ["c", "d"]]),
        ('"Open\tb\nclosed"\td\n', [['"Open', "b"], ['closed"', "d"]]),
        ('a\t"Open\nc\tclosed"\n', [["a", '"Open'], ["c", 'closed"']]),
        ('"Whole."\tb\nsaid "no"\td\n', [['"Whole."', "b"], ['said "no"', "d"]]),
        ('"Whole."\tb\nc\td\n', [['"Whole."', "b"], ["c", "d"]]),
        (
            '"said ""no"""\t"two\nlines"\n"Whole."\t"a\tb"\n',
            [['said "no"', "two\nlines"], ["Whole.", "a\tb"]],
        ),
        ('"Yes, he said"\tb\nc\td\n', [["Yes, he said", "b"], ["c", "d"]]),
        ('said "no"\t"two\nlines"\nc\td\n', [['said "no"', "two\nlines"], ["c", "d"]]),
    ],
)
def test_quotes_in_tsv(save, rows, expected):
    assert pairs_of(save("sentence1\tsentence2\n" + rows, "table.tsv")) == expected


def test_damaged_quotes_in_csv_swallow_no_row(save):
    content = 'text,text_pair\n"Never closed,b\n"c, d",e\n"Hi" he said,f\n"a \\"b\\", c",g\n'
    expected = [['"Never closed', "b"], ["c, d", "e"], ['"Hi" he said', "f"], ['a "b", c', "g"]]
    assert pairs_of(save(content)) == expected


def test_ragged_rows_keep_every_cell(save):
    assert rows_of(save('text,text_pair\n"a\nb",c\n\nshort\nd,e,f\ng,h,\ntext,text_pair\n')) == (
        ["text", "text_pair", "extra_1"],
        [
            (2, ["a\nb", "c", ""], ""),
            (4, ["short", "", ""], "ragged row: fewer cells than the header"),
            (5, ["d", "e", "f"], "ragged row: more cells than the header"),
            (6, ["g", "h", ""], "ragged row: more cells than the header"),
            (7, ["text", "text_pair", ""], "repeats the header"),
        ],
    )


def test_a_shift_into_an_optional_column_is_noticed(save):
    _, rows = rows_of(save("text,text_pair,comment\na,b,\nYes, he said,c,\nd,e,fine\n"))
    assert [bool(note) for _, _, note in rows] == [False, True, False]


def test_words_without_a_header_are_data(save):
    assert pairs_of(save("car,auto\nbig,large\n")) == [["car", "auto"], ["big", "large"]]
    assert pairs_of(save(f"{A},\n{C},{D}\n{A},{B}\n")) == [[A, ""], [C, D], [A, B]]


def test_a_guessed_header_and_a_title_are_announced(save):
    with open_table(save(f"Draft\nBefore,After\n{A},{B}\n\n{C},{D}\n")) as table:
        assert table.notices == [
            "Left out 1 title row above the table: 'Draft'.",
            "Took row 2 ('Before', 'After') as the header. If it is data, add a header above it.",
            "Left out 1 empty row.",
        ]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("Well, yes.\nNo, not now, thanks.\nPerhaps.\n", "lines.txt"),
        ("question\nWell, yes.\nNo, not now, thanks.\nPerhaps.\n", "lines.csv"),
        ('Export\n\ntext\n"Well, yes."\n"No, not now, thanks."\nPerhaps.\n', "lines.csv"),
        ('id,body\n1,"Well, yes."\n2,"No, not now, thanks."\n3,Perhaps.\n', "lines.csv"),
        ('["Well, yes.", "No, not now, thanks.", "Perhaps."]', "lines.json"),
    ],
)
def test_one_text_column(save, content, name):
    with open_table(save(content, name)) as table:
        column = text_column(table)
        assert [row.values[column] for row in table] == ["Well, yes.", "No, not now, thanks.", "Perhaps."]


def test_choosing_columns(save):
    path = save(f"Old Text,new,new,\n{A},{B},{C},{D}\n")
    assert pairs_of(path, ["old_text", 3]) == [[A, C]]
    assert pairs_of(path, ["4", "new_2"]) == [[D, C]]
    for columns, problem in [
        (None, "Cannot tell which two"),
        (["new", 1], "Several columns"),
        (["nope", 1], "no column 'nope'"),
        ([0, 1], "no column 0"),
        ([1, 1], "same column twice"),
        ([1], "takes two"),
    ]:
        with pytest.raises(InputError, match=f"{problem}.*1 'Old Text', 2 'new', 3 'new_2', 4 'column_4'"):
            pairs_of(path, columns)


def test_standard_input(monkeypatch):
    data = gzip.compress(f"{A}\t{B}\n{C}\t{D}\n".encode("utf-16"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert pairs_of("-") == PAIRS


def test_workbook_values_and_row_numbers(tmp_path):
    day = datetime.date(2024, 5, 1)
    rows = [["Title"], [], ["id", "text", "text_pair", "on"], [7, "007", "NA", day], [], [1.5, A, "", True]]
    assert rows_of(workbook(tmp_path / "book.xlsx", {"Pairs": rows}, corner=(2, 1))) == (
        ["id", "text", "text_pair", "on"],
        [(6, [7, "007", "NA", day], ""), (8, [1.5, A, None, True], "")],
    )


def test_workbook_with_several_sheets(tmp_path):
    sheets = {
        "Notes": [["Read me"]] * 9,
        "Empty": [],
        "Pairs": [["text1", "text2"], *PAIRS],
        "More": [[D, C]],
    }
    path = workbook(tmp_path / "book.xlsx", sheets)
    assert pairs_of(path) == PAIRS
    assert pairs_of(f"{path}#more") == [[D, C]]
    with open_table(path) as table:
        assert "Read only the sheet 'Pairs', not 'Notes', 'More'" in table.notices[0]
    with pytest.raises(InputError, match="Choose from 'Notes', 'Empty', 'Pairs', 'More'"):
        pairs_of(f"{path}#nope")


def test_a_cell_in_the_far_corner_of_a_sheet_is_refused(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD5000", "stray")
    with pytest.raises(InputError, match="5,000 rows and 16,384 columns"):
        pairs_of(tmp_path / "book.xlsx")


def zipped(name, content):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        writer.writestr(name, content)
    return archive.getvalue()


REFUSED = {
    "empty.csv": (b"", "it is empty"),
    "blank.csv": (b"\xef\xbb\xbf \n,,\n", "it is empty"),
    "none.json": (b"[]", "it is empty"),
    "binary.csv": (bytes(range(256)) * 4, "binary file"),
    "paper.csv": (b"%PDF-1.7\n", "binary file"),
    "page.csv": (b"<!DOCTYPE html><html>", "web page"),
    "cut.csv.gz": (gzip.compress(b"a,b\n" * 99)[:-9], "incomplete gzip"),
    "cut.txt": ("a\tb\n".encode("utf-16")[:-1], "cut-off UTF-16"),
    "cut.parquet": (b"PAR1\x15abc", "incomplete Parquet"),
    "cut.xlsx": (b"PK\x03\x04abc", "not a workbook"),
    "archive.zip": (zipped("a.csv", "a,b"), "not a workbook"),
    "cut.jsonl": (b'{"a": 1}\n\n{"a": ', "Line 3 .* not valid JSON"),
    "cut.json": (b'[{"a": 1},\n{"a": 2}', "Line 2 .* not valid JSON"),
    "mixed.jsonl": (b'{"a": 1}\n[1]', "Row 2 .* unlike the first"),
    "deep.jsonl": (b'{"a": 1}\n{"a":' + b"[" * 70 + b"]" * 70 + b"}", "64 levels"),
    "deeper.json": (b"[" * 100_000, "64 levels"),
    "long.csv": (b"text,text_pair\na," + b"x" * 1_000_001, "Row 2 .* 1,000,000"),
    "quoted.csv": (b'text,text_pair\na,"' + b"x" * 1_000_001 + b'"', "Row 2 .* 1,000,000"),
    "long.jsonl": (b'{"a": "' + b"x" * 1_000_001 + b'"}', "Row 1 .* 1,000,000"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_are_one_line(save, name):
    content, message = REFUSED[name]
    with pytest.raises(InputError, match=message) as refusal:
        rows_of(save(content, name))
    assert name in str(refusal.value) and "\n" not in str(refusal.value)


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(InputError, match="There is no file"):
        rows_of(tmp_path / "missing.csv")
    with pytest.raises(InputError, match="is a folder"):
        rows_of(tmp_path)


def test_unpacked_size_is_limited(save, monkeypatch):
    monkeypatch.setattr(limits, "PACKING_RATIO_APPLIES_FROM_BYTES", 2**20)
    content = b"a,b\n" * 2**19
    for path in (save(gzip.compress(content), "bomb.csv.gz"), save(zipped("a.xml", content), "bomb.xlsx")):
        with pytest.raises(InputError, match="unpacks to more than 1 MB"):
            rows_of(path)


def test_a_stray_quote_in_tsv_is_not_taken_for_an_overlong_cell(save):
    rows = [['"Never closed', "b"], *[["x" * 600_000, "y"]] * 2]
    assert pairs_of(save("".join(f"{a}\t{b}\n" for a, b in [["text", "text_pair"], *rows]))) == rows


@pytest.mark.parametrize("date", ["2026-05-17", "17/05/2026 09:30", "May 17th, 2026", "Sun 17 May 2026", "9:30 PM"])
def test_a_column_of_dates_is_no_text(save, date):
    with pytest.raises(InputError, match="Cannot tell which two columns"):
        pairs_of(save(f'comment,added\n{A},"{date}"\n{C},"{date}"\n'))
    assert pairs_of(save(f'before,added,after\n{A},"{date}",{B}\n{C},"{date}",{D}\n')) == PAIRS


def test_a_stray_cell_far_below_is_a_row_and_the_gap_is_walked_once(tmp_path, monkeypatch):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["text1", "text2"], [A, B]]):
            sheet.write_row(number, 0, row)
        sheet.write(49_999, 3, "stray")
    with open_table(tmp_path / "far.xlsx") as table:
        monkeypatch.delattr("paradetect.files.tables.workbook._records")
        assert [row.number for row in table] == [2, 50_000]
        assert table.notices == ["Left out 49,997 empty rows."]
