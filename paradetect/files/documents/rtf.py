"""The paragraphs of an RTF file. striprtf knows the format's words, but its own reader drops notes and formatting."""

import codecs
import re
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element, SubElement

from striprtf.striprtf import FONTTABLE, charset_map, destinations, font_table_group, specialchars

from ...errors import InputError
from .. import limits
from .blocks import Kind
from .notation import TICKED, UNTICKED, equation
from .paragraphs import (
    WHITE,
    Colour,
    Look,
    Paragraph,
    Reading,
    heading,
    item,
    kind_of_style,
    link_of_field,
    shows_a_page_number,
    unread,
)

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<bytes>(?:\\'[0-9a-fA-F]{2}|[^\\{}\r\n])+)"
    r"|\\(?P<sign>[^a-zA-Z])|(?P<brace>[{}])"
)
_STYLE = re.compile(r"\{\\s(\d+)\\(?:[^{};]|\{[^{}]*\})*? ([^\\{};]+);\}")
_FONT = re.compile(r"\\f(\d+)(?:\\[a-z]+-?\d* ?|\{[^{}]*\}| )*([^\\{};]*)")
_COLOUR_TABLE = re.compile(r"\{\\colortbl([^}]*)")
_COLOUR = re.compile(r"\\red(\d+) ?\\green(\d+) ?\\blue(\d+)")
_ENDS_A_PARAGRAPH = {"par", "sect", "page", "cell", "nestcell", "\n", "\r"}
# Of the groups that striprtf skips, these hold text that a reader sees, or lead to it.
_SHOWN = {"field", "fldrslt", "shp", "shpinst", "shppict", "mmath"}
_APART: dict[str, Kind | None] = {"footnote": "note", "shptxt": None}
_APART |= {part + pages: "furniture" for part in ("header", "footer") for pages in ("", "l", "r", "f")}
# These groups are taken whole, from the file's own text.
_WHOLE = ("pict", "object", "fldinst", "listtext", "pntext", "moMath")
_BRACES = re.compile(r"\\[\\{}]|[{}]")
_CONTROL_WORD = re.compile(r"\\(?:[a-zA-Z]+-?\d* ?|\*)|[{}\r\n]")
_CODE_PAGES = {0: "cp1252", 10000: "mac_roman", 10007: "mac_cyrillic", 10029: "mac_latin2", 65001: "utf-8"}
_CHARACTER_SETS = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
_TWIPS_IN_A_POINT = 20


@dataclass
class _Group:
    """What holds until the closing brace."""

    # The paragraph that is being written, in a list that a note does not share with the body.
    open: list[Paragraph]
    encoding: str = "cp1252"
    look: Look = field(default_factory=Look)
    # The paragraph's format, by control word.
    format: dict[str, int] = field(default_factory=dict)
    is_skipped: bool = False
    is_starred: bool = False
    kind: Kind | None = None  # of all the paragraphs of a note or a header
    # How many characters follow a Unicode one, for older readers.
    stand_ins: int = 1


def read_rtf(data: bytes, name: str) -> Reading:
    return _Walk(data.decode("latin-1"), name).read()


class _Walk:
    def __init__(self, source: str, name: str) -> None:
        self._source, self._name = source, name
        self._styles = {int(number): name for number, name in _STYLE.findall(source)}
        table = _COLOUR_TABLE.search(source)
        colours = map(_COLOUR.search, table[1].split(";") if table else ())
        self._colours: dict[int, Colour] = {
            number: (int(found[1]), int(found[2]), int(found[3])) for number, found in enumerate(colours) if found
        }
        fonts = FONTTABLE.findall(font_table_group(source))
        sets = charset_map | {0: "cp1252", 1: None, 2: "latin-1", 77: "mac_roman"}
        self._fonts = {int(font): sets.get(int(charset)) for font, charset, _ in fonts}
        self._font_names = {int(font): name.strip() for font, name in _FONT.findall(font_table_group(source))}
        self._label: str | None = None
        self._code_page = "cp1252"
        self._groups = [_Group([Paragraph()])]
        self._paragraphs: list[Paragraph] = []
        self._to_skip = self._rows = self._cells = 0

    def read(self) -> Reading:
        position = 0
        while token := _TOKEN.search(self._source, position):
            position, group = token.end(), self._groups[-1]
            if token["brace"] == "{":
                self._groups.append(replace(group, is_starred=False))
                if len(self._groups) > limits.MAX_HTML_DEPTH:
                    break
            elif token["brace"]:
                self._close_group()
                if len(self._groups) == 1:
                    self._end_paragraph(group)
                    return Reading([_with_whole_characters(paragraph) for paragraph in self._paragraphs])
            elif token["word"] == "bin":
                position += max(0, int(token["number"] or 0))
            elif token["word"] in _WHOLE and not group.is_skipped:
                end = self._end_of_group(position)
                self._take(token["word"], self._source[position:end], group)
                position = end
            elif token["bytes"] and not group.is_skipped:
                self._add_bytes(token["bytes"], group)
            elif not group.is_skipped:
                self._obey(token["word"] or token["sign"], int(token["number"] or 1), group)
        raise InputError(f"{self._name} is a damaged RTF file. Copy or save it again.")

    def _end_of_group(self, position: int) -> int:
        depth = 0
        for brace in _BRACES.finditer(self._source, position):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if depth < 0:
                return brace.start()
        return len(self._source)

    def _take(self, word: str, source: str, group: _Group) -> None:
        if word == "pict":
            digits = _CONTROL_WORD.sub("", source.rpartition("}")[2])
            is_hex = re.fullmatch(r"(?:\s*+[0-9a-fA-F]{2})*+\s*", digits)
            self._paragraphs.append(
                unread(bytes.fromhex(digits) if is_hex else source.encode("latin-1"), True, group.kind or "body")
            )
        elif word == "object":
            self._paragraphs.append(unread(source.encode("latin-1"), False, group.kind or "body"))
        elif word == "moMath":
            group.open[0].add(equation(_equation_of(source)), group.look._replace(font=""))
        elif word == "fldinst":
            self._start_field(source, self._groups[-2])
        else:
            self._label = re.sub(r"\\'..|\\u-?\d+", "", _CONTROL_WORD.sub("", re.sub(r"\\u-?\d+\??", "", source)))

    def _start_field(self, source: str, field: _Group) -> None:
        """A check box and a drop-down list keep their values in their instructions."""
        instruction = _CONTROL_WORD.sub("", source.replace("\\\\", "\0")).replace("\0", "\\")
        field.look = field.look._replace(link=link_of_field(instruction))
        field.is_skipped = shows_a_page_number(instruction)
        if re.match(r"\s*FORM(?:CHECKBOX|DROPDOWN)", instruction):
            results = dict(re.findall(r"\\(ffres|ffdefres)(\d{1,2})", source))
            # 25 stands for no result of its own.
            chosen = int(results.get("ffdefres", 0) if results.get("ffres", "25") == "25" else results["ffres"])
            choices = [UNTICKED, TICKED] if "FORMCHECKBOX" in instruction else re.findall(r"\\ffl ([^}]*)", source)
            field.open[0].add("".join(choices[chosen : chosen + 1]), field.look._replace(font=""))
            field.is_skipped = True

    def _close_group(self) -> None:
        group = self._groups.pop()
        if group.open is not self._groups[-1].open:
            self._end_paragraph(group)
        self._to_skip = 0

    def _obey(self, word: str, number: int, group: _Group) -> None:
        if word == "*":
            group.is_starred = True
        elif word in _APART:
            group.open, group.kind, group.is_starred, group.format = (
                [Paragraph()],
                _APART[word] or group.kind,
                False,
                {},
            )
        elif word in _SHOWN:
            group.is_starred = False
        elif (
            group.is_starred
            or word in destinations
            or word in ("mmathPict", "nonshppict")
            or (word == "deleted" and number)
        ):
            group.is_skipped = True
        elif word in _ENDS_A_PARAGRAPH:
            self._end_paragraph(group)
            self._cells += word.endswith("cell")
        elif word in ("row", "nestrow"):
            self._rows += 1
        elif word == "u":
            group.open[0].add(chr(number % 0x10000), group.look)
            self._to_skip = group.stand_ins
        elif word in specialchars:
            group.open[0].add(specialchars[word], group.look)
        else:
            self._set(word, number, group)

    def _set(self, word: str, number: int, group: _Group) -> None:
        if word in ("li", "fi", "s", "ls", "ilvl", "intbl", "cbpat"):
            group.format = group.format | {word: number}
        elif word == "pard":
            group.format = {}
        elif word == "plain":
            group.look, group.encoding = Look(link=group.look.link), self._code_page
        elif word == "cf":
            group.look = group.look._replace(colour=self._colours.get(number))
        elif word in ("highlight", "chcbpat", "cb"):
            group.look = group.look._replace(background=self._colours.get(number, WHITE))
        elif word == "fs":
            group.look = group.look._replace(size=number / 2)
        elif word == "v":
            group.look = group.look._replace(is_hidden=bool(number))
        elif word == "uc":
            group.stand_ins = number
        elif word in ("strike", "striked"):
            group.look = group.look._replace(is_struck=bool(number))
        elif word in ("super", "sub", "nosupersub"):
            group.look = group.look._replace(shift={"super": 1, "sub": -1}.get(word, 0) * bool(number))
        elif word == "ansicpg" or word in _CHARACTER_SETS:
            self._code_page = group.encoding = _CHARACTER_SETS.get(word) or _CODE_PAGES.get(number, f"cp{number}")
        elif word == "f":
            group.encoding = self._fonts.get(number) or self._code_page
            group.look = group.look._replace(font=self._font_names.get(number, ""))

    def _add_bytes(self, written: str, group: _Group) -> None:
        data = re.sub(r"\\'(..)", lambda found: chr(int(found[1], 16)), written).encode("latin-1")
        data, self._to_skip = data[self._to_skip :], max(0, self._to_skip - len(data))
        try:
            group.open[0].add(codecs.decode(data, group.encoding, "replace"), group.look)
        except LookupError:
            raise InputError(f"{self._name} uses the unknown encoding {group.encoding}. Save it as .docx.") from None

    def _end_paragraph(self, group: _Group) -> None:
        paragraph, own = group.open[0], group.format
        group.open[0] = Paragraph()
        kind, level = kind_of_style([self._styles.get(own.get("s", 0), "")])
        paragraph.kind = group.kind or kind
        paragraph.indent = (own.get("li", 0) + min(own.get("fi", 0), 0)) / _TWIPS_IN_A_POINT
        label, self._label = self._label, None
        opening = "" if label is None and "ls" not in own else item(own.get("ilvl", 0), label or "")
        paragraph.opening = heading(level, label or "") if kind == "heading" else opening
        paragraph.cell = (self._rows, self._cells) if "intbl" in own else None
        paragraph.may_be_shaded = "intbl" in own or "cbpat" in own
        self._paragraphs.append(paragraph)


def _equation_of(source: str) -> Element:
    """RTF has Office's equations, with a group for each element and an "m" before its name."""
    inside = [Element("oMath")]
    for token in _TOKEN.finditer(source):
        element = inside[-1]
        if token["brace"] == "{":
            inside.append(SubElement(element, "r"))
        elif token["brace"]:
            inside.pop()
        elif token["word"] == "u":
            element.text = (element.text or "") + chr(int(token["number"] or 0) % 0x10000) + "\0"
        elif token["word"] and token["word"].startswith("m") and not token["number"] and element.tag == "r":
            element.tag = token["word"][1:]
        elif token["bytes"]:
            text = re.sub(r"\\'(..)", lambda found: chr(int(found[1], 16)), token["bytes"])
            element.text = re.sub("\0.?", "", (element.text or "") + text)
    return inside[0]


def _with_whole_characters(paragraph: Paragraph) -> Paragraph:
    """RTF writes a character beyond the first 65,536 as its two halves."""
    pieces = paragraph.pieces
    for place, piece in enumerate(pieces):
        if "\ud800" <= piece.text <= "\udfff":
            halves = "".join(half.text for half in pieces[place : place + 2] if "\ud800" <= half.text <= "\udfff")
            pieces[place] = piece._replace(text=halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
            if len(halves) == 2:
                pieces[place + 1] = piece._replace(text="")
    return paragraph
