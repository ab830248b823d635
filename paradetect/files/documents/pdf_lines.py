"""The lines of a PDF's page, with their places, and with what a reader cannot see marked."""

import ctypes
import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from .blocks import Concealment
from .notation import in_font
from .paragraphs import WHITE, Colour, Look

# Left, bottom, right and top, in points from the page's lower left corner.
Box = tuple[float, float, float, float]
# PDFium has signs of its own for a hyphen that it took from a line's end.
_LINE_END_HYPHENS = "\x02\ufffe"
# In the height of the letters: a wider gap parts a line from its number.
_NUMBER_GAP = 0.7
_MOST_BACKDROPS = 2000
# In points.
THIN = 2.5


class Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    concealment: Concealment | None
    link: str = ""


@dataclass
class Line:
    page: int
    glyphs: list[Glyph]

    @cached_property
    def text(self) -> str:
        return "".join(glyph.text for glyph in self.glyphs).strip()

    @cached_property
    def _usual(self) -> Glyph:
        size = Counter(glyph.size for glyph in self.glyphs).most_common(1)[0][0]
        return next(glyph for glyph in self.glyphs if glyph.size == size)

    @property
    def size(self) -> float:
        return self._usual.size

    @property
    def baseline(self) -> float:
        return self._usual.baseline

    @cached_property
    def left(self) -> float:
        return min(glyph.left for glyph in self.glyphs if glyph.text != " ")

    @cached_property
    def right(self) -> float:
        return max(glyph.right for glyph in self.glyphs if glyph.text != " ")

    def is_beside(self, other: "Line") -> bool:
        """Whether neither stands above the other, as in two columns."""
        return self.right < other.left or other.right < self.left


class Page:
    def __init__(
        self,
        page: pdfium.PdfPage,
        text: pdfium.PdfTextPage,
        number: int,
        links: list[tuple[Box, str]],
        fields: list[Box],
    ) -> None:
        self.number, self._page, self._text, self._links = number, page, text, links
        self._box = left, self.bottom, right, self.top = page.get_bbox()
        self.pictures = [on_page(image) for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
        self.pictured_share = sum((r - x) * (t - y) for x, y, r, t in self.pictures) / max(
            1.0, (right - left) * (self.top - self.bottom)
        )
        self.lines = [
            Line(number, part) for glyphs in self._lines() for part in _apart_from_numbers(glyphs) if _has_text(part)
        ]
        for line in [line for line in self.lines if any(_holds(box, (line.left + 1, line.baseline)) for box in fields)]:
            self._put_in_its_place(line)

    def _put_in_its_place(self, line: Line) -> None:
        """A field's value is drawn last, and is read after the line to its left, or else the one above it."""
        others = [other for other in self.lines if other is not line]
        beside = [one for one in others if abs(one.baseline - line.baseline) < 0.6 * line.size and one.left < line.left]
        above = [one for one in others if one.baseline > line.baseline]
        before = (
            max(beside, key=lambda one: one.left) if beside else min(above, key=lambda one: one.baseline, default=None)
        )
        place = next((place + 1 for place, one in enumerate(others) if one is before), 0)
        self.lines = [*others[:place], line, *others[place:]]

    def join_numbers_again(self) -> None:
        """A number that stood apart, and proved to be no line number, goes back to its line."""
        joined: list[Line] = []
        for line in self.lines:
            last = joined[-1] if joined else None
            if (
                last
                and last.right <= line.left
                and abs(last.baseline - line.baseline) < 0.6 * max(last.size, line.size)
            ):
                joined[-1] = Line(line.page, [*last.glyphs, last.glyphs[-1]._replace(text=" "), *line.glyphs])
            else:
                joined.append(line)
        self.lines = joined

    def _lines(self) -> Iterator[list[Glyph]]:
        """PDFium knows the order of reading. It also ends a line at a raised number, so those are joined again."""
        line: list[Glyph] = []
        has_ended = False
        for glyph in self._glyphs():
            if glyph is None:
                has_ended = True
                continue
            if line and glyph.text != " ":
                last, height = line[-1], max(glyph.size, line[-1].size)
                rise, gap = abs(glyph.baseline - last.baseline), glyph.left - last.right
                if (has_ended and not (rise < 0.7 * height and -height < gap < height)) or (rise > height and gap < 0):
                    yield line
                    line = []
                elif has_ended and gap > height / 6 and last.text != " ":
                    line.append(last._replace(text=" "))
                has_ended = False
            line.append(glyph)
        yield line

    def _glyphs(self) -> Iterator[Glyph | None]:
        """None where a line ends."""
        page, box, x, y = self._text.raw, raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
        owner, last = None, None
        for index in range(self._text.count_chars()):
            code = raw.FPDFText_GetUnicode(page, index)
            text = chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
            if text in "\r\n":
                yield None
                continue
            if text.isspace():
                if last is not None:
                    yield last._replace(text=" ", concealment=None)
                continue
            raw.FPDFText_GetLooseCharBox(page, index, box)
            raw.FPDFText_GetCharOrigin(page, index, x, y)
            middle = (box.left + box.right) / 2, (box.bottom + box.top) / 2
            if not _holds(self._box, middle):
                continue
            # All characters of one object have one format, and asking for it is slow.
            found = raw.FPDFText_GetTextObject(page, index)
            if owner != (owner := ctypes.cast(found, ctypes.c_void_p).value) or last is None:
                size, cosine, sine = self._size_and_direction(index)
                look = self._look(index, found, size, middle)
            # Along the direction of the text, so that a page on its side reads as any other.
            ends = box.left * cosine + box.bottom * sine, box.right * cosine + box.top * sine
            shown = (
                "\xad" if text in _LINE_END_HYPHENS else in_font(text, "symbol") if "\uf020" < text < "\uf100" else text
            )
            link = next((target for area, target in self._links if _holds(area, middle)), "")
            last = Glyph(shown, min(ends), max(ends), y.value * cosine - x.value * sine, size, look, link)
            if self._is_struck(middle[0], y.value, size):
                last = last._replace(text=" ")
            yield last
            if text in _LINE_END_HYPHENS:
                yield None

    def _is_struck(self, x: float, baseline: float, size: float) -> bool:
        """Whether a thin line is drawn through the middle of a letter."""
        low, high = baseline + 0.15 * size, baseline + 0.5 * size
        return any(
            left <= x <= right
            for _, left, right in self._rules[bisect_left(self._rules, (low,)) : bisect_left(self._rules, (high,))]
        )

    @cached_property
    def _rules(self) -> list[tuple[float, float, float]]:
        """The height and the two ends of each thin, level line."""
        boxes = map(on_page, self._page.get_objects([raw.FPDF_PAGEOBJ_PATH]))
        return sorted(
            ((top + bottom) / 2, left, right)
            for left, bottom, right, top in boxes
            if top - bottom < THIN < right - left
        )

    def _size_and_direction(self, index: int) -> tuple[float, float, float]:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._text.raw, index, matrix)
        angle = math.atan2(matrix.b, matrix.a)
        size = abs(raw.FPDFText_GetFontSize(self._text.raw, index)) * math.hypot(matrix.c, matrix.d)
        return round(size, 1), math.cos(angle), math.sin(angle)

    def _look(self, index: int, owner: object, size: float, point: tuple[float, float]) -> Concealment | None:
        channels = [ctypes.c_uint() for _ in range(4)]
        has_colour = raw.FPDFText_GetFillColor(self._text.raw, index, *channels)
        red, green, blue, opacity = (channel.value for channel in channels)
        mode = raw.FPDFTextObj_GetTextRenderMode(owner)
        if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (has_colour and not opacity):
            # OCR lays unseen text over the picture of a page.
            return None if any(_holds(picture, point) for picture in self.pictures) else "white"
        look = Look((red, green, blue) if has_colour and mode == raw.FPDF_TEXTRENDERMODE_FILL else None, size=size)
        if look.concealment == "white":
            behind = (colour for box, colour in reversed(self._backdrops) if _holds(box, point))
            look = look._replace(background=next(behind, WHITE))
        return look.concealment

    @cached_property
    def _backdrops(self) -> list[tuple[Box, Colour | None]]:
        """What is drawn on the page, in its order. A picture or a gradient has no one colour."""
        backdrops: list[tuple[Box, Colour | None]] = []
        for drawn in self._page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING]):
            if drawn.type != raw.FPDF_PAGEOBJ_PATH:
                backdrops.append((on_page(drawn), None))
            elif fill := fill_of(drawn):
                backdrops.append((on_page(drawn), fill))
        # A chart of very many shapes is as good as a picture.
        return backdrops if len(backdrops) <= _MOST_BACKDROPS else [(self._page.get_bbox(), None)]


def fields_of(page: pdfium.PdfPage) -> list[Box]:
    """Where each field of a form lies, and each text that was typed onto the page."""
    boxes, area = [], raw.FS_RECTF()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        is_field = raw.FPDFAnnot_GetSubtype(annotation) in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT)
        if is_field and raw.FPDFAnnot_GetRect(annotation, area):
            boxes.append((area.left, area.bottom, area.right, area.top))
        raw.FPDFPage_CloseAnnot(annotation)
    return boxes


def links_of(page: pdfium.PdfPage) -> list[tuple[Box, str]]:
    """Where each link lies, and its target. One to another place of the file has none."""
    links = []
    position, link, area = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, link) and raw.FPDFLink_GetAnnotRect(link, area):
        action = raw.FPDFLink_GetAction(link)
        target = ctypes.create_string_buffer(raw.FPDFAction_GetURIPath(page.pdf, action, None, 0) + 1)
        raw.FPDFAction_GetURIPath(page.pdf, action, target, len(target))
        box = area.left, min(area.bottom, area.top), area.right, max(area.bottom, area.top)
        links.append((box, target.value.decode(errors="replace")))
    return links


def fill_of(path: pdfium.PdfObject) -> Colour | None:
    fill, stroke, channels = ctypes.c_int(), ctypes.c_int(), [ctypes.c_uint() for _ in range(4)]
    is_filled = raw.FPDFPath_GetDrawMode(path, fill, stroke) and fill and raw.FPDFPageObj_GetFillColor(path, *channels)
    return (channels[0].value, channels[1].value, channels[2].value) if is_filled else None


def on_page(drawn: pdfium.PdfObject) -> Box:
    """PDFium gives the bounds of what a form XObject holds in that form's own space."""
    box = drawn.get_bounds()
    while (drawn := drawn.container) is not None:
        box = drawn.get_matrix().on_rect(*box)
    return box


def _holds(box: Box, point: tuple[float, float]) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def _has_text(glyphs: list[Glyph]) -> bool:
    return any(glyph.text != " " for glyph in glyphs)


def _apart_from_numbers(glyphs: list[Glyph]) -> list[list[Glyph]]:
    """A number that stands apart at either end of a line becomes a line of its own, since it may be the line's."""
    words = [list(word) for is_space, word in groupby(glyphs, lambda glyph: glyph.text == " ") if not is_space]

    def stands_apart(number: list[Glyph], other: list[Glyph]) -> bool:
        gap = max(other[0].left - number[-1].right, number[0].left - other[-1].right)
        return all(glyph.text.isdigit() for glyph in number) and gap > _NUMBER_GAP * number[0].size

    if len(words) > 1 and stands_apart(words[0], words[1]):
        return [words[0], glyphs[glyphs.index(words[1][0]) :]]
    if len(words) > 1 and stands_apart(words[-1], words[-2]):
        return [glyphs[: glyphs.index(words[-1][0])], words[-1]]
    return [glyphs]
