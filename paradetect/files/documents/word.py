"""The paragraphs of a Word file. python-docx would leave out text boxes, footnotes and tracked insertions."""

import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ...errors import InputError
from .office_xml import Archive
from .paragraphs import Look, Paragraph, Reading
from .word_styles import Styles, is_on, properties_of, shaded

_TEXT_PARTS = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\xad"}
# Formatting, the second copy of a text box, and what was deleted or moved away with tracking on.
_UNSEEN = ("pPr", "rPr", "Fallback", "del", "moveFrom")
# Reads a file that another holds, from its bytes and its name.
ReadEmbedded = Callable[[bytes, str], Reading]


class _Place(NamedTuple):
    """What an element inherits from those around it."""

    part: str
    look: Look
    paragraph: Paragraph | None = None
    row: Element | None = None
    cell: Element | None = None
    may_be_shaded: bool = False


def is_word_file(archive: Archive) -> bool:
    return any(map(_TEXT_PARTS.fullmatch, archive.parts))


def read_word(archive: Archive, read_embedded: ReadEmbedded) -> Reading:
    """The body with its tables and text boxes, and the notes. Tracked changes count as accepted."""
    walk, look = _Walk(archive, read_embedded), Look()
    for part in sorted(filter(_TEXT_PARTS.fullmatch, archive.parts)):
        root = archive.xml(part)
        if (page := root.find("background")) is not None:
            look = shaded(look, {"shd": {"fill": page.get("color", "")}})
        walk.visit(root, _Place(part, look))
    return walk.reading


class _Walk:
    def __init__(self, archive: Archive, read_embedded: ReadEmbedded) -> None:
        self.reading = Reading([])
        self._archive, self._read_embedded, self._styles = archive, read_embedded, Styles(archive)
        # The paragraph whose mark was deleted or hidden, so that the next one goes on with it.
        self._unfinished: Paragraph | None = None

    def visit(self, element: Element, place: _Place) -> None:
        tag = element.tag
        if tag in _UNSEEN:
            return
        if tag == "p":
            self._visit_paragraph(element, place)
            return
        if tag == "altChunk":
            self._insert(element, place.part)
        elif tag == "r":
            place = place._replace(look=self._styles.run(element, place.look))
        elif tag == "tr":
            place = place._replace(row=element, may_be_shaded=True)
        elif tag == "tc":
            place = place._replace(cell=element, look=shaded(place.look, properties_of(element.find("tcPr"))))
        elif tag == "txbxContent":
            place = _Place(place.part, Look(is_hidden=place.look.is_hidden), may_be_shaded=True)
        elif place.paragraph is not None:
            place.paragraph.add((element.text or "") if tag == "t" else _CHARACTERS.get(tag, ""), place.look)
        for child in element:
            self.visit(child, place)
        if tag in ("tc", "footnote", "endnote", "body", "txbxContent"):
            self._unfinished = None

    def _visit_paragraph(self, element: Element, place: _Place) -> None:
        paragraph, look = self._styles.paragraph(element, place.look)
        paragraph.may_be_shaded = place.may_be_shaded
        if "notes" in place.part:
            paragraph.kind = "note"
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

    def _insert(self, element: Element, part: str) -> None:
        """A web page or another document, which Word shows in this place."""
        folder, name = posixpath.split(part)
        links = self._archive.xml(f"{folder}/_rels/{name}.rels")
        target = next((link.get("Target", "") for link in links if link.get("Id") == element.get("id")), "")
        embedded = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
        try:
            found = self._read_embedded(self._archive.read(embedded), posixpath.basename(embedded))
        except (InputError, KeyError):
            found = Reading(
                [], ["a document that is embedded in it cannot be read. Open it in Word, and save it again"]
            )
        self.reading.paragraphs += found.paragraphs
        self.reading.gaps += found.gaps
