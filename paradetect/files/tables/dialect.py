"""Working out how a text file is delimited and quoted, and opening it as a table."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ..lines import split_lines
from .cells import is_blank, simplify
from .delimited import Dialect, LineBuffer, are_whole_rows, split_records
from .grid import first_records, grid_table
from .header import Record, find_start, names_columns, same_name
from .names import TEXT_NAMES
from .table import Table

_DELIMITERS = "\t;,|"  # in a tie, the one that is rarer in prose wins
_SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*\s*', re.IGNORECASE)
_SAMPLE_LINES = 1000
_SAMPLE_CHARACTERS = 4_000_000
# A quoted file may have a row or two typed in by hand; an unquoted one breaks the rules all over.
_QUOTED_CELLS_PER_VIOLATION = 20


def delimited_table(name: str, texts: Callable[[], Iterator[str]], extension: str, wanted: Sequence[str]) -> Table:
    declared = _SEP_LINE.fullmatch(next(split_lines(texts(), name), ""))

    def lines() -> Iterator[str]:
        return islice(split_lines(texts(), name), 1 if declared else 0, None)

    sample = _sample(lines())
    if declared:
        dialect = _try_delimiter(sample, declared[1], name, wanted)[0]
    else:
        dialect = _choose_delimiter(sample, extension, name, wanted)
    if dialect.delimiter == "\t":
        # The whole file decides: the first quote that breaks the rules may follow hundreds that keep them.
        dialect = replace(dialect, quoted=_is_quoted(lines(), dialect))
    return grid_table(name, lambda: split_records(lines(), dialect, name), wanted)


def _sample(lines: Iterable[str]) -> list[str]:
    sample: list[str] = []
    size = 0
    for line in lines:
        if sample or not is_blank(line):
            sample.append(line)
            size += len(line)
        if len(sample) >= _SAMPLE_LINES or size > _SAMPLE_CHARACTERS:
            break
    return sample


def _choose_delimiter(sample: list[str], extension: str, name: str, wanted: Sequence[str]) -> Dialect:
    one_column = Dialect("\t", width=1)
    trials = [_try_delimiter(sample, mark, name, wanted) for mark in _DELIMITERS if mark in "".join(sample)]
    trials = [(dialect, head) for dialect, head in trials if dialect.width > 1]
    for dialect, head in trials:
        if any(len(record.cells) > 1 and names_columns(record.cells, wanted) for record in head[:21]):
            return dialect
    if not trials:
        return one_column
    dialect, head = max(trials, key=lambda trial: _fit(*trial))
    start = find_start(head, wanted)
    first = sample[0].strip().strip('"')
    lone_name = simplify(first) in TEXT_NAMES or any(same_name(first, column) for column in wanted)
    if lone_name and len(head[0].cells) == 1 and not (start.position and start.is_header):
        return one_column
    if start.is_header and len(head[start.position].cells) > 1:
        return dialect
    # One sentence a line has commas too, but with a space after each, and not the same number in every line.
    expected = dialect.delimiter == "\t" or extension == ".csv"
    if _is_punctuation(dialect, head):
        return dialect if expected and _regularity(dialect, head) > 0.9 else one_column
    return dialect if _regularity(dialect, head) >= 0.5 else one_column


def _try_delimiter(sample: list[str], delimiter: str, name: str, wanted: Sequence[str]) -> tuple[Dialect, list[Record]]:
    """The dialect that this delimiter implies, and the first records under it."""
    trials = []
    for quoted in (True, False) if delimiter == "\t" else (True,):
        head = first_records(split_records(sample, Dialect(delimiter, quoted), name, trial=True))
        if not head:
            return Dialect(delimiter), head
        start = find_start(head, wanted)
        telling = head[start.position :][: 1 if start.is_header else None]
        padded = delimiter != "\t" and _share_starting(telling, " ") > 0.7
        if padded:
            records = split_records(sample, Dialect(delimiter, padded=True), name, trial=True)
            head = first_records(records) or head
            start = find_start(head, wanted)
        widths = Counter(len(record.cells) for record in head)
        width = max(widths, key=lambda width: (widths[width], width))
        if start.is_header and len(head[start.position].cells) > 1:
            width = len(head[start.position].cells)
        trials.append((Dialect(delimiter, quoted, width, padded), head))
    # In a tie, the reading with more rows wins: the other has let a stray quote swallow some.
    return max(trials, key=lambda trial: (_regularity(*trial), len(trial[1])))


def _regularity(dialect: Dialect, head: list[Record]) -> float:
    return sum(len(record.cells) == dialect.width for record in head) / len(head)


def _share_starting(head: list[Record], *starts: str) -> float:
    """Of the cells that follow a delimiter, the share that start in one of these ways."""
    cells = [cell for record in head for cell in record.cells[1:]]
    return sum(cell.startswith(starts) for cell in cells) / max(len(cells), 1)


def _is_punctuation(dialect: Dialect, head: list[Record]) -> bool:
    return dialect.padded or (dialect.delimiter != "\t" and _share_starting(head, " ", '" ', "” ", "000") > 0.7)


def _fit(dialect: Dialect, head: list[Record]) -> float:
    cells = [cell for record in head for cell in record.cells]
    # The wrong delimiter cuts through quoted cells and leaves their quote marks behind.
    broken = sum(cell.startswith('"') != cell.endswith('"') for cell in cells) / len(cells)
    tab = dialect.delimiter == "\t"
    return _regularity(dialect, head) - 0.5 * _is_punctuation(dialect, head) + (0.3 if tab else -0.3 * broken)


def _is_quoted(lines: Iterable[str], dialect: Dialect) -> bool:
    """Whether a writer that quotes made this tab-separated file, as Excel, pandas and R do.

    Such a writer leaves no quote mark in an unquoted cell, and quotes either every text or only with cause.
    """
    buffer = LineBuffer(lines, dialect.delimiter)
    needed = needless = optional = violations = unquoted_rows = rows = 0
    for line in buffer:
        if not line.strip():
            continue
        rows += 1
        if '"' not in line:
            unquoted_rows += rows > 1  # some writers leave the header bare
            continue
        cells, used = buffer.parse_quoted(line)
        if rows == 1 and cells and line.startswith('"') and names_columns(cells):
            return True
        if cells is None or (are_whole_rows(used, dialect) and dialect.width > 1):
            violations += 1
            continue
        buffer.accept(used)
        raw, position = "".join(used), 0
        for cell in cells:
            if not raw.startswith('"', position):
                violations += '"' in cell
                position += len(cell) + 1
                continue
            position += len(cell) + cell.count('"') + 3
            if not cell or any(mark in cell for mark in '"\t\r\n'):
                needed += 1
            elif "," in cell or ";" in cell:
                optional += 1  # Excel quotes these, and so does a CSV of one column
            else:
                needless += 1
    if violations:
        return needed >= violations * _QUOTED_CELLS_PER_VIOLATION
    return bool(needed) or not needless or unquoted_rows <= rows // 20
