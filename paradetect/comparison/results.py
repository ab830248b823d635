"""The result of comparing a rewrite with its original."""

import json
import os
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..files.reports import report_templates, save_report
from ..files.tables.table import count_of
from ..text.word_edits import Span
from .edits import Edit, Finding, Support
from .redline import Redline, shown
from .word_report import word_report

FORMAT_VERSION = 2
_MAX_LISTED = 20
_MAX_QUOTE_CHARACTERS = 300


@dataclass(frozen=True)
class Comparison:
    """Every edit between two texts, and those among them that change the meaning. Printing it lists the findings.

    Attributes:
        edits: Each `Edit`, in reading order.
        original: The text that the edits' `original` spans count in. For a file, it is the text as it was read.
        rewrite: The same for the rewrite.
        names: What the two texts are called: their files' paths, or "original" and "rewrite".
        sentences: How many sentences, headings and list items the two texts have together.
        reworded: How many of those the other text does not have word for word.
        model_calls: How many questions the entailment model answered.
        notices: What was guessed in reading the files.
        support: With `summary`, a `Support` for each statement of the summary.
    """

    edits: list[Edit]
    original: str = field(repr=False)
    rewrite: str = field(repr=False)
    names: tuple[str, str] = ("original", "rewrite")
    sentences: int = 0
    reworded: int = 0
    model_calls: int = 0
    notices: tuple[str, ...] = ()
    support: list[Support] = field(default_factory=list)
    _redline: Redline | None = field(default=None, repr=False, compare=False)  # None for a summary

    @cached_property
    def findings(self) -> list[Finding]:
        """The edits that change the meaning, or that could not be checked."""
        return [edit for edit in self.edits if isinstance(edit, Finding)]

    @property
    def same(self) -> bool:
        """True exactly when there is no finding."""
        return not self.findings

    @property
    def headline(self) -> str:
        """The verdict with its counts, such as "Not the same: 3 changes of meaning, 14 rewordings"."""
        kinds: list[str] = [edit.kind for edit in self.edits]
        unchecked = sum(bool(finding.note) for finding in self.findings)
        changes = len(self.findings) - unchecked
        counts = [
            changes and f"{count_of(changes, 'change')} of meaning",
            unchecked and f"{count_of(unchecked, 'place')} not checked",
            *(
                kinds.count(kind) and count_of(kinds.count(kind), name)
                for kind, name in (("reworded", "rewording"), ("moved", "move"))
            ),
        ]
        verdict = "The same facts" if self.same else "Not the same"
        return f"{verdict}: {', '.join(map(str, filter(None, counts)))}" if self.edits else verdict

    def __bool__(self) -> bool:
        # Otherwise `assert compare(original, rewrite)` would pass every rewrite.
        return self.same

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, every_edit: bool = False) -> str:
        """The headline and the first findings, as a person reads them.

        Args:
            every_edit: Whether to list all the findings, and the rewordings and the moves too.
        """
        return "\n\n".join([f"{self.headline}.", *self.listed(every_edit)])

    def listed(self, every_edit: bool = False) -> list[str]:
        """The entries of `to_text`.

        Args:
            every_edit: As there.
        """
        entries = []
        for number, edit in enumerate(self.edits if every_edit else self.findings[:_MAX_LISTED], 1):
            lines = [f"{number}. {edit.kind}: {edit.reason}"] + [f"   section:  {edit.section}"] * bool(edit.section)
            for side, words in zip(("original:", "rewrite: "), self.quotes(edit), strict=True):
                if words is not None:
                    lines.append(f"   {side} {_shortened(words)}")
            entries.append("\n".join(lines))
        if len(self.findings) > _MAX_LISTED and not every_edit:
            entries.append(f"And {len(self.findings) - _MAX_LISTED:,} more. A report or the JSON lists them all.")
        return entries

    def quotes(self, finding: Edit) -> tuple[str | None, str | None]:
        """An edit's words in the original and in the rewrite, with None for a side that lacks them."""
        return _words_at(self.original, finding.original), _words_at(self.rewrite, finding.rewrite)

    def to_dict(self) -> dict[str, Any]:
        """The result in the types of JSON. Each edit also holds its words, but the whole texts are left out."""

        def plain(edit: Edit) -> dict[str, Any]:
            return asdict(edit) | dict(zip(("original_text", "rewrite_text"), self.quotes(edit), strict=True))

        result = {
            "format_version": FORMAT_VERSION,
            "same": self.same,
            "headline": self.headline,
            "findings": list(map(plain, self.findings)),
            "edits": list(map(plain, self.edits)),
            "support": list(map(asdict, self.support)),
            **{name: getattr(self, name) for name in ("names", "sentences", "reworded", "model_calls", "notices")},
        }
        return json.loads(json.dumps(result))

    def to_html(self) -> Markup:
        """The body of the report, to put in a page of your own. Every word of the texts is escaped."""
        return Markup(self._rendered("report_body.html"))

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """Write the redline: as one HTML file, or as a Word file with tracked changes and a comment on each finding.

        Args:
            path: A name that ends in .html or .docx. Only an earlier report is ever replaced.
        """
        is_word = Path(path).suffix.lower() == ".docx"
        save_report(
            word_report(self._redline, self._supported()) if is_word else self._rendered("report.html"),
            path,
            or_word=True,
        )

    def _supported(self) -> list[tuple[str, Finding | None, list[str]]]:
        """Each statement of a summary, its finding, and the sentences that speak for it."""
        findings = {finding.rewrite: finding for finding in self.findings}
        return [
            (
                shown(self.rewrite, one.span),
                findings.get(one.span),
                [shown(self.original, span) for span in one.sources],
            )
            for one in self.support
        ]

    def _rendered(self, template: str) -> str:
        numbers = {id(finding): number for number, finding in enumerate(self.findings, 1)}
        context = {
            "redline": self._redline,
            "supported": self._supported(),
            "number": lambda edit: numbers.get(id(edit)),
        }
        return report_templates(Path(__file__).parent).get_template(template).render(result=self, **context)


def _words_at(text: str, span: Span | None) -> str | None:
    return None if span is None else text[span[0] : span[1]]


def _shortened(words: str) -> str:
    words = " ".join(words.split())
    return words if len(words) <= _MAX_QUOTE_CHARACTERS else f"{words[:_MAX_QUOTE_CHARACTERS]} […]"
