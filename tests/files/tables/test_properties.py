"""Any table, written in any form, reads back whole."""

import csv
import gzip
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paradetect.errors import InputError
from paradetect.files import is_blank, open_table, write_table

seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)

HEADER = ["id", "sentence1", "sentence2"]
PIECES = [
    '"',
    '""',
    ",",
    ";",
    "|",
    " ",
    "'",
    "\\",
    "=",
    "null",
    "NA",
    "007",
    "word",
    "é",
    "’",
    "€",
    "<b>",
    "&",
]
BREAKS = ["\t", "\n", "\r\n", "\r"]
WIDE = ["日本", "😀", "\u2028", "\x85", "\u200b"]
UNICODE_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16"]


def tables(pieces):
    cell = st.lists(st.sampled_from(pieces), max_size=6).map("".join)
    pairs = st.lists(st.tuples(cell, cell), min_size=1, max_size=6)
    return pairs.map(lambda pairs: [[str(number), *pair] for number, pair in enumerate(pairs)])


def read(path):
    with open_table(path) as table:
        rows = list(table)
        assert table.total == len(rows) and not any(row.note for row in rows)
        return [["" if value is None else value for value in row.values] for row in rows]


def every_line_is_a_row(rows):
    """Such quoted TSV is also sound unquoted TSV with more rows, and is read as that."""
    split = ["\t".join(row).replace("\r", "\n").split("\n") for row in rows]
    lines = [[line for line in lines if line] for lines in split]
    return any(len(each) > 1 and all(line.count("\t") == 2 for line in each) for each in lines)


@seeded
@given(
    data=st.data(),
    encoding=st.sampled_from([*UNICODE_ENCODINGS, "cp1252"]),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    above=st.sampled_from(["", "\r\n\r\n", "Pairs, draft 2\r\n\r\n", "sep={}\r\n"]),
    gap=st.sampled_from([None, [], ["", "", ""]]),
    pack=st.sampled_from([bytes, gzip.compress]),
)
def test_quoted_text(tmp_path, data, encoding, delimiter, quoting, above, gap, pack):
    pieces = PIECES + BREAKS + (WIDE if encoding != "cp1252" else [])
    rows = data.draw(tables(pieces).filter(lambda rows: not every_line_is_a_row(rows)))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=quoting)
    for row in [HEADER, *rows]:
        writer.writerows([row] if gap is None else [row, gap])
    path = tmp_path / "table.txt"
    path.write_bytes(pack((above.format(delimiter) + text.getvalue()).encode(encoding)))
    assert read(path) == rows


@seeded
@given(rows=tables(PIECES + WIDE), end=st.sampled_from(BREAKS[1:]), header=st.booleans(), data=st.data())
def test_unquoted_tsv(tmp_path, rows, end, header, data):
    stray = ["99", '"We have finished, he said', 'They said "no" twice.']
    rows.insert(data.draw(st.integers(0, len(rows))) if header else 0, stray)
    path = tmp_path / "table.tsv"
    path.write_bytes(end.join(map("\t".join, [HEADER] * header + rows)).encode())
    assert read(path) == rows


@seeded
@given(
    pairs=st.lists(st.tuples(*[st.lists(st.sampled_from(PIECES), max_size=4)] * 2), min_size=1, max_size=6),
    delimiter=st.sampled_from(",;\t"),
)
def test_sentences_without_a_header(tmp_path, pairs, delimiter):
    rows = [[f"We saw {' '.join(words)} there." for words in pair] for pair in pairs]
    path = tmp_path / "table.csv"
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows(rows)
    assert read(path) == rows


@pytest.mark.parametrize("suffix", ["csv", "tsv.gz", "json", "jsonl", "parquet", "xlsx"])
@settings(seeded, max_examples=20)
@given(
    rows=tables([*PIECES, *BREAKS, *WIDE, "_x000D_", "\x07"]).filter(lambda rows: not every_line_is_a_row(rows)),
    encoding=st.sampled_from(UNICODE_ENCODINGS),
)
def test_what_we_write(tmp_path, suffix, rows, encoding):
    source, output = tmp_path / "in.json", tmp_path / f"out.{suffix}"
    records = [dict(zip(HEADER, row, strict=True)) for row in rows]
    source.write_bytes(json.dumps(records, ensure_ascii=False).encode(encoding))
    with open_table(source) as table:
        write_table(table, output, {}, [()] * table.total, escape=False)
    assert read(output) == rows


@settings(seeded, max_examples=150)
@given(
    pieces=st.lists(st.sampled_from([*PIECES, *BREAKS, *"[]{}:1", '"a"', "text", "sep=;\n"]), max_size=14),
    suffix=st.sampled_from(["csv", "tsv", "json", "jsonl"]),
)
def test_any_text_is_read_or_refused_in_one_line(tmp_path, pieces, suffix):
    path = tmp_path / f"table.{suffix}"
    path.write_bytes("".join(pieces).encode())
    try:
        with open_table(path) as table:
            rows = list(table)
    except InputError as refusal:
        assert "\n" not in str(refusal)
    else:
        assert table.total == len(rows)
        assert all(len(row.values) == len(table.columns) for row in rows)
        assert not any(map(is_blank, table.columns))
