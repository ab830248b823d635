"""A statement: one sentence, heading, list item or table row, as the model should see it."""

from dataclasses import dataclass
from functools import cached_property

import regex

from ..text.normalization import OTHER_SCRIPT, count_words
from ..text.numbers import find_numbers
from .findings import Span

# A longer heading may well state a fact.
MAX_LABEL_WORDS = 6

CLOSED = regex.compile(r"""[.!?…:;,。！？：；，]["”“’'»」』）)\]*_]*$""")
# Signs that a heading says something, and does not only name a subject.
_STATES_A_FACT = regex.compile(
    r"""
    \d | [:|]\s*\w                                          # "Status: approved"
    | (?i:\b(?:no|not|never|only|must|may|can|will|is|are|was|were|has|have)\b) | n't\b
    | ^\p{L}+[^s\W]s\s(?!and|or|of|for|to|in|on|at)\p{Ll}   # "Contains nuts"
    | \s\p{L}{3,}ed$                                        # "Pets allowed"
    """,
    regex.VERBOSE,
)
_QUESTION_WORD = regex.compile(r"(?:how|what|when|where|who|why)\b", regex.IGNORECASE)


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
    number: int | None = None  # of an item in a numbered list
    lead_in: Clause | None = None  # "You will need:", which each item of its list completes
    parent: int | None = None  # the index of what it stands under: a heading, a question or an outer item
    place: str | None = None  # what it stands under, or its step, where the other text may have it in another place
    is_in_english_text: bool = True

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
        if not self.is_heading or count_words(self.words) > MAX_LABEL_WORDS or find_numbers(self.words):
            return False
        # The signs of a fact are known for English alone.
        if not self.is_in_english_text or OTHER_SCRIPT.search(self.words):
            return False
        return bool(_QUESTION_WORD.match(self.words)) or not _STATES_A_FACT.search(self.words)

    def with_lead_in(self, words: str) -> str:
        opening = [self.place or "", self.lead_in.text if self.lead_in else ""]
        return as_sentence(" ".join(filter(None, [*opening, words])))

    def without(self, clause: Clause) -> str:
        """What it states apart from one of its clauses."""
        rest = ", ".join(other.text for other in self.own_clauses if other != clause)
        return as_sentence(rest) if clause == self.lead_in else self.with_lead_in(rest)


def as_sentence(words: str) -> str:
    words = words.rstrip(",;: ")
    return words if CLOSED.search(words) else f"{words}."


def ancestors(statements: list[Statement], index: int) -> list[int]:
    """All that a statement stands under, the innermost first."""
    found = []
    while (parent := statements[index].parent) is not None:
        found.append(parent)
        index = parent
    return found
