"""Read a text as statements: its sentences, headings and list items, each as the model should see it."""

from dataclasses import dataclass, replace
from functools import cached_property

import regex

from ..text.clauses import clause_spans
from ..text.differences import align
from ..text.sentences import sentence_spans
from ..text.words import readable
from .findings import Span

# A longer line without a full stop, or one with a number or a negation, may well state a fact.
MAX_HEADING_WORDS = 6

_MARK = regex.compile(r"(?:(?P<heading>#{1,6})|(?P<number>\d{1,2})[.)]|[-*•▪–])\s+")
_CONTENT = regex.compile(r"[\p{L}\p{N}\p{S}]")
_CLOSED = regex.compile(r"""[.!?…:;,。]["”’')\]*_]*$""")
_FACT_IN_HEADING = regex.compile(r"\d|\b(?:no|not|never|only|must)\b|n['’]t\b", regex.IGNORECASE)
_STRAIGHT_QUOTES = str.maketrans("’‘“”", "''\"\"")


@dataclass(frozen=True)
class Clause:
    span: Span
    text: str


@dataclass(frozen=True)
class Statement:
    """Spans count characters of the text as it was given."""

    span: Span
    words: str  # without a list's mark, line breaks or invisible characters
    own_clauses: tuple[Clause, ...]
    is_item: bool = False
    is_heading: bool = False
    number: str | None = None  # of an item in a numbered list
    lead_in: Clause | None = None  # "You will need:", which each item of its list completes
    heading: str | None = None  # the one that it stands under
    place: str | None = None  # its heading or its step, where the other text has it in another place

    @cached_property
    def text(self) -> str:
        """What it states, as one sentence."""
        return self.with_lead_in(self.words)

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return (self.lead_in, *self.own_clauses) if self.lead_in else self.own_clauses

    @property
    def is_label(self) -> bool:
        """Whether it is a heading that only names a subject. Losing one loses no fact."""
        is_short = len(self.words.split()) <= MAX_HEADING_WORDS
        return self.is_heading and is_short and not _FACT_IN_HEADING.search(self.words)

    def with_lead_in(self, words: str) -> str:
        opening = [f"{self.place}:" if self.place else "", self.lead_in.text if self.lead_in else ""]
        return as_sentence(" ".join(filter(None, [*opening, words])))

    def without(self, clause: Clause) -> str:
        """What it states apart from one of its clauses."""
        rest = ", ".join(other.text for other in self.own_clauses if other != clause)
        return as_sentence(rest) if clause == self.lead_in else self.with_lead_in(rest)


def as_sentence(words: str) -> str:
    words = words.rstrip(",;: ")
    return words if _CLOSED.search(words) else f"{words}."


def read_statements(original: str, rewrite: str) -> tuple[list[Statement], list[Statement]]:
    """Both texts' statements. They are read together, since where a statement stands can be part of its meaning."""
    first, second = _statements(original), _statements(rewrite)
    first, second = _with_changed_headings(first, second), _with_changed_headings(second, first)
    return _with_changed_steps(first, second)


def _statements(text: str) -> list[Statement]:
    pieces = [_read_sentence(text, *span) for span in sentence_spans(text) if _CONTENT.search(text, *span)]
    statements: list[Statement] = []
    heading, lead_in = None, None
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        if piece.words.endswith(":") and following and following.is_item:
            lead_in = Clause(piece.span, piece.words)
            continue
        if not piece.is_item and _opens_line(text, piece.span[0]):
            lead_in = None
        if piece.is_heading or _looks_like_heading(text, piece, statements, following):
            heading = piece.words
            statements.append(replace(piece, is_heading=True))
        else:
            statements.append(replace(piece, heading=heading, lead_in=lead_in if piece.is_item else None))
    return statements


def _read_sentence(text: str, start: int, end: int) -> Statement:
    mark = _MARK.match(text, start, end) if _opens_line(text, start) else None
    if mark:
        start = mark.end()
    spans = [(start + first, start + last) for first, last in clause_spans(text[start:end])]
    return Statement(
        span=(start, end),
        words=_plain(text[start:end]),
        own_clauses=tuple(Clause(span, _plain(text[slice(*span)])) for span in spans),
        is_item=bool(mark and not mark["heading"]),
        is_heading=bool(mark and mark["heading"]),
        number=mark["number"] if mark else None,
    )


def _plain(words: str) -> str:
    return readable(words).translate(_STRAIGHT_QUOTES)


def _opens_line(text: str, start: int) -> bool:
    while start and text[start - 1] in " \t":
        start -= 1
    return start == 0 or text[start - 1] in "\r\n"


def _looks_like_heading(text: str, piece: Statement, earlier: list[Statement], following: Statement | None) -> bool:
    """A line without a full stop above proper text. In a run of such lines each is an item that has lost its mark."""
    if piece.is_item or following is None or _CLOSED.search(piece.words) or not _opens_line(text, piece.span[0]):
        return False
    if earlier and not (earlier[-1].is_item or earlier[-1].is_heading or earlier[-1].words.endswith((".", "!", "?"))):
        return False
    return following.is_item or bool(_CLOSED.search(following.words))


def _with_changed_headings(own: list[Statement], other: list[Statement]) -> list[Statement]:
    """Mark what stands word for word in both texts, but under two different headings that both texts have."""
    shared = {each.words for each in own if each.is_heading} & {each.words for each in other if each.is_heading}
    headings_there: dict[str, set[str | None]] = {}
    for statement in other:
        headings_there.setdefault(statement.words, set()).add(statement.heading)

    def has_moved(statement: Statement) -> bool:
        there = headings_there.get(statement.words)
        return bool(there and statement.heading in shared - there and there <= shared)

    return [replace(statement, place=statement.heading) if has_moved(statement) else statement for statement in own]


def _with_changed_steps(first: list[Statement], second: list[Statement]) -> tuple[list[Statement], list[Statement]]:
    """Mark the numbered items that have changed places with others. A number that only shifted says nothing new."""
    steps = [[statement for statement in statements if statement.number] for statements in (first, second)]
    words = [[step.words for step in side] for side in steps]
    in_order = {words[0][index] for index, _ in align(*words)}
    moved = (set(words[0]) & set(words[1])) - in_order

    def marked(statements: list[Statement]) -> list[Statement]:
        return [
            replace(each, place=f"Step {each.number}") if each.number and each.words in moved else each
            for each in statements
        ]

    return marked(first), marked(second)
