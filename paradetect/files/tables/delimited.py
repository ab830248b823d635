"""Splitting delimited text into cells, with quote marks as syntax or as text."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from ...errors import InputError
from .. import limits
from .header import Record


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    quoted: bool = True  # False where quote marks are text, as in MRPC
    width: int = 0  # the usual number of cells, which tells a stray quote from a line break in a cell
    padded: bool = False  # a space follows every delimiter


class LineBuffer:
    """Lines with look-ahead, so that a quote that never closes swallows nothing."""

    def __init__(self, lines: Iterable[str], delimiter: str, padded: bool = False) -> None:
        self._lines = iter(lines)
        self._ahead: deque[str] = deque()
        self._delimiter = delimiter
        self._padded = padded
        self.overflowed = False
        # The csv module has one limit for the whole process. It is only ever raised here.
        csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_CELL_CHARACTERS))

    def __iter__(self) -> Iterator[str]:
        while self._ahead or self.peek(0) is not None:
            yield self._ahead.popleft()

    def peek(self, distance: int) -> str | None:
        if distance == len(self._ahead):
            line = next(self._lines, None)
            if line is None:
                return None
            self._ahead.append(line)
        return self._ahead[distance]

    def parse_quoted(self, line: str) -> tuple[list[str] | None, list[str]]:
        """The cells of the quoted record that `line` opens (None if it is malformed), and the lines read."""
        used = [line]

        def feed() -> Iterator[str]:
            yield line
            while (following := self.peek(len(used) - 1)) is not None:
                used.append(following)
                yield following

        reader = csv.reader(feed(), delimiter=self._delimiter, skipinitialspace=self._padded, strict=True)
        try:
            return next(reader), used
        except csv.Error as error:
            self.overflowed = "field limit" in str(error)
            return None, used

    def accept(self, used: list[str]) -> None:
        for _ in used[1:]:
            self._ahead.popleft()


def split_records(lines: Iterable[str], dialect: Dialect, name: str, *, trial: bool = False) -> Iterator[Record]:
    """Every record, empty ones too, numbered as a spreadsheet would number them.

    A `trial` refuses nothing, since the fault may lie with the dialect that is being tried.
    """
    buffer = LineBuffer(lines, dialect.delimiter, dialect.padded)
    for number, line in enumerate(buffer, 1):
        if '"' not in line:
            cells = _split_plain(line, dialect)
        elif not dialect.quoted:
            cells = _split_literal(line, buffer, dialect)
        else:
            parsed, used = buffer.parse_quoted(line)
            if parsed is None and buffer.overflowed and not trial:
                raise InputError(
                    f"Row {number} of {name} has a cell of more than {limits.MAX_CELL_CHARACTERS:,} "
                    "characters, the limit, or a quote that never closes. Shorten the cell or close it."
                )
            if parsed is None or (len(parsed) != dialect.width and are_whole_rows(used, dialect)):
                cells = _split_damaged(line, dialect)
            else:
                cells = parsed
                buffer.accept(used)
        yield Record(number, cells)


def are_whole_rows(lines: list[str], dialect: Dialect) -> bool:
    """Whether several lines are each a full row, so that quotes which seem to join them are only text."""
    rows = [line for line in lines if line.strip("\r\n")]
    return len(rows) > 1 and all(line.count(dialect.delimiter) + 1 == dialect.width for line in rows)


def _split_plain(line: str, dialect: Dialect) -> list[str]:
    cells = line.rstrip("\r\n").split(dialect.delimiter)
    return [cell.lstrip(" ") for cell in cells] if dialect.padded else cells


def _split_literal(line: str, buffer: LineBuffer, dialect: Dialect) -> list[str]:
    """Quotes are text, except where only they explain the row.

    Cells copied from a spreadsheet are like this: those with a line break are quoted, and no others.
    """
    cells = _split_plain(line, dialect)
    if dialect.width < 2 or not any(cell.startswith('"') for cell in cells):
        return cells
    if len(cells) == dialect.width:
        following = buffer.peek(0)
        last_is_open = cells[-1].startswith('"') and cells[-1].count('"') % 2
        if not last_is_open or following is None or are_whole_rows([line, following], dialect):
            return cells
    parsed, used = buffer.parse_quoted(line)
    if parsed is None or len(parsed) != dialect.width or are_whole_rows(used, dialect):
        return cells
    # A stray quote in one whole row and another in a later one must not swallow the rows between.
    if len(cells) == dialect.width and are_whole_rows([line, used[-1]], dialect):
        return cells
    buffer.accept(used)
    return parsed


def _split_damaged(line: str, dialect: Dialect) -> list[str]:
    """One line that breaks the quoting rules: sound cells are unquoted, and the others stay as typed."""
    text, cells, position = line.rstrip("\r\n"), [], 0
    while position <= len(text):
        match = _cell_pattern(dialect.delimiter).match(text, position)
        assert match is not None  # its last branch matches anything
        doubled, backslashed, plain = match.groups()
        if doubled is not None:
            cells.append(doubled.replace('""', '"'))
        elif backslashed is not None:
            cells.append(backslashed.replace('\\"', '"'))
        else:
            cells.append(plain.lstrip(" ") if dialect.padded else plain)
        position = match.end() + 1
    literal = _split_plain(line, dialect)
    return literal if len(cells) != dialect.width == len(literal) else cells


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    mark = re.escape(delimiter)
    end = f" *+(?={mark}|\\Z)"
    return re.compile(rf' *+"((?:[^"]++|"")*+)"{end}| *+"((?:[^"\\]++|\\.)*+)"{end}|([^{mark}]*+)', re.DOTALL)
