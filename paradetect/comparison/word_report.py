"""The redline as a Word file. Accepting all its changes gives the rewrite, and rejecting them gives the original."""

import io
from datetime import UTC, datetime
from itertools import count
from typing import Any

import regex

from ..files.reports import AUTHOR
from .edits import Edit, Finding
from .redline import Redline, Run

_NOT_IN_XML = regex.compile(r"[\x00-\x08\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def word_report(redline: Redline | None, supported: list[tuple[str, Finding | None, list[str]]]) -> bytes:
    """A summary has no redline. Its statements stand as they are, each with its support in a comment."""
    writer = _Writer()
    for words, finding, sources in supported:
        said = f"{finding.kind}: {finding.reason}." if finding else "Supported."
        writer.write([Run("", f"{words}\n")], [" ".join([said, *(f"“{source}”" for source in sources)])])
    commented: set[Edit] = set()
    for runs, edits, statement in redline.tracked() if redline else ():
        findings = [edit for edit in edits if isinstance(edit, Finding) and edit not in commented]
        commented.update(findings)
        style = f"Heading {statement.block.level or 2}" if statement.role == "heading" else None
        writer.write(runs, [f"{finding.kind}: {finding.reason}" for finding in findings], style)
    writer.document.save(saved := io.BytesIO())
    return saved.getvalue()


class _Writer:
    def __init__(self) -> None:
        import docx  # slow to load, and only this report needs it

        self.document, self._ids = docx.Document(), count(1)
        self._docx: Any = docx
        self._paragraph: Any = None
        about = self.document.core_properties
        about.author = about.last_modified_by = AUTHOR
        about.comments, about.created, about.modified = "", datetime.now(UTC), datetime.now(UTC)

    def write(self, runs: list[Run], comments: list[str], style: str | None = None) -> None:
        first: Any = self._open(style).add_run() if comments else None
        last = first
        for change, text in runs:
            for piece in filter(None, regex.split("(\n)", _NOT_IN_XML.sub("\ufffd", text))):
                paragraph = self._open(style)
                if piece != "\n":
                    self._add(piece.replace("\v", "\n"), change)
                last = paragraph.add_run() if comments else None
                if piece == "\n":
                    self._end(change)
        for comment in comments:
            self.document.add_comment([first, last], _NOT_IN_XML.sub("\ufffd", comment), AUTHOR, "pd")

    def _open(self, style: str | None) -> Any:
        if self._paragraph is None:
            self._paragraph = self.document.add_paragraph(style=style)
        return self._paragraph

    def _add(self, text: str, change: str) -> None:
        run = self._paragraph.add_run(text).element
        if change:
            tracked = self._tracked(change)
            run.addprevious(tracked)
            tracked.append(run)
        for words in run.xpath("w:t") if change == "del" else ():
            words.tag = self._docx.oxml.ns.qn("w:delText")

    def _end(self, change: str) -> None:
        """The mark that ends a paragraph is tracked too."""
        if change:
            mark = self._docx.oxml.OxmlElement("w:rPr")
            mark.append(self._tracked(change))
            self._paragraph._p.get_or_add_pPr().append(mark)
        self._paragraph = None

    def _tracked(self, change: str) -> Any:
        # Comments are numbered from 0, and Word wants no number twice.
        about = {"w:id": str(10**6 + next(self._ids)), "w:author": AUTHOR}
        return self._docx.oxml.OxmlElement(
            f"w:{change}", {self._docx.oxml.ns.qn(name): it for name, it in about.items()}
        )
