"""What de-duplicating finds. Rows count from 0."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple, Self

from ..errors import use_multilingual
from ..files.tables.table import count_of
from ..judge import judge
from ..judge.judge import IDENTICAL
from ..pipeline.inputs import check_threshold
from .grouping import Pair, assign

EMPTY = "empty"
NO_KEY = "has no key, so it is compared with no other row"
VARIANT = "the same apart from a greeting, a signature, numbering or formatting"
TOO_LONG = "truncated: longer than the model reads, so only identical rows are merged"
UNREADABLE = "mostly unknown to the model's vocabulary: only identical rows are merged"
UNREADABLE_DIFFERENCE = "kept apart from a similar row: the model cannot read what differs"
FOREIGN = "not in English: only identical rows are merged"
CAPPED = "has more similar rows than were verified"


class Verdict(NamedTuple):
    """The score of two rows, and its reason. With a note, they could not be judged, and are never merged."""

    row: int
    other: int
    score: float
    note: str = ""
    reason: str = ""


@dataclass(frozen=True)
class Evidence:
    """All that was retrieved and scored. Texts are the distinct ones, in the order of their first rows."""

    text_of: list[int | None]  # for each row; None for one without its text or its key
    first_rows: list[int]  # for each text, in the table that has it first
    references: int | None  # how many of the first texts are the other table's
    neighbours: list[list[int]]
    keyless: set[int]  # the rows that have a text, and lack their key
    variants: set[int]  # the rows that differ from their text's first row in what is not compared
    scored: dict[Pair, judge.Verdict] = field(default_factory=dict)
    notes: dict[int, str] = field(default_factory=dict)  # of texts, for as long as they are kept

    def usable_score(self, pair: Pair) -> float | None:
        """None where no threshold merges the pair: it was not scored, could not be, or a rule keeps it apart."""
        verdict = self.scored.get(pair)
        return verdict.score if verdict and (verdict.by_model or verdict.same) else None

    def language_notice(self) -> str | None:
        """What to say once of all the rows that are not in English, those of the other table included."""
        foreign = {text for text, note in self.notes.items() if note == FOREIGN}
        rows = sum(text in foreign for text in self.text_of)
        rows += len({text for text in foreign if text < (self.references or 0)} - set(self.text_of))
        if not rows:
            return None
        return (
            f"Found text that is not in English in {count_of(rows, 'row')}, where only identical texts are merged: "
            f"{use_multilingual()}."
        )


@dataclass(frozen=True)
class _Verified:
    threshold: float
    _evidence: Evidence = field(repr=False)

    def with_threshold(self, threshold: float) -> Self:
        """The result at another threshold, from the scores at hand. Pairs that were never scored stay apart.

        Args:
            threshold: The lowest score at which two rows are merged.
        """
        return replace(self, threshold=check_threshold(threshold))

    @cached_property
    def duplicate_of(self) -> list[int | None]:
        """For each row, the row that it repeats, or None."""
        evidence = self._evidence

        def repeated(row: int, text: int) -> int | None:
            leader = self._leaders[text]
            if evidence.references is None:
                return None if evidence.first_rows[leader] == row else evidence.first_rows[leader]
            return evidence.first_rows[leader] if leader < evidence.references else None

        return [None if text is None else repeated(row, text) for row, text in enumerate(evidence.text_of)]

    @cached_property
    def scores(self) -> list[float | None]:
        """For each row, its score against the row that it repeats, or None."""
        return [
            None if text is None or repeats is None else self._score(text)
            for text, repeats in zip(self._evidence.text_of, self.duplicate_of, strict=True)
        ]

    @cached_property
    def notes(self) -> list[str]:
        """For each row, what to know of its result; mostly nothing."""

        def note(row: int, text: int | None, repeats: int | None) -> str:
            if text is None:
                return NO_KEY if row in self._evidence.keyless else EMPTY
            if repeats is None:
                return self._evidence.notes.get(text, "")
            if self._leaders[text] != text:
                return ""
            return VARIANT if row in self._evidence.variants else IDENTICAL

        return list(map(note, count(), self._evidence.text_of, self.duplicate_of))

    @cached_property
    def reasons(self) -> list[str]:
        """For each row, why it repeats another, or why it does not repeat the nearest. Empty if none is near."""

        def reason(row: int, text: int | None) -> str:
            if text is None or (self._leaders[text] == text and self.duplicate_of[row] is not None):
                return "" if text is None else self.notes[row]
            others = [self._leaders[text], *self._evidence.neighbours[text]]
            verdicts = filter(None, (self._evidence.scored.get((text, other)) for other in others))
            return next((one.reason for one in verdicts if one.same == (self._leaders[text] != text)), "")

        return list(map(reason, count(), self._evidence.text_of))

    @property
    def kept(self) -> list[int]:
        """The rows that repeat no other."""
        return [row for row, repeats in enumerate(self.duplicate_of) if repeats is None]

    @property
    def verdicts(self) -> list[Verdict]:
        """Every pair that was judged, the refused ones too. Identical texts go by their first row."""
        rows = self._evidence.first_rows
        return sorted(
            Verdict(rows[text], rows[other], found.score, found.note or "", found.reason)
            for (text, other), found in self._evidence.scored.items()
        )

    def members(self) -> dict[int, list[int]]:
        """The rows that repeat each row."""
        found = defaultdict(list)
        for row, repeats in enumerate(self.duplicate_of):
            if repeats is not None:
                found[repeats].append(row)
        return dict(sorted(found.items()))

    @cached_property
    def _leaders(self) -> list[int]:
        evidence = self._evidence
        return assign(evidence.neighbours, self.threshold, lambda pairs: list(map(evidence.usable_score, pairs)))

    def _score(self, text: int) -> float:
        return 1.0 if self._leaders[text] == text else self._evidence.scored[text, self._leaders[text]].score


class Duplicates(_Verified):
    """The duplicates within one list of texts. Of each group, the first row is kept."""

    @property
    def groups(self) -> list[list[int]]:
        """The rows of each group of two or more, the kept row first."""
        return [[kept, *rows] for kept, rows in self.members().items()]


class Overlap(_Verified):
    """The texts that repeat one of another list. `duplicate_of` and a verdict's `other` count in that list."""

    @property
    def matches(self) -> list[tuple[int, int]]:
        """Each row that has a match, with the other list's row."""
        return [(row, other) for row, other in enumerate(self.duplicate_of) if other is not None]

    @property
    def unread(self) -> list[int]:
        """The other list's texts, by their first rows, that the model cannot read. They match only identical ones."""
        evidence = self._evidence
        references = range(evidence.references or 0)
        return [
            evidence.first_rows[text]
            for text in references
            if evidence.notes.get(text) in (TOO_LONG, UNREADABLE, FOREIGN)
        ]
