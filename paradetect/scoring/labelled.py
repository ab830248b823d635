"""Labelled pairs from a file or from memory. Both become a table first, so that the same checks hold for them."""

import os
from collections.abc import Iterable, Mapping, Set
from typing import Any

from ..errors import InputError, option
from ..files import LabelledPairs, Row, Table, pair_columns, read_labelled_pairs
from ..files.tables.columns import Columns, pair_of

# A path, or any of the shapes in memory that `labelled_pairs` lists.
PairData = str | os.PathLike[str] | LabelledPairs | Iterable[Any]


def labelled_pairs(
    data: PairData, labels: Iterable[Any] | None = None, columns: Columns | None = None
) -> LabelledPairs:
    """Read pairs of texts with their labels.

    A row that lacks a text or a label is listed in `skipped`, and an unknown label raises `InputError`.
    Rows in memory are counted from 0, as Python counts them.

    >>> labelled_pairs([("It is late.", "It is not early."), ("It is late.", "It is red.")], ["yes", "no"]).labels
    [1, 0]

    Args:
        data: The path of a table; rows, as tuples, lists or dicts; a dict of columns; a DataFrame; a NumPy array;
            or a `datasets.Dataset`.
        labels: One label for each pair in memory. Without it, the labels are a column of `data`.
        columns: The two texts and perhaps the label, by name or by position from 1. By default they are recognised.
    """
    if isinstance(data, str | os.PathLike | LabelledPairs):
        if labels is not None:
            raise InputError(f"A file holds its own labels: leave out {option('labels')}, or give pairs in memory.")
        return data if isinstance(data, LabelledPairs) else read_labelled_pairs(data, columns=columns)

    table = table_of(data)
    if labels is not None:
        return read_labelled_pairs(_with_labels(table, labels, columns), columns=[1, 2, 3])
    if len(table.columns) == 2:
        raise InputError(f"The pairs have no labels: give {option('labels')}, or a label as the third part of each.")
    if columns is None and not table.has_header and len(table.columns) == 3:
        columns = [1, 2, 3]
    return read_labelled_pairs(table, columns=columns)


def unlabelled_pairs(data: Iterable[Any], columns: Columns | None = None) -> list[tuple[str, str]]:
    """The two texts of every row in memory. None is skipped, since each must get its answer."""
    table = table_of(data)
    indexes = text_columns(table, columns)
    pairs = []
    for row in table:
        pair, problem = pair_of(row, indexes)
        if problem:
            raise InputError(f"In row {row.number} of the data, {problem}: fill it in, or leave the row out.")
        pairs.append(pair)
    return pairs


def class_names(labels: Any) -> list[str]:
    """The names of the class numbers, which a column of a `Dataset` may know."""
    return getattr(getattr(labels, "features", None), "names", [])


def table_of(data: Any) -> Table:
    """Rows or columns in memory as a table. pandas and datasets are known by their methods, and never imported."""
    if isinstance(data, Mapping):
        if any(hasattr(value, "features") and hasattr(value, "column_names") for value in data.values()):
            raise InputError(f"The data has the splits {', '.join(map(str, data))}: give one of them.")
        values = [as_list(column, f"The column {name!r}") for name, column in data.items()]
        if len(set(map(len, values))) > 1:
            raise InputError("The columns of the data differ in length: give each a value for every row.")
        return _table(list(zip(*values, strict=True)), list(data))
    if hasattr(data, "itertuples"):
        return _table(as_list(data, "The data"), list(data.columns))

    rows = as_list(data, "The data")
    if not all(isinstance(row, Mapping) for row in rows):
        return _table([as_list(row, f"Row {number} of the data") for number, row in enumerate(rows)])
    names = list(dict.fromkeys(name for row in rows for name in row))
    table = _table([[row.get(name) for name in names] for row in rows], names)
    features = getattr(data, "features", None) or {}
    table.class_names = {index: getattr(features.get(name), "names", []) for index, name in enumerate(names)}
    return table


def text_columns(table: Table, columns: Columns | None = None) -> tuple[int, int]:
    """The indexes of the two texts. Where there are just two columns, nothing needs to be recognised."""
    if columns is None and len(table.columns) == 2:
        return 0, 1
    return pair_columns(table, columns)


def _with_labels(table: Table, labels: Any, columns: Columns | None) -> Table:
    values = as_list(labels, option("labels"))
    if len(values) != table.total:
        raise InputError(f"There are {table.total:,} pairs and {len(values):,} labels: give one label for each pair.")
    first, second = text_columns(table, columns)
    rows = [[row.values[first], row.values[second], label] for row, label in zip(table, values, strict=True)]
    labelled = _table(rows, ["text", "text_pair", "labels"])
    labelled.notices = table.notices
    labelled.class_names = {2: class_names(labels)}
    return labelled


def _table(rows: list[Any], names: list[Any] | None = None) -> Table:
    if not rows:
        raise InputError("The data is empty: give at least one pair.")
    header = [""] * len(rows[0]) if names is None else list(map(str, names))
    for number, row in enumerate(rows):
        if len(row) != len(header):
            raise InputError(f"Row {number} of the data has {len(row)} parts, and row 0 has {len(header)}: mend it.")
    numbered = [Row(number, list(row)) for number, row in enumerate(rows)]
    return Table("the data", header, len(rows), numbered.__iter__, has_header=names is not None)


def as_list(values: Any, name: str) -> list[Any]:
    """Plain Python values, with None for those that pandas counts as missing."""
    if isinstance(values, str | bytes | Set | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"{name} is of type {type(values).__name__}, where a list or a tuple is needed.")
    if hasattr(values, "notna"):
        values = values.to_numpy(dtype=object, na_value=None)  # type: ignore[attr-defined]
    return values.tolist() if hasattr(values, "tolist") else list(values)
