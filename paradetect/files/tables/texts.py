"""A list of texts in a file: one column of a table, or a .txt file with one item a line."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from ..decoding import TextFile
from ..source import LocalFile, Source, extension
from .cells import as_model_text
from .columns import NESTED, text_column
from .extended import AddedColumns
from .reader import open_table
from .table import Row, Table, check_cells
from .writer import write_lines, write_table

# The `version` of a table that is a plain list.
_LINES = "lines"
_SAMPLE_LINES = 1000


@dataclass(frozen=True)
class TextRows:
    """A table that is held in memory, with the text of each row. The three lists run in parallel."""

    table: Table
    column: str
    texts: list[str]  # empty where a row's text is in doubt
    numbers: list[int]  # the rows as the user sees them in the file
    notes: list[str]  # on each row's shape

    def is_same_column(self, other: "TextRows") -> bool:
        """Whether both are the same texts of one file."""
        paths = [path for path in (self.table.path, other.table.path) if path and path.exists()]
        return len(paths) == 2 and paths[0].samefile(paths[1]) and self.texts == other.texts

    def write_some(
        self, rows: Sequence[int], output: Source, added: AddedColumns, values: Sequence[Sequence[Any]], escape: bool
    ) -> None:
        """Write the rows at these positions with their `values`. A plain list that goes to a .txt file stays one."""
        every_row = list(self.table)
        chosen = [every_row[row] for row in rows]
        if self.table.version == _LINES and extension(output) in (".txt", ""):
            write_lines((row.values[0] for row in chosen), output)
        else:
            write_table(_holding(self.table, chosen), output, added, (values[row] for row in rows), escape=escape)


def read_texts(source: Source, column: str | int | None = None, fallback: str | int | None = None) -> TextRows:
    """Read a file's rows once, and take a text from each. The arguments are those of `open_texts`."""
    with open_texts(source, column, fallback) as (table, index):
        rows = list(table)
    read = TextRows(_holding(table, rows), table.columns[index], [], [], [])
    for row in rows:
        is_nested = isinstance(row.values[index], list | dict)
        read.texts.append("" if is_nested or row.unusable else as_model_text(row.values[index]))
        read.numbers.append(row.number)
        read.notes.append(NESTED if is_nested else row.note)
    return read


@contextmanager
def open_texts(
    source: Source, column: str | int | None = None, fallback: str | int | None = None
) -> Iterator[tuple[Table, int]]:
    """Open a list of texts as a table, and give the index of their column.

    Args:
        source: Whatever `open_table` takes, or a .txt file with one item a line.
        column: The texts' name, or their position from 1. With it, a .txt file is read as a table too.
        fallback: The column to take without `column`, unless the file is a plain list.
    """
    if column is None and (lines := _plain_list(source)) is not None:
        yield lines, 0
        return
    wanted = fallback if column is None else column
    with open_table(source, columns=None if wanted is None else [wanted]) as table:
        yield table, text_column(table, wanted)


def _plain_list(source: Source) -> Table | None:
    """A .txt file without tabs, in which no line is a header and no quote mark is special. None for any other file."""
    path = Path(os.path.expanduser(source))
    if extension(path) != ".txt" or not os.path.isfile(path):
        return None
    text = TextFile(LocalFile(path, os.fspath(source)))
    filled = [line.strip() for line in islice(text.lines(), _SAMPLE_LINES) if line.strip()]
    if sum("\t" in line for line in filled) > len(filled) / 2:
        return None

    def rows() -> Iterator[Row]:
        for number, line in enumerate(text.lines(), 1):
            row = Row(number, [line.rstrip("\r\n")])
            check_cells(row.values, number, text.name)
            yield row

    total = sum(1 for _ in text.lines())
    return Table(text.name, ["text"], total, rows, has_header=False, notices=text.notices, path=path, version=_LINES)


def _holding(table: Table, rows: list[Row]) -> Table:
    return replace(table, total=len(rows), read=lambda: iter(rows))
