"""Rewrites with one known fault or none, and whether a comparison got one right."""

import json
from dataclasses import dataclass
from pathlib import Path

from paradetect import Comparison
from paradetect.text.word_edits import Span

KINDS = ("faithful", "dropped", "added", "changed")


@dataclass(frozen=True)
class Case:
    original: str
    rewrite: str
    kind: str
    in_original: Span | None = None
    in_rewrite: Span | None = None

    def is_right(self, result: Comparison) -> bool:
        """A faithful rewrite has no finding. Any other has exactly one, of its kind and at its place."""
        if self.kind == "faithful" or len(result.findings) != 1:
            return self.kind == "faithful" and result.same
        (finding,) = result.findings
        is_in_place = _covers(finding.original, self.in_original) and _covers(finding.rewrite, self.in_rewrite)
        return finding.kind == self.kind and is_in_place


def _covers(found: Span | None, true: Span | None) -> bool:
    """Whether a finding holds at least half of the words concerned."""
    if true is None or found is None:
        return true is None
    return 2 * (min(found[1], true[1]) - max(found[0], true[0])) >= true[1] - true[0]


def read_cases(path: Path) -> list[Case]:
    cases = []
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        spans = [_span_of(row[f"in_{side}"], row[side]) for side in ("original", "rewrite")]
        cases.append(Case(row["original"], row["rewrite"], row["kind"], *spans))
    return cases


def _span_of(words: str | None, text: str) -> Span | None:
    return None if words is None else (text.index(words), text.index(words) + len(words))
