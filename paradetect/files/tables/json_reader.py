"""JSON and JSON Lines as tables."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...errors import InputError
from .. import limits
from .cells import simplify
from .grid import grid_table
from .header import Record
from .names import is_known_name
from .table import Row, Table, check_cells, check_width, empty_file

Values = Iterator[tuple[int, Any]]

_CONTENT = re.compile(r"[^\s\ufeff\x1a\x1e]")
_OBJECT_START = re.compile(r'\s*(\[\s*)*\{\s*"(?:[^"\\]|\\.)*"\s*:|\s*\[\s*\[\s*"')
_WRAPPER_KEYS = ("data", "rows", "records", "pairs", "items", "examples")


def looks_like_json(start: str) -> bool:
    return _OBJECT_START.match(start) is not None


def json_table(name: str, texts: Callable[[], Iterator[str]], lines: bool, wanted: Sequence[str]) -> Table:
    """A list of records, or one record a line. `lines` says which the extension promises."""
    start = _Scanner(texts(), name)
    opening = start.peek()
    if not opening:
        raise empty_file(name)
    in_array = opening == "[" and not _is_line_of_cells(_Scanner(texts(), name), lines)

    def streamed() -> Values:
        scanner = _Scanner(texts(), name)
        return scanner.array() if in_array else scanner.sequence()

    values: Callable[[], Values] = streamed
    notices: list[str] = []
    if opening == "{":
        document = start.value()
        if not start.peek() and (records := _unwrap(document, notices)) is not None:
            values = lambda: enumerate(records, 1)  # noqa: E731

    first = next((value for _, value in values() if value is not None), None)
    if first is None:
        raise empty_file(name)
    if isinstance(first, dict):
        table = _object_table(name, values)
    else:
        table = grid_table(name, lambda: _cell_records(values(), name), wanted, padding=None)
    table.notices += notices
    return table


def _is_line_of_cells(scanner: "_Scanner", lines: bool) -> bool:
    """Whether the opening bracket starts the first of many rows, and not a list of all of them."""
    scanner.take("[")
    if scanner.peek() in ("{", "[", "]"):
        return False
    for _ in scanner.items():
        pass
    return lines or bool(scanner.peek())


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
    raise _too_deep(name)


def _too_deep(name: str) -> InputError:
    return InputError(f"{name} nests JSON more than {limits.MAX_JSON_DEPTH} levels deep, the limit. Flatten it.")


def _unwrap(document: dict[str, Any], notices: list[str]) -> list[Any] | None:
    """The records inside a lone object, in the shapes of pandas and web APIs. None if it is one record."""
    parts = list(document.values())
    columns, data = document.get("columns"), document.get("data")
    if isinstance(columns, list) and isinstance(data, list) and all(isinstance(row, list) for row in data):
        return [columns, *data]
    lists = [
        key for key, part in document.items() if isinstance(part, list) and part and isinstance(part[0], dict | list)
    ]
    if sum(isinstance(part, str) and is_known_name(key) for key, part in document.items()) > 1:
        return None
    lengths = {len(part) if isinstance(part, list) else 0 for part in parts}
    if len(parts) > max(1, len(lists)) and len(lengths) == 1 and 0 not in lengths:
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
        if all(key.isdigit() for key in inner) or sum(map(is_known_name, document)) > 1:
            return [{column: part.get(key) for column, part in document.items()} for key in inner]
        key_name = "key"
        while key_name in inner:
            key_name += "_"
        return [{key_name: key, **part} for key, part in document.items()]
    return None


class _Scanner:
    """Feeds the standard decoder one value at a time, so that a long list is never in memory whole."""

    def __init__(self, texts: Iterator[str], name: str) -> None:
        self._texts = texts
        self._name = name
        self._decoder = json.JSONDecoder(strict=False)  # lets a raw tab stand in a string
        self._buffer = ""
        self._position = 0
        self._line = 1

    def sequence(self) -> Values:
        while self.peek():
            yield self._line, self.value()
            self.take(",")

    def array(self) -> Values:
        number = 0
        while self.take("["):  # more than once where files were joined
            for value in self.items():
                number += 1
                yield number, value
        if self.peek():
            raise self._invalid("there is more text after the list", self._position)

    def items(self) -> Iterator[Any]:
        while not self.take("]"):
            yield self.value()
            if not self.take(",") and self.peek() != "]":
                raise self._invalid("expecting a comma or a closing bracket", self._position)

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the end."""
        while not (match := _CONTENT.search(self._buffer, self._position)):
            self._advance(len(self._buffer))
            if not self._read_more():
                return ""
        self._advance(match.start())
        return match[0]

    def take(self, character: str) -> bool:
        found = self.peek() == character
        self._position += found
        return found

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._buffer, self._position)
            except json.JSONDecodeError as error:
                # The longest token that can be cut short at the buffer's end is an escaped surrogate pair.
                cut_short = error.msg.startswith("Unterminated") or error.pos > len(self._buffer) - 16
                if not (cut_short and self._read_more()):
                    raise self._invalid(error.msg.lower().removesuffix(" at"), error.pos) from None
            except RecursionError:
                raise _too_deep(self._name) from None
            except ValueError:
                raise self._invalid("a number has too many digits", self._position) from None
            else:
                # A number near the buffer's end may go on in the next block.
                if end < len(self._buffer) - 2 or not self._read_more():
                    self._advance(end)
                    return value

    def _advance(self, position: int) -> None:
        self._line += self._buffer.count("\n", self._position, position)
        self._position = position

    def _read_more(self) -> bool:
        pending = len(self._buffer) - self._position
        if pending > limits.MAX_JSON_VALUE_CHARACTERS:
            raise InputError(
                f"{self._name} has a JSON value of more than {limits.MAX_JSON_VALUE_CHARACTERS:,} "
                "characters, the limit. Save the table as JSON Lines."
            )
        # Doubling keeps the repeated attempts at one large value linear in all.
        enough = min(pending, limits.MAX_JSON_VALUE_CHARACTERS - pending)
        pieces, size = [], 0
        for text in self._texts:
            pieces.append(text)
            size += len(text)
            if size > enough:
                break
        if size:
            self._buffer, self._position = self._buffer[self._position :] + "".join(pieces), 0
        return size > 0

    def _invalid(self, reason: str, position: int) -> InputError:
        line = self._line + self._buffer.count("\n", self._position, position)
        return InputError(f"Line {line} of {self._name} is not valid JSON: {reason}. Mend it or export it again.")
