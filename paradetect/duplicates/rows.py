"""A caller's texts with their keys."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from ..errors import InputError
from ..files.tables.cells import is_blank
from ..judge.texts import Row, checked_column, checked_texts, read_rows
from ..text.normalization import normalize

# The key of every row of a list that has no keys.
NO_KEYS = ""


class Item(NamedTuple):
    """What is compared of one row. Rows with equal items need no verdict."""

    row: Row
    key: Hashable = NO_KEYS  # None for a row that lacks its key
    longest_cell: str = ""  # where the text is of several


class Items(NamedTuple):
    items: list[Item]
    given: list[str]  # each row with all that its item leaves out, to tell whether two are identical


def items_of(rows: Sequence[Sequence[str]], keys: Sequence[Hashable], strip_mail: bool) -> Items:
    """Of rows of cells. Each cell starts a sentence of its row's text."""

    def item(key: Hashable, *cells: Row) -> Item:
        parts = [cell.text for cell in cells if cell.text]
        thread = " ".join(cell.thread for cell in cells if cell.thread)
        ended = [part if part[-1] in ".?!:。？！：" else f"{part}." for part in parts[:-1]]
        return Item(Row(" ".join(ended + parts[-1:]), thread), key, max(parts, key=len) if ended else "")

    width = max(map(len, rows), default=0)
    columns = [
        read_rows(["".join(cells[place : place + 1]) for cells in rows], strip_mail) for place in range(max(1, width))
    ]
    return Items(list(map(item, keys, *columns)), [normalize(" ".join(cells)) for cells in rows])


def read_items(texts: Any, keys: Any, name: str, keys_name: str, strip_mail: bool) -> Items:
    """`name` and `keys_name` are the arguments that they came as, for the errors."""
    rows = [[text] for text in checked_texts(texts, name)]
    if keys is None:
        return items_of(rows, [NO_KEYS] * len(rows), strip_mail)
    keys = [_key(key, row, keys_name) for row, key in enumerate(checked_column(keys, keys_name, "keys"))]
    if len(keys) != len(rows):
        raise InputError(f"`{keys_name}` has {len(keys):,} keys for {len(rows):,} texts: give one for each text.")
    return items_of(rows, keys, strip_mail)


def _key(key: Any, row: int, name: str) -> Hashable:
    if not isinstance(key, Hashable):
        raise InputError(f"Row {row} of `{name}` is of type {type(key).__name__}: give a str, a number or a tuple.")
    if is_blank(key):
        return None
    return normalize(key) if isinstance(key, str) else key
