"""Read a text as statements, and note what each stands under."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from itertools import pairwise

import regex

from ..text.clauses import clause_spans
from ..text.language import main_language
from ..text.sentences import sentence_spans
from ..text.words import readable
from .findings import Span
from .statements import CLOSED, Clause, Statement

# A statement stands under the last one of a lower rank. Markdown's headings have the ranks 1 to 6.
_PLAIN_HEADING, _QUESTION, _ABOVE_A_LIST, _ITEM = 7, 8, 9, 10

_MARK = regex.compile(
    r"(?:(?P<heading>#{1,6})(?:\s+\d{1,2}(?:[.)]|(?:\.\d{1,2})+\.?))?|(?P<number>\d{1,2})[.)]|\(?[a-z]\)|[-+*•▪–|])\s+"
)
# The lines that start an item or a row, and that the sentence splitter would take for wrapped ones.
_OTHER_ITEM = regex.compile(r"(?<=[\r\n][ \t]*)(?:[+|]|\(?[a-z]\))[ \t|:-]")
_HEADING_LINE = regex.compile(r"^#{1,6} [^\r\n]*", regex.MULTILINE)
_CONTENT = regex.compile(r"[[\p{L}\p{N}\p{S}]--[|]]", regex.V1)
_LINE_START = regex.compile(r"(?:^|[\r\n])([ \t]*)", regex.REVERSE)
_LINE_END = regex.compile(r"[ \t]*(?:[\r\n]|$)")
_BOLD = regex.compile(r"(?<!\w)\*\*|\*\*(?!\w)")
_STRAIGHT_QUOTES = str.maketrans("’‘“”", "''\"\"")


@dataclass(frozen=True)
class _Piece:
    """A statement with how it is laid out. `indent` is None where it does not open its line."""

    statement: Statement
    indent: int | None
    ends_line: bool
    heading_level: int


def read_statements(text: str) -> list[Statement]:
    pieces: list[_Piece] = []
    for span in _spans(text):
        pieces.append(_read_piece(text, span, pieces[-1].statement if pieces else None))

    statements: list[Statement] = []
    above: list[tuple[int, int]] = []  # the rank and the index of each statement that the next may stand under
    lead_in = None

    def close(rank: int) -> None:
        while above and above[-1][0] >= rank:
            above.pop()

    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        statement = piece.statement
        if piece.indent == 0 and not statement.is_item:
            close(_ABOVE_A_LIST)
            lead_in = None
        is_above_a_list = bool(following and following.statement.is_item) and not (above and above[-1][0] >= _ITEM)
        if is_above_a_list and statement.words.endswith(":") and not (statement.is_item or statement.is_heading):
            lead_in = Clause(statement.span, statement.words)
            continue
        if _looks_like_heading(piece, statements, following):
            statement = replace(statement, is_heading=True)

        rank = _rank(piece, statement, is_above_a_list)
        if rank is not None:
            close(rank)
        parent = above[-1][1] if above else None
        if rank is None and piece.indent is None and statements and statements[-1].words.endswith("?"):
            parent = len(statements) - 1
        if rank is not None:
            above.append((rank, len(statements)))
        statements.append(replace(statement, parent=parent, lead_in=lead_in if statement.is_item else None))
    if main_language([statement.words for statement in statements]) != "en":
        return [replace(statement, is_in_english_text=False) for statement in statements]
    return statements


def _rank(piece: _Piece, statement: Statement, is_above_a_list: bool) -> int | None:
    """None for a statement that nothing stands under."""
    if piece.heading_level:
        return piece.heading_level
    if statement.is_item or (piece.indent is not None and " | " in statement.words):
        return _ITEM + (piece.indent or 0)
    if statement.is_heading or (piece.indent == 0 and piece.ends_line and statement.words.endswith(":")):
        return _PLAIN_HEADING
    if piece.indent == 0 and piece.ends_line and statement.words.endswith("?"):
        return _QUESTION
    return _ABOVE_A_LIST if is_above_a_list else None


def _spans(text: str) -> list[Span]:
    """The sentences, also cut before each row of a table. A heading stays whole."""
    cuts = {start for start, _ in sentence_spans(text)} | {item.start() for item in _OTHER_ITEM.finditer(text)}
    ordered = sorted(cuts)
    for heading in _HEADING_LINE.finditer(text):
        cuts -= set(ordered[bisect_right(ordered, heading.start()) : bisect_left(ordered, heading.end())])
    spans = [(start, start + len(text[start:end].rstrip())) for start, end in pairwise([*sorted(cuts), len(text)])]
    return [span for span in spans if _CONTENT.search(text, *span)]


def _read_piece(text: str, span: Span, previous: Statement | None) -> _Piece:
    start, end = span
    line_start = _LINE_START.match(text, endpos=start)
    mark = _MARK.match(text, start, end) if line_start else None
    if mark and mark["number"] and _ends_wrapped_sentence(text, int(mark["number"]), start, previous):
        mark = None
    if mark:
        start = mark.end()
    clauses = [(start + first, start + last) for first, last in clause_spans(text[start:end])]
    statement = Statement(
        span=(start, end),
        words=_plain(text[start:end]),
        own_clauses=tuple(Clause(clause, _plain(text[slice(*clause)])) for clause in clauses),
        is_item=bool(mark and not mark["heading"]),
        is_heading=bool(mark and mark["heading"]),
        number=int(mark["number"]) if mark and mark["number"] else None,
    )
    return _Piece(
        statement,
        indent=len(line_start[1].expandtabs(4)) if line_start else None,
        ends_line=bool(_LINE_END.match(text, end)),
        heading_level=len(mark["heading"] or "") if mark else 0,
    )


def _ends_wrapped_sentence(text: str, number: int, start: int, previous: Statement | None) -> bool:
    """As "18." does under the line "The minimum age is". As in Markdown, only "1." may open a list there."""
    if number == 1 or previous is None or previous.is_heading or CLOSED.search(previous.words):
        return False
    is_next_line = text.count("\n", previous.span[1], start) <= 1
    return is_next_line and (not previous.is_item or previous.number not in (None, number - 1, number))


def _plain(words: str) -> str:
    return _BOLD.sub("", readable(words)).translate(_STRAIGHT_QUOTES).removesuffix(" |")


def _looks_like_heading(piece: _Piece, earlier: list[Statement], following: _Piece | None) -> bool:
    """A line without a full stop above proper text. In a run of such lines each is an item that has lost its mark."""
    statement = piece.statement
    if statement.is_item or following is None or CLOSED.search(statement.words) or piece.indent is None:
        return False
    if " | " in statement.words:
        return False
    if earlier and not (earlier[-1].is_item or earlier[-1].is_heading or earlier[-1].words.endswith((*".!?。！？",))):
        return False
    return following.statement.is_item or bool(CLOSED.search(following.statement.words))
