"""What a check finds. Offsets count characters of the extracted texts, which the results carry."""

import os
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

# Of `to_dict`, which is what `--json` prints.
FORMAT_VERSION = 1
Kind = Literal["verbatim", "edited", "reworded"]


@dataclass(frozen=True)
class Match:
    """One piece of a passage's evidence: a run of copied words, or a sentence or two beside their source."""

    start: int
    end: int
    source_start: int
    source_end: int
    meaning_changed: bool = False


@dataclass(frozen=True)
class Passage:
    start: int
    end: int
    source: str
    source_start: int
    source_end: int
    score: float  # how alike the two are, from 0 to 1; it is no probability
    kind: Kind
    excused: Literal["quotation", "reference"] | None = None
    matches: tuple[Match, ...] = field(default=(), repr=False)

    @property
    def counted(self) -> bool:
        return self.excused is None

    @property
    def meaning_changed(self) -> bool:
        """Whether the pair model finds that one of its sentences no longer says what the source says."""
        return any(match.meaning_changed for match in self.matches)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"counted": self.counted, "meaning_changed": self.meaning_changed}


@dataclass(frozen=True)
class Unread:
    """A file that was not checked, or not checked against."""

    name: str
    role: str  # "document" or "source"
    reason: str


@dataclass(frozen=True)
class DocumentResult:
    name: str
    text: str = field(repr=False)
    passages: list[Passage]  # in the document's order; those of different sources may overlap
    reused_share: float
    source_shares: dict[str, float]  # of each source that has a passage, the largest first
    sources: dict[str, str] = field(repr=False)  # the text of every source that it was checked against
    unread: list[Unread] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "reused_share": self.reused_share,
            "source_shares": self.source_shares,
            "passages": [passage.to_dict() for passage in self.passages],
            "text": self.text,
        }

    def write_report(self, path: str | os.PathLike[str]) -> None:
        CheckResult([self], self.sources, self.unread, self.notices).write_report(path)


@dataclass(frozen=True)
class CheckResult:
    documents: list[DocumentResult]
    sources: dict[str, str] = field(repr=False)
    unread: list[Unread]
    notices: list[str]

    def to_dict(self) -> dict[str, Any]:
        used = {name for document in self.documents for name in document.source_shares}
        return {
            "format_version": FORMAT_VERSION,
            "documents": [document.to_dict() for document in self.documents],
            "sources": [{"name": name, "text": text if name in used else None} for name, text in self.sources.items()],
            "unread": [asdict(file) for file in self.unread],
            "notices": self.notices,
        }

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """One HTML file that needs no network."""
        from .report import write_report

        write_report(self, path)
