"""Writing Parquet, which needs one type for each column before the first row.

pyarrow alone refuses a spreadsheet's column that has both numbers and words. Such a column is written as text.
"""

import datetime
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

from .arrow_reader import ArrowValues
from .cells import as_text, encodable
from .extended import ExtendedTable
from .table import Row, Table, chunks

_GROUP_ROWS = 8192
_GROUP_CHARACTERS = 8_000_000


def write_parquet(table: ExtendedTable, path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    scalars = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
    types = table.table.arrow_types or _infer_types(table.table)
    added_types = [scalars[kind] for kind in table.added.values()]
    schema = pa.schema(zip(map(encodable, table.keys), [*types, *added_types], strict=True))
    own_width = len(types)
    with pq.ParquetWriter(path, schema) as writer:
        for rows in chunks(table, _GROUP_ROWS, _GROUP_CHARACTERS):
            columns = list(zip(*(row.values for row in rows), strict=True))
            if all(isinstance(row.values, ArrowValues) for row in rows):
                own = _original_columns(rows)
            else:
                own = list(map(_array, columns[:own_width], types))
            added = map(_array, columns[own_width:], added_types)
            writer.write_table(pa.Table.from_arrays([*own, *added], schema=schema))


def _original_columns(rows: list[Row]) -> list[Any]:
    """The columns of rows that were read from Arrow, cut out of its own data."""
    import pyarrow as pa

    origins: list[Any] = [row.values for row in rows]
    pieces = []
    # Neighbouring rows of a batch are all as far from their place in the list, and make one slice.
    for _, neighbours in groupby(enumerate(origins), lambda entry: (id(entry[1].batch), entry[1].place - entry[0])):
        first, *others = (origin for _, origin in neighbours)
        pieces.append(pa.table(first.batch.slice(first.place, 1 + len(others))))
    return pa.concat_tables(pieces).columns


def _array(values: Iterable[Any], kind: Any) -> Any:
    import pyarrow as pa

    if kind == pa.string():
        values = (None if value is None else encodable(as_text(value)) for value in values)
    elif pa.types.is_timestamp(kind):
        values = map(_with_time, values)
    return pa.array(list(values), kind)


def _with_time(value: Any) -> Any:
    # A workbook gives midnight as a date, among the other times of its column.
    return datetime.datetime.combine(value, datetime.time()) if type(value) is datetime.date else value


def _infer_types(table: Table) -> list[Any]:
    """The type that holds all of a column's values, or else text."""
    import pyarrow as pa

    types = [pa.null()] * len(table.header)
    for rows in chunks(table, _GROUP_ROWS, _GROUP_CHARACTERS):
        columns = zip(*(row.values for row in rows), strict=True)
        types = [_widen(kind, values) for kind, values in zip(types, columns, strict=True)]
    # Parquet has no empty object.
    types = [pa.string() if kind == pa.null() or "struct<>" in str(kind) else kind for kind in types]
    if all(kind == pa.string() for kind in types):
        return types
    # A type that a late row forced may not hold an early one: a float cannot hold a 19-digit id.
    for rows in chunks(table, _GROUP_ROWS, _GROUP_CHARACTERS):
        for index, kind in enumerate(types):
            try:
                _array((row.values[index] for row in rows), kind)
            except (pa.ArrowException, OverflowError, ValueError, TypeError):
                types[index] = pa.string()
    return types


def _widen(kind: Any, values: tuple[Any, ...]) -> Any:
    import pyarrow as pa

    found = {type(value) for value in values if value is not None}
    if found == {datetime.date, datetime.datetime}:
        values = tuple(map(_with_time, values))
    elif kind == pa.string() or (len(found) > 1 and found != {int, float}):
        return pa.string()
    try:
        schemas = [pa.schema([("cell", each)]) for each in (kind, pa.array(values).type)]
        return pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except (pa.ArrowException, OverflowError, ValueError, TypeError):
        return pa.string()
