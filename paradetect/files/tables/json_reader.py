"""JSON and JSON Lines as tables."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from ...errors import InputError
from .. import limits
from ..decoding import TextFile
from .cells import simplify
from .grid import grid_table
from .header import Record
from .json_values import json_values
from .names import is_known_name
from .table import Row, Table, check_cells, check_width, empty_file

Values = Iterator[tuple[int, Any]]  # each with its row number

_OBJECT_START = re.compile(r'\s*(\[\s*)*\{\s*"(?:[^"\\]|\\.)*"\s*:|\s*\[\s*\[\s*"')
_LIST_OF_RECORDS = re.compile(r"\[\s*[\[{\]]")
_WRAPPER_KEYS = ("data", "rows", "records", "pairs", "items", "examples")


def looks_like_json(start: str) -> bool:
    return _OBJECT_START.match(start) is not None


def json_table(
    file: TextFile, start: str, is_json_lines: bool, wanted: Sequence[str], header_row: int | None = None
) -> Table:
    """A list of records, or one record a line. `start` is how the file opens; `is_json_lines` goes by its extension."""
    notices: list[str] = []

    def items() -> Values:
        return enumerate((value for _, value in json_values(file, in_list=True)), 1)

    values: Callable[[], Values] = items
    if not _LIST_OF_RECORDS.match(start):
        values = partial(json_values, file, in_list=False)
        opening = [value for _, value in islice(values(), 2)]
        if len(opening) == 1 and isinstance(opening[0], list) and not is_json_lines:
            values = items
        elif len(opening) == 1 and isinstance(opening[0], dict):
            records = _unwrap(opening[0], notices)
            values = values if records is None else partial(enumerate, records, 1)

    first = next((value for _, value in values() if value is not None), None)
    if first is None:
        raise empty_file(file.name)
    if isinstance(first, dict):
        table = _object_table(file.name, values)
    else:
        table = grid_table(file.name, lambda: _cell_records(values(), file.name), wanted, header_row, padding=None)
    table.notices += notices
    return table


def _object_table(name: str, values: Callable[[], Values]) -> Table:
    keys: dict[str, None] = {}
    total = 0
    for number, record in values():
        if record is None:
            continue
        if not isinstance(record, dict):
            raise _mixed_records(number, name)
        _check_nesting(record, number, name)
        keys.update(dict.fromkeys(record))
        check_width(len(keys), name)
        total += 1
    if not keys:
        raise empty_file(name)

    def read() -> Iterator[Row]:
        for number, record in values():
            if record is not None:
                absent = frozenset(position for position, key in enumerate(keys) if key not in record)
                yield Row(number, [record.get(key) for key in keys], absent=absent)

    return Table(name, list(keys), total, read)


def _cell_records(values: Values, name: str) -> Iterator[Record]:
    for number, value in values:
        if isinstance(value, dict):
            raise _mixed_records(number, name)
        _check_nesting(value, number, name)
        yield Record(number, value if isinstance(value, list) else [value])


def _mixed_records(number: int, name: str) -> InputError:
    return InputError(f"Row {number} of {name} is unlike the first. Make every row an object, or every row a list.")


def _check_nesting(record: Any, number: int, name: str) -> None:
    level = [record]
    for _ in range(limits.MAX_JSON_DEPTH + 1):
        check_cells(level, number, name)
        nested = [value for value in level if isinstance(value, dict | list)]
        if not nested:
            return
        level = [item for value in nested for item in (value.values() if isinstance(value, dict) else value)]
    raise limits.json_too_deep(name)


def _unwrap(document: dict[str, Any], notices: list[str]) -> list[Any] | None:
    """The records inside a lone object, in the shapes of pandas and web APIs. None if it is one record."""
    parts = list(document.values())
    columns, data = document.get("columns"), document.get("data")
    if isinstance(columns, list) and isinstance(data, list) and all(isinstance(row, list) for row in data):
        return [columns, *data]  # pandas' "split"
    lists = [
        key for key, part in document.items() if isinstance(part, list) and part and isinstance(part[0], dict | list)
    ]
    if sum(isinstance(part, str) and is_known_name(key) for key, part in document.items()) > 1:
        return None  # it has texts of its own
    lengths = {len(part) if isinstance(part, list) else 0 for part in parts}
    if len(parts) > max(1, len(lists)) and len(lengths) == 1 and 0 not in lengths:  # a list for each column
        return [dict(zip(document, row, strict=True)) for row in zip(*parts, strict=True)]
    if lists:
        key = next((key for key in lists if simplify(key) in _WRAPPER_KEYS), lists[0])
        if others := [other for other in document if other != key]:
            notices.append(f"Read the list under {key!r}, and left out {', '.join(map(repr, others[:10]))}.")
        return document[key]
    if len(parts) == 1 and isinstance(parts[0], list):
        return [dict.fromkeys(document, item) for item in parts[0]]
    if parts and all(isinstance(part, dict) for part in parts):
        inner = list(dict.fromkeys(key for part in parts for key in part))
        if all(key.isdigit() for key in inner) or sum(map(is_known_name, document)) > 1:  # pandas' "columns"
            return [{column: part.get(key) for column, part in document.items()} for key in inner]
        # Otherwise each part is a record, under its id.
        key_name = "key"
        while key_name in inner:
            key_name += "_"
        return [{key_name: key, **part} for key, part in document.items()]
    return None
