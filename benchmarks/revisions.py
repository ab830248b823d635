"""Whole documents before and after a real revision, with every edited place labelled."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from paradetect import Edit
from paradetect.text.word_edits import Span


class Place(NamedTuple):
    label: str  # "meaning", "wording" or "unclear"
    before: Span | None
    after: Span | None

    def is_touched_by(self, edits: Iterable[Edit]) -> bool:
        """A name that was replaced throughout has its further places among its words."""
        spans = [
            pair for edit in edits for pair in [(edit.original, edit.rewrite), *edit.words * ("places" in edit.reason)]
        ]
        return any(_overlap(self.before, old) or _overlap(self.after, new) for old, new in spans)


class Revision(NamedTuple):
    before: str
    after: str
    places: list[Place]


def read_revisions(data: Path) -> list[Revision]:
    folder, revisions = data / "revisions", []
    for row in map(json.loads, (folder / "places.jsonl").read_text(encoding="utf-8").splitlines()):
        before, after = (
            (folder / f"{row['name']}.{side}.md").read_text(encoding="utf-8") for side in ("before", "after")
        )
        revisions.append(
            Revision(before, after, [Place(one["label"], one["before"], one["after"]) for one in row["places"]])
        )
    return revisions


def _overlap(one: Span | None, other: Span | None) -> bool:
    return bool(one and other and one[0] < other[1] and other[0] < one[1])
