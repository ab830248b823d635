"""The result of comparing a rewrite with its original."""

import os
from dataclasses import asdict, dataclass, field
from typing import Any

from ..files.reports import save_report
from .findings import Finding, Span, count_findings
from .report import render_report

FORMAT_VERSION = 1
_MAX_LISTED = 20
_MAX_QUOTE_CHARACTERS = 300


@dataclass(frozen=True)
class Comparison:
    """What a rewrite dropped, added or changed. Printing it lists the findings.

    Attributes:
        findings: Each `Finding`, in the order of the original.
        original: The text that the findings' `original` spans count in. For a file, it is the text as it was read.
        rewrite: The same for the rewrite.
        names: What the two texts are called: their files' paths, or "original" and "rewrite".
        sentences: How many sentences, headings and list items the two texts have together.
        reworded: How many of those the other text does not have word for word.
        model_calls: How many questions the entailment model answered.
        notices: What was guessed in reading the files.
    """

    findings: list[Finding]
    original: str = field(repr=False)
    rewrite: str = field(repr=False)
    names: tuple[str, str] = ("original", "rewrite")
    sentences: int = 0
    reworded: int = 0
    model_calls: int = 0
    notices: tuple[str, ...] = ()

    @property
    def same(self) -> bool:
        """True exactly when there is no finding."""
        return not self.findings

    def __bool__(self) -> bool:
        # Otherwise `assert compare(original, rewrite)` would pass every rewrite.
        return self.same

    def __str__(self) -> str:
        verdict = f"Not the same: {count_findings(self.findings)}." if self.findings else "The same facts."
        return "\n\n".join([verdict, *self.listed()])

    def listed(self) -> list[str]:
        """The first findings with their words, as a person reads them, and a count of any more."""
        entries = []
        for number, finding in enumerate(self.findings[:_MAX_LISTED], 1):
            lines = [f"{number}. {finding.kind}" + (f" ({finding.note})" if finding.note else "")]
            for side, words in zip(("original:", "rewrite: "), self.quotes(finding), strict=True):
                if words is not None:
                    lines.append(f"   {side} {_shortened(words)}")
            entries.append("\n".join(lines))
        if len(self.findings) > _MAX_LISTED:
            entries.append(f"And {len(self.findings) - _MAX_LISTED:,} more. A report or the JSON lists them all.")
        return entries

    def quotes(self, finding: Finding) -> tuple[str | None, str | None]:
        """A finding's words in the original and in the rewrite, with None for a side that lacks them."""
        return _words_at(self.original, finding.original), _words_at(self.rewrite, finding.rewrite)

    def to_dict(self) -> dict[str, Any]:
        """The result in the types of JSON. Each finding also holds its words, but the whole texts are left out."""
        findings = []
        for finding in self.findings:
            original, rewrite = self.quotes(finding)
            plain = {
                name: list(value) if isinstance(value, tuple) else value for name, value in asdict(finding).items()
            }
            findings.append(plain | {"original_text": original, "rewrite_text": rewrite})
        return {
            "format_version": FORMAT_VERSION,
            "same": self.same,
            "findings": findings,
            "names": list(self.names),
            "sentences": self.sentences,
            "reworded": self.reworded,
            "model_calls": self.model_calls,
            "notices": list(self.notices),
        }

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML file that shows the two texts side by side, with the findings marked.

        Args:
            path: A name that ends in .html. Only an earlier report is ever replaced.
        """
        save_report(render_report((self.original, self.rewrite), self.names, self.findings, self.notices), path)


def _words_at(text: str, span: Span | None) -> str | None:
    return None if span is None else text[span[0] : span[1]]


def _shortened(words: str) -> str:
    words = " ".join(words.split())
    return words if len(words) <= _MAX_QUOTE_CHARACTERS else f"{words[:_MAX_QUOTE_CHARACTERS]} […]"
