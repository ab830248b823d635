"""Lay paragraphs out as one text, parted by blank lines, and as a reader sees them.

The body comes first, so that no note parts a sentence, then the notes, and then a PDF's running heads. A block
quotation starts with "> ". An *outline*, which `compare` reads, shows the structure instead: "# " before a heading,
"- " or "1. " before an item of a list, and a table's row on one line.
"""

import re
from dataclasses import replace
from itertools import groupby

from .blocks import Block, DocumentText, HiddenText, Kind
from .paragraphs import Paragraph, Piece
from .plain import fillers_in
from .references import is_citation, reference_lists

# In points. Style guides ask for 36, and a stray indent is smaller.
_LEAST_QUOTATION_INDENT = 14.0
# A shorter paragraph, such as a name or a date, does not tell where the margin is.
_PROSE_WORDS = 8
# A longer row is a page's layout, and no record.
_MAX_ROW_CHARACTERS = 600
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|Illustration|Chart) \d+(?:\.\d+)? ?[:.–—-] ")
_TYPED_ITEM = re.compile(r"(?:[-–•▪◦*\uf0b7]|\(?(?:\d{1,2}|[a-z])[.)])\s")
_PLACES = {"note": 1, "furniture": 2}


def lay_out(paragraphs: list[Paragraph], *, outline: bool = False, with_hidden: bool = False) -> DocumentText:
    """`with_hidden` also reads the paragraphs that are hidden as a whole, as the folded parts of a web page are."""
    paragraphs = [_with_plain_pieces(paragraph, with_hidden) for paragraph in paragraphs if paragraph.pieces]
    paragraphs.sort(key=lambda paragraph: _PLACES.get(paragraph.kind, 0))
    if outline:
        paragraphs = _with_joined_rows([paragraph for paragraph in paragraphs if paragraph.kind != "furniture"])
    margin = min((paragraph.indent for paragraph in paragraphs if _is_prose(paragraph)), default=float("inf"))

    texts: list[str] = []
    blocks, hidden = [], []
    turns: list[tuple[int, int]] = []
    end = 0
    for paragraph in paragraphs:
        whole, starts = _seen(paragraph)
        words, kind = whole.strip(), _kind(paragraph, whole.strip(), margin)
        opening = paragraph.opening if outline else "> " * (kind == "quotation")
        start = end + 2 * bool(texts and words)
        if words:
            texts.append(opening + words)
            end = start + len(texts[-1])
            blocks.append(Block(kind, start, end, paragraph.pieces[0].page))
        shift = start + len(opening) - (len(whole) - len(whole.lstrip()))
        for piece, piece_start in zip(paragraph.pieces, starts, strict=True):
            position = min(max(start, shift + piece_start), end) if piece_start else start
            if piece.concealment and piece.text.strip():
                hidden.append(HiddenText(piece.concealment, piece.text.strip(), position, piece.page))
            if words and piece.page and (not turns or turns[-1][1] != piece.page):
                turns.append((position, piece.page))

    text = "\n\n".join(texts)
    document = DocumentText(text, blocks=_with_references(text, blocks), page_turns=tuple(turns))
    hidden += (replace(filler, page=document.page_at(filler.position)) for filler in fillers_in(text))
    return replace(document, hidden=tuple(sorted(hidden, key=lambda found: found.position)))


def _with_plain_pieces(paragraph: Paragraph, with_hidden: bool) -> Paragraph:
    """Like pieces joined, and none concealed that is more likely to be seen."""
    kinds = {piece.concealment for piece in paragraph.pieces if piece.text.strip()}
    is_seen = (kinds == {"white"} and paragraph.may_be_shaded) or (with_hidden and None not in kinds)
    groups = groupby(paragraph.pieces, lambda piece: (None if is_seen else piece.concealment, piece.page))
    return replace(paragraph, pieces=[Piece("".join(piece.text for piece in group), *key) for key, group in groups])


def _seen(paragraph: Paragraph) -> tuple[str, list[int]]:
    """What a reader sees of a paragraph, and where each piece starts in that."""
    parts: list[str] = []
    starts, length = [], 0
    for piece in paragraph.pieces:
        text = piece.text
        if piece.concealment:
            # White letters leave a gap. Hidden ones leave none, and a tiny one does only if it has a space with it.
            leaves_gap = piece.concealment == "white" or (piece.concealment == "tiny" and " " in text)
            text = " " if leaves_gap else ""
        if parts and parts[-1].endswith(" "):
            text = text.lstrip(" ")
        starts.append(length)
        length += len(text)
        parts += [text] if text else []
    return "".join(parts), starts


def _is_prose(paragraph: Paragraph) -> bool:
    if paragraph.kind != "body" or paragraph.opening or paragraph.cell:
        return False
    words = _seen(paragraph)[0].split()
    return len(words) >= _PROSE_WORDS or (len(words) > 1 and words[-1].endswith(":"))


def _kind(paragraph: Paragraph, words: str, margin: float) -> Kind:
    if paragraph.kind != "body":
        return paragraph.kind
    if _CAPTION.match(words):
        return "caption"
    is_set_off = paragraph.indent >= margin + _LEAST_QUOTATION_INDENT
    return (
        "quotation" if is_set_off and not (paragraph.opening or paragraph.cell or _TYPED_ITEM.match(words)) else "body"
    )


def _with_references(text: str, blocks: list[Block]) -> tuple[Block, ...]:
    body_end = max((block.end for block in blocks if block.kind not in _PLACES), default=0)
    listed = reference_lists(text[:body_end])
    reference = next(listed, None)
    marked = []
    for block in blocks:
        while reference and reference[1] <= block.start:
            reference = next(listed, None)
        is_listed = reference is not None and reference[0] <= block.start
        is_cited = block.kind == "note" and is_citation(text[block.start : block.end])
        marked.append(replace(block, kind="reference") if is_listed or is_cited else block)
    return tuple(marked)


def _with_joined_rows(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """A table's row as one paragraph, so that a value stays with the name of its row."""
    joined = []
    for row, group in groupby(paragraphs, lambda paragraph: paragraph.cell and paragraph.cell[0]):
        own = list(group)
        if row is None:
            joined += own
            continue
        cells = (" ".join(_seen(one)[0] for one in cell) for _, cell in groupby(own, lambda one: one.cell))
        line = " | ".join(" ".join(cell.split()) for cell in cells if cell.strip())
        concealed = [piece for paragraph in own for piece in paragraph.pieces if piece.concealment]
        joined += own if len(line) > _MAX_ROW_CHARACTERS else [Paragraph([Piece(line), *concealed], cell=own[0].cell)]
    return joined
