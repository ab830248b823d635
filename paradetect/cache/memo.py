"""Results kept on disk as they are computed, so that a stopped or repeated job computes only what is new.

This is the package's one way to keep unfinished work: vectors, scores, a table's finished rows and the steps of
`reproduce` all go through it.
"""

import hashlib
import json
import os
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ..errors import InputError
from .folders import cache_root, cannot_write_cache

# Part of every key. Raise it when a kept value changes its meaning: older ones are then computed again.
FORMAT_VERSION = 1
# Of each file in the cache. That is about two million sentence vectors.
MAX_FILE_BYTES = 2 * 10**9
Item = TypeVar("Item", bound=Hashable)
# Given the items that are not kept yet, it yields some of them with their values, in any order, until all are done.
Compute = Callable[[list[Item]], Iterable[tuple[Sequence[Item], Iterable[Any]]]]


class Memo:
    """Flat arrays in an SQLite file, each under a digest of its item, such as a text or a pair. No item is stored.

    Args:
        path: The file. Without one, nothing is kept.
        identity: All that the values depend on besides their items, such as the model.
        dtype: The type of the arrays' numbers.
    """

    def __init__(self, path: Path | None, identity: str, dtype: type = np.float32) -> None:
        self.path, self.dtype = path, dtype
        self._digest = hashlib.blake2b(json.dumps([FORMAT_VERSION, identity]).encode(), digest_size=16)

    def get(self, items: Sequence[Item], compute: Compute[Item]) -> list[Any]:
        """Each item's value, from the file where it is kept and from `compute` where it is not."""
        distinct = list(dict.fromkeys(items))
        found = self.find(distinct)
        if missing := [item for item in distinct if item not in found]:
            for done, values in compute(missing):
                found |= self.keep(dict(zip(done, values, strict=True)))
        return [found[item] for item in items]

    def find(self, items: Iterable[Item]) -> dict[Item, Any]:
        """The values of those items that are kept."""
        keys, query = {item: self._key(item) for item in items}, "SELECT value FROM memo WHERE key = ?"
        rows = self._run(lambda database: [database.execute(query, [key]).fetchone() for key in keys.values()])
        return {item: self._unpack(row[0]) for item, row in zip(keys, rows, strict=True) if row}

    def keep(self, values: dict[Item, Any]) -> dict[Item, Any]:
        """Store all of these values or, if the process dies, none. Returns them as a later run will find them."""
        packed = {item: self._pack(value) for item, value in values.items()}
        rows = [(self._key(item), data) for item, data in packed.items()]
        self._run(lambda database: database.executemany("INSERT OR IGNORE INTO memo VALUES (?, ?)", rows))
        return {item: self._unpack(data) for item, data in packed.items()}

    def _pack(self, value: Any) -> bytes:
        return np.asarray(value, self.dtype).tobytes()

    def _unpack(self, data: bytes) -> Any:
        return np.frombuffer(data, self.dtype)

    def _key(self, item: Hashable) -> bytes:
        digest = self._digest.copy()
        digest.update(json.dumps(item).encode())
        return digest.digest()

    def _run(self, work: Callable[[sqlite3.Connection], Any]) -> Any:
        """Do some work on the file, as one transaction."""
        try:
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path or ":memory:", timeout=120)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS memo (key BLOB PRIMARY KEY, value BLOB)")
                return work(database)
        except (OSError, sqlite3.Error) as error:
            is_damaged = getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
            self._recover(error, is_damaged)
            return self._run(work)

    def _recover(self, error: Exception, is_damaged: bool) -> None:
        cure = "delete that file" if is_damaged else "make its folder writable, and free some space"
        raise InputError(f"Cannot keep results in {self.path} ({error}): {cure}.") from error


class CacheMemo(Memo):
    """A memo in the cache. It only saves time, so it starts again if it is damaged, and forgets its oldest values.

    `name` is the file's name in the cache. Without one, nothing is kept.
    """

    def __init__(self, name: str | None, identity: str, dtype: type = np.float32) -> None:
        super().__init__(cache_root() / name if name else None, identity, dtype)

    def keep(self, values: dict[Item, Any]) -> dict[Item, Any]:
        self._run(_make_room)
        return super().keep(values)

    def _recover(self, error: Exception, is_damaged: bool) -> None:
        if not (is_damaged and self.path and os.access(self.path.parent, os.W_OK)):
            raise cannot_write_cache(error) from error
        self.path.unlink(missing_ok=True)


class JsonMemo(Memo):
    """A memo whose values are anything that JSON can hold."""

    def _pack(self, value: Any) -> bytes:
        return json.dumps(value).encode()

    def _unpack(self, data: bytes) -> Any:
        return json.loads(data)


def _make_room(database: sqlite3.Connection) -> None:
    """Forget the oldest quarter of a full file. SQLite uses the freed pages again, so the file stops growing."""
    sizes = "SELECT * FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    pages, free, page_size = database.execute(sizes).fetchone()
    if (pages - free) * page_size > MAX_FILE_BYTES:
        database.execute("DELETE FROM memo WHERE rowid <= (SELECT (3 * min(rowid) + max(rowid)) / 4 FROM memo)")
