"""Lay paragraphs out as one text, parted by blank lines, and as a reader sees them.

The body comes first, so that no note parts a sentence, then the notes, and then the pages' headers and footers. A block
quotation starts with "> ". An *outline*, which `compare` reads, shows the structure as Markdown does: headings, items
with their numbers, a table's rows, code and links. It also holds a line for each picture and embedded object.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby
from urllib.parse import quote

from .blocks import Block, DocumentText, HiddenText, Kind
from .notation import shifted
from .paragraphs import Paragraph, Piece
from .pictures import content_of
from .plain import fillers_in
from .references import is_citation, reference_lists

# In points. Style guides ask for 36, and a stray indent is smaller.
_LEAST_QUOTATION_INDENT = 14.0
# A shorter paragraph, such as a name or a date, does not tell where the margin is.
_PROSE_WORDS = 8
# A longer row of two cells is a page's layout, and no record.
_MAX_ROW_CHARACTERS = 600
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|Illustration|Chart) \d+(?:\.\d+)? ?[:.–—-] ")
_TYPED_ITEM = re.compile(r"(?:[-–•▪◦*\uf0b7]|\(?(?:\d{1,2}|[a-z])[.)])\s")
_PAGE_NUMBER = re.compile(r"(?i)\b(?:page|p\.) *(?:\d+|(?![^\W_]) *|(?=of\b))(?: *(?:of\b|/) *\d*)?|^\W*(?:of|/)\W*$")
_BRACKETS = str.maketrans("[]", "()")
_PLACES = {"note": 1, "furniture": 2}


def lay_out(paragraphs: list[Paragraph], *, outline: bool = False, with_hidden: bool = False) -> DocumentText:
    """`with_hidden` also reads the paragraphs that are hidden as a whole, as the folded parts of a web page are."""
    paragraphs = [_with_plain_pieces(one, with_hidden) for one in paragraphs if one.pieces or (outline and one.cell)]
    marks = _note_marks(paragraphs)
    paragraphs = [_written_out(one, marks, outline) for one in paragraphs if outline or _is_prose_to_check(one)]
    paragraphs.sort(key=lambda paragraph: _PLACES.get(paragraph.kind, 0))
    if outline:
        paragraphs = _with_joined_rows(_without_repeated_furniture(paragraphs))
    margin = min((paragraph.indent for paragraph in paragraphs if _is_prose(paragraph)), default=float("inf"))

    texts: list[str] = []
    blocks, hidden = [], []
    turns: list[tuple[int, int]] = []
    end = 0
    for paragraph in paragraphs:
        whole, starts = _seen(paragraph)
        words, kind = whole.strip(), _kind(paragraph, whole.strip(), margin)
        opening = paragraph.opening if outline else "> " * (kind == "quotation")
        if outline and words and kind == "code":
            words = f"```\n{whole.strip(chr(10))}\n```"
        start = end + 2 * bool(texts and words)
        if words:
            texts.append(opening + words)
            end = start + len(texts[-1])
            content = None if paragraph.data is None else content_of(paragraph.data)
            blocks.append(Block(kind, start, end, paragraph.pieces[0].page, content))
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
    groups = groupby(paragraph.pieces, lambda piece: (None if is_seen else piece.concealment, *piece[2:]))
    pieces = [Piece._make(["".join(piece.text for piece in group), *key]) for key, group in groups]
    return replace(paragraph, pieces=pieces)


def _is_prose_to_check(paragraph: Paragraph) -> bool:
    """A PDF's header was only guessed to be one, so it stays, in a block of its own kind."""
    is_furniture = paragraph.kind == "furniture" and paragraph.pieces[0].page is None
    return paragraph.data is None and paragraph.kind != "field" and not is_furniture


def _note_marks(paragraphs: list[Paragraph]) -> set[str]:
    """Those that were typed: a raised sign that opens a paragraph, and stands raised in one other place."""
    raised = Counter(piece.text.strip() for one in paragraphs for piece in one.pieces if piece.shift > 0)
    opening = (one.pieces[0].text.strip() for one in paragraphs if one.pieces and one.pieces[0].shift > 0)
    return {mark for mark in opening if raised[mark] == 2}


def _written_out(paragraph: Paragraph, note_marks: set[str], outline: bool) -> Paragraph:
    """With what is raised or lowered in signs of its own, and in an outline with the links' targets."""
    pieces = []
    for link, group in groupby(paragraph.pieces, lambda piece: piece.link):
        own = [
            one._replace(text=shifted(one.text, one.shift))
            for one in group
            if not (one.shift > 0 and one.text.strip() in note_marks)
        ]
        words = "".join(piece.text for piece in own if not piece.concealment)
        if outline and link and words.strip() and link.removeprefix("mailto:").rstrip("/") != words.strip().rstrip("/"):
            target = quote(link, safe="%/:=&?~#+!$,;'@*[]")
            text = words.replace(words.strip(), f"[{words.strip().translate(_BRACKETS)}]({target})")
            own = [own[0]._replace(text=text, concealment=None), *(piece for piece in own if piece.concealment)]
        pieces += own
    return replace(paragraph, pieces=pieces)


def _without_repeated_furniture(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Each header and footer once, and without its page's number."""
    furniture = {}
    for one in paragraphs:
        words = (
            " ".join(_PAGE_NUMBER.sub("", _seen(one)[0]).split()).strip(" |·•–—-") if one.kind == "furniture" else ""
        )
        if words:
            furniture[words, one.data] = Paragraph([Piece(words)], "furniture", data=one.data)
    return [one for one in paragraphs if one.kind != "furniture"] + list(furniture.values())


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
        if parts and parts[-1].endswith(" ") and paragraph.kind != "code":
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
    """A table's row as one paragraph with all its cells, so that a value stays with its row and its column."""
    joined: list[Paragraph] = []
    pictures = []
    for one in paragraphs:
        if one.data is not None and joined and joined[-1].cell:
            pictures.append(one)  # they follow their table, and do not part its rows
            continue
        if not one.cell:
            joined += pictures
            pictures.clear()
        joined.append(one)
    rows = []
    for row, group in groupby(joined + pictures, lambda paragraph: paragraph.cell and paragraph.cell[0]):
        own = list(group)
        cells = (
            []
            if row is None
            else [" ".join(_seen(one)[0] for one in cell) for _, cell in groupby(own, lambda one: one.cell)]
        )
        line = " | ".join(" ".join(cell.replace("|", "¦").split()) for cell in cells)
        if len(cells) < 2 or (len(cells) == 2 and len(line) > _MAX_ROW_CHARACTERS):
            rows += own
        elif line.strip("| "):
            concealed = [piece for paragraph in own for piece in paragraph.pieces if piece.concealment]
            rows.append(Paragraph([Piece(f"| {line} |"), *concealed], cell=own[0].cell))
    return rows
