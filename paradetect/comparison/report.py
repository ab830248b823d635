"""The report of a comparison: one HTML file with no script, which asks no server for anything."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ..files.reports import report_templates
from .findings import Finding, Span, count_findings

# A finding's card shows this much of the text around its words.
_CONTEXT_CHARACTERS = 70


@dataclass(frozen=True)
class Piece:
    """A stretch of a text that is either plain or marked. `numbers` are those of the findings that start here."""

    text: str
    kind: str | None
    numbers: list[int]


def render_report(
    texts: tuple[str, str], names: tuple[str, str], findings: list[Finding], notices: Sequence[str]
) -> str:
    sides = []
    for role, name, text in zip(("original", "rewrite"), names, texts, strict=True):
        spans = [getattr(finding, role) for finding in findings]
        sides.append(
            {
                "role": role,
                "name": name,
                "pieces": _pieces(text, spans, findings),
                "quotes": [span and _in_context(text, span) for span in spans],
            }
        )
    template = report_templates(Path(__file__).parent).get_template("report.html")
    return template.render(sides=sides, findings=findings, counts=count_findings(findings), notices=notices)


def _pieces(text: str, spans: list[Span | None], findings: list[Finding]) -> list[Piece]:
    """The whole text, cut wherever a finding starts or ends. Findings may overlap."""
    starting: dict[int, list[int]] = {}
    cuts = {0, len(text)}
    for number, span in enumerate(spans, 1):
        if span:
            starting.setdefault(span[0], []).append(number)
            cuts.update(span)
    pieces = []
    marked_to, kind = 0, None
    for start, end in pairwise(sorted(cuts)):
        for number in starting.get(start, ()):
            span = spans[number - 1]
            if span and span[1] > marked_to:
                marked_to, kind = span[1], findings[number - 1].kind
        pieces.append(Piece(text[start:end], kind if start < marked_to else None, starting.get(start, [])))
    return pieces


def _in_context(text: str, span: Span) -> tuple[str, str, str]:
    """The span's words, with a few whole words before and after them."""
    start, end = span
    before, after = text[max(0, start - _CONTEXT_CHARACTERS) : start], text[end : end + _CONTEXT_CHARACTERS]
    if start > _CONTEXT_CHARACTERS:
        before = f"… {before.partition(' ')[2]}"
    if end + _CONTEXT_CHARACTERS < len(text):
        after = f"{after.rpartition(' ')[0]} …"
    return before, text[start:end], after
