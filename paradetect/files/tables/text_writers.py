"""Writing CSV, TSV, JSON and JSON Lines."""

import csv
import io
from collections.abc import Iterator
from itertools import chain

from .cells import as_json, as_text, is_number
from .extended import ExtendedTable

FORMULA_PREFIX = "'"
# A spreadsheet skips a leading tab or CR, and then finds the formula behind it.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def escape_formula(text: str) -> str:
    return FORMULA_PREFIX + text if text.startswith(_FORMULA_STARTS) and not is_number(text) else text


def delimited_lines(table: ExtendedTable, delimiter: str, line_end: str, escape: bool) -> Iterator[str]:
    for values in chain([table.header], (row.values for row in table)):
        cells = map(as_text, values)
        line = io.StringIO()
        # Written with CRLF and cut, because the csv module quotes only the line ends that it writes itself.
        csv.writer(line, delimiter=delimiter).writerow(map(escape_formula, cells) if escape else cells)
        yield line.getvalue().removesuffix("\r\n") + line_end


def json_lines(table: ExtendedTable) -> Iterator[str]:
    return (record + "\n" for record in _json_records(table))


def json_array_lines(table: ExtendedTable) -> Iterator[str]:
    yield "["
    for index, record in enumerate(_json_records(table)):
        yield (",\n" if index else "\n") + record
    yield "\n]\n"


def _json_records(table: ExtendedTable) -> Iterator[str]:
    keys = table.keys
    for row in table:
        yield as_json({key: row.values[index] for index, key in enumerate(keys) if index not in row.absent})
