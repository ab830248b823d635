"""Finding the header among a file's first rows, below any title, or finding that there is none.

No library looks below a title, and `csv.Sniffer.has_header` goes by types and lengths, which say nothing of sentences.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median
from typing import Any, NamedTuple

from .cells import as_text, is_blank, is_number, parse_label, simplify
from .names import has_usual_pair, is_known_name, is_word_for_a_text

MAX_TITLE_ROWS = 20
# A title whose rows are as full as the table's is believed only if it is this short.
_SHORT_TITLE_ROWS = 5
_STOPS = (".", "!", "?", "。", "！", "？")
_NUMBERED_NAME = re.compile(r"(\D{3,}?)[12ab]")


class Record(NamedTuple):
    """A row of cells before anything is known about columns."""

    number: int
    cells: list[Any]


class Start(NamedTuple):
    position: int  # of the table's first record; those before it are a title
    is_header: bool


def find_start(head: Sequence[Record], wanted: Sequence[str] = ()) -> Start:
    """Locate the table in the first non-empty records. `wanted` are column names that the user gave.

    In doubt a row is data: a header scored as a pair is plain to see, and a lost pair is not.
    """
    candidates = range(min(len(head), MAX_TITLE_ROWS + 1))
    for index in candidates:
        if names_columns(head[index].cells, wanted):
            return Start(index, True)
    width = usual(len(record.cells) for record in head)
    filled = usual(len(_filled(record.cells)) for record in head)
    for index in candidates:
        cells = head[index].cells
        if len(_filled(cells)) < min(2, filled) or not _could_be_title(head, index, filled):
            continue
        if _looks_like_header(cells, head[index + 1 :]):
            # A one-word title is told from a one-column header by the gap and the known name below it.
            if filled == 1 and _known_name_after_gap(head, index):
                continue
            return Start(index, True)
    # Without a header, a title must be set off by an empty row, and be unlike the rows below.
    gaps = [index for index in range(1, len(head)) if head[index].number > head[index - 1].number + 1]
    if gaps and gaps[0] <= min(_SHORT_TITLE_ROWS, len(head) - 2):
        above = [record.cells for record in head[: gaps[0]]]
        sparse = len(gaps) == 1 and all(len(_filled(cells)) < filled for cells in above)
        if sparse or (width > 1 and all(len(cells) == 1 for cells in above)):
            return Start(gaps[0], False)
    return Start(0, False)


def names_columns(cells: Sequence[Any], wanted: Sequence[str] = ()) -> bool:
    """Whether a row is beyond doubt a header: it holds the names that the user gave, or a usual pair."""
    if wanted and all(any(same_name(cell, name) for cell in cells) for name in wanted):
        return True
    return has_usual_pair(cells)


def same_name(cell: Any, name: str) -> bool:
    text = as_text(cell)
    if text == name:
        return True
    return len(text) <= len(name) + 20 and not text.endswith(".") and simplify(text) == simplify(name) != ""


def usual(counts: Iterable[int]) -> int:
    """The commonest count; in a tie, the largest."""
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count))


def _filled(cells: Sequence[Any]) -> list[Any]:
    return [cell for cell in cells if not is_blank(cell)]


def _could_be_title(head: Sequence[Record], index: int, filled: int) -> bool:
    """Whether the records before `index` may be a title: sparse, or few and set off from known names."""
    if all(len(_filled(record.cells)) < filled for record in head[:index]):
        return True
    set_off = head[index].number > head[index - 1].number + 1
    known = all(is_known_name(cell) and len(cell) > 1 for cell in map(as_text, _filled(head[index].cells)))
    return set_off and known and index <= _SHORT_TITLE_ROWS


def _known_name_after_gap(head: Sequence[Record], index: int) -> bool:
    return not is_known_name(head[index].cells[0]) and any(
        is_known_name(head[later].cells[0]) and _could_be_title(head, later, 1)
        for later in range(index + 1, min(len(head), _SHORT_TITLE_ROWS + 1))
    )


def _looks_like_header(cells: Sequence[Any], body: Sequence[Record]) -> bool:
    named = {position: as_text(cell).strip() for position, cell in enumerate(cells) if not is_blank(cell)}
    known = sum(len(name) > 1 and is_known_name(name) and parse_label(name) is None for name in named.values())
    if known >= min(2, len(named)) or all(map(is_known_name, named.values())):
        return True
    # pandas numbers the columns of a table that has no names.
    if len(named) > 1 and list(named.values()) == [str(number) for number in range(len(named))]:
        return True
    below = {
        position: _filled([record.cells[position] for record in body if position < len(record.cells)])
        for position in named
    }
    coded = [position for position, values in below.items() if values and all(map(_is_code, values))]
    if coded:
        # Above numbers or labels, a header has a word and a data row has one more of the same.
        worded = [position for position in coded if not _is_code(named[position])]
        if len(worded) <= len(coded) / 2 and not known:
            return False
        if known or sum(map(_is_prose, named.values())) < min(2, len(named) - len(coded)):
            return True
    if _are_long_names(named, below):
        return True
    if any(_is_prose(name) or _is_code(name) for name in named.values()):
        return False
    stems = [match[1] for name in named.values() if (match := _NUMBERED_NAME.fullmatch(simplify(name)))]
    if known or len(set(stems)) < len(stems):
        return True
    prose = [position for position, values in below.items() if sum(map(_is_prose, values)) > len(values) / 2]
    return bool(prose) and all(
        len(named[position].split()) <= 2
        or 2 * len(named[position]) < median(len(as_text(value)) for value in below[position])
        for position in prose
    )


def _are_long_names(named: dict[int, str], below: dict[int, list[Any]]) -> bool:
    """As "The question as the customer wrote it" is: each speaks of a text, and is no sentence like those below."""
    words = [re.findall(r"[^\W\d_]{3,}", name) for name in named.values()]
    speak_of_texts = sum(any(map(is_word_for_a_text, its)) for its in words) >= min(2, len(named))
    if not speak_of_texts or any(name.endswith(_STOPS) for name in named.values()):
        return False
    return any(
        values and sum(as_text(one).rstrip().endswith(_STOPS) for one in values) >= 0.8 * len(values)
        for values in below.values()
    )


def _is_code(value: Any) -> bool:
    return not isinstance(value, str) or is_number(value.strip()) or parse_label(value) is not None


def _is_prose(value: Any) -> bool:
    text = as_text(value).strip()
    return len(text) > 40 or len(text.split()) > 3 or text.endswith(_STOPS)
