"""A list as someone types it, with an item a line, perhaps behind a number or a bullet."""

import re
from collections.abc import Iterable
from itertools import pairwise

from ..files import Row, Table, is_blank

# The columns of a list's table.
TEXT, MARKER = "text", "marker"
_NUMBER_OR_BULLET = re.compile(r"\s*(?:\(?(?P<number>\d{1,6})[.)](?!\d)\s*|[-*–]\s+|[•◦▪]\s*)(?=\S)")
# These also follow an error's code or an hour, so they make a numbering only if the numbers count up.
_LOOSE_NUMBER = re.compile(r"\s*(?P<number>\d{1,6})(?::\s|\s[-–]\s|\t)\s*(?=\S)")


def list_table(lines: Iterable[str], name: str) -> tuple[Table, str]:
    """The items without their markers, and what they go by: "item" for the list's own numbers, or else "line".

    >>> table, unit = list_table(["7. Tea is ready.", "", "8) It rained."], "items")
    >>> unit, [(row.number, *row.values) for row in table]
    ('item', [(7, 'Tea is ready.'), (8, 'It rained.')])
    """
    filled = {number: line for number, line in enumerate(lines, 1) if not is_blank(line)}
    markers = _markers(filled)
    texts = {line: text[markers[line].end() :] if line in markers else text for line, text in filled.items()}
    numbers = _numbers(markers)
    if filled and len(set(numbers)) == len(filled):
        rows = [Row(number, [text]) for number, text in zip(numbers, texts.values(), strict=True)]
        return Table(name, [TEXT], len(rows), rows.__iter__), "item"
    if not markers:
        rows = [Row(line, [text]) for line, text in texts.items()]
        return Table(name, [TEXT], len(rows), rows.__iter__), "line"
    rows = [Row(line, [text, markers[line][0].strip() if line in markers else ""]) for line, text in texts.items()]
    notice = "The numbers or bullets before the items were not compared. Each item goes by the number of its line."
    return Table(name, [TEXT, MARKER], len(rows), rows.__iter__, notices=[notice]), "line"


def split_lines(text: str) -> list[str]:
    """Only what a text box shows as a line's end is one."""
    return re.split(r"\r\n|[\r\n]", text)


def _markers(lines: dict[int, str]) -> dict[int, re.Match[str]]:
    """Each line's marker, if most lines have one."""
    for pattern in (_NUMBER_OR_BULLET, _LOOSE_NUMBER):
        found = {number: marker for number, line in lines.items() if (marker := pattern.match(line))}
        numbers = _numbers(found)
        counts_up = numbers[:1] == [1] and all(later == earlier + 1 for earlier, later in pairwise(numbers))
        if len(found) > len(lines) / 2 and (pattern is _NUMBER_OR_BULLET or counts_up):
            return found
    return {}


def _numbers(markers: dict[int, re.Match[str]]) -> list[int]:
    return [int(marker["number"]) for marker in markers.values() if marker["number"]]
