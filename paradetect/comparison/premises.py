"""Choose the few statements of the other text that a statement is judged against."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np
import regex

from ..text.normalization import count_words
from .statements import Statement, ancestors, as_sentence
from .vectors import Vectors

# The model was trained on premises of up to about this length.
MAX_PREMISE_WORDS = 110
# A counterpart tends to stand beside the counterparts of its neighbours. This is how much their likeness counts.
NEIGHBOUR_WEIGHT = 0.25
# What a clause looks for is most likely within this many statements of its sentence's counterpart.
NEARBY = 3
NEARBY_BONUS = 0.15
WIDE_NEAREST = 3

_REFERS_BACK = regex.compile(
    r"\b(?:he|she|it|they|him|her|them|his|its|their|this|these|those|there|then|such|both)\b|^that\b", regex.IGNORECASE
)


@dataclass(frozen=True)
class Side:
    """One text's statements, with a vector of length one for each statement and for each clause."""

    statements: list[Statement]
    vectors: np.ndarray
    clause_vectors: dict[str, np.ndarray]

    @classmethod
    def embedded(cls, statements: list[Statement], vectors: Vectors) -> "Side":
        whole = [statement.text for statement in statements]
        clauses = [clause.text for statement in statements for clause in statement.clauses]
        return cls(statements, vectors.of(whole + clauses)[: len(whole)], vectors.by_text)

    def premise(self, chosen: list[int]) -> str:
        """Some statements as one text, in their order. A list's lead-in stands once."""
        sentences = []
        for lead_in, group in groupby((self.statements[index] for index in sorted(chosen)), lambda each: each.lead_in):
            statements = list(group)
            if lead_in is None or any(statement.place for statement in statements):
                sentences += [statement.text for statement in statements]
            else:
                items = "; ".join(statement.words.rstrip(".;,") for statement in statements)
                sentences.append(as_sentence(f"{lead_in.text} {items}"))
        return " ".join(sentences)


def windows(index: int, own: Side, other: Side) -> list[list[int]]:
    """A narrow choice of the other text's statements, then a wider one if there is more. The likeliest comes first."""
    likeness = _likeness(index, own, other)
    best = np.argpartition(-likeness, min(WIDE_NEAREST, len(likeness)) - 1)[:WIDE_NEAREST]
    ranked = sorted(best.tolist(), key=lambda each: (-likeness[each], each))
    nearest = ranked[0]

    # A sentence that was merged from several has a counterpart for each of its clauses.
    is_nearby = np.abs(np.arange(len(likeness)) - nearest) <= NEARBY
    bonus = np.where(is_nearby, NEARBY_BONUS, 0)
    by_clause = [
        int(np.argmax(other.vectors @ own.clause_vectors[clause.text] + bonus))
        for clause in own.statements[index].clauses
    ]
    narrow = [nearest, *by_clause, *_rest_of_list(nearest, other)]
    narrow += [each - 1 for each in narrow if _REFERS_BACK.search(other.statements[each].words)]
    above = ancestors(other.statements, nearest)
    wide = [*narrow, *above, nearest - 1, nearest + 1, *ranked, nearest - 2, nearest + 2]
    narrow, wide = _within_limit(narrow, other), _within_limit(wide, other)
    return [narrow] if wide == narrow else [narrow, wide]


def _likeness(index: int, own: Side, other: Side) -> np.ndarray:
    likeness = other.vectors @ own.vectors[index]
    before = other.vectors @ own.vectors[index - 1] if index > 0 else np.zeros_like(likeness)
    after = other.vectors @ own.vectors[index + 1] if index + 1 < len(own.vectors) else np.zeros_like(likeness)
    neighbours = np.maximum(np.append(0, before[:-1]), np.append(after[1:], 0))
    return likeness + NEIGHBOUR_WEIGHT * neighbours


def _rest_of_list(index: int, side: Side) -> list[int]:
    """The items around an item, the closest first. A sentence may have been made of them all."""
    items = []
    for step in (1, -1):
        place = index
        while 0 <= place < len(side.statements) and side.statements[place].is_item and abs(place - index) < 12:
            items.append(place)
            place += step
    return sorted(items, key=lambda place: abs(place - index))


def _within_limit(wanted: list[int], side: Side) -> list[int]:
    """As many of these statements as a premise has room for. The first is always taken."""
    chosen: list[int] = []
    words = 0
    for index in dict.fromkeys(wanted):
        if 0 <= index < len(side.statements):
            length = count_words(side.statements[index].words)
            if not chosen or words + length <= MAX_PREMISE_WORDS:
                chosen.append(index)
                words += length
    return chosen
