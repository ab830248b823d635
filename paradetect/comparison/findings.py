"""One thing that a rewrite did not keep."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

Span = tuple[int, int]
Kind = Literal["dropped", "added", "changed"]
KINDS: tuple[Kind, ...] = ("changed", "dropped", "added")

UNREADABLE = "not checked: the model cannot read some of its characters"
FOREIGN = "not checked: it or its counterpart is not in English"
TOO_LONG = "not checked: the sentence is too long for the model"


@dataclass(frozen=True)
class Finding:
    """A fact that was dropped, added or changed, or a sentence that could not be checked.

    Attributes:
        kind: "dropped", "added" or "changed".
        original: Its `(start, end)` in the original, or None if it was added.
        rewrite: Its `(start, end)` in the rewrite, or None if it was dropped.
        score: The model's probability that the fact was kept after all. The lower it is, the surer the finding.
        note: Why the sentence could not be checked, if it could not. The score is then 0.
    """

    kind: Kind
    original: Span | None
    rewrite: Span | None
    score: float
    note: str | None = None


def count_findings(findings: list[Finding]) -> str:
    """How many there are of each kind, in words.

    >>> count_findings([Finding("added", None, (0, 4), 0.1), Finding("changed", (0, 3), (5, 9), 0.0)])
    '1 changed, 1 added'
    """
    counts = Counter(finding.kind for finding in findings)
    return ", ".join(f"{counts[kind]:,} {kind}" for kind in KINDS if counts[kind])
