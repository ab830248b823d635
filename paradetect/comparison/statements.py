"""A text as statements: sentences, headings, items, rows and pictures, each with what it stands under."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise, zip_longest

import regex

from ..files.documents.blocks import DocumentText
from ..files.documents.notation import TICKED, UNTICKED
from ..files.documents.pictures import Content
from ..text.language import main_language
from ..text.literals import as_code, straightened
from ..text.sentences import sentence_spans
from ..text.word_edits import Span, stems_of
from ..text.words import readable
from .blocks import CLOSED, Block, Role, read_blocks
from .markdown import without_marks

# A statement stands under the last one of a lower rank. Markdown's headings have the ranks 1 to 6.
_PLAIN_HEADING, _QUESTION, _ABOVE_A_LIST, _ITEM = 7, 8, 9, 10
_MOST_HEADING_WORDS = 12
_CONTENT = regex.compile(r"[[\p{L}\p{N}\p{S}]--[|]]", regex.V1)
_FENCES = regex.compile(r"(?m)^[ \t]*(?:```|~~~).*")
_CHECK_BOX = regex.compile(r"(?<!\S)\[[ xX]\](?!\S)|☑")
_APART = {"note": "Notes", "furniture": "Page headers and footers"}


@dataclass(eq=False)
class Statement:
    """Spans count characters of the text as it was given."""

    span: Span
    words: str  # without marks, line breaks or invisible characters
    block: Block
    role: Role
    links: list[tuple[int, str]]  # each target, after the place where its words end
    index: int = 0
    parent: "Statement | None" = field(default=None, repr=False)  # a heading, a question, a lead-in or an outer item
    apart: str = ""  # what stands outside the flow of the text, such as a note, is called this
    cells: dict[str, str] = field(default_factory=dict)  # of a row, by their columns' headers
    content: Content | None = None  # of a picture, or of what could not be read

    @property
    def label(self) -> str:
        return self.block.label if self.opens_block else ""

    @property
    def opens_block(self) -> bool:
        return self.span[0] <= self.block.start

    @cached_property
    def key(self) -> str:
        """Equal for statements that differ in form alone."""
        if self.content:
            return self.content.digest
        cells = sorted(f"{header}\t{cell}" for header, cell in self.cells.items() if cell)
        return "\n".join([*(cells or [self.words.rstrip(".")]), *(target for _, target in self.links)])

    @cached_property
    def stems(self) -> frozenset[str]:
        return stems_of(self.words)

    @cached_property
    def ancestors(self) -> list["Statement"]:
        """All that it stands under, the innermost first."""
        return [self.parent, *self.parent.ancestors] if self.parent else []

    @property
    def section(self) -> str:
        headings = [one for one in [*reversed(self.ancestors), self] if one.role == "heading"]
        return self.apart or " > ".join(f"{one.label} {one.words}".strip() for one in headings)


@dataclass
class Version:
    """One of the two texts."""

    text: str
    seen: str  # the same with its marks hidden
    statements: list[Statement]
    language: str


def joined(statements: list[Statement]) -> str:
    """As one text. A list's items go on from their lead-in."""
    parts = []
    for one, following in zip_longest(statements, statements[1:]):
        goes_on = following and following.role == "item" and not following.words[:1].isupper()
        is_open = following and not CLOSED.match(one.words)
        parts.append(one.words + ("" if not is_open else "," if goes_on else "."))
    return " ".join(parts)


def read_version(document: DocumentText) -> Version:
    seen, links = without_marks(document.text)
    blocks, places = read_blocks(seen), list(links)
    language = main_language([readable(seen[one.start : one.end]) for one in blocks[:: max(1, len(blocks) // 40)]])
    starts = [one.start for one in document.blocks]
    statements: list[Statement] = []
    for block in blocks:
        read = document.blocks[bisect_right(starts, block.start) - 1] if starts else None
        is_prose = block.role in ("prose", "item")
        # A block's lines are only wrapped.
        unwrapped = seen[block.start : block.end].replace("\n", " ").replace("\r", " ")
        spans = sentence_spans(unwrapped, language) if is_prose else [(0, len(unwrapped))]
        edges = [block.start, *(block.start + start for start, _ in spans[1:]), block.end]
        for start, end in pairwise(edges):
            own = [
                (place, links[place]) for place in places[bisect_right(places, start) : bisect_left(places, end + 1)]
            ]
            if own or _CONTENT.search(seen, start, end):
                raw = seen[start:end].rstrip()
                words = as_code(_FENCES.sub("", raw)) if block.role == "code" else _plain(raw)
                statement = Statement((start, start + len(raw)), words, block, block.role, own, len(statements))
                if read:
                    statement.apart, statement.content = _APART.get(read.kind, ""), read.content
                    statement.role = (
                        block.role if not read.content else "opaque" if read.kind == "opaque" else "picture"
                    )
                statements.append(statement)
    _mark_plain_headings(statements)
    _set_parents(statements)
    _read_cells(statements)
    return Version(document.text, seen, statements, language)


def _plain(words: str) -> str:
    return _CHECK_BOX.sub(lambda box: UNTICKED if box[0] == "[ ]" else TICKED, straightened(readable(words)))


def _mark_plain_headings(statements: list[Statement]) -> None:
    """A short line without a stop, above proper text. In a run of such lines each is an item that has lost its mark."""
    earlier: list[Statement | None] = [None, *statements]
    for before, one, after in zip(earlier, statements, statements[1:], strict=False):
        is_alone = one.opens_block and after.block is not one.block and not one.apart
        is_open = not CLOSED.match(one.words) and len(one.words.split()) <= _MOST_HEADING_WORDS
        follows_text = before is None or before.role != "prose" or CLOSED.match(before.words)
        is_above_text = CLOSED.match(after.words) or (after.role in ("item", "row") and not one.label)
        is_numbered = one.label[:1].isdecimal() and after.role == "prose" and not (before and before.role == "item")
        if (one.role == "prose" or is_numbered) and is_alone and is_open and follows_text and is_above_text:
            one.role = "heading"


def _set_parents(statements: list[Statement]) -> None:
    above: list[tuple[int, Statement]] = []
    for one, following in zip_longest(statements, statements[1:]):
        if one.apart:
            continue
        rank = _rank(one, following)
        # A paragraph at the margin ends a list.
        ended = rank or (_ABOVE_A_LIST if one.opens_block and not one.block.indent else None)
        while ended and above and above[-1][0] >= ended:
            above.pop()
        one.parent = above[-1][1] if above else None
        if rank:
            above.append((rank, one))


def _rank(one: Statement, following: Statement | None) -> int | None:
    """None for a statement that nothing stands under."""
    is_a_paragraph = one.opens_block and (following is None or following.block is not one.block)
    if one.role == "heading":
        return one.block.level or _PLAIN_HEADING
    if one.role in ("item", "row"):
        return _ITEM + one.block.indent + one.label.rstrip(".").count(".") if one.opens_block else None
    if one.role != "prose":
        return None
    if one.words.endswith("?"):
        return _QUESTION
    if is_a_paragraph and one.words.endswith(":") and len(one.words.split()) <= _MOST_HEADING_WORDS // 3:
        return _QUESTION
    return _ABOVE_A_LIST if following and following.role == "item" else None


def _read_cells(statements: list[Statement]) -> None:
    """A table's first row names its columns. A column without a name of its own goes by its number."""
    for is_table, group in groupby(statements, lambda one: one.role == "row"):
        rows = list(group) if is_table else []
        table = [[cell.strip() for cell in one.words.removeprefix("|").removesuffix("|").split("|")] for one in rows]
        headers = table[0] if len(table) > 1 else []
        for one, cells in zip(rows, table, strict=True):
            names = [name if name and headers.count(name) == 1 else None for name in headers] + [None] * len(cells)
            one.words = " | ".join(cells)
            one.cells = {names[place] or f"column {place + 1}": cell for place, cell in enumerate(cells)}
