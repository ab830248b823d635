"""Read rewordings that carry their own edits: `Rent is due monthly[ in advance]. || You pay {each month|each week}.`

`{right|wrong}` is a place where a fact can be changed, and `[extra]` one where a fact can be added. With the first
choices taken and the extras left out, the two sides of a line state the same facts.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from ...errors import InputError
from ...files import read_lines

WRITTEN = Path(__file__).with_name("written")
_MARK = re.compile(r"\{([^{}]*)\}|\[([^\[\]]*)\]")


@dataclass(frozen=True)
class Edit:
    """A text with one fact changed or added. `span` holds the new words, and `replaced` the old ones."""

    text: str
    span: tuple[int, int]
    replaced: tuple[int, int]
    is_addition: bool


@dataclass(frozen=True)
class Side:
    text: str
    edits: list[Edit]


def read_rewordings(path: str | Path) -> list[tuple[Side, Side]]:
    rewordings = []
    for number, line in enumerate(read_lines(path), start=1):
        if not line.strip():
            continue
        sides = line.strip().split(" || ")
        if len(sides) != 2 or any(re.search(r"[{}\[\]]", _MARK.sub("", side)) for side in sides):
            raise InputError(f"Line {number} of {path} is not ORIGINAL || REWRITE with closed brackets: mend it.")
        rewordings.append((read_side(sides[0]), read_side(sides[1])))
    return rewordings


def read_side(marked: str) -> Side:
    """A text as it is without its edits, and each text that one edit makes of it.

    >>> side = read_side("You pay {each month|each week}[ in advance].")
    >>> side.text, [edit.text for edit in side.edits]
    ('You pay each month.', ['You pay each week.', 'You pay each month in advance.'])
    """
    text = _MARK.sub(_unedited, marked)
    edits = []
    for mark in _MARK.finditer(marked):
        start = len(_MARK.sub(_unedited, marked[: mark.start()]))
        end = start + len(_unedited(mark))
        is_addition = mark[1] is None
        for words in [mark[2]] if is_addition else mark[1].split("|")[1:]:
            edited = text[:start] + words + text[end:]
            edits.append(Edit(edited, (start, start + len(words)), (start, end), is_addition))
    return Side(text, edits)


def _unedited(mark: re.Match[str]) -> str:
    return "" if mark[1] is None else mark[1].split("|")[0]
