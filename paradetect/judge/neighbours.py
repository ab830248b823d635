"""For each text, the nearest of the texts that come before it."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch

from ..text.values import Value, Weight, find_values, unmatched, with_dates_in_words

MIN_COSINE = 0.65
# A key leaves few texts to verify, and those of one customer are more often the same than any two are.
MIN_COSINE_WITHIN_KEY = 0.5
# A small list can afford a verdict on each row's nearest rows, however far. From there the cosine asked for rises.
MIN_COSINE_IF_FEW, SMALL_LIST, LARGE_LIST = 0.3, 100, 3000
# Where crowds are skipped, a neighbour must be this near, or else ahead of the last of the nearest few.
SURE_COSINE = 0.85
# How far ahead, by the number of texts searched. Among many, most texts have a crowd that only shares their subject.
LEADS = {10_000: 0.0, 100_000: 0.15}
_NEAREST_FEW = 8
# Within a block of this many texts the search is exact. Earlier blocks are searched through an index.
BLOCK = 16_384
_ROWS_AT_ONCE = 1024

Calibrate = Callable[[np.ndarray], np.ndarray]
# A text, the cosines of its fairly near neighbours, and the cosine of the last of its nearest few.
_Found = Iterator[tuple[int, dict[int, float], float]]


class Neighbours(NamedTuple):
    nearest: list[list[int]]  # for each text, the nearest first
    incomplete: list[int]  # the texts with a fairly near neighbour that is not among those


class _Numbers:
    """A quick look at a text's numbers. Neighbours that the judge's rules would refuse only take others' places."""

    def __init__(self, text: str) -> None:
        self.text, self.digits = text, tuple(group.lstrip("0") for group in re.findall(r"\d+", text))

    @cached_property
    def template(self) -> str:
        return re.sub(r"\d+", "0", self.text)

    @cached_property
    def values(self) -> list[Value]:
        return [value for value in find_values(with_dates_in_words(self.text)) if value.weight == Weight.FULL]

    def clash(self, other: "_Numbers") -> bool:
        if not self.digits or not other.digits or self.digits == other.digits:
            return False
        if self.template == other.template:
            return True
        return bool(unmatched(self.values, other.values) and unmatched(other.values, self.values))


def find_neighbours(
    vectors: np.ndarray,
    texts: Sequence[str],
    count: int,
    references: int | None,
    on_progress: Callable[[int], None],
    keys: Sequence[Hashable] | None = None,
    calibrate: Calibrate = np.asarray,
    skip_crowds: bool = False,
) -> Neighbours:
    """Up to `count` for each text, among those of its key. With `references`, only that many first ones are found."""
    floors = MIN_COSINE_IF_FEW, MIN_COSINE if keys is None else MIN_COSINE_WITHIN_KEY
    floor = float(np.interp(np.log1p(len(vectors)), np.log([SMALL_LIST, LARGE_LIST]), floors))
    numbers = list(map(_Numbers, texts))
    keys = keys or [None] * len(vectors)
    found: dict[int, dict[int, float]] = defaultdict(dict)
    similar = [0] * len(vectors)
    leads = np.zeros(len(vectors))
    # One more to tell whether there are more, and twice that, since some will have the wrong numbers.
    few = max(_NEAREST_FEW, 2 * (count + 1))

    def search(rows: np.ndarray, report: Callable[[int], None]) -> None:
        searched = None if references is None else int(np.searchsorted(rows, references))
        for row, near, crowd in _nearest_earlier(vectors, rows, few, floor, calibrate, searched, report):
            near = {other: cosine for other, cosine in near.items() if not numbers[row].clash(numbers[other])}
            similar[row] = max(similar[row], len(near))
            least = min(crowd + leads[row], SURE_COSINE)
            found[row] |= {other: cosine for other, cosine in near.items() if cosine >= least}

    done = 0
    for rows in _sharing(enumerate(keys)):
        if skip_crowds:
            sizes = np.arange(len(rows)) if references is None else np.searchsorted(rows, references)
            leads[rows] = np.interp(np.log1p(sizes), np.log1p([*LEADS]), [*LEADS.values()])
        search(rows, lambda searched, before=done: on_progress(before + searched))  # type: ignore[misc]
        done += len(rows)
    on_progress(len(vectors))
    # Among many texts of one template, the nearest have other numbers, and would crowd out a true duplicate.
    for rows in _sharing((row, (keys[row], own.digits)) for row, own in enumerate(numbers) if own.digits):
        search(rows, lambda searched: None)

    def first(near: dict[int, float]) -> list[int]:
        return sorted(near, key=lambda other: (-round(near[other], 4), other))[:count]

    nearest = [first(found.get(row, {})) for row in range(len(vectors))]
    return Neighbours(nearest, [row for row in found if max(similar[row], len(found[row])) > len(nearest[row])])


def _sharing(labelled: Iterable[tuple[int, Hashable]]) -> list[np.ndarray]:
    """The rows of each label that more than one row has."""
    groups = defaultdict(list)
    for row, label in labelled:
        groups[label].append(row)
    return [np.array(rows) for rows in groups.values() if len(rows) > 1]


def _nearest_earlier(
    vectors: np.ndarray,
    rows: np.ndarray,
    count: int,
    floor: float,
    calibrate: Calibrate,
    searched: int | None,
    on_progress: Callable[[int], None],
) -> _Found:
    """Among `rows` alone. With `searched`, the later ones are looked up among that many first ones."""
    end = len(rows) if searched is None else searched
    index = None
    for start in range(0, end, BLOCK):
        stop = min(start + BLOCK, end)
        block = vectors[rows[start:stop]].astype(np.float32)
        is_last = stop == end
        if searched is None:
            asking = range(start, stop)
        elif is_last:
            asking = range(searched, len(rows))
        else:
            asking = range(0)  # the later rows wait until every other block is in the index
        for first in asking[::_ROWS_AT_ONCE]:
            places = np.arange(first, min(first + _ROWS_AT_ONCE, asking.stop))
            queries = vectors[rows[places]].astype(np.float32)
            others, values = _search_block(queries, first, block, start, count)
            if index is not None:
                indexed, exact = _look_up(index, queries, count, lambda keys: vectors[rows[keys]])
                others, values = np.hstack([others, indexed]), np.hstack([values, exact])
            values = calibrate(values)
            crowd = np.sort(values)[:, -count] if values.shape[1] >= count else np.zeros(len(values))
            near = values >= floor
            for query in np.flatnonzero(near.any(axis=1)):
                near_rows, cosines = rows[others[query, near[query]]].tolist(), values[query, near[query]].tolist()
                yield int(rows[places[query]]), dict(zip(near_rows, cosines, strict=True)), float(crowd[query])
            on_progress(int(places[-1]) + 1)
        if not is_last:
            index = _new_index(block.shape[1]) if index is None else index
            # Several threads would build another graph each time, and so give other groups.
            index.add(np.arange(start, stop), block, threads=1)


def _search_block(
    queries: np.ndarray, first_query: int, block: np.ndarray, block_start: int, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """For each query, the places and the cosines of the nearest texts of a block that come before it."""
    offset = first_query - block_start
    cosines = queries @ block[: offset + len(queries)].T
    # Only the queries' own columns hold texts that do not come before them.
    own = cosines[:, offset:]
    is_earlier = np.tri(len(own), own.shape[1], -1, dtype=bool)
    own[~is_earlier] = -1
    best = torch.from_numpy(cosines).topk(min(count, cosines.shape[1]))
    return best.indices.numpy() + block_start, best.values.numpy()


def _new_index(width: int) -> Any:
    from usearch.index import Index

    # The vectors are of length one, so the inner product is their cosine, at a third of the sums.
    return Index(ndim=width, metric="ip", dtype="i8", connectivity=16, expansion_add=64, expansion_search=48)


def _look_up(
    index: Any, queries: np.ndarray, count: int, vectors_of: Callable[[np.ndarray], np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """The index holds rounded vectors, so the cosines of what it finds are taken again."""
    # A single query would get an answer of another shape.
    matches = index.search(np.vstack([queries, queries[:1]]), count)
    filled = np.arange(matches.keys.shape[1]) < matches.counts[:-1, None]
    keys = np.where(filled, matches.keys[:-1], 0).astype(np.int64)
    cosines = np.einsum("qw,qkw->qk", queries, vectors_of(keys).astype(np.float32))
    return keys, np.where(filled, cosines, -1)
