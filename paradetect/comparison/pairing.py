"""Find what is unchanged or only moved, and pair the rest: one to one, split or merged."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..judge.judge import Judge
from ..text.differences import align
from ..text.word_edits import words_of
from .statements import Statement, Version

# Statements that are less alike than this are one dropped and one added.
LEAST_LIKENESS = 0.42
# For standing between the same unchanged statements.
_SAME_PLACE = 0.1
# A further statement joins a group if that makes the two sides this much more alike.
_GAIN = 0.04
_NEAREST, _MOST_IN_A_GROUP, _ROWS_AT_ONCE = 3, 10, 1024
_TEXTUAL = ("prose", "item", "heading", "row")


@dataclass(eq=False)
class Group:
    """Statements of the original, and those of the rewrite that stand for them. Either side may be empty."""

    old: list[Statement]
    new: list[Statement]
    is_equal: bool = False
    is_moved: bool = False

    @property
    def shared_words(self) -> float:
        """From 0 to 1."""
        return _dice(self.old, self.new)


class Likeness:
    """How alike the edited statements are, in their words and by their vectors."""

    def __init__(self, statements: list[Statement], judge: Judge, in_one_language: bool) -> None:
        self._judge, self._in_one_language = judge, in_one_language
        self.vectors = dict(
            zip(statements, judge.vectors([one.words for one in statements]).astype(np.float32), strict=True)
        )

    def cosines(self, own: list[Statement], others: list[Statement]) -> np.ndarray:
        ours, theirs = (np.array([self.vectors[one] for one in side]) for side in (own, others))
        return self._judge.encoder.calibrate(ours @ theirs.T)

    def of(self, old: list[Statement], new: list[Statement]) -> float:
        ours, theirs = (
            np.sum([self.vectors[one] * len(one.words) ** 0.5 for one in side], axis=0) for side in (old, new)
        )
        cosine = ours @ theirs / max(1e-6, np.linalg.norm(ours) * np.linalg.norm(theirs))
        meaning = float(self._judge.encoder.calibrate(np.array([cosine]))[0])
        return (2 * meaning + _dice(old, new)) / 3 if self._in_one_language else meaning


def pair(old: Version, new: Version, judge: Judge) -> list[Group]:
    """Every statement in one group. The groups come in reading order, with a moved one at its new place."""
    groups = _equal(old.statements, new.statements)
    gaps = _gaps(_in_order(groups), old.statements, new.statements)
    groups += filter(None, (_in_another_form(*gap) for gap in _unpaired_in(gaps, groups)))
    gaps = _unpaired_in(gaps, groups)
    lost, added = ([one for gap in gaps for one in gap[side]] for side in (0, 1))
    if len(lost) == len(added) == 1 and _may_pair(*lost, *added) and _dice(lost, added) >= LEAST_LIKENESS:
        groups.append(Group(lost, added))
    elif lost and added:
        groups += _edited(gaps, Likeness(lost + added, judge, old.language == new.language))
    in_order = _in_order(groups)
    for group in set(groups).difference(in_order):
        group.is_moved = True
    starts = {group.new[0]: group for group in groups}
    ordered: list[Group] = []
    paired = {one for group in groups for one in group.old + group.new}
    for (ours, theirs), anchor in zip(_gaps(in_order, old.statements, new.statements), [*in_order, None], strict=True):
        ordered += [Group([one], []) for one in ours if one not in paired]
        ordered += [starts.get(one) or Group([], [one]) for one in theirs if one in starts or one not in paired]
        ordered += [anchor] if anchor else []
    return ordered


Gap = tuple[list[Statement], list[Statement]]


def _equal(old: list[Statement], new: list[Statement]) -> list[Group]:
    """A repeated statement goes with the one under the same headings, if there is one."""

    def placed(one: Statement) -> str:
        return "\n".join([*(above.key for above in one.ancestors), one.key])

    groups = [Group([old[here]], [new[there]], True) for here, there in align([*map(placed, old)], [*map(placed, new)])]
    keys: tuple[Callable[[Statement], Hashable], ...] = placed, lambda one: one.key
    for key in keys:
        ((ours, theirs),) = _unpaired_in([(old, new)], groups)
        waiting: dict[Hashable, deque[Statement]] = defaultdict(deque)
        for one in theirs:
            waiting[key(one)].append(one)
        groups += [Group([one], [waiting[key(one)].popleft()], True) for one in ours if waiting[key(one)]]
    ((ours, theirs),) = _unpaired_in([(old, new)], groups)
    pictures = [one for one in theirs if one.content]
    for one in ours:
        if one.content and (twin := next((it for it in pictures if one.content.looks_like(it.content)), None)):
            groups.append(Group([one], [pictures.pop(pictures.index(twin))], True))
    return groups


def _in_another_form(old: list[Statement], new: list[Statement]) -> Group | None:
    """The same words, cut otherwise: as a table in one text, and as lines in the other."""
    ours, theirs = (
        [token.form for one in side for token in words_of(one.words) if token.form != "|"] for side in (old, new)
    )
    has_rows = [any(one.role == "row" for one in side) for side in (old, new)]
    is_plain = all(one.role in _TEXTUAL and not one.links for one in old + new)
    return Group(old, new, True) if ours and ours == theirs and is_plain and sum(has_rows) == 1 else None


def _edited(gaps: list[Gap], likeness: Likeness) -> list[Group]:
    """The most alike are paired first."""
    gap_of = {one: number for number, gap in enumerate(gaps) for side in gap for one in side}
    lost, added = ([one for gap in gaps for one in gap[side]] for side in (0, 1))
    by_index = [{one.index: one for one in side} for side in (lost, added)]
    seeds = {*_nearest(lost, added, likeness), *((one, other) for other, one in _nearest(added, lost, likeness))}
    seeds.update(seed for ours, theirs in gaps for seed in zip(ours, theirs, strict=False))

    candidates = []
    for one, other in sorted(seeds, key=lambda seed: (seed[0].index, seed[1].index)):
        if _may_pair(one, other):
            place = gaps[gap_of[one]] if gap_of[one] == gap_of[other] else None
            # A lone heading, picture or code block in the place of another stands for it, whatever it says.
            is_replaced = place == ([one], [other]) and one.role == other.role != "prose"
            bonus = 0 if place is None else LEAST_LIKENESS if is_replaced else _SAME_PLACE
            candidates += [(score + bonus, group) for score, group in _grown(one, other, by_index, likeness)]
    groups, taken = [], set[Statement]()
    for score, group in sorted(candidates, key=lambda each: -each[0]):
        if score >= LEAST_LIKENESS and taken.isdisjoint(group.old + group.new):
            groups.append(group)
            taken.update(group.old + group.new)
    return groups


def _nearest(
    own: list[Statement], others: list[Statement], likeness: Likeness
) -> Iterator[tuple[Statement, Statement]]:
    for start in range(0, len(own), _ROWS_AT_ONCE):
        some = own[start : start + _ROWS_AT_ONCE]
        for one, row in zip(some, likeness.cosines(some, others), strict=True):
            yield from ((one, others[place]) for place in np.argsort(-row, kind="stable")[:_NEAREST])


def _may_pair(one: Statement, other: Statement) -> bool:
    return one.role == other.role or (one.role in _TEXTUAL and other.role in _TEXTUAL)


def _grown(
    one: Statement, other: Statement, edited: list[dict[int, Statement]], likeness: Likeness
) -> Iterator[tuple[float, Group]]:
    """The pair, and then with each neighbour that makes it more alike, since sentences are split and merged."""
    old, new, score = [one], [other], likeness.of([one], [other])
    while True:
        yield score - _GAIN * (len(old) + len(new) - 2), Group(old, new)
        options = [(longer, new) for longer in _with_a_neighbour(old, edited[0]) if len(new) == 1]
        options += [(old, longer) for longer in _with_a_neighbour(new, edited[1]) if len(old) == 1]
        scores = [likeness.of(*option) for option in options]
        if not options or max(scores) < score + _GAIN or len(old) + len(new) > _MOST_IN_A_GROUP:
            return
        score, (old, new) = max(scores), options[int(np.argmax(scores))]


def _with_a_neighbour(side: list[Statement], edited: dict[int, Statement]) -> Iterator[list[Statement]]:
    before, after = edited.get(side[0].index - 1), edited.get(side[-1].index + 1)
    for longer in (before and [before, *side], after and [*side, after]):
        if longer and all(one.role in ("prose", "item") for one in longer):
            yield longer


def _dice(old: Iterable[Statement], new: Iterable[Statement]) -> float:
    ours, theirs = ({stem for one in side for stem in one.stems} for side in (old, new))
    return 2 * len(ours & theirs) / max(1, len(ours) + len(theirs))


def _in_order(groups: list[Group]) -> list[Group]:
    """The most groups that stand in the same order in both texts."""
    ends: list[int] = []
    last: list[Group] = []
    before: dict[Group, Group | None] = {}
    for group in sorted(groups, key=lambda group: group.old[0].index):
        length = bisect_left(ends, group.new[0].index)
        ends[length : length + 1], last[length : length + 1] = [group.new[0].index], [group]
        before[group] = last[length - 1] if length else None
    chain = last[-1:]
    while chain and (earlier := before[chain[-1]]):
        chain.append(earlier)
    return chain[::-1]


def _gaps(in_order: list[Group], old: list[Statement], new: list[Statement]) -> list[Gap]:
    """What stands before the first of these groups, between each two, and after the last."""
    edges = [
        (0, 0, 0, 0),
        *((g.old[0].index, g.old[-1].index + 1, g.new[0].index, g.new[-1].index + 1) for g in in_order),
    ]
    edges.append((len(old), 0, len(new), 0))
    return [(old[one[1] : following[0]], new[one[3] : following[2]]) for one, following in pairwise(edges)]


def _unpaired_in(gaps: list[Gap], groups: list[Group]) -> list[Gap]:
    paired = {one for group in groups for one in group.old + group.new}
    return [
        ([one for one in ours if one not in paired], [one for one in theirs if one not in paired])
        for ours, theirs in gaps
    ]
