"""Both texts as one sequence of kept, deleted and inserted words, which each report shows in its own way."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

import regex

from ..text.differences import align
from ..text.normalization import UNSPACED_PATTERN, normalize
from ..text.word_edits import Span
from .edits import Edit
from .markdown import without_marks
from .pairing import Group
from .statements import Statement, Version

_PIECES = regex.compile(rf"[[\w'’]--{UNSPACED_PATTERN}]+(?:[.,:]\d+)*|.", regex.V1 | regex.DOTALL)


class Run(NamedTuple):
    change: Literal["", "del", "ins"]
    text: str  # a line feed ends a paragraph, and a vertical tab a line of code


class Stretch(NamedTuple):
    runs: list[Run]
    edits: list[Edit]
    statement: Statement  # its first, which tells its role and its section


@dataclass(frozen=True)
class Redline:
    old: Version
    new: Version
    groups: list[Group]
    edits: dict[Group, list[Edit]]

    def tracked(self) -> Iterator[Stretch]:
        """The kept and the deleted runs are the original, and the kept and the inserted ones the rewrite."""
        waiting = sorted((group for group in self.groups if group.is_moved), key=lambda group: -group.old[0].index)
        for group in [*self.groups, None]:
            place = (
                len(self.old.statements)
                if group is None
                else -1
                if group.is_moved or not group.old
                else group.old[0].index
            )
            while waiting and waiting[-1].old[0].index < place:
                left = waiting.pop().old
                yield Stretch([Run("del", _written(self.old, left))], [], left[0])
            if group:
                yield self._stretch(group, [] if group.is_moved else group.old)

    def sections(self) -> Iterator[tuple[str, list[tuple[bool, list[Stretch]]]]]:
        """Each section's stretches, in runs that are all edited or all unchanged. A moved one stands once."""
        stretches = [self._stretch(group, group.old) for group in self.groups]
        changed = {one.statement.section for one in stretches if one.edits}
        for name, some in groupby(
            stretches, lambda one: one.statement.section if one.statement.section in changed else ""
        ):
            yield name, [(is_edited, list(run)) for is_edited, run in groupby(some, lambda one: bool(one.edits))]

    def _stretch(self, group: Group, old: list[Statement]) -> Stretch:
        runs = _runs(_written(self.old, old), _written(self.new, group.new))
        return Stretch(runs, self.edits.get(group, []), (group.new or group.old)[0])


def shown(text: str, span: Span) -> str:
    return normalize(without_marks(text[slice(*span)])[0])


def _written(version: Version, statements: list[Statement]) -> str:
    """As a reader sees them, with their labels and their links' targets, and with what parts them from the next."""
    parts = []
    for one in statements:
        start, end = one.span
        pieces = []
        for place, target in one.links:
            pieces += [version.seen[start:place], f" ({target})"]
            start = place
        words = normalize("".join([*pieces, version.seen[start:end]]))
        if one.role in ("code", "row"):
            words = one.words.replace("\n", "\v")
        label = one.label if regex.search(r"\w", one.label) else "•" * bool(one.label)
        following = version.statements[one.index + 1 : one.index + 2]
        parts.append(
            f"{label} {words}".lstrip(" " * bool(not label))
            + (" " if following and following[0].block is one.block else "\n")
        )
    return "".join(parts)


def _runs(old: str, new: str) -> list[Run]:
    """A lone space between two changes goes with them, so that a changed phrase is marked as one."""
    if old == new:
        return [Run("", old)]
    ours, theirs = _PIECES.findall(old), _PIECES.findall(new)
    equal = _with_spaces(ours, theirs)
    runs: list[Run] = []
    after_old = after_new = 0
    for here, there in [*equal, (len(ours), len(theirs))]:
        found = [Run("del", "".join(ours[after_old:here])), Run("ins", "".join(theirs[after_new:there]))]
        runs += [run for run in (*found, Run("", "".join(ours[here : here + 1]))) if run.text]
        after_old, after_new = here + 1, there + 1
    return [Run(change, "".join(run.text for run in same)) for change, same in groupby(runs, lambda run: run.change)]


def _with_spaces(ours: list[str], theirs: list[str]) -> list[tuple[int, int]]:
    """The equal words, and the equal spaces beside them."""
    own, other = ([place for place, piece in enumerate(side) if piece != " "] for side in (ours, theirs))
    words = [(own[a], other[b]) for a, b in align([ours[at] for at in own], [theirs[at] for at in other])]
    equal = [(-1, -1)]
    for here, there in [(-1, -1), *words, (len(ours), len(theirs))]:
        for a, b in ((here - 1, there - 1), (here, there), (here + 1, there + 1)):
            is_free = equal[-1][0] < a < len(ours) and equal[-1][1] < b < len(theirs)
            if is_free and (a == here or ours[a] == theirs[b] == " "):
                equal.append((a, b))
    return equal[1:]
