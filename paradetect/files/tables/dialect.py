"""Working out how a text file is delimited, and opening it as a table.

csv.Sniffer gives up on a title above the header. It and CleverCSV both split at the commas of the sentences in
`Well, yes.;No, not now.`, and CleverCSV does so in a list with one sentence a line.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, islice
from typing import NamedTuple

from ..decoding import TextFile
from .cells import is_blank, simplify
from .delimited import Dialect, is_quoted, split_records
from .grid import first_records, grid_table
from .header import MAX_TITLE_ROWS, Record, find_start, names_columns, same_name, usual
from .names import TEXT_NAMES
from .table import Table

_DELIMITERS = "\t;,|"  # in a tie, the one that is rarer in prose wins
_SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*\s*', re.IGNORECASE)
_SAMPLE_LINES = 1000
_SAMPLE_CHARACTERS = 4_000_000
_MOST = 0.7


class _Reading(NamedTuple):
    """A file's first records under one dialect."""

    dialect: Dialect
    head: list[Record]

    @property
    def regularity(self) -> float:
        return sum(len(record.cells) == self.dialect.width for record in self.head) / len(self.head)

    @property
    def splits_sentences(self) -> bool:
        """Whether the delimiter looks like punctuation: a space follows it, or it stands in a number such as 5,000."""
        if self.dialect.delimiter == "\t":
            return False
        return self.dialect.padded or _mostly_start_with(self.head, " ", '" ', "” ", "000")

    @property
    def fit(self) -> float:
        if self.dialect.delimiter == "\t":
            return self.regularity + 0.3  # prose has no tabs
        cells = [cell for record in self.head for cell in record.cells]
        # The wrong delimiter cuts through quoted cells and leaves their quote marks behind.
        cut_through = sum(cell.startswith('"') != cell.endswith('"') for cell in cells) / len(cells)
        return self.regularity - 0.3 * cut_through - (0.5 if self.splits_sentences else 0)


def delimited_table(text: TextFile, extension: str, wanted: Sequence[str], header_row: int | None = None) -> Table:
    declared = _SEP_LINE.fullmatch(next(text.lines(), ""))

    def lines() -> Iterator[str]:
        return islice(text.lines(), 1 if declared else 0, None)

    sample = _sample(lines())
    dialect = _read_with(declared[1], sample, wanted).dialect if declared else _choose(sample, extension, wanted)
    if dialect.delimiter == "\t":
        # The whole file decides: the first quote that breaks the rules may follow hundreds that keep them.
        dialect = replace(dialect, quoted=is_quoted(lines(), dialect))
    return grid_table(text.name, lambda: split_records(lines(), dialect, text.name), wanted, header_row)


def _sample(lines: Iterator[str]) -> list[str]:
    sample, size = [], 0
    for line in islice(dropwhile(is_blank, lines), _SAMPLE_LINES):
        sample.append(line)
        size += len(line)
        if size > _SAMPLE_CHARACTERS:
            break
    return sample


def _choose(sample: list[str], extension: str, wanted: Sequence[str]) -> Dialect:
    one_column = Dialect("\t", width=1)
    readings = [_read_with(delimiter, sample, wanted) for delimiter in _DELIMITERS]
    readings = [reading for reading in readings if reading.dialect.width > 1]
    for dialect, head in readings:
        if any(len(cells) > 1 and names_columns(cells, wanted) for _, cells in head[: MAX_TITLE_ROWS + 1]):
            return dialect
    if not readings:
        return one_column
    best = max(readings, key=lambda reading: reading.fit)
    start = find_start(best.head, wanted)
    first = sample[0].strip().strip('"')
    is_lone_name = simplify(first) in TEXT_NAMES or any(same_name(first, column) for column in wanted)
    if is_lone_name and len(best.head[0].cells) == 1 and not (start.position and start.is_header):
        return one_column
    if start.is_header and len(best.head[start.position].cells) > 1:
        return best.dialect
    # One sentence a line has commas too, but with a space after each, and not the same number in every line.
    is_table = extension == ".csv" and best.regularity > 0.9 if best.splits_sentences else best.regularity >= 0.5
    return best.dialect if is_table else one_column


def _read_with(delimiter: str, sample: list[str], wanted: Sequence[str]) -> _Reading:
    readings = []
    for quoted in (True, False) if delimiter == "\t" else (True,):
        dialect = Dialect(delimiter, quoted)
        head = first_records(split_records(sample, dialect))
        if not head:
            return _Reading(dialect, head)
        start = find_start(head, wanted)
        telling = [head[start.position]] if start.is_header else head[start.position :]
        if delimiter != "\t" and _mostly_start_with(telling, " "):
            dialect = replace(dialect, padded=True)
            head = first_records(split_records(sample, dialect)) or head
            start = find_start(head, wanted)
        width = len(head[start.position].cells)
        if not start.is_header or width == 1:
            width = usual(len(record.cells) for record in head)
        readings.append(_Reading(replace(dialect, width=width), head))
    # In a tie, the reading with more rows wins: the other has let a stray quote swallow some.
    return max(readings, key=lambda reading: (reading.regularity, len(reading.head)))


def _mostly_start_with(records: list[Record], *starts: str) -> bool:
    """Whether most of the cells that follow a delimiter start in one of these ways."""
    cells = [cell for record in records for cell in record.cells[1:]]
    return sum(cell.startswith(starts) for cell in cells) > _MOST * len(cells)
