"""The paragraphs of an OpenDocument text. The libraries for it do not follow a style to those that it is based on."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ...errors import InputError
from .measures import colour_of, points_of
from .office_xml import Archive
from .paragraphs import Look, Paragraph, Reading, heading, item, kind_of_style

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
# What was deleted with tracking on, comments, a note's number, a picture's description, and a list's template.
_UNSEEN = {"tracked-changes", "annotation", "note-citation", "title", "desc", "binary-data", "number"}
_UNSEEN |= {"table-of-content-source", "bibliography-source"}


class _Place(NamedTuple):
    """What an element inherits from those around it."""

    look: Look
    paragraph: Paragraph | None = None
    is_note: bool = False
    row: Element | None = None
    cell: Element | None = None
    may_be_shaded: bool = False
    list_style: str = ""
    # For each list around it, the numbers that are still to give.
    lists: tuple[Iterator[int] | None, ...] = ()


def is_open_document(archive: Archive) -> bool:
    return "mimetype" in archive.parts and archive.read("mimetype").startswith(
        b"application/vnd.oasis.opendocument.text"
    )


def read_odt(archive: Archive) -> Reading:
    if archive.xml("META-INF/manifest.xml").find(".//encryption-data") is not None:
        raise InputError(f"{archive.name} is encrypted. Save it again without its password.")
    content = archive.xml("content.xml")
    walk = _Walk([archive.xml("styles.xml"), content])
    for body in content.iterfind("body/text"):
        walk.visit(body, _Place(Look()))
    return Reading(walk.paragraphs)


class _Walk:
    def __init__(self, roots: list[Element]) -> None:
        self.paragraphs: list[Paragraph] = []
        self._styles = {style.get("name"): style for root in roots for style in root.iter("style")}
        self._numbered = {
            (style.get("name"), level.get("level"))
            for root in roots
            for style in root.iter("list-style")
            for level in style.iter("list-level-style-number")
        }
        self._style = cache(self._find_style)
        self._opening = ""

    def visit(self, element: Element, place: _Place) -> None:
        tag = element.tag
        if tag in _UNSEEN and not (tag == "title" and place.paragraph):
            return
        names, style = self._style(element.get("style-name"))
        place = self._inside(element, place)
        place = place._replace(look=_look(style, place.look, element))
        if tag in ("p", "h"):
            place = place._replace(paragraph=self._start_paragraph(element, place, names, style))
        if place.paragraph is not None:
            place.paragraph.add(_CHARACTERS.get(tag, "") + _as_shown(element.text), place.look)
        for child in element:
            self.visit(child, place)
            if place.paragraph is not None:
                place.paragraph.add(_as_shown(child.tail), place.look)

    def _inside(self, element: Element, place: _Place) -> _Place:
        if element.tag in ("note", "frame", "custom-shape"):
            return _Place(Look(), is_note=place.is_note or element.tag == "note", may_be_shaded=element.tag != "note")
        if element.tag == "table-row":
            return place._replace(row=element)
        if element.tag == "table-cell":
            return place._replace(cell=element)
        if element.tag == "list":
            style = element.get("style-name", place.list_style)
            numbers = count(1) if (style, str(len(place.lists) + 1)) in self._numbered else None
            return place._replace(list_style=style, lists=(*place.lists, numbers))
        if element.tag == "list-item" and place.lists:
            counter = place.lists[-1]
            self._opening = item(len(place.lists) - 1, next(counter) if counter else None)
        return place

    def _start_paragraph(self, element: Element, place: _Place, names: list[str], style: dict[str, str]) -> Paragraph:
        kind, level = kind_of_style(names)
        if element.tag == "h":
            kind, level = "heading", int(points_of(element.get("outline-level", "")) or 1)
        margin, first_line = (points_of(style.get(name, "")) or 0 for name in ("margin-left", "text-indent"))
        paragraph = Paragraph(
            kind="note" if place.is_note else kind,
            indent=0 if place.lists else margin + min(first_line, 0),
            opening=heading(level) if kind == "heading" else self._opening,
            cell=None if place.cell is None else (id(place.row), id(place.cell)),
            may_be_shaded=place.may_be_shaded,
        )
        self._opening = ""
        self.paragraphs.append(paragraph)
        return paragraph

    def _find_style(self, name: str | None) -> tuple[list[str], dict[str, str]]:
        """The names of a style and of those that it is based on, and all that they set."""
        chain: list[Element] = []
        while name and (style := self._styles.get(name)) is not None and style not in chain:
            chain.append(style)
            name = style.get("parent-style-name")
        settings = {key: value for style in reversed(chain) for group in style for key, value in group.attrib.items()}
        return [style.get("display-name", style.get("name", "")) for style in chain], settings


def _look(style: dict[str, str], around: Look, element: Element) -> Look:
    colour = colour_of(style["color"]) if "color" in style else around.colour
    fill = colour_of(style.get("fill-color", "")) if style.get("fill") == "solid" else None
    size = points_of(style.get("font-size", ""), around.size)
    return Look(
        None if style.get("use-window-font-color") == "true" and "color" not in style else colour,
        colour_of(style.get("background-color", "")) or fill or around.background,
        around.size if size is None else size,
        around.is_hidden or "none" in (style.get("display"), element.tag == "section" and element.get("display")),
    )


def _as_shown(text: str | None) -> str:
    return re.sub(r"[ \t\r\n]+", " ", text or "")
