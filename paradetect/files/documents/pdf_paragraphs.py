"""Join a PDF's lines into paragraphs, also across columns and pages."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import dropwhile, groupby, pairwise
from typing import NamedTuple

from .blocks import Kind
from .paragraphs import Paragraph, Piece, heading
from .pdf_furniture import NOTE_MARK
from .pdf_lines import Glyph, Line

_ITEM = re.compile(r"[•▪◦\uf0b7]|(?:[-–]|\d{1,2}[.)]|\[\d{1,3}\])\s|\d{1,2}[.)](?=[A-Z][a-z])")
_CLOSED = re.compile(r"[.!?:][\"”’')\]]*\d{0,3}$")
# In points: two lines start at the same place if they differ by less.
_SAME_START = 4
_HEADING_SIZE = 1.12
# Of the usual distance between two lines.
_PARAGRAPH_GAP = 1.2
# A line that starts this many letter heights left of a column is below it, across the page.
_OTHER_COLUMN = 12
# In letter heights: a wider gap within a line parts two cells.
_CELL_GAP = 2.0


class _Placed(NamedTuple):
    line: Line
    column: int
    indent: float
    # What is left at its end, if the right margin is as wide as the left.
    room: float


def paragraphs_of(
    lines: list[Line], size: float, kind: Kind = "body", marks: frozenset[str] = frozenset()
) -> list[Paragraph]:
    """`marks` are those of the document's footnotes, which are left out where they stand raised."""
    placed = [one for number, column in enumerate(_columns(lines)) for one in _placed(column, number)]
    pitch = _usual_pitch(placed)
    groups: list[list[_Placed]] = []
    for one in placed:
        is_new_note = kind == "note" and _starts_with_mark(one.line)
        if not groups or is_new_note or _starts_paragraph(groups[-1], one, pitch):
            groups.append([])
        groups[-1].append(one)
    return [_paragraph(group, size, kind, marks) for group in groups]


def with_tables(lines: list[Line], size: float, marks: frozenset[str]) -> list[Paragraph]:
    """As `paragraphs_of`, and with a table's cells in their columns. A table is two lines or more with wide gaps."""
    runs = [(is_gapped, list(run)) for is_gapped, run in groupby(lines, lambda line: len(_cells(line)) > 1)]
    paragraphs = []
    for is_table, some in groupby(runs, lambda run: run[0] and len(run[1]) > 1):
        own = [line for _, run in some for line in run]
        if not is_table:
            paragraphs += paragraphs_of(own, size, marks=marks)
            continue
        columns = max(map(_cells, own), key=len)
        for line in own:
            cells = [(_column_of(cell, columns), cell) for cell in _cells(line)]
            for place in range(len(columns)):
                parts = [
                    _paragraph([_Placed(cell, 0, 0, 0)], math.inf, "body", marks) for at, cell in cells if at == place
                ]
                paragraphs += (replace(part, cell=(id(line), place)) for part in parts or [Paragraph()])
    return paragraphs


def _cells(line: Line) -> list[Line]:
    cells: list[list[Glyph]] = []
    edge = -math.inf
    for glyph in dropwhile(_is_space, line.glyphs):
        # The gap behind an item's number parts no cells.
        is_label = len(cells) == 1 and _ITEM.fullmatch(f"{_text(cells[0]).strip()} ".replace("• ", "•"))
        if not _is_space(glyph) and glyph.left - edge > _CELL_GAP * line.size and not is_label:
            cells.append([])
        cells[-1].append(glyph)
        edge = glyph.right
    return [Line(line.page, glyphs) for glyphs in cells]


def _column_of(cell: Line, columns: list[Line]) -> int:
    """The one that it overlaps most, or else is nearest to."""
    overlaps = [min(cell.right, column.right) - max(cell.left, column.left) for column in columns]
    return overlaps.index(max(overlaps))


def _columns(lines: list[Line]) -> list[list[Line]]:
    columns: list[list[Line]] = []
    for line in lines:
        column = columns[-1] if columns else None
        goes_on = column and column[-1].page == line.page and line.baseline < column[-1].baseline
        if not column or not goes_on or line.left < min(one.left for one in column[-5:]) - _OTHER_COLUMN * line.size:
            columns.append([])
        columns[-1].append(line)
    return columns


def _placed(column: list[Line], number: int) -> list[_Placed]:
    left = min(line.left for line in column)
    # Not the furthest, which may be a title across two columns.
    right = sorted(line.right for line in column)[len(column) * 3 // 4]
    return [_Placed(line, number, line.left - left, right - line.right - (line.left - left)) for line in column]


def _usual_pitch(placed: list[_Placed]) -> float:
    """The distance between two lines of one sentence, in the height of their letters."""
    pitches = Counter(
        round((above.line.baseline - below.line.baseline) / max(above.line.size, 1), 1)
        for above, below in pairwise(placed)
        if above.column == below.column and below.line.text[0].islower()
    )
    return pitches.most_common(1)[0][0] if pitches else 1.2


def _starts_paragraph(group: list[_Placed], one: _Placed, pitch: float) -> bool:
    last, text = group[-1], one.line.text
    if abs(last.line.size - one.line.size) > 0.08 * one.line.size:
        return True
    is_closed = _CLOSED.search(last.line.text) is not None
    if _ITEM.match(text) and (is_closed or not text[0].isalnum() or _ITEM.match(group[0].line.text)):
        return True
    if not is_closed and (text[0].islower() or last.line.text.endswith(("-", "\xad"))):
        return False
    first_word = next(list(word) for is_space, word in groupby(one.line.glyphs, _is_space) if not is_space)
    if last.room > first_word[-1].right - first_word[0].left + one.line.size and not text[0].islower():
        return True
    if last.column != one.column:
        return is_closed and one.indent > last.indent + _SAME_START
    if len(group) > 1 and group[-2].column == last.column:
        pitch = min(pitch, (group[-2].line.baseline - last.line.baseline) / max(last.line.size, 1))
    has_gap = last.line.baseline - one.line.baseline > _PARAGRAPH_GAP * pitch * one.line.size
    # A first line may start further in, or further out, than the second.
    has_moved = abs(one.indent - last.indent) > _SAME_START and (
        len(group) > 1 or (is_closed and last.room > one.line.size)
    )
    return has_gap or has_moved


def _paragraph(group: list[_Placed], size: float, kind: Kind, marks: frozenset[str]) -> Paragraph:
    glyphs: list[tuple[Glyph, int, int]] = []  # each with its page and its shift
    for place, one in enumerate(group):
        if glyphs and glyphs[-1][0].text == "\xad" and not one.line.text[0].islower():
            glyphs[-1] = glyphs[-1][0]._replace(text="-"), *glyphs[-1][1:]
        elif glyphs and glyphs[-1][0].text not in "\xad-" and not _breaks_a_word(group[place - 1].line):
            glyphs.append((glyphs[-1][0]._replace(text=" ", concealment=None), one.line.page, 0))
        own = _without_marks(one.line, marks, is_note=kind == "note" and not glyphs)
        glyphs += ((glyph, one.line.page, _shift(glyph, one.line)) for glyph in own)
    runs = groupby(glyphs, lambda found: (found[0].concealment, *found[1:], found[0].link))
    pieces = [Piece(_text(glyph for glyph, *_ in run), *key) for key, run in runs]

    # One line may only be a paragraph's first, and lines that start in several places are centred.
    indents = [one.indent for one in group if one.column == group[0].column or len(group) == 2]
    later = indents[1:]
    indent = min(indents) if later and max(later) - min(later) < _SAME_START else 0
    paragraph = Paragraph(_with_hidden_words_joined(pieces), kind, indent)
    if kind == "body" and len(group) < 4 and group[0].line.size > _HEADING_SIZE * size:
        paragraph.kind, paragraph.opening = "heading", heading(1)
    return paragraph


def _breaks_a_word(line: Line) -> bool:
    """With white letters for its spaces, a paragraph is one long word, which is broken wherever a line is full."""
    return " " not in line.text and sum(glyph.concealment is not None for glyph in line.glyphs) > 1


def _text(glyphs: Iterable[Glyph]) -> str:
    """PDFium gives a character beyond the first 65,536 as its two halves."""
    joined = "".join(glyph.text for glyph in glyphs)
    return joined.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _with_hidden_words_joined(pieces: list[Piece]) -> list[Piece]:
    """A space has no look of its own, so one between two concealed words is concealed with them."""
    for place in range(1, len(pieces) - 1):
        before, own, after = pieces[place - 1 : place + 2]
        if own.text.isspace() and before.concealment == after.concealment:
            pieces[place] = own._replace(concealment=before.concealment)
    return pieces


def _without_marks(line: Line, marks: frozenset[str], is_note: bool) -> list[Glyph]:
    glyphs = line.glyphs[: max(place for place, glyph in enumerate(line.glyphs) if not _is_space(glyph)) + 1]
    if is_note and (mark := NOTE_MARK.match(line.text)):
        return glyphs[mark.end() :]
    runs = ((is_raised, list(run)) for is_raised, run in groupby(glyphs, lambda glyph: _is_raised(glyph, line)))
    return [glyph for is_raised, run in runs if not (is_raised and _text(run) in marks) for glyph in run]


def _starts_with_mark(line: Line) -> bool:
    """A line within a note may also start with a number, which then has a space or a stop behind it, and no capital."""
    mark = NOTE_MARK.match(line.text)
    if mark is None:
        return False
    return _is_raised(line.glyphs[0], line) or re.match(r"\.? ?[A-Z“\"]", line.text[mark.end() :]) is not None


def _shift(glyph: Glyph, line: Line) -> int:
    is_lowered = not _is_space(glyph) and glyph.size < line.size and glyph.baseline < line.baseline - line.size / 16
    return _is_raised(glyph, line) - is_lowered


def _is_raised(glyph: Glyph, line: Line) -> bool:
    return not _is_space(glyph) and glyph.size < line.size and glyph.baseline > line.baseline + line.size / 6


def _is_space(glyph: Glyph) -> bool:
    return glyph.text == " "
