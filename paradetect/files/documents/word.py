"""The paragraphs of a Word file. python-docx would leave out text boxes, footnotes and tracked insertions."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from ...errors import InputError
from .blocks import Kind
from .notation import TICKED, UNTICKED, equation
from .office_xml import Archive
from .paragraphs import Look, Paragraph, Reading, link_of_field, shows_a_page_number, unread
from .word_styles import Styles, is_on, properties_of, shaded

_TEXT_PARTS = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\xad"}
# Formatting, the second copy of a text box, and what was deleted or moved away with tracking on.
_UNSEEN = ("rPr", "sdtPr", "pPr", "sectPr", "Fallback", "del", "moveFrom", "docPr", "cNvPr", "extLst")
_MOST_COLUMNS = 63
# Reads a file that another holds, from its bytes and its name.
ReadEmbedded = Callable[[bytes, str], Reading]


class _Place(NamedTuple):
    """What an element inherits from those around it."""

    part: str
    look: Look
    kind: Kind | None = None  # of all the paragraphs of a note or a header
    paragraph: Paragraph | None = None
    row: Element | None = None
    cell: Element | None = None
    may_be_shaded: bool = False


@dataclass
class _Field:
    """One that has begun, and whose result is being read."""

    instruction: str = ""
    has_its_value: bool = False


def is_word_file(archive: Archive) -> bool:
    return any(map(_TEXT_PARTS.fullmatch, archive.parts))


def read_word(archive: Archive, read_embedded: ReadEmbedded) -> Reading:
    """The body with its tables and text boxes, the notes, headers and footers. Tracked changes count as accepted."""
    walk, look = _Walk(archive, read_embedded), Look()
    for part in sorted(filter(_TEXT_PARTS.fullmatch, archive.parts)):
        root = archive.xml(part)
        if (page := root.find("background")) is not None:
            look = shaded(look, {"shd": {"fill": page.get("color", "")}})
        walk.visit(root, _Place(part, look, "note" if "notes" in part else None))
    for part in sorted(filter(re.compile(r"word/(header|footer)\d*\.xml").fullmatch, archive.parts)):
        walk.visit(archive.xml(part), _Place(part, look, "furniture"))
    return walk.reading


class _Walk:
    def __init__(self, archive: Archive, read_embedded: ReadEmbedded) -> None:
        self.reading = Reading([])
        self._archive, self._read_embedded, self._styles = archive, read_embedded, Styles(archive)
        # The paragraph whose mark was deleted or hidden, so that the next one goes on with it.
        self._unfinished: Paragraph | None = None
        self._fields: list[_Field] = []
        self._targets: dict[str, dict[str | None, str]] = {}

    def visit(self, element: Element, place: _Place) -> None:
        tag = element.tag
        if tag in _UNSEEN or shows_a_page_number(element.get("instr", "")):
            return
        if tag == "p":
            self._visit_paragraph(element, place)
        elif tag == "altChunk":
            self._insert(self._part_of(element.get("id"), place.part))
        elif tag == "oMath":
            self._add(equation(element), place._replace(look=place.look._replace(font="")))
        elif tag == "fldChar":
            self._visit_field(element, place)
        elif tag == "instrText" and self._fields:
            self._fields[-1].instruction += element.text or ""
        elif tag == "sym":
            sign = chr(int(code, 16)) if re.fullmatch("[0-9a-fA-F]{1,4}", code := element.get("char", "")) else "\ufffd"
            self._add(sign, place._replace(look=place.look._replace(font=element.get("font", ""))))
        else:
            self._add((element.text or "") if tag == "t" else _CHARACTERS.get(tag, ""), place)
            self._add_unread(element, place)
            inside = self._inside(element, place)
            for child in element:
                self.visit(child, inside)
        if tag in ("tc", "footnote", "endnote", "body", "txbxContent", "hdr", "ftr"):
            self._unfinished = None
        # A merged cell, or a row that starts further in, leaves the other cells in their columns.
        if tag in ("gridBefore", "tc"):
            count = (element if tag == "gridBefore" else properties_of(element.find("tcPr")).get("gridSpan", {})).get(
                "val", ""
            )
            gaps = min(int(count[:2]) if count.isdecimal() else 1, _MOST_COLUMNS) - (tag == "tc")
            self.reading.paragraphs += (Paragraph(cell=(id(place.row), object())) for _ in range(gaps))

    def _inside(self, element: Element, place: _Place) -> _Place:
        tag = element.tag
        if tag == "r":
            return place._replace(look=self._styles.run(element, place.look))
        if tag == "tr":
            return place._replace(row=element, may_be_shaded=True)
        if tag == "tc":
            return place._replace(cell=element, look=shaded(place.look, properties_of(element.find("tcPr"))))
        if tag == "txbxContent":
            return _Place(place.part, Look(is_hidden=place.look.is_hidden), place.kind, may_be_shaded=True)
        if tag in ("hyperlink", "fldSimple"):
            link = self._links(place.part).get(element.get("id"), link_of_field(element.get("instr", "")))
            anchor = f"#{element.get('anchor')}" if link and element.get("anchor") else ""
            return place._replace(look=place.look._replace(link=link + anchor))
        return place

    def _add(self, text: str, place: _Place) -> None:
        if (
            text
            and place.paragraph is not None
            and not any(one.has_its_value or shows_a_page_number(one.instruction) for one in self._fields)
        ):
            link = next(filter(None, (link_of_field(one.instruction) for one in self._fields)), place.look.link)
            place.paragraph.add(text, place.look._replace(link=link))

    def _visit_field(self, mark: Element, place: _Place) -> None:
        """A check box and a drop-down list of the old kind keep their values in the mark that begins them."""
        if mark.get("fldCharType") == "end":
            del self._fields[-1:]
        if mark.get("fldCharType") != "begin":
            return
        box, choices = mark.find("ffData/checkBox"), mark.find("ffData/ddList")
        settings = properties_of(choices if box is None else box)
        if box is not None:
            self._add(TICKED if is_on(settings, "checked" if "checked" in settings else "default") else UNTICKED, place)
        elif choices is not None:
            chosen = settings.get("result", settings.get("default", {})).get("val", "0")
            entries = {str(number): entry.get("val", "") for number, entry in enumerate(choices.iterfind("listEntry"))}
            self._add(entries.get(chosen, ""), place)
        self._fields.append(_Field(has_its_value=box is not None or choices is not None))

    def _add_unread(self, element: Element, place: _Place) -> None:
        """Whatever else refers to a part of the file, such as a picture or a chart, and a shape without text."""
        data = None
        reference = next(filter(None, map(element.get, ("embed", "link", "dm", "id"))), None)
        if element.tag != "hyperlink" and reference in self._links(place.part):
            part = self._part_of(reference, place.part)
            data = self._archive.read(part) if part in self._archive.parts else part.encode()
        elif element.tag == "wsp" and element.find("txbx") is None:
            data = tostring(element)
        if data is not None and not place.look.is_hidden:
            self.reading.paragraphs.append(unread(data, element.tag in ("blip", "imagedata"), place.kind or "body"))

    def _visit_paragraph(self, element: Element, place: _Place) -> None:
        paragraph, look = self._styles.paragraph(element, place.look)
        paragraph.may_be_shaded, paragraph.kind = place.may_be_shaded, place.kind or paragraph.kind
        if place.cell is not None:
            paragraph.cell = id(place.row), id(place.cell)
        if self._unfinished is not None:
            paragraph.pieces, self._unfinished.pieces = self._unfinished.pieces, []
        self._unfinished = None
        self.reading.paragraphs.append(paragraph)
        for child in element:
            self.visit(child, place._replace(look=look, paragraph=paragraph))
        mark = properties_of(element.find("pPr/rPr"))
        if "del" in mark or "moveFrom" in mark or is_on(mark, "vanish"):
            self._unfinished = paragraph

    def _links(self, part: str) -> dict[str | None, str]:
        if part not in self._targets:
            folder, name = posixpath.split(part)
            links = self._archive.xml(f"{folder}/_rels/{name}.rels")
            self._targets[part] = {link.get("Id", ""): link.get("Target", "") for link in links}
        return self._targets[part]

    def _part_of(self, reference: str | None, part: str) -> str:
        target = self._links(part).get(reference, "")
        return posixpath.normpath(posixpath.join("/", posixpath.dirname(part), target)).lstrip("/")

    def _insert(self, part: str) -> None:
        """A web page or another document, which Word shows in this place."""
        try:
            found = self._read_embedded(self._archive.read(part), posixpath.basename(part))
        except (InputError, KeyError):
            found = Reading(
                [], ["a document that is embedded in it cannot be read. Open it in Word, and save it again"]
            )
        self.reading.paragraphs += found.paragraphs
        self.reading.gaps += found.gaps
