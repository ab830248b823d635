"""Lay a document's paragraphs out as plain text, parted by blank lines.

A reader of a format puts the signs below into the text that it finds. As a rule a block quotation then starts with
"> ". An *outline* shows the structure instead: "# " before a heading, "- " or "1. " before an item of a list, and a
table's row on one line.
"""

import re
import textwrap

# Unicode keeps these for a program's own use.
BREAK, QUOTE, UNQUOTE, _MARK = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd4"
# In an opening, one level of a nested list. It is no space, since readers collapse those.
INDENT = "\ufdd5"
BULLET = "- "
_SIGN = re.compile(f"({_MARK}[^{BREAK}]*{BREAK}|[{BREAK}{QUOTE}{UNQUOTE}])")
# A longer row is a page's layout, and no record.
_MAX_ROW_CHARACTERS = 600


def mark(opening: str) -> str:
    """A break, after which the next paragraph begins with `opening`. An empty one takes that back."""
    return f"{_MARK}{opening}{BREAK}"


def heading(level: int) -> str:
    return f"{'#' * min(level, 6)} "


def table_row(cells: list[str]) -> str:
    """The cells as one paragraph, so that a value stays with the name of its row."""
    row = " | ".join(filter(None, (" ".join(_SIGN.sub(" ", cell).split()) for cell in cells)))
    return BREAK + (row if len(row) <= _MAX_ROW_CHARACTERS else BREAK.join(cells)) + BREAK


def paragraphs(text: str, outline: bool) -> str:
    found, depth, opening = [], 0, ""
    for piece in _SIGN.split(text):
        if piece == QUOTE:
            depth += 1
        elif piece == UNQUOTE:
            depth -= 1
        elif piece.startswith(_MARK):
            opening = piece.strip(_MARK + BREAK).replace(INDENT, "  ")
        elif piece != BREAK and (words := piece.strip()):
            found.append(textwrap.indent(words, "> ") if depth > 0 and not outline else opening + words)
            opening = ""
    return "\n\n".join(found)
