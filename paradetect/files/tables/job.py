"""A table's way through any door: read it, choose its columns, resume, write."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from ..source import Source
from .columns import Columns, pair_columns
from .extended import AddedColumns
from .reader import open_table
from .resumable import Job, OnProgress, add_columns
from .table import Table
from .texts import Chosen, TextRows, read_texts
from .writer import check_output, output_format

NOTE_SEPARATOR = "; "
# Finer digits depend on the batch.
SCORE_DIGITS = 6


@dataclass
class WatchedOutput:
    """An output for a caller that also shows the result. `added` gets the added values of every row that was read."""

    path: os.PathLike[str]
    added: list[Sequence[Any]] = field(default_factory=list)

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    __str__ = __fspath__


@dataclass
class TableJob:
    """Holds the options that are about files, and the notices. A door only computes each row's added values."""

    output: Source
    encoding: str | None = None
    escape: bool = True
    on_notice: Callable[[str], None] | None = None
    notices: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        output_format(self.output)  # a mistyped name is refused before a large input is read

    def tell(self, *notices: str) -> None:
        for notice in notices:
            if notice not in self.notices:
                self.notices.append(notice)
                if self.on_notice:
                    self.on_notice(notice)

    @contextmanager
    def open_pairs(self, source: Source, columns: Columns | None) -> Iterator[tuple[Table, tuple[int, int]]]:
        """A table that is too large to hold, with the indexes of its two texts."""
        with open_table(source, columns=columns, encoding=self.encoding) as table:
            yield table, pair_columns(table, columns)

    def add_columns(self, table: Table, job: Job, on_progress: OnProgress | None) -> int:
        """Write an open table, going on from an interrupted run. Gives the number of rows that it had done."""

        def observe(values: Sequence[Any]) -> None:
            job.observe(values)
            self._show([values])

        whole = replace(job, fingerprint=json.dumps([self.encoding, job.fingerprint]), observe=observe)
        resumed = add_columns(
            table, self.output, whole, escape=self.escape, on_progress=on_progress, on_notice=self.tell
        )
        self.tell(*table.notices)
        return resumed

    def read_texts(
        self, source: Source, added: AddedColumns, column: Chosen = None, key: Chosen = None, fallback: Chosen = None
    ) -> TextRows:
        """A list that is held in memory. `added` is empty for one that is only compared with."""
        rows = read_texts(source, column, fallback, key, self.encoding)
        check_output(rows.table, self.output, added)
        self.tell(*rows.table.notices)
        return rows

    def write(
        self, rows: TextRows, added: AddedColumns, values: Sequence[Sequence[Any]], only: Sequence[int] | None = None
    ) -> None:
        """Write a list's rows with their added values: all of them, or `only` those at some positions."""
        self._show(values)
        rows.write(self.output, added, values, only, self.escape)

    def _show(self, values: Iterable[Sequence[Any]]) -> None:
        if isinstance(self.output, WatchedOutput):
            self.output.added += values


def joined_notes(notes: Iterable[str | None]) -> str:
    return NOTE_SEPARATOR.join(dict.fromkeys(filter(None, notes)))
