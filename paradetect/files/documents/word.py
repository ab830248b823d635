"""The text of a Word file. python-docx would leave out text boxes, footnotes and tracked insertions."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from ...errors import InputError
from .. import limits
from ..source import LocalFile
from .paragraphs import BREAK, BULLET, INDENT, QUOTE, UNQUOTE, heading, mark, paragraphs, table_row

_TEXT_PARTS = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_STYLES, _NUMBERING = "word/styles.xml", "word/numbering.xml"
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\xad"}
# Formatting, the second copy of a text box, and the old place of text that was moved with tracking on.
_UNSEEN = ("pPr", "Fallback", "moveFrom")
_HEADING_STYLE = re.compile(r"heading ?(?P<level>[1-9])?|title", re.IGNORECASE)


def docx_text(file: LocalFile, outline: bool = False) -> str:
    """The body with its tables and text boxes, then the notes. Tracked changes count as accepted."""
    try:
        with zipfile.ZipFile(file.path) as archive:
            names = sorted(filter(_TEXT_PARTS.fullmatch, archive.namelist()))
            if not names:
                raise InputError(f"{file.name} is an archive or a format other than .docx. Save it as .docx or PDF.")
            formatting = [name for name in (_STYLES, _NUMBERING) if outline and name in archive.namelist()]
            if sum(archive.getinfo(name).file_size for name in names + formatting) > limits.MAX_DOCUMENT_BYTES:
                raise limits.document_too_large(file.name)
            marks = _Marks({name: fromstring(archive.read(name)) for name in formatting}) if outline else None
            text = "".join(piece for name in names for piece in _pieces(fromstring(archive.read(name)), marks))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ParseError, OSError) as error:
        raise InputError(f"{file.name} is a damaged Word file. Copy or save it again.") from error
    return paragraphs(text, outline)


class _Marks:
    """Tells headings and list items from plain paragraphs. Word stores no item's number, so they are counted here."""

    def __init__(self, parts: dict[str, Element]) -> None:
        styles, numbering = (parts.get(name, Element("none")) for name in (_STYLES, _NUMBERING))
        self.styles = {_attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
        schemes = {_attribute(scheme, "abstractNumId"): scheme for scheme in numbering.iterfind("{*}abstractNum")}
        self.formats = {
            (_attribute(each, "numId"), _attribute(level, "ilvl")): _value(level, "{*}numFmt")
            for each in numbering.iterfind("{*}num")
            for level in schemes.get(_value(each, "{*}abstractNumId"), Element("none")).iterfind("{*}lvl")
        }
        self.counts: Counter[tuple[str, str]] = Counter()

    def of(self, paragraph: Element) -> str:
        style_id = _value(paragraph, "{*}pPr/{*}pStyle")
        style = self.styles.get(style_id, Element("none"))
        # A style's id is in the writer's language, but a built-in one keeps its English name.
        if named := _HEADING_STYLE.match(_value(style, "{*}name") or style_id):
            return heading(int(named["level"] or 1))
        list_id = _value(paragraph, "{*}pPr/{*}numPr/{*}numId") or _value(style, "{*}pPr/{*}numPr/{*}numId")
        if list_id in ("", "0"):
            return ""
        depth = _value(paragraph, "{*}pPr/{*}numPr/{*}ilvl") or "0"
        level, indent = (list_id, depth), INDENT * (int(depth) if re.fullmatch("[0-9]", depth) else 0)
        if self.formats.get(level, "bullet") in ("bullet", "none"):
            return indent + BULLET
        self.counts[level] += 1
        return f"{indent}{self.counts[level]}. "


def _pieces(element: Element, marks: _Marks | None) -> Iterator[str]:
    tag = element.tag.rpartition("}")[2]
    if tag in _UNSEEN:
        return
    if tag == "tr" and marks:
        yield table_row(["".join(_pieces(cell, marks)) for cell in element])
        return
    text = (element.text or "") if tag == "t" else _CHARACTERS.get(tag, "")
    text += "".join(piece for child in element for piece in _pieces(child, marks))
    if tag != "p":
        yield text
    elif marks:
        yield mark(marks.of(element)) + text + mark("")
    elif "quot" in _value(element, "{*}pPr/{*}pStyle").lower():
        yield QUOTE + text + UNQUOTE
    else:
        yield BREAK + text + BREAK


def _attribute(element: Element, name: str) -> str:
    """Whatever its namespace, of which Word has two."""
    return next((value for key, value in element.attrib.items() if key.rpartition("}")[2] == name), "")


def _value(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else _attribute(found, "val")
