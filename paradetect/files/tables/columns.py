"""Choosing the columns that hold the texts and the label."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import Any

from ...errors import InputError, option
from . import names
from .cells import Uncalculated, as_model_text, as_text, is_blank, is_number, parse_label, shown, simplify
from .table import Row, Table

Columns = Sequence[str | int]  # names, or positions from 1

NESTED = "a list or an object in place of a text"
UNCALCULATED = "a formula that was never calculated"
_LISTED_COLUMNS = 30
# The only words of a date or a time.
_CALENDAR_WORD = re.compile(
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
    r"|(?:mon|tues?|wed|wednes|thu|thurs|fri|sat|satur|sun)(?:day)?|st|nd|rd|th|am|pm|t|z|utc|gmt"
)


def split_names(names: str | None) -> list[str] | None:
    """A list as someone typed it, with commas."""
    return None if names is None else [name.strip() for name in names.split(",") if name.strip()]


def column_list(columns: Columns | None) -> list[str | int]:
    return list(columns.split(",")) if isinstance(columns, str) else list(columns or ())


def find_column(table: Table, wanted: str | int) -> int:
    """The index of a column given by name or position. An exact name wins over a loose one."""
    if isinstance(wanted, str):
        if wanted.strip().isdecimal() and 1 <= int(wanted) <= len(table.columns):
            return int(wanted) - 1
        for key in (str, str.strip, simplify):
            for candidates in (table.header, table.columns):
                found = [index for index, name in enumerate(candidates) if key(name) == key(wanted) != ""]
                if len(found) > 1:
                    raise _unclear(table, f"Several columns are called {wanted!r}", "Give a position")
                if found:
                    return found[0]
    elif 1 <= wanted <= len(table.columns):
        return wanted - 1
    raise _unclear(table, f"There is no column {wanted!r}", "Give a name, or a position from 1")


def pair_columns(table: Table, columns: Columns | None = None) -> tuple[int, int]:
    """The indexes of the two texts of a table of pairs.

    Args:
        table: An open table.
        columns: The texts' names, or their positions from 1; by default they are found by their names or content.
            A third entry is the label, and is only checked here.
    """
    if chosen := column_list(columns):
        if len(chosen) not in (2, 3):
            cure = f"Give {option('columns', 'A,B')}"
            raise _unclear(table, f"{option('columns')} takes two texts and, optionally, a label", cure)
        indexes = [find_column(table, column) for column in chosen]
        if len(set(indexes)) < len(indexes):
            raise _unclear(table, f"{option('columns')} gives the same column twice", "Choose different ones")
        return indexes[0], indexes[1]

    if len(table.columns) < 2:
        cure = "Separate the two texts of a pair with a tab, a comma or a semicolon"
        raise _unclear(table, "There is only one column", cure)
    texts = _text_columns(table)
    named = (
        _named_pairs(table, names.USUAL_PAIRS, range(len(table.header)))
        or _named_pairs(table, names.LOOSE_PAIRS, texts)
        or _named_pairs(table, names.EDIT_PAIRS, texts)
    )
    if len(named) == 1:
        return named[0]
    if len(texts) > 2:
        texts = [index for index in texts if _has_phrases(table, index)]
    if named or len(texts) != 2:
        cure = f"Choose two by name or position, as in {option('columns', '1,2')}"
        raise _unclear(table, "Cannot tell which two columns hold the texts", cure)
    if len(table.columns) > 2:
        table.notices.append(f"Took the texts from the columns {' and '.join(_listed(table, texts))}.")
    return texts[0], texts[1]


def _named_pairs(table: Table, known: Sequence[tuple[str, str]], allowed: Sequence[int]) -> list[tuple[int, int]]:
    """Each two of the `allowed` columns whose names are a `known` pair."""
    called = defaultdict(list)
    for index in allowed:
        called[simplify(table.header[index])].append(index)
    return [pair for first, second in known for pair in product(called[first], called[second])]


def text_column(table: Table, column: str | int | None = None) -> int:
    """The index of the one text column of a table that is not of pairs.

    Args:
        table: An open table.
        column: Its name, or its position from 1; by default it is found by its name or content.
    """
    if column is not None:
        return find_column(table, column)
    texts = _text_columns(table)
    named = [index for index, name in enumerate(table.header) if simplify(name) in names.TEXT_NAMES]
    phrases = [index for index in texts if _has_phrases(table, index)]
    for candidates in (range(len(table.columns)), named, texts, phrases):
        if len(candidates) == 1:
            return candidates[0]
    raise _unclear(table, "Cannot tell which column holds the text", f"Choose one with {option('column')}")


def label_column(table: Table, pair: tuple[int, int], columns: Columns | None = None) -> int:
    chosen = column_list(columns)
    if len(chosen) == 3:
        return find_column(table, chosen[2])
    others = [index for index in range(len(table.columns)) if index not in pair]
    for group in names.LABEL_NAMES:
        found = [index for index in others if simplify(table.header[index]) in group]
        if found:
            break
    else:
        found = [index for index in others if not _is_reserved(table, index) and _has_labels(table, index)]
        if len(found) == 1:
            table.notices.append(f"Took the labels from column {_listed(table, found)[0]}.")
    if not others:
        raise _unclear(table, "There is no label column", "Add one with 1 or 0 in each row")
    if len(found) != 1:
        cure = f"Name it third, as in {option('columns', 'A,B,LABEL')}"
        raise _unclear(table, "Cannot tell which column holds the labels", cure)
    return found[0]


def pair_of(row: Row, pair: tuple[int, int]) -> tuple[tuple[str, str], str]:
    """The two texts of a row, and the reason why they cannot be compared, which is "" if they can.

    Args:
        row: A row of a table.
        pair: The indexes of the two texts, as `pair_columns` gives them.
    """
    first, second = (as_model_text(row.values[index]) for index in pair)
    if row.unusable:
        reason = row.note
    elif any(isinstance(row.values[index], Uncalculated) for index in pair):
        reason = UNCALCULATED
    elif is_blank(first):
        reason = "both texts are empty" if is_blank(second) else "the first text is empty"
    elif is_blank(second):
        reason = "the second text is empty"
    elif any(isinstance(row.values[index], list | dict) for index in pair):
        reason = NESTED
    else:
        reason = ""
    return (first, second), reason


def _values(table: Table, index: int) -> list[Any]:
    return [row.values[index] for row in table.sample if not is_blank(row.values[index])]


def _is_reserved(table: Table, index: int) -> bool:
    return names.is_id_name(table.header[index]) or names.is_our_column(table.header[index])


def _text_columns(table: Table) -> list[int]:
    def holds_text(index: int) -> bool:
        values = _values(table, index)
        return sum(map(_is_text, values)) > len(values) / 2 or not table.sample

    return [index for index in range(len(table.columns)) if not _is_reserved(table, index) and holds_text(index)]


def _is_text(value: Any) -> bool:
    if not isinstance(value, str | bytes) or parse_label(value) is not None:
        return False
    text = as_text(value).strip().lower()
    is_date_or_figure = re.search(r"\d", text) and all(map(_CALENDAR_WORD.fullmatch, re.findall(r"[^\W\d_]+", text)))
    return not is_number(text) and not is_date_or_figure


def _has_phrases(table: Table, index: int) -> bool:
    """Whether a column holds more than codes, dates and single words."""
    texts = [as_text(value).strip() for value in _values(table, index)]
    phrases = sum((" " in text or not text.isascii()) and sum(map(str.isalpha, text)) > 3 for text in texts)
    return phrases > len(texts) / 2


def _has_labels(table: Table, index: int) -> bool:
    # Most, not all: a mistyped label should be reported with its row, and not hide the column.
    values = _values(table, index)
    return sum(parse_label(value) is not None for value in values) > len(values) * 2 / 3


def _listed(table: Table, indexes: Sequence[int]) -> list[str]:
    if table.has_header or not table.sample:
        return [f"{index + 1} {shown(table.columns[index])}" for index in indexes]
    return [f"{index + 1} (starting {shown(table.sample[0].values[index], 25)})" for index in indexes]


def _unclear(table: Table, problem: str, cure: str) -> InputError:
    listed = _listed(table, range(min(len(table.columns), _LISTED_COLUMNS)))
    if len(table.columns) > _LISTED_COLUMNS:
        listed.append(f"and {len(table.columns) - _LISTED_COLUMNS} more")
    return InputError(f"{problem}: {table.name} has the columns {', '.join(listed)}. {cure}.")
