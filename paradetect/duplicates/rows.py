"""A caller's texts with their keys."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from ..embedding.texts import checked_column, checked_texts, compared_text
from ..errors import InputError
from ..files.tables.cells import is_blank
from ..text.normalization import normalize

# The key of every row of a list that has no keys.
NO_KEYS = ""


class Item(NamedTuple):
    """What is compared of one row. Rows with equal items are identical."""

    text: str  # empty for a missing one
    key: Hashable = NO_KEYS  # None for a row that lacks its key
    longest_cell: str = ""  # where the text is of several


def item_of(cells: Sequence[str], key: Hashable, strip_mail: bool) -> Item:
    """Each cell starts a sentence of the text."""
    parts = [part for cell in cells if (part := compared_text(cell, strip_mail))]
    if len(parts) < 2:
        return Item("".join(parts), key)
    ended = [part if part[-1] in ".?!:。？！：" else f"{part}." for part in parts[:-1]]
    return Item(" ".join([*ended, parts[-1]]), key, max(parts, key=len))


def read_items(texts: Any, keys: Any, name: str, keys_name: str, strip_mail: bool) -> list[Item]:
    """`name` and `keys_name` are the arguments that they came as, for the errors."""
    compared = [compared_text(text, strip_mail) for text in checked_texts(texts, name)]
    if keys is None:
        return [Item(text) for text in compared]
    keys = [_key(key, row, keys_name) for row, key in enumerate(checked_column(keys, keys_name, "keys"))]
    if len(keys) != len(compared):
        raise InputError(f"`{keys_name}` has {len(keys):,} keys for {len(compared):,} texts: give one for each text.")
    return list(map(Item, compared, keys))


def _key(key: Any, row: int, name: str) -> Hashable:
    if not isinstance(key, Hashable):
        raise InputError(f"Row {row} of `{name}` is of type {type(key).__name__}: give a str, a number or a tuple.")
    if is_blank(key):
        return None
    return normalize(key) if isinstance(key, str) else key
