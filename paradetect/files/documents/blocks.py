"""A document as it was read: one text, and what each stretch of it is."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from .pictures import Content

Kind = Literal[
    "body", "heading", "quotation", "note", "caption", "reference", "furniture", "code", "field", "picture", "opaque"
]
Concealment = Literal["white", "tiny", "hidden", "filler"]
_CONCEALMENTS = {
    "white": "in the colour of the page",
    "tiny": "too small to read",
    "hidden": "marked as hidden",
    "filler": "that look like spaces",
}


@dataclass(frozen=True)
class Block:
    """A paragraph of a document, or the like.

    Attributes:
        kind: "body", "heading", "quotation", "note", "caption", "reference", "code", "field" for front matter, or
            "furniture" for a page's header or footer. `compare` also gets "picture", and "opaque" for what could
            not be read.
        start: The offset of its first character in the document's text.
        end: The offset just past its last character.
        page: Where it starts, from 1. Only a PDF has pages.
        content: What identifies a picture or an opaque block.
    """

    kind: Kind
    start: int
    end: int
    page: int | None = None
    content: Content | None = None


@dataclass(frozen=True)
class HiddenText:
    """Characters that are in a file, and that its reader does not see.

    Attributes:
        kind: "white" (in the background's colour), "tiny", "hidden" (marked so), or "filler" (a blank letter).
        text: The characters.
        position: Where they stood, as an offset in the document's text.
        page: Their page, from 1. Only a PDF has pages.
    """

    kind: Concealment
    text: str
    position: int
    page: int | None = None


@dataclass(frozen=True)
class DocumentText:
    text: str
    notices: tuple[str, ...] = ()  # what was guessed or could not be read, to show to the user
    is_whole: bool = True
    blocks: tuple[Block, ...] = ()
    hidden: tuple[HiddenText, ...] = ()
    # Each offset at which the text goes on with another page, and that page.
    page_turns: tuple[tuple[int, int], ...] = ()

    def page_at(self, offset: int) -> int | None:
        turn = bisect_right(self.page_turns, offset, key=lambda turn: turn[0])
        return self.page_turns[turn - 1][1] if turn else None

    def hidden_notice(self, name: str) -> str | None:
        if not self.hidden:
            return None
        counts: Counter[str] = Counter()
        for found in self.hidden:
            counts[found.kind] += len(found.text)
        parts = ", and ".join(f"{count:,} {_CONCEALMENTS[kind]}" for kind, count in counts.items())
        kinds = " and ".join(counts)
        return f"{name} has {kinds} characters that a reader does not see: {parts}. It was read as it looks."
