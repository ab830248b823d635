"""Tell a PDF's body from what stands around it: line numbers, running heads, page numbers and footnotes."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from .pdf_lines import Line, Page

_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d{1,4})?\W*")
NOTE_MARK = re.compile(r"\d{1,3}(?!\d)|[*†‡]+")
_LEAST_LINE_NUMBERS = 3
# Running heads lie within so many points of the page's edge.
_EDGE = 135
# In points. A line that no other page confirms must lie nearer.
_LONE_EDGE = 76
# In the height of the letters, from baseline to baseline: the body begins further down than a next line would.
_HEAD_GAP = 1.7
_NOTE_SIZE = 0.92


def body_size(pages: list[Page]) -> float:
    """The largest size that a fair share of the text has. Notes may outweigh the body."""
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            sizes[line.size] += len(line.glyphs)
    return max((size for size, count in sizes.items() if count >= max(sizes.values()) / 3), default=0)


def remove_line_numbers(pages: list[Page]) -> None:
    """They stand one above the other, beside the text, and rise in even steps."""
    columns = defaultdict(list)
    for page in pages:
        for line in page.lines:
            if line.text.isdecimal() and len(line.text) < 6:
                columns["left", round(line.left / 4)].append(line)
                columns["right", round(line.right / 4)].append(line)
    numbers: set[int] = set()
    for column in columns.values():
        steps = Counter(int(below.text) - int(above.text) for above, below in pairwise(column))
        if len(column) >= _LEAST_LINE_NUMBERS:
            step, count = steps.most_common(1)[0]
            if step in (1, 2, 3, 5, 10) and count >= len(column) / 2 and _is_in_margin(column, pages):
                numbers.update(map(id, column))
    for page in pages:
        page.lines = [line for line in page.lines if id(line) not in numbers]


def _is_in_margin(column: list[Line], pages: list[Page]) -> bool:
    """Unlike a table's column of numbers, which has the text of its page above and below it."""
    numbered = {line.page for line in column}
    prose = [line for page in pages if page.number in numbered for line in page.lines if len(line.text.split()) > 3]
    return bool(prose) and sum(not line.is_beside(column[0]) for line in prose) <= len(prose) / 4


def take_running_heads(pages: list[Page], size: float) -> list[Line]:
    """Take headers and footers off the pages. Those of a lone page, which nothing confirms, are guessed."""
    edges = {(page.number, top): _from_edge(page, top) for page in pages for top in (True, False)}
    seen = defaultdict(set)
    for (number, _), lines in edges.items():
        for line in lines:
            seen[_place_and_words(line)].add(number)
    taken = []
    for page in pages:
        own = []
        for top in (True, False):
            lines = edges[page.number, top]
            for line in lines:
                if _may_be_note(line, top, size):
                    break
                if len(seen[_place_and_words(line)]) < 2 and not _PAGE_NUMBER.fullmatch(line.text):
                    break
                own.append(line)
            if len(pages) == 1:
                own += _lone_head(page, lines, top, size)
        gone = set(map(id, own))
        taken += [line for line in page.lines if id(line) in gone]
        page.lines = [line for line in page.lines if id(line) not in gone]
    return taken


def is_page_number(line: Line) -> bool:
    return _PAGE_NUMBER.fullmatch(line.text) is not None


def _from_edge(page: Page, top: bool) -> list[Line]:
    """The lines near the top or the bottom, from the edge inwards."""
    reach = min(_EDGE, (page.top - page.bottom) / 3)
    near = (line for line in page.lines if 0 <= _distance(page, line, top) < reach)
    return sorted(near, key=lambda line: _distance(page, line, top))


def _distance(page: Page, line: Line, top: bool) -> float:
    return page.top - line.baseline if top else line.baseline - page.bottom


def _place_and_words(line: Line) -> tuple[int, str]:
    """A page's number may stand at either end. Rows of a table that differ in other numbers are not alike."""
    return round(line.baseline / 3), re.sub(r"(?i)^\d+\b|\bpage \d+|\b\d+(?: ?(?:of|/) ?\d+)?\W*$", "#", line.text)


def _may_be_note(line: Line, top: bool, size: float) -> bool:
    """Two pages may well end in the same note, such as "Ibid., p. 4"."""
    return not top and line.size < size and line.text.endswith(".") and NOTE_MARK.match(line.text) is not None


def _lone_head(page: Page, lines: list[Line], top: bool, size: float) -> list[Line]:
    """Up to two lines at the very edge that are no title and no sentence, with a gap between them and the rest."""
    if not lines or _distance(page, lines[0], top) > _LONE_EDGE:
        return []
    for count in (1, 2):
        head = lines[:count]
        rest = [line for line in page.lines if all(line is not own for own in head)]
        gap = min((abs(line.baseline - head[-1].baseline) for line in rest), default=0)
        if gap > _HEAD_GAP * size and all(line.size <= size and line.text[-1] not in '.!?:”"' for line in head):
            return [] if _may_be_note(head[-1], top, size) else head
    return []


def take_footnotes(page: Page, size: float, may_go_on: bool) -> list[Line]:
    """Small lines below all the body, from the first with a note's mark. A note `may_go_on` from the page before."""
    body = [line for line in page.lines if line.size >= _NOTE_SIZE * size]
    small = [
        line
        for line in page.lines
        if line.size < _NOTE_SIZE * size
        and all(other.baseline > line.baseline or other.is_beside(line) for other in body)
    ]
    first = next((place for place, line in enumerate(small) if NOTE_MARK.match(line.text)), len(small))
    notes = small[0 if may_go_on else first :]
    gone = set(map(id, notes))
    page.lines = [line for line in page.lines if id(line) not in gone]
    return notes
