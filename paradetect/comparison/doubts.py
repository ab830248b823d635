"""Find the statements that the other text does not support, and the clause of each that is to blame."""

from dataclasses import dataclass

import numpy as np

from ..text.function_words import FUNCTION_WORDS
from ..text.words import WORD, word_key
from .judge import Answer, Judge
from .premises import Side, windows
from .statements import Clause, Statement
from .vectors import SAME_SUBJECT

CALLS_PER_STATEMENT = 3
# A low threshold forgives a free rewording. A statement with no counterpart is none, so it must be likelier than not.
SCORE_WITHOUT_COUNTERPART = 0.5
# Words count as one where this many first letters agree, as "refund" and "refunded" do.
_STEM_LETTERS = 5


@dataclass
class Doubt:
    """A statement of `own` with the best that `other` has said for it so far."""

    own: Side
    other: Side
    index: int
    window: list[int]
    answer: Answer
    clause: Clause | None = None

    @property
    def statement(self) -> Statement:
        return self.own.statements[self.index]

    @property
    def premise(self) -> str:
        return self.other.premise(self.window)

    @property
    def span(self) -> tuple[int, int]:
        return (self.clause or self.statement).span

    @property
    def vector(self) -> np.ndarray:
        return self.own.clause_vectors[(self.clause or self.statement).text]

    def is_enough(self, answer: Answer, judge: Judge) -> bool:
        """Whether an answer passes the statement, or what is left of it without a clause."""
        has_counterpart = (self.other.vectors[self.window] @ self.vector).max() >= SAME_SUBJECT
        return judge.supports(answer) and (has_counterpart or answer.score >= SCORE_WITHOUT_COUNTERPART)


def reworded(own: list[Statement], other: list[Statement]) -> list[int]:
    """Which statements the other text does not have word for word."""
    unchanged = {statement.text for statement in other}
    return [index for index, statement in enumerate(own) if statement.text not in unchanged]


def find_doubts(original: Side, rewrite: Side, judge: Judge) -> list[Doubt]:
    """Each reworded statement is put to a narrow premise, and to a wider one only if that does not support it."""
    asked = [
        (own, other, index, windows(index, own, other))
        for own, other in ((original, rewrite), (rewrite, original))
        for index in reworded(own.statements, other.statements)
    ]
    questions = [(other.premise(choices[0]), own.statements[index].text) for own, other, index, choices in asked]
    doubts, second_chances = [], []
    for (own, other, index, choices), answer in zip(asked, judge.ask("Comparing sentences", questions), strict=True):
        doubt = Doubt(own, other, index, choices[0], answer)
        if not doubt.is_enough(answer, judge):
            doubts.append(doubt)
            second_chances += [(doubt, wide) for wide in choices[1:]]

    questions = [(doubt.other.premise(wide), doubt.statement.text) for doubt, wide in second_chances]
    for (doubt, wide), answer in zip(second_chances, judge.ask("Looking again", questions), strict=True):
        if answer.score > doubt.answer.score:
            doubt.window, doubt.answer = wide, answer

    doubts = [doubt for doubt in doubts if not doubt.is_enough(doubt.answer, judge)]
    _narrow(doubts, judge, max_calls=CALLS_PER_STATEMENT * len(asked))
    return doubts


def _narrow(doubts: list[Doubt], judge: Judge, max_calls: int) -> None:
    """Blame a clause if the statement is supported without it. The likeliest are tried first, while calls are left."""
    open_cases = []
    for doubt in doubts:
        if doubt.answer.note or len(doubt.statement.clauses) < 2:
            continue
        suspects = _suspects(doubt)
        if len(suspects) == 1:
            doubt.clause = suspects[0]
        elif suspects:
            open_cases.append((doubt, suspects))

    while open_cases := open_cases[: max(0, max_calls - judge.calls)]:
        questions = [(doubt.premise, doubt.statement.without(suspects[0])) for doubt, suspects in open_cases]
        still_open = []
        for (doubt, suspects), answer in zip(open_cases, judge.ask("Narrowing down", questions), strict=True):
            if doubt.is_enough(answer, judge):
                doubt.clause = suspects[0]
            elif suspects[1:]:
                still_open.append((doubt, suspects[1:]))
        open_cases = still_open


def _suspects(doubt: Doubt) -> list[Clause]:
    """The clauses that the premise does not have word for word, those with the most new words first."""
    premise = doubt.premise
    known = _stems(premise)

    def share_of_new_words(clause: Clause) -> float:
        stems = _stems(clause.text)
        return len(stems - known) / max(1, len(stems))

    new = [clause for clause in doubt.statement.clauses if _words(clause.text) not in _words(premise)]
    return sorted(new, key=share_of_new_words, reverse=True)


def _words(text: str) -> str:
    """The text with a space on both sides of each word, so that a search finds whole words only."""
    return "".join(f" {word.strip('.,;:')} " for word in text.split())


def _stems(text: str) -> set[str]:
    return {key[:_STEM_LETTERS] for key in map(word_key, WORD.findall(text)) if key not in FUNCTION_WORDS}
