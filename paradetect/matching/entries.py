"""A matcher's entries and their vectors, which threads may search and change at once."""

import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

Id = str | int


class Entry(NamedTuple):
    id: Id
    text: str  # as it was given
    compared: str  # as the models read it


class Entries:
    """The search is exact. Even among 100,000 entries it takes less time than verifying what it finds."""

    def __init__(self, width: int) -> None:
        self._entries: list[Entry] = []
        self._places: dict[Id, int] = {}
        # Longer than the entries, so that adding one seldom copies the others.
        self._vectors = np.empty((0, width), np.float32)
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, entry_id: object) -> bool:
        return entry_id in self._places

    def put(self, entries: Sequence[Entry], vectors: np.ndarray) -> None:
        """An entry with a known id takes the old one's place."""
        with self._lock:
            missing = len(self._entries) + len(entries) - len(self._vectors)
            if missing > 0:
                self._vectors = np.pad(self._vectors, ((0, missing + len(self._vectors) // 4), (0, 0)))
            for entry, vector in zip(entries, vectors, strict=True):
                place = self._places.setdefault(entry.id, len(self._entries))
                self._entries[place : place + 1] = [entry]
                self._vectors[place] = vector

    def remove(self, ids: Sequence[Id]) -> None:
        """All of them, or with a KeyError none. The last entry fills each gap."""
        with self._lock:
            for place in sorted({self._places[entry_id] for entry_id in ids}, reverse=True):
                del self._places[self._entries[place].id]
                last = self._entries.pop()
                if place < len(self._entries):
                    self._entries[place], self._places[last.id] = last, place
                    self._vectors[place] = self._vectors[len(self._entries)]

    def nearest(self, vector: np.ndarray, count: int) -> Mapping[Entry, float]:
        """The nearest entries with their cosines, the nearest first."""
        with self._lock:
            cosines = self._vectors[: len(self._entries)] @ vector.astype(np.float32)
            places = np.argpartition(-cosines, count)[:count] if count < len(cosines) else range(len(cosines))
            ranked = sorted(places, key=lambda place: (-cosines[place], place))
            return {self._entries[place]: float(cosines[place]) for place in ranked}

    def snapshot(self) -> tuple[list[Entry], np.ndarray]:
        with self._lock:
            return list(self._entries), self._vectors[: len(self._entries)].copy()
