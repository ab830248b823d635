"""What the reader of a format finds: paragraphs of formatted pieces. layout.py makes a document of them."""

from dataclasses import dataclass, field
from typing import NamedTuple

import regex

from .blocks import Concealment, Kind

Colour = tuple[int, int, int]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
BULLET = "- "
# In points. The smallest print of a contract has about five.
_LEAST_READABLE_SIZE = 3.0
# Of 255, in red, green and blue.
_LEAST_CONTRAST = 24
# A style's id is in the writer's language, but a built-in one keeps its English name.
_STYLE_KINDS: dict[Kind, regex.Pattern[str]] = {
    "heading": regex.compile(r"(?i)^(?:heading|(?:sub)?title$|(?:bibliography|toc) heading)"),
    "quotation": regex.compile(r"(?i)quot|^block ?text"),
    "caption": regex.compile(r"(?i)^caption"),
    "reference": regex.compile(r"(?i)bibliography"),
}


class Look(NamedTuple):
    """As much of a text's format as tells whether it can be seen."""

    colour: Colour | None = None  # None where the program picks one that can be read
    background: Colour | None = WHITE  # None for a picture, or another that is not known
    size: float = 12.0
    is_hidden: bool = False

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

    def add(self, text: str, look: Look) -> None:
        if text:
            self.pieces.append(Piece(text, look.concealment))


@dataclass
class Reading:
    paragraphs: list[Paragraph]
    # Each part of the file that could not be read, as the end of a sentence.
    gaps: list[str] = field(default_factory=list)


def heading(level: int) -> str:
    return f"{'#' * min(max(level, 1), 6)} "


def item(depth: int, number: int | None) -> str:
    return "  " * min(depth, 9) + (BULLET if number is None else f"{number}. ")


def kind_of_style(names: list[str]) -> tuple[Kind, int]:
    """By the names of a style and of those that it is based on: its kind, and its level if it is a heading."""
    for name in names:
        for kind, pattern in _STYLE_KINDS.items():
            if pattern.search(name):
                level = regex.search(r"[1-9]$", name)
                return kind, int(level[0]) if level else 1
    return "body", 0
