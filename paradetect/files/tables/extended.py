"""A table with columns added to it, as the writers take it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .arrow_reader import ArrowValues
from .names import unique_names
from .table import Row, Table

AddedColumns = Mapping[str, type]  # the type is str, int, float or bool; any value may be None


@dataclass
class ExtendedTable:
    table: Table
    added: AddedColumns
    values: Iterable[Sequence[Any]]  # of the added columns, one entry a row

    @property
    def renamed(self) -> dict[str, str]:
        """New names for the input's columns that clash with added ones. They may be someone's own labels."""
        clashing = [name for name in self.added if name in self.table.header]
        spare = unique_names([f"previous_{name}" for name in clashing], taken=self.table.columns)
        return dict(zip(clashing, spare, strict=True))

    @property
    def header(self) -> list[str]:
        """For formats that allow blank and repeated names."""
        renamed = self.renamed
        return [*(renamed.get(name, name) for name in self.table.header), *self.added]

    @property
    def keys(self) -> list[str]:
        """For formats that do not."""
        return unique_names(self.header)

    def __iter__(self) -> Iterator[Row]:
        for row, values in zip(self.table, self.values, strict=True):
            joined = [*row.values, *values]
            if isinstance(row.values, ArrowValues):
                joined = ArrowValues(joined, row.values.batch, row.values.place)
            yield row._replace(values=joined)
