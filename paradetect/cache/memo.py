"""Results kept on disk one by one, so that a stopped or repeated job computes only what is new."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import numpy as np

from ..errors import InputError

# Part of every key. Raise it when a kept array changes its meaning: older ones are then computed again.
FORMAT_VERSION = 1
Item = TypeVar("Item", bound=Hashable)
# Given the items that are not kept yet, it yields some of them with their arrays, in any order, until all are done.
Compute = Callable[[list[Item]], Iterable[tuple[Sequence[Item], Iterable[np.ndarray]]]]


class Memo:
    """Flat arrays in an SQLite file, each under a digest of a text, or of a tuple of texts. No text is stored.

    `identity` names all else that the arrays depend on. Without a `path`, nothing is kept.
    """

    def __init__(self, path: Path | None, identity: str, dtype: type = np.float32) -> None:
        self.path, self.dtype = path, dtype
        self._digest = hashlib.blake2b(json.dumps([FORMAT_VERSION, identity]).encode(), digest_size=16)

    def get(self, items: Sequence[Item], compute: Compute[Item]) -> list[np.ndarray]:
        """Each item's array, from the file where it is kept and from `compute` where it is not."""
        found: dict[Item, np.ndarray] = {}
        distinct = list(dict.fromkeys(items))
        with self._database() as database:
            for item in distinct:
                if row := database.execute("SELECT value FROM memo WHERE key = ?", [self._key(item)]).fetchone():
                    found[item] = np.frombuffer(row[0], self.dtype)
        if missing := [item for item in distinct if item not in found]:
            for done, arrays in compute(missing):
                found.update(zip(done, (np.asarray(array, self.dtype) for array in arrays), strict=True))
                with self._database() as database:
                    rows = [(self._key(item), found[item].tobytes()) for item in done]
                    database.executemany("INSERT OR IGNORE INTO memo VALUES (?, ?)", rows)
        return [found[item] for item in items]

    def _key(self, item: Hashable) -> bytes:
        digest = self._digest.copy()
        digest.update(json.dumps(item).encode())
        return digest.digest()

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path or ":memory:", timeout=120)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS memo (key BLOB PRIMARY KEY, value BLOB)")
                yield database
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                f"Cannot keep results in {self.path} ({error}): delete that file if it is damaged, "
                "or make its folder writable and free some space."
            ) from error
