"""Splitting delimited text into cells.

The csv module parses each row. Left alone with a file, it lets a quote mark that never closes swallow the rows below,
as in MRPC and in typed-in tables, so such a line is taken as it stands.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from itertools import chain, islice, tee
from typing import Any

from ...errors import InputError
from .. import limits
from .header import Record, names_columns

# As Excel, pandas and R write a tab-separated row: a cell with a quote mark is quoted, and the mark is doubled.
_CELL = r'(?:"(?:[^"]|"")*+"|[^"\t]*+)'
_WELL_QUOTED = re.compile(rf"{_CELL}(?:\t{_CELL})*+")
# A quoted file may have a row or two typed in by hand; an unquoted one breaks the rules all over.
_QUOTED_ROWS_PER_BROKEN_ROW = 20
_NEARLY_ALL = 0.95


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    quoted: bool = True  # False where quote marks are text, as in MRPC
    width: int = 0  # the usual number of cells, which tells a stray quote from a line break in a cell
    padded: bool = False  # a space follows every delimiter

    def split(self, line: str) -> list[str]:
        """The cells of a line whose quote marks are text."""
        cells = line.rstrip("\r\n").split(self.delimiter)
        return [cell.lstrip(" ") for cell in cells] if self.padded else cells

    def parse(self, lines: Iterable[str], escapechar: str | None = None) -> tuple[list[str] | None, int]:
        """The cells of the first record, or None if it breaks the quoting rules, and how many lines were read."""
        # The csv module has one limit for the whole process. It is only ever raised here.
        csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_CELL_CHARACTERS))
        options: dict[str, Any] = {"skipinitialspace": self.padded, "escapechar": escapechar, "strict": True}
        reader = csv.reader(lines, delimiter=self.delimiter, **options)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            return None, reader.line_num

    def are_whole_rows(self, lines: list[str]) -> bool:
        """Whether several lines are each a full row, so that quotes which seem to join them are only text."""
        rows = [line for line in lines if line.strip("\r\n")]
        return len(rows) > 1 and all(len(self.split(line)) == self.width for line in rows)


def split_records(lines: Iterable[str], dialect: Dialect, name: str | None = None) -> Iterator[Record]:
    """Every record, empty ones too, numbered as a spreadsheet would number them.

    Without the file's `name` nothing is refused, since the fault may lie with a dialect that is only being tried.
    """
    (lines,) = tee(lines, 1)  # a copy of it can look ahead
    for number, line in enumerate(lines, 1):
        if '"' not in line:
            yield Record(number, dialect.split(line))
            continue
        cells, used = _look_ahead(line, lines, dialect)
        if cells is not None and _quotes_are_syntax(cells, used, dialect):
            _skip(lines, len(used) - 1)
            yield Record(number, cells)
        elif not dialect.quoted:
            yield Record(number, dialect.split(line))
        elif name and sum(map(len, used)) > limits.MAX_CELL_CHARACTERS:
            raise InputError(
                f"Row {number} of {name} has a cell of more than {limits.MAX_CELL_CHARACTERS:,} "
                "characters, the limit, or a quote that never closes. Shorten the cell or close it."
            )
        else:
            yield Record(number, _split_broken(line, dialect))


def is_quoted(lines: Iterable[str], dialect: Dialect) -> bool:
    """Whether a program that quotes wrote this tab-separated file. If not, its quote marks belong to the texts."""
    (lines,) = tee(lines, 1)
    rows = rows_with_quotes = needed = needless = broken = 0
    for line in filter(str.strip, lines):
        rows += 1
        if '"' not in line:
            continue
        rows_with_quotes += 1
        cells, used = _look_ahead(line, lines, dialect)
        if cells is None or (dialect.width > 1 and dialect.are_whole_rows(used)):
            broken += 1
            continue
        if rows == 1 and line.startswith('"') and names_columns(cells):
            return True
        _skip(lines, len(used) - 1)
        record = "".join(used).rstrip("\r\n")
        if not _WELL_QUOTED.fullmatch(record):
            broken += 1
        elif '""' in record or re.search("[\t\r\n]", "".join(cells)):
            needed += 1
        elif any(f'"{cell}"' in record and not re.search("[,;]", cell) for cell in cells):
            needless += 1  # Excel also quotes a cell with a comma, but no other
    if broken:
        return needed >= broken * _QUOTED_ROWS_PER_BROKEN_ROW
    quotes_every_text = rows_with_quotes >= _NEARLY_ALL * (rows - 1)  # some programs leave the header bare
    return needed > 0 or needless == 0 or quotes_every_text


def _look_ahead(line: str, following: Iterator[str], dialect: Dialect) -> tuple[list[str] | None, list[str]]:
    """The cells of the quoted record that `line` opens, and its lines. `following` is not advanced."""
    cells, count = dialect.parse(chain([line], copy(following)))
    return cells, [line, *islice(copy(following), count - 1)]


def _skip(lines: Iterator[str], count: int) -> None:
    for _ in range(count):
        next(lines)


def _quotes_are_syntax(cells: list[str], used: list[str], dialect: Dialect) -> bool:
    if dialect.quoted:
        return len(cells) == dialect.width or not dialect.are_whole_rows(used)
    if len(cells) != dialect.width or dialect.width < 2:
        return False
    # Among cells copied from a spreadsheet, those with a tab or a line break are quoted, and no others.
    if len(used) == 1:
        return len(dialect.split(used[0])) != dialect.width
    return not dialect.are_whole_rows([used[0], used[-1]])


def _split_broken(line: str, dialect: Dialect) -> list[str]:
    """One line that breaks the quoting rules. Databases escape a quote mark with a backslash; the rest is as typed."""
    cells = dialect.parse([line], escapechar="\\")[0] if '\\"' in line else None
    return cells or dialect.split(line)
