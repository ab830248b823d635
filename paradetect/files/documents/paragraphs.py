"""What the reader of a format finds: paragraphs of formatted pieces. layout.py makes a document of them."""

from dataclasses import dataclass, field
from typing import NamedTuple

import regex

from .blocks import Concealment, Kind
from .notation import in_font

Colour = tuple[int, int, int]
WHITE = (255, 255, 255)
# In points. The smallest print of a contract has about five.
_LEAST_READABLE_SIZE = 3.0
# Of 255, in red, green and blue.
_LEAST_CONTRAST = 24
# A style's id is in the writer's language, but a built-in one keeps its English name.
_STYLE_KINDS: dict[Kind, regex.Pattern[str]] = {
    "heading": regex.compile(r"(?i)^(?:heading|(?:sub)?title$|(?:bibliography|toc) heading)"),
    "quotation": regex.compile(r"(?i)quot|^block ?text"),
    "caption": regex.compile(r"(?i)^caption"),
    "code": regex.compile(r"(?i)^(?:source ?code|code(?: ?block)?)$|preformatted"),
    "reference": regex.compile(r"(?i)bibliography"),
}


class Look(NamedTuple):
    """As much of a text's format as tells whether it can be seen, and what it says."""

    colour: Colour | None = None  # None where the program picks one that can be read
    background: Colour | None = WHITE  # None for a picture, or another that is not known
    size: float = 12.0
    is_hidden: bool = False
    is_struck: bool = False
    shift: int = 0  # 1 if it is raised, and -1 if it is lowered
    font: str = ""
    link: str = ""

    @property
    def concealment(self) -> Concealment | None:
        if self.is_hidden:
            return "hidden"
        if self.size < _LEAST_READABLE_SIZE:
            return "tiny"
        if self.colour is None or self.background is None:
            return None
        contrast = max(abs(own - other) for own, other in zip(self.colour, self.background, strict=True))
        return "white" if contrast < _LEAST_CONTRAST else None


class Piece(NamedTuple):
    text: str
    concealment: Concealment | None = None
    page: int | None = None
    shift: int = 0
    link: str = ""


@dataclass
class Paragraph:
    pieces: list[Piece] = field(default_factory=list)
    kind: Kind = "body"
    # In points, of the line that is least indented.
    indent: float = 0.0
    # How an outline starts it: "## " for a heading, "- " or "1. " for an item.
    opening: str = ""
    # In a table: something that only its row has, and something that only its cell has.
    cell: tuple[object, object] | None = None
    # Whether a style or a shape that we do not read may colour its background.
    may_be_shaded: bool = False
    # The bytes of a picture, or of what cannot be read.
    data: bytes | None = None

    def add(self, text: str, look: Look) -> None:
        """What is struck out no longer stands. A link to another place of the document is no more than a mark."""
        if text and not look.is_struck:
            link = "" if look.link.startswith("#") else look.link
            self.pieces.append(Piece(in_font(text, look.font), look.concealment, None, look.shift, link))


@dataclass
class Reading:
    paragraphs: list[Paragraph]
    # Each part of the file that could not be read, as the end of a sentence.
    gaps: list[str] = field(default_factory=list)


def unread(data: bytes, is_picture: bool, around: Kind = "body") -> Paragraph:
    """A picture or an embedded object. One in a page's header stays with that."""
    name = "picture" if is_picture else "embedded object"
    return Paragraph(
        [Piece(f"[{name}]")], "furniture" if around == "furniture" else "picture" if is_picture else "opaque", data=data
    )


def heading(level: int, label: str = "") -> str:
    return f"{'#' * min(max(level, 1), 6)} {item(0, label).removeprefix('- ')}"


def item(depth: int, label: str = "") -> str:
    """`label` is the number as it is shown. A bullet has none."""
    label = label.strip() if regex.search(r"[0-9A-Za-z]", label) and label.strip() != "o" else "-"
    return f"{'  ' * min(depth, 9)}{label}{'.' * label[-1].isalnum()} "


def kind_of_style(names: list[str]) -> tuple[Kind, int]:
    """By the names of a style and of those that it is based on: its kind, and its level if it is a heading."""
    for name in names:
        for kind, pattern in _STYLE_KINDS.items():
            if pattern.search(name):
                level = regex.search(r"[1-9]$", name)
                return kind, int(level[0]) if level else 1
    return "body", 0


def link_of_field(instruction: str) -> str:
    """Word and RTF have the same instructions for their fields."""
    found = regex.match(r'\s*HYPERLINK\s+(?:"([^"]+)"|([^\\\s]+))(?:.*\\l\s+"([^"]*)")?', instruction)
    return (found[1] or found[2]) + (f"#{found[3]}" if found[3] else "") if found else ""


def shows_a_page_number(instruction: str) -> bool:
    return (
        bool(instruction) and regex.match(r"(?i)\s*(?:PAGE|NUMPAGES|SECTIONPAGES|PAGEREF)\b", instruction) is not None
    )
