"""The table that every reader gives and every writer takes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import InputError
from .. import limits
from .names import unique_names

SHORT_ROW = "ragged row: fewer cells than the header"
LONG_ROW = "ragged row: more cells than the header"
REPEATED_HEADER = "repeats the header"

_SAMPLE_ROWS = 200


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it; the line in JSON Lines; from 1 in JSON, Parquet and data sets
    values: list[Any]  # one a column
    note: str = ""
    absent: frozenset[int] = frozenset()  # keys that this JSON record lacks; their values are None

    @property
    def unusable(self) -> bool:
        """Whether the cells may be in the wrong columns, or are no data at all."""
        return self.note in (LONG_ROW, REPEATED_HEADER)


@dataclass
class Table:
    """A table that streams its rows from disk, as often as it is iterated."""

    name: str
    header: list[str]  # as in the file, where names may be blank or repeated
    total: int  # the number of rows
    read: Callable[[], Iterator[Row]] = field(repr=False)
    has_header: bool = True
    notices: list[str] = field(default_factory=list)  # choices made in reading, to show to the user
    arrow_types: list[Any] | None = None  # the column types, where the format declares them
    class_names: dict[int, list[str]] = field(default_factory=dict)  # of a data set's ClassLabel columns
    path: Path | None = None  # None for a data set
    version: str = ""  # what identifies the content besides the bytes at `path`: a sheet, a data set's hash
    header_row: int | None = None  # the header's number, in a format whose header is one of its rows
    sheets: list[str] = field(default_factory=list)  # of a workbook, those among which this one was chosen

    def __iter__(self) -> Iterator[Row]:
        return self.read()

    @cached_property
    def columns(self) -> list[str]:
        """The column names, made unique and not blank."""
        return unique_names(self.header)

    @cached_property
    def sample(self) -> list[Row]:
        """The first sound rows, from which to judge what each column holds."""
        rows = list(islice(self, _SAMPLE_ROWS))
        return [row for row in rows if not row.note] or rows


def chunks(rows: Iterable[Row], max_rows: int, max_characters: int) -> Iterator[list[Row]]:
    """Rows in lists that stay small in memory, even where the cells are long."""
    chunk, characters = [], 0
    for row in rows:
        chunk.append(row)
        characters += sum(len(value) for value in row.values if isinstance(value, str))
        if len(chunk) >= max_rows or characters >= max_characters:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk


def check_cells(values: Iterable[Any], row: int, name: str) -> None:
    for value in values:
        if isinstance(value, str) and len(value) > limits.MAX_CELL_CHARACTERS:
            raise InputError(
                f"Row {row} of {name} has a cell of {len(value):,} characters; the limit is "
                f"{limits.MAX_CELL_CHARACTERS:,}. Shorten it or split it into several rows."
            )


def check_width(width: int, name: str) -> None:
    if width > limits.MAX_COLUMNS:
        raise InputError(f"{name} has more than {limits.MAX_COLUMNS:,} columns, the limit. Put each record in a row.")


def empty_file(name: str) -> InputError:
    return InputError(f"There is no table in {name}: it is empty. Give a table with at least one row.")


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
