"""One difference between the two texts."""

from dataclasses import dataclass, field
from typing import Literal

from ..text.word_edits import Span

Kind = Literal["changed", "dropped", "added", "reworded", "moved"]
KINDS: tuple[Kind, ...] = ("changed", "dropped", "added")
Words = list[tuple[Span | None, Span | None]]


@dataclass(frozen=True)
class Edit:
    """A difference between the original and the rewrite.

    Attributes:
        kind: "changed", "dropped" or "added" for a finding, and else "reworded" or "moved".
        original: Its `(start, end)` in the original, or None if it was added.
        rewrite: Its `(start, end)` in the rewrite, or None if it was dropped.
        score: How likely it is that the meaning was kept. It is 0 or 1 where a rule decided.
        note: Why the place could not be checked, if it could not. The score is then 0.
        words: The words that differ, each as its span in the original and in the rewrite, or None for a side that
            lacks it. A name that was replaced throughout has all its places here.
        section: The headings that it stands under, such as "4. Fees > Refunds".
        reason: Why it is of its kind, in plain words.
    """

    kind: Kind
    original: Span | None
    rewrite: Span | None
    score: float
    note: str | None = None
    words: Words = field(default_factory=list, hash=False)
    section: str = ""
    reason: str = ""


@dataclass(frozen=True)
class Finding(Edit):
    """An `Edit` that changes the meaning, or that could not be checked. Its kind is "changed", "dropped" or "added"."""


@dataclass(frozen=True)
class Support:
    """A statement of a summary, with the sentences of its source that speak for it.

    Attributes:
        span: Its `(start, end)` in the summary.
        score: How likely it is that the source supports it.
        sources: The `(start, end)` of those sentences in the source.
    """

    span: Span
    score: float
    sources: list[Span]
