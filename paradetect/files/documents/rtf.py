"""The paragraphs of an RTF file. striprtf knows the format's words, but its own reader drops notes and formatting."""

import codecs
import re
from dataclasses import dataclass, field, replace

from striprtf.striprtf import FONTTABLE, charset_map, destinations, font_table_group, specialchars

from ...errors import InputError
from .. import limits
from .paragraphs import BULLET, WHITE, Colour, Look, Paragraph, Reading, heading, kind_of_style

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<bytes>(?:\\'[0-9a-fA-F]{2}|[^\\{}\r\n])+)"
    r"|\\(?P<sign>[^a-zA-Z])|(?P<brace>[{}])"
)
_STYLE = re.compile(r"\{\\s(\d+)\\(?:[^{};]|\{[^{}]*\})*? ([^\\{};]+);\}")
_COLOUR_TABLE = re.compile(r"\{\\colortbl([^}]*)")
_COLOUR = re.compile(r"\\red(\d+) ?\\green(\d+) ?\\blue(\d+)")
_ENDS_A_PARAGRAPH = {"par", "sect", "page", "cell", "nestcell", "\n", "\r"}
# Of the groups that striprtf skips, these hold text that a reader sees, or lead to it.
_SHOWN = {"footnote", "field", "fldrslt", "shp", "shpinst", "shptxt"}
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
    is_note: bool = False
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
        self._fonts = {int(font): charset_map.get(int(charset)) for font, charset, _ in fonts if charset != "0"}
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
            elif token["bytes"] and not group.is_skipped:
                self._add_bytes(token["bytes"], group)
            elif not group.is_skipped:
                self._obey(token["word"] or token["sign"], int(token["number"] or 1), group)
        raise InputError(f"{self._name} is a damaged RTF file. Copy or save it again.")

    def _close_group(self) -> None:
        group = self._groups.pop()
        if group.open is not self._groups[-1].open:
            self._end_paragraph(group)
        self._to_skip = 0

    def _obey(self, word: str, number: int, group: _Group) -> None:
        if word == "*":
            group.is_starred = True
        elif word in ("footnote", "shptxt"):
            group.open, group.is_note, group.is_starred = [Paragraph()], word == "footnote", False
        elif word in _SHOWN:
            group.is_starred = False
        elif group.is_starred or word in destinations or (word == "deleted" and number):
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
        if word in ("li", "fi", "s", "ls", "intbl", "cbpat"):
            group.format = group.format | {word: number}
        elif word == "pard":
            group.format = {}
        elif word == "plain":
            group.look, group.encoding = Look(), self._code_page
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
        elif word == "ansicpg":
            self._code_page = group.encoding = f"cp{number}"
        elif word == "f":
            group.encoding = self._fonts.get(number) or self._code_page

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
        paragraph.kind = "note" if group.is_note else kind
        paragraph.indent = (own.get("li", 0) + min(own.get("fi", 0), 0)) / _TWIPS_IN_A_POINT
        paragraph.opening = heading(level) if kind == "heading" else BULLET if "ls" in own else ""
        paragraph.cell = (self._rows, self._cells) if "intbl" in own else None
        paragraph.may_be_shaded = "intbl" in own or "cbpat" in own
        self._paragraphs.append(paragraph)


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
