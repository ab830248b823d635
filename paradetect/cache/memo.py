"""Results kept on disk as they are computed, so that a stopped or repeated job computes only what is new.

This is the package's one way to keep unfinished work: vectors, scores, a table's finished rows and the steps of
`reproduce` all go through it.
"""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ..errors import InputError
from .folders import cache_root

# Part of every key. Raise it when a kept value changes its meaning: older ones are then computed again.
FORMAT_VERSION = 1
# Of each file in the cache. That is about two million sentence vectors.
MAX_FILE_BYTES = 2 * 10**9
Item = TypeVar("Item", bound=Hashable)
# Given the items that are not kept yet, it yields some of them with their values, in any order, until all are done.
Compute = Callable[[list[Item]], Iterable[tuple[Sequence[Item], Iterable[Any]]]]


class DamagedMemoError(InputError):
    """The file is no database, or no longer a whole one."""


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
        found = {}
        with self._database() as database:
            for item in items:
                if row := database.execute("SELECT value FROM memo WHERE key = ?", [self._key(item)]).fetchone():
                    found[item] = self._unpack(row[0])
        return found

    def keep(self, values: dict[Item, Any]) -> dict[Item, Any]:
        """Store all of these values or, if the process dies, none. Returns them as a later run will find them."""
        packed = {item: self._pack(value) for item, value in values.items()}
        with self._database() as database:
            rows = [(self._key(item), data) for item, data in packed.items()]
            database.executemany("INSERT OR IGNORE INTO memo VALUES (?, ?)", rows)
        return {item: self._unpack(data) for item, data in packed.items()}

    def _pack(self, value: Any) -> bytes:
        return np.asarray(value, self.dtype).tobytes()

    def _unpack(self, data: bytes) -> Any:
        return np.frombuffer(data, self.dtype)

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
            if getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise DamagedMemoError(f"Cannot read {self.path} ({error}): delete that file.") from error
            raise InputError(
                f"Cannot keep results in {self.path} ({error}): make its folder writable, and free some space."
            ) from error


class CacheMemo(Memo):
    """A memo in the cache. It only saves time, so it starts again if it is damaged, and forgets its oldest values.

    Args:
        name: The file's name in the cache. Without one, nothing is kept.
        identity: All that the values depend on besides their items, such as the model.
        dtype: The type of the arrays' numbers.
    """

    def __init__(self, name: str | None, identity: str, dtype: type = np.float32) -> None:
        super().__init__(cache_root() / name if name else None, identity, dtype)

    def find(self, items: Iterable[Item]) -> dict[Item, Any]:
        try:
            return super().find(items)
        except DamagedMemoError:
            self._start_again()
            return {}

    def keep(self, values: dict[Item, Any]) -> dict[Item, Any]:
        try:
            self._make_room()
            return super().keep(values)
        except DamagedMemoError:
            self._start_again()
            return super().keep(values)

    def _start_again(self) -> None:
        if self.path:
            self.path.unlink(missing_ok=True)

    def _make_room(self) -> None:
        """Forget the oldest quarter of a full file. SQLite uses the freed pages again, so the file stops growing."""
        with self._database() as database:
            pages, free, page_size = (
                database.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_count", "freelist_count", "page_size")
            )
            if (pages - free) * page_size > MAX_FILE_BYTES:
                database.execute("DELETE FROM memo WHERE rowid <= (SELECT (3 * min(rowid) + max(rowid)) / 4 FROM memo)")


class JsonMemo(Memo):
    """A memo whose values are anything that JSON can hold."""

    def _pack(self, value: Any) -> bytes:
        return json.dumps(value).encode()

    def _unpack(self, data: bytes) -> Any:
        return json.loads(data)
