"""A matcher's entries and their vectors, which threads may search and change at once."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..judge.texts import Row

Id = str | int
# A search looks at this many wordings for each entry that it is to find, since one entry may have the nearest few.
_WORDINGS_SEARCHED = 10


class Wording(NamedTuple):
    id: Id
    text: str  # as it was given
    row: Row  # as the models read it


class Near(NamedTuple):
    wordings: list[Wording]  # of one entry, the nearest first
    cosine: float
    vector: np.ndarray  # of length one: the mean of its wordings, or one of them if that is nearer


class Entries:
    """The search is exact. Even among 100,000 entries it takes less time than verifying what it finds."""

    def __init__(self, width: int) -> None:
        self._wordings: list[Wording] = []
        self._places: dict[Id, list[int]] = {}
        # Longer than the wordings, so that adding one seldom copies the others.
        self._vectors = np.empty((0, width), np.float32)
        self._lock = threading.RLock()

    def __len__(self) -> int:
        return len(self._places)

    def __contains__(self, entry_id: object) -> bool:
        return entry_id in self._places

    def put(self, wordings: Sequence[Wording], vectors: np.ndarray) -> None:
        """The wordings of a known id take the place of all its old ones."""
        with self._lock:
            self.remove([wording.id for wording in wordings if wording.id in self._places])
            start, stop = len(self._wordings), len(self._wordings) + len(wordings)
            if stop > len(self._vectors):
                self._vectors = np.pad(self._vectors[:start], ((0, len(wordings) + start // 4), (0, 0)))
            self._vectors[start:stop] = vectors
            self._wordings += wordings
            for place, wording in enumerate(wordings, start):
                self._places.setdefault(wording.id, []).append(place)

    def remove(self, ids: Sequence[Id]) -> None:
        """All of them, or with a KeyError none. The last wording fills each gap."""
        with self._lock:
            gaps = {place for entry_id in ids for place in self._places[entry_id]}
            for entry_id in set(ids):
                del self._places[entry_id]
            for gap in sorted(gaps, reverse=True):
                last = self._wordings.pop()
                if gap < len(self._wordings):
                    self._wordings[gap], self._vectors[gap] = last, self._vectors[len(self._wordings)]
                    places = self._places[last.id]
                    places[places.index(len(self._wordings))] = gap

    def nearest(self, vector: np.ndarray, count: int) -> list[Near]:
        """The nearest entries, the nearest first."""
        with self._lock:
            cosines = self._vectors[: len(self._wordings)] @ vector.astype(np.float32)
            searched = count * _WORDINGS_SEARCHED
            best = np.argpartition(-cosines, searched)[:searched] if searched < len(cosines) else range(len(cosines))
            found = []
            for entry_id in dict.fromkeys(self._wordings[place].id for place in sorted(best)):
                places = sorted(self._places[entry_id], key=lambda place: -cosines[place])
                mean = self._vectors[places].sum(axis=0)
                nearer = max(mean / np.linalg.norm(mean), self._vectors[places[0]].copy(), key=lambda one: one @ vector)
                found.append(Near([self._wordings[place] for place in places], float(nearer @ vector), nearer))
        return sorted(found, key=lambda near: -near.cosine)[:count]

    def snapshot(self) -> tuple[list[Wording], np.ndarray]:
        with self._lock:
            return list(self._wordings), self._vectors[: len(self._wordings)].copy()
