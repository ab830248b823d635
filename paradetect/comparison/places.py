"""Where a statement stands can be part of its meaning: under "Adults" or "Children", as step 1 or as step 2.

The model is told a statement's place only where the other text may have it in another one. Elsewhere a renamed heading
or a shifted number would make unchanged sentences look changed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from .statements import Statement, ancestors
from .vectors import SAME_SUBJECT, Vectors

# Any statement whose cosine is this close to the best may be the counterpart.
_NEARLY_AS_ALIKE = 0.1
# The words of some of a text's statements, by their indexes.
Texts = dict[int, str]
# For each index of one text, indexes of the other.
Matches = dict[int, list[int]]


def with_places(
    first: list[Statement], second: list[Statement], vectors: Vectors
) -> tuple[list[Statement], list[Statement]]:
    parents_ahead, parents_back = _paired(_parents(first), _parents(second), vectors)
    left_first = _parents_that_were_left(first, second, parents_ahead, parents_back, vectors)
    left_second = _parents_that_were_left(second, first, parents_back, parents_ahead, vectors)
    # A parent is named on both sides or on neither.
    named_first = left_first | {match for parent in left_second for match in parents_back[parent]}
    named_second = left_second | {match for parent in left_first for match in parents_ahead[parent]}
    steps_first, steps_second = _changed_steps(first, second, vectors)
    return _placed(first, named_first, steps_first), _placed(second, named_second, steps_second)


def _placed(statements: list[Statement], named_parents: set[int], steps: set[int]) -> list[Statement]:
    placed = []
    for index, statement in enumerate(statements):
        names = [statements[each].words for each in reversed(ancestors(statements, index)) if each in named_parents]
        if index in steps:
            names.append(f"Step {statement.number}")
        place = " ".join(name if name.endswith("?") else f"{name.rstrip('.:')}:" for name in names)
        placed.append(replace(statement, place=place or None))
    return placed


def _twins(own: Texts, other: Texts) -> Matches:
    """Where the other side has each text word for word."""
    by_words = defaultdict(list)
    for index, words in other.items():
        by_words[words].append(index)
    return {index: by_words.get(words, []) for index, words in own.items()}


def _likeness(own: Texts, other: Texts, vectors: Vectors) -> Iterator[tuple[int, dict[int, float]]]:
    """Each text that has no twin, with its cosines to those on its subject that have none either."""
    reworded, candidates = (
        [index for index, twins in _twins(*sides).items() if not twins] for sides in ((own, other), (other, own))
    )
    if reworded and candidates:
        table = vectors.of([other[index] for index in candidates])
        for index, vector in zip(reworded, vectors.of([own[index] for index in reworded]), strict=True):
            cosines = table @ vector
            yield index, {candidates[row]: cosines[row] for row in np.flatnonzero(cosines >= SAME_SUBJECT)}


def _paired(own: Texts, other: Texts, vectors: Vectors) -> tuple[Matches, Matches]:
    """From each side, a text's twins or else its one counterpart. The most alike are paired first."""
    ahead, back = _twins(own, other), _twins(other, own)
    links = [(cosine, index, match) for index, row in _likeness(own, other, vectors) for match, cosine in row.items()]
    for _, index, match in sorted(links, reverse=True):
        if not ahead[index] and not back[match]:
            ahead[index], back[match] = [match], [index]
    return ahead, back


def _parents(statements: list[Statement]) -> Texts:
    return {each.parent: statements[each.parent].words for each in statements if each.parent is not None}


def _parents_that_were_left(
    own: list[Statement], other: list[Statement], ahead: Matches, back: Matches, vectors: Vectors
) -> set[int]:
    """The parents of statements that the other text has under another parent, where both texts have both parents."""
    if sum(map(bool, ahead.values())) < 2:
        return set()

    def unshared(parents: list[int], matches: Matches, others: list[int]) -> set[int]:
        return {parent for parent in parents if matches[parent] and not set(matches[parent]) & set(others)}

    def left(index: int, counterpart: int) -> set[int]:
        here, there = ancestors(own, index), ancestors(other, counterpart)
        has_arrived_elsewhere = unshared(there, back, [index, *here])
        return unshared(here, ahead, [counterpart, *there]) if has_arrived_elsewhere else set()

    found: set[int] = set()
    own_words, other_words = ({index: each.words for index, each in enumerate(side)} for side in (own, other))
    for index, twins in _twins(own_words, other_words).items():
        if all(left(index, twin) for twin in twins):
            found.update(*(left(index, twin) for twin in twins))
    for index, cosines in _likeness(own_words, other_words, vectors):
        lowest = max(cosines.values(), default=1) - _NEARLY_AS_ALIKE
        found.update(*(left(index, match) for match, cosine in cosines.items() if cosine >= lowest))
    return found


def _changed_steps(first: list[Statement], second: list[Statement], vectors: Vectors) -> tuple[set[int], set[int]]:
    """The numbered items that have changed places within a list, or that one text has more often than the other."""
    own, other = (
        {index: each.words for index, each in enumerate(statements) if each.number is not None}
        for statements in (first, second)
    )
    counts, other_counts = Counter(own.values()), Counter(other.values())
    repeated = {words for words in counts.keys() & other_counts.keys() if counts[words] != other_counts[words]}
    changed = tuple({index for index, words in side.items() if words in repeated} for side in (own, other))

    by_lists = defaultdict(list)
    own_lists, other_lists = _list_starts(first), _list_starts(second)
    seen: Counter[str] = Counter()
    for index, matches in _paired(own, other, vectors)[0].items():
        # The second "Stir." of one text goes with the second of the other.
        if own[index] not in repeated and seen[own[index]] < len(matches):
            match = matches[seen[own[index]]]
            by_lists[own_lists[index], other_lists[match]].append((index, match))
        seen[own[index]] += 1
    for links in by_lists.values():
        for (earlier, its_match), (later, match) in combinations(links, 2):
            if its_match > match:
                changed[0].update((earlier, later))
                changed[1].update((its_match, match))
    return changed[0], changed[1]


def _list_starts(statements: list[Statement]) -> dict[int, int]:
    """For each numbered item, the index of its list's first item."""
    starts: dict[int, int] = {}
    last_by_parent: dict[int | None, int] = {}
    for index, statement in enumerate(statements):
        if statement.number is not None:
            last = last_by_parent.get(statement.parent)
            if last is not None and statement.number > (statements[last].number or 0):
                starts[index] = starts[last]
            else:
                starts[index] = index
            last_by_parent[statement.parent] = index
    return starts
