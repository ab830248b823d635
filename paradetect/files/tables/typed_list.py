"""A list as someone types or pastes it: an item a line, perhaps under a title, behind a number, or above its answer."""

import re
from collections.abc import Iterable
from itertools import pairwise

from .cells import is_blank
from .table import Row, Table

TEXT, ANSWER = "text", "answer"
_NUMBER = re.compile(r"\s*(?:\(|Q\s?)?(?P<number>\d{1,6})[.)](?!\d)\s*(?=\S)")
# These also follow an error's code or an hour, so they make a numbering only if the numbers count up from 1.
_LOOSE_NUMBER = re.compile(r"\s*[Q#]?(?P<number>\d{1,6})(?::\s|\s[-–]\s|\t)\s*(?=\S)")
# Word puts its second level's "o" and its own private signs on the clipboard, each with a tab.
_BULLET = re.compile(r"\s*(?:[-*–]\s+|[•◦▪·\uf0b7\uf0a7]\s*|o\t)(?=\S)")
_MOST_TITLE_LINES = 3


def list_table(lines: Iterable[str], name: str) -> tuple[Table, str]:
    """The items, and what they go by: "item" for the list's own numbers, or else "line".

    >>> table, unit = list_table(["Our FAQ", "7. Is tea ready?", "Yes.", "", "8) Did it rain?"], "items")
    >>> unit, [(row.number, *row.values) for row in table]
    ('item', [(7, 'Is tea ready?', 'Yes.'), (8, 'Did it rain?', '')])
    """
    filled = {place: line for place, line in enumerate(lines, 1) if not is_blank(line)}
    if not (numbers := _numbers(filled)):
        rows = [
            Row(place, [_BULLET.sub("", line, 1) if _BULLET.match(line) else line]) for place, line in filled.items()
        ]
        return Table(name, [TEXT], len(rows), rows.__iter__), "line"

    title, rows = [], []
    for place, line in filled.items():
        if number := numbers.get(place):
            rows.append(Row(int(number["number"]), [line[number.end() :], ""]))
        elif not rows:
            title.append(line.strip())
        else:
            # What stands under a question is its answer. Any other item only goes on in the next line.
            column = int(rows[-1].values[0].rstrip().endswith("?"))
            rows[-1].values[column] = f"{rows[-1].values[column]} {line.strip()}".lstrip()
    header = [TEXT, ANSWER] if any(row.values[1] for row in rows) else [TEXT]
    rows = [Row(row.number, row.values[: len(header)]) for row in rows]
    notices = [f"“{' '.join(title)}” was taken for the list's title, and left out."] * bool(title)
    notices += ["The lines under each question were taken for its answer, and not compared."] * (ANSWER in header)
    return Table(name, header, len(rows), rows.__iter__, notices=notices), "item"


def split_lines(text: str) -> list[str]:
    """Only what a text box shows as a line's end is one."""
    return re.split(r"\r\n|[\r\n]", text)


def _numbers(lines: dict[int, str]) -> dict[int, re.Match[str]]:
    """The lines that open an item, if the list is numbered and no number stands twice."""
    for pattern in (_NUMBER, _LOOSE_NUMBER):
        found = {place: number for place, line in lines.items() if (number := pattern.match(line))}
        numbers = [int(number["number"]) for number in found.values()]
        if not found or len(set(numbers)) < len(numbers) or list(lines).index(min(found)) > _MOST_TITLE_LINES:
            continue
        counts_up = len(numbers) > 1 and all(later == earlier + 1 for earlier, later in pairwise(numbers))
        if (counts_up and (numbers[0] == 1 or pattern is _NUMBER)) or (
            pattern is _NUMBER and 2 * len(found) > len(lines)
        ):
            return found
    return {}
