"""What a check finds. Offsets count characters of the extracted texts, which the results carry."""

import os
from dataclasses import asdict, dataclass, field
from typing import Any

from ..files.documents.blocks import Block, HiddenText
from ..files.reports import save_report
from .passages import Passage
from .report import render_report

# Of `to_dict`, which is what `--json` prints.
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Unread:
    """A file that was not checked, or not checked against."""

    name: str
    role: str  # "document" or "source"
    reason: str


@dataclass(frozen=True)
class DocumentResult:
    """What one document shares with its sources.

    Attributes:
        name: Its path, its key in a dict, or "document" for a lone text.
        text: Its extracted text, in which the passages' offsets count.
        passages: In the document's order. Those of different sources may overlap.
        reused_share: The share of its words, from 0 to 1, that lie in passages and are not quoted.
        source_shares: The same for each source that has a passage, the largest first.
        sources: The text of every source that it was checked against, by name.
        unread: The files of the run that could not be read, each with its `name`, `role` and `reason`.
        notices: What was guessed, or read only in part.
        blocks: Its paragraphs, headings, quotations, notes and so on, each with its `kind`, `start`, `end` and `page`.
        hidden: What it holds that a reader does not see, each with its `kind`, `text`, `position` and `page`.
    """

    name: str
    text: str = field(repr=False)
    passages: list[Passage]
    reused_share: float
    source_shares: dict[str, float]
    sources: dict[str, str] = field(repr=False)
    unread: list[Unread] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    blocks: tuple[Block, ...] = field(default=(), repr=False)
    hidden: tuple[HiddenText, ...] = field(default=(), repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The name, the shares, the passages, the text and its blocks, as plain values for JSON."""
        return {
            "name": self.name,
            "reused_share": self.reused_share,
            "source_shares": self.source_shares,
            "passages": [passage.to_dict() for passage in self.passages],
            "text": self.text,
            "blocks": list(map(asdict, self.blocks)),
            "hidden": list(map(asdict, self.hidden)),
        }

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """Write the passages beside their sources, as one HTML file that needs no network.

        Args:
            path: A name that ends in .html. A file of that name is replaced only if it is an earlier report.
        """
        CheckResult([self], self.sources, self.unread, self.notices).write_report(path)


@dataclass(frozen=True)
class CheckResult:
    """What several documents share with their sources.

    Attributes:
        documents: A result for each document that could be read, in the order given.
        sources: The text of each source, by name.
        unread: The files that could not be read, each with its `name`, `role` and `reason`.
        notices: What was guessed, or read only in part.
    """

    documents: list[DocumentResult]
    sources: dict[str, str] = field(repr=False)
    unread: list[Unread]
    notices: list[str]

    def to_dict(self) -> dict[str, Any]:
        """What `paradetect check --json` prints."""
        used = {name for document in self.documents for name in document.source_shares}
        return {
            "format_version": FORMAT_VERSION,
            "documents": [document.to_dict() for document in self.documents],
            "sources": [{"name": name, "text": text if name in used else None} for name, text in self.sources.items()],
            "unread": [asdict(file) for file in self.unread],
            "notices": self.notices,
        }

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """Write the passages beside their sources, as one HTML file that needs no network.

        Args:
            path: A name that ends in .html. A file of that name is replaced only if it is an earlier report.
        """
        save_report(render_report(self), path)
