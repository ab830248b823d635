"""The paragraphs of an OpenDocument text. The libraries for it do not follow a style to those that it is based on."""

import base64
import re
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from ...errors import InputError
from .blocks import Kind
from .measures import colour_of, points_of, shift_of
from .notation import TICKED, UNTICKED, equation, list_number
from .office_xml import Archive, bare_xml
from .paragraphs import Look, Paragraph, Reading, heading, item, kind_of_style, unread

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
# What was deleted with tracking on, comments, a note's number, a picture's description, and a list's template.
_UNSEEN = {"tracked-changes", "annotation", "note-citation", "title", "desc", "binary-data", "number"}
_UNSEEN |= {"table-of-content-source", "bibliography-source", "page-number", "page-count", "forms"}
_EMBEDDED = ("image", "object", "object-ole", "plugin", "applet", "floating-frame")
_MOST_COLUMNS = 63


class _Place(NamedTuple):
    """What an element inherits from those around it."""

    look: Look
    paragraph: Paragraph | None = None
    kind: Kind | None = None  # of all the paragraphs of a note or a header
    row: Element | None = None
    cell: Element | None = None
    may_be_shaded: bool = False
    list_style: str | None = None
    depth: int = 0  # how many lists are around it


def is_open_document(archive: Archive) -> bool:
    return "mimetype" in archive.parts and archive.read("mimetype").startswith(
        b"application/vnd.oasis.opendocument.text"
    )


def read_odt(archive: Archive) -> Reading:
    if archive.xml("META-INF/manifest.xml").find(".//encryption-data") is not None:
        raise InputError(f"{archive.name} is encrypted. Save it again without its password.")
    return _Walk([archive.xml("styles.xml"), archive.xml("content.xml")], archive).read()


def read_flat_odt(data: bytes) -> Reading:
    return _Walk([bare_xml(data)], None).read()


class _Walk:
    def __init__(self, roots: list[Element], archive: Archive | None) -> None:
        self._roots, self._archive = roots, archive
        self.paragraphs: list[Paragraph] = []
        self._styles = {style.get("name"): style for root in roots for style in root.iter("style")}
        self._levels = {
            (style.get("name") if tag == "list-style" else None, level.get("level")): level
            for root in roots
            for tag in ("list-style", "outline-style")
            for style in root.iter(tag)
            for level in style
        }
        self._controls = {one.get("id"): one for root in roots for forms in root.iter("forms") for one in forms.iter()}
        self._style = cache(self._find_style)
        # By the style of a list, or None for the headings: the last number at each depth.
        self._counts: dict[str | None, dict[int, int]] = {}
        self._label: str | None = None

    def read(self) -> Reading:
        for body in self._roots[-1].iterfind("body/text"):
            self.visit(body, _Place(Look()))
        for part in self._roots[0].iterfind("master-styles/master-page/*"):
            if part.tag.startswith(("header", "footer")) and part.get("display") != "false":
                self.visit(part, _Place(Look(), kind="furniture"))
        return Reading(self.paragraphs)

    def visit(self, element: Element, place: _Place) -> None:
        tag = element.tag
        if tag in _UNSEEN and not (tag == "title" and place.paragraph):
            return
        if tag == "frame" and (embedded := next((one for one in element if one.tag in _EMBEDDED), None)) is not None:
            self._add_embedded(embedded, place)
            return
        names, style = self._style(element.get("style-name"))
        place = self._inside(element, place)
        place = place._replace(look=_look(style, place.look, element))
        if tag in ("p", "h"):
            place = place._replace(paragraph=self._start_paragraph(element, place, names, style))
        if place.paragraph is not None:
            place.paragraph.add(self._value(element) + _as_shown(element.text), place.look)
        for child in element:
            self.visit(child, place)
            if place.paragraph is not None:
                place.paragraph.add(_as_shown(child.tail), place.look)
        if tag.endswith("table-cell"):
            self._fill_cell(element, place)

    def _inside(self, element: Element, place: _Place) -> _Place:
        tag = element.tag
        if tag in ("note", "frame", "custom-shape"):
            return _Place(Look(), kind="note" if tag == "note" else place.kind, may_be_shaded=tag != "note")
        if tag == "table-row":
            return place._replace(row=element)
        if tag.endswith("table-cell"):
            return place._replace(cell=element)
        if tag == "a":
            return place._replace(look=place.look._replace(link=element.get("href", "")))
        if tag == "list":
            style = element.get("style-name", place.list_style or "")
            if not place.depth and element.get("continue-numbering") != "true" and not element.get("continue-list"):
                self._counts.pop(style, None)
            return place._replace(list_style=style, depth=place.depth + 1)
        # An item that only holds a deeper list has no number of its own.
        if tag == "list-item" and element.find("*") is not element.find("list"):
            self._label = self._next_label(place.list_style, place.depth, element)
        return place

    def _next_label(self, style: str | None, depth: int, element: Element) -> str:
        def level(at: int) -> Element:
            return self._levels.get((style, str(at)), Element("none"))

        counts = self._counts[style] = {at: count for at, count in self._counts.get(style, {}).items() if at <= depth}
        counts[depth] = _whole(
            element, "start-value", counts.get(depth, _whole(level(depth), "start-value", 1) - 1) + 1
        )
        shown = range(max(1, depth + 1 - _whole(level(depth), "display-levels", 1)), depth + 1)
        numbers = ".".join(
            list_number(counts.get(at, 1), kind) for at in shown if (kind := level(at).get("num-format"))
        )
        return numbers and level(depth).get("num-prefix", "") + numbers + level(depth).get("num-suffix", "")

    def _value(self, element: Element) -> str:
        """Of a special character, a form's control or a check box."""
        if element.tag == "fieldmark" and "CHECKBOX" in element.get("type", ""):
            return TICKED if element.find("param[@name='Checkbox_Checked'][@value='true']") is not None else UNTICKED
        if element.tag != "control" or (control := self._controls.get(element.get("control"))) is None:
            return _CHARACTERS.get(element.tag, "")
        if control.tag in ("checkbox", "radio"):
            is_ticked = control.get("current-state") == "checked" or control.get("current-selected") == "true"
            return f"{TICKED if is_ticked else UNTICKED} {control.get('label', '')}"
        chosen = (option.get("label", "") for option in control.iterfind("option[@current-selected='true']"))
        return control.get("current-value", control.get("value", control.get("label", ", ".join(chosen))))

    def _fill_cell(self, cell: Element, place: _Place) -> None:
        """An empty cell, and one that stands for several, keep the others in their columns."""
        own = self.paragraphs[-1] if len(cell) else Paragraph()
        for _ in range(min(_whole(cell, "number-columns-repeated", 1), _MOST_COLUMNS) - bool(len(cell))):
            self.paragraphs.append(Paragraph(own.pieces, cell=(id(place.row), object())))

    def _add_embedded(self, element: Element, place: _Place) -> None:
        name, archive = element.get("href", "").removeprefix("./").rstrip("/"), self._archive
        formula = element.find(".//math")
        if archive and f"{name}/content.xml" in archive.parts:
            name = f"{name}/content.xml"
            formula = next(archive.xml(name).iter("math"), None)
        if formula is not None and place.paragraph is not None:
            place.paragraph.add(equation(formula), place.look)
            return
        inline = element.findtext("binary-data")
        data = (
            base64.b64decode(inline)
            if inline
            else archive.read(name)
            if archive and name in archive.parts
            else tostring(element)
        )
        self.paragraphs.append(unread(data, element.tag == "image", place.kind or "body"))

    def _start_paragraph(self, element: Element, place: _Place, names: list[str], style: dict[str, str]) -> Paragraph:
        kind, level = kind_of_style(names)
        if element.tag == "h":
            kind, level = "heading", int(points_of(element.get("outline-level", "")) or 1)
            if self._label is None and element.get("is-list-header") != "true":
                self._label = self._next_label(None, level, element)
        opening = "" if self._label is None else item(place.depth - 1, self._label)
        margin, first_line = (points_of(style.get(name, "")) or 0 for name in ("margin-left", "text-indent"))
        paragraph = Paragraph(
            kind=place.kind or kind,
            indent=0 if place.depth else margin + min(first_line, 0),
            opening=heading(level, self._label or "") if kind == "heading" else opening,
            cell=None if place.cell is None else (id(place.row), id(place.cell)),
            may_be_shaded=place.may_be_shaded,
        )
        self._label = None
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
    strike = style.get("text-line-through-style")
    return Look(
        None if style.get("use-window-font-color") == "true" and "color" not in style else colour,
        colour_of(style.get("background-color", "")) or fill or around.background,
        around.size if size is None else size,
        around.is_hidden or "none" in (style.get("display"), element.tag == "section" and element.get("display")),
        around.is_struck if strike is None else strike != "none",
        shift_of(style.get("text-position"), around.shift),
        style.get("font-name", style.get("font-family", around.font)),
        around.link,
    )


def _whole(element: Element, name: str, default: int) -> int:
    return int(value[:9]) if (value := element.get(name, "")).isdecimal() else default


def _as_shown(text: str | None) -> str:
    return re.sub(r"[ \t\r\n]+", " ", text or "")
