"""Runs of words that two texts share exactly, wherever their sentences begin and end."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

MIN_RUN_WORDS = 6
# Of the places where the source repeats a phrase, these many are followed, so that repetition costs linear time.
_PLACES_TRIED = 8
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


class Stretch(NamedTuple):
    """Words of the document, and words of the source."""

    first: int
    stop: int
    source_first: int
    source_stop: int

    @property
    def in_document(self) -> tuple[int, int]:
        return self.first, self.stop

    @property
    def in_source(self) -> tuple[int, int]:
        return self.source_first, self.source_stop

    @property
    def words(self) -> int:
        return self.stop - self.first

    @property
    def source_words(self) -> int:
        return self.source_stop - self.source_first

    @property
    def length_ratio(self) -> float:
        return min(self.words, self.source_words) / max(self.words, self.source_words)

    def source_gap(self, other: "Stretch") -> int:
        return max(self.source_first - other.source_stop, other.source_first - self.source_stop)


class Piece(NamedTuple):
    """A piece of evidence: a run, or a link between two like sentences."""

    stretch: Stretch
    is_run: bool = True
    score: float = 1.0
    meaning: float = 1.0  # the encoder's part of the score
    is_mutual: bool = False  # each sentence is the other's nearest
    is_in_step: bool = False  # and so are their neighbours on one side


def hull(parts: Iterable[Any]) -> Stretch:
    """The least stretch that holds the `stretch` of each."""
    firsts, stops, source_firsts, source_stops = zip(*(part.stretch for part in parts), strict=True)
    return Stretch(min(firsts), max(stops), min(source_firsts), max(source_stops))


def shared_runs(ids: np.ndarray, source_ids: np.ndarray, shortest: int = MIN_RUN_WORDS) -> list[Stretch]:
    """From left to right and without overlap in the document, each time the longest run that the source has too."""
    if min(len(ids), len(source_ids)) < shortest:
        return []
    own_grams, source_grams = grams(ids, shortest), grams(source_ids, shortest)
    order = np.argsort(source_grams, kind="stable")
    low, high = (np.searchsorted(source_grams[order], own_grams, side) for side in ("left", "right"))
    runs = []
    last = Stretch(0, 0, 0, 0)
    for first in np.flatnonzero(high > low).tolist():
        if first < last.stop:
            continue
        places = order[low[first] : high[first]]
        # The places from the last run's end come first: a copy usually goes on from there.
        onward = int(np.searchsorted(places, last.source_stop))
        tried = places.take(range(onward, onward + min(len(places), _PLACES_TRIED)), mode="wrap").tolist()
        lengths = [_common_length(ids[first:], source_ids[place:]) for place in tried]
        if (length := max(lengths)) >= shortest:
            place = tried[lengths.index(length)]
            last = Stretch(first, first + length, place, place + length)
            runs.append(last)
    return runs


def grams(ids: np.ndarray, size: int) -> np.ndarray:
    """A hash of every `size` words in a row."""
    hashes = np.zeros(max(0, len(ids) - size + 1), np.uint64)
    for offset in range(size):
        hashes = hashes * _HASH_BASE + ids[offset : offset + len(hashes)].astype(np.uint64)
    return hashes


def _common_length(first: np.ndarray, second: np.ndarray) -> int:
    """How many words both begin with. It compares ever longer pieces, since most runs are short."""
    limit, size = min(len(first), len(second)), 32
    while True:
        size = min(4 * size, limit)
        different = np.flatnonzero(first[:size] != second[:size])
        if len(different) or size == limit:
            return int(different[0]) if len(different) else size
