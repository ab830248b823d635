"""A list of texts in a file: some columns of a table, or a .txt file with one item a line."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from ...errors import InputError, option
from ...text.normalization import normalize
from ..decoding import TextFile
from ..source import LocalFile, Source, extension
from .cells import as_model_text, simplify
from .columns import NESTED, find_column, text_column
from .extended import AddedColumns
from .reader import OpenedTable, open_table
from .table import Row, Table, check_cells
from .writer import write_lines, write_table

# A column by its name or its position from 1, or several.
Chosen = str | int | Sequence[str | int] | None
# The `version` of a table that is a plain list.
_LINES = "lines"
_SAMPLE_LINES = 1000


@dataclass(frozen=True)
class TextRows:
    """A table that is held in memory, with the text of each row. The lists run in parallel."""

    table: Table
    column: str
    cells: list[tuple[str, ...]]  # of the text columns; none where a row's text is in doubt
    keys: list[tuple[str, ...]]  # of the key columns
    numbers: list[int]  # the rows as the user sees them in the file
    notes: list[str]  # on each row's shape

    @cached_property
    def texts(self) -> list[str]:
        """Each row's cells as one text, each on a line of its own."""
        return ["\n".join(filter(None, cells)) for cells in self.cells]

    def column_called(self, name: str) -> list[str] | None:
        """The cells of the one column with this simplified name, if there is one."""
        found = [index for index, header in enumerate(self.table.header) if simplify(header) == name]
        return [normalize(as_model_text(row.values[found[0]])) for row in self.table] if len(found) == 1 else None

    def is_same_column(self, other: "TextRows") -> bool:
        """Whether both are the same texts of one file."""
        paths = [path for path in (self.table.path, other.table.path) if path and path.exists()]
        return len(paths) == 2 and paths[0].samefile(paths[1]) and self.texts == other.texts

    def write(
        self,
        output: Source,
        added: AddedColumns,
        values: Sequence[Sequence[Any]],
        only: Sequence[int] | None,
        escape: bool,
    ) -> None:
        """A part of a plain list that goes to a .txt file stays a plain list."""
        if only is None:
            write_table(self.table, output, added, values, escape=escape)
            return
        every_row = list(self.table)
        chosen = [every_row[row] for row in only]
        if self.table.version == _LINES and extension(output) in (".txt", ""):
            write_lines((row.values[0] for row in chosen), output)
        else:
            write_table(_holding(self.table, chosen), output, added, (values[row] for row in only), escape=escape)


def read_texts(
    source: Source, column: Chosen = None, fallback: Chosen = None, key: Chosen = None, encoding: str | None = None
) -> TextRows:
    """Read a file's rows once, and take a text from each. The arguments are those of `open_texts`."""
    with open_texts(source, column, fallback, key, encoding) as (table, indexes):
        key_indexes = [find_column(table, name) for name in _listed(key)]
        if set(indexes) & set(key_indexes):
            cure = f"name the texts with {option('column')}, and another column as the key"
            raise InputError(f"The texts of {table.name} would be their own key: {cure}.")
        rows = list(table)
    read = TextRows(_holding(table, rows), ", ".join(table.columns[index] for index in indexes), [], [], [], [])
    for row in rows:
        values = [row.values[index] for index in indexes]
        is_nested = any(isinstance(value, list | dict) for value in values)
        read.cells.append(() if is_nested or row.unusable else tuple(map(as_model_text, values)))
        read.keys.append(tuple(normalize(as_model_text(row.values[index])) for index in key_indexes))
        read.numbers.append(row.number)
        read.notes.append(NESTED if is_nested else row.note)
    return read


@contextmanager
def open_texts(
    source: Source, column: Chosen = None, fallback: Chosen = None, key: Chosen = None, encoding: str | None = None
) -> Iterator[tuple[Table, list[int]]]:
    """Open a list of texts as a table, and give the indexes of their columns.

    Args:
        source: Whatever `open_table` takes, or a .txt file with one item a line.
        column: The texts' name or position from 1, or several. With it, a .txt file is read as a table too.
        fallback: The columns to take without `column`, unless the file is a plain list.
        key: Other columns that the table must have.
        encoding: That of a text file, in place of the one that is guessed.
    """
    if not _listed(column) and not _listed(key) and (lines := plain_list(source, encoding)) is not None:
        yield lines, [0]
        return
    wanted = _listed(column) or _listed(fallback)
    with open_table(source, columns=[*wanted, *_listed(key)] or None, encoding=encoding) as table:
        indexes = [find_column(table, name) for name in wanted] or [text_column(table)]
        yield table, list(dict.fromkeys(indexes))


def _listed(chosen: Chosen) -> list[str | int]:
    return [chosen] if isinstance(chosen, str | int) else list(chosen or ())


def plain_list(source: Source, encoding: str | None = None) -> Table | None:
    """A .txt file without tabs, in which no line is a header and no quote mark is special. None for any other file."""
    path = Path(os.path.expanduser(source))
    if isinstance(source, OpenedTable) or extension(path) != ".txt" or not os.path.isfile(path):
        return None
    text = TextFile(LocalFile(path, os.fspath(source), encoding))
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
