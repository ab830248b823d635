"""Visitors' uploads and results on the server's disk, and their deletion."""

import os
import shutil
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from .limits import KEEP_FILES_MINUTES

EXAMPLES = Path(__file__).with_name("examples")
# The name of an example's folder starts with this, by which page.js tells it from a visitor's own file.
_EXAMPLE_PREFIX = "paradetect-example-"
# File systems allow 255.
_MOST_NAME_BYTES = 200


@dataclass(frozen=True)
class _Held:
    paths: frozenset[str]
    made_from: frozenset[str]


class Storage:
    """A visitor has a place for each upload box and for each tab's result.

    Gradio keeps one copy of equal uploads, such as a class's handout, so a file goes when its last holder lets go.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._visitors: dict[str | None, dict[str, _Held]] = {}
        self._lock = threading.Lock()

    def new_path(self, name: str, prefix: str = "result-") -> Path:
        """A path that the server offers under an address that nobody can guess."""
        folder = self.folder / f"{prefix}{os.urandom(16).hex()}"
        folder.mkdir(parents=True)
        return folder / name

    def example(self, name: str) -> str:
        """A visitor's own copy of an example file."""
        return str(shutil.copyfile(EXAMPLES / name, self.new_path(name, _EXAMPLE_PREFIX)))

    def scratch(self) -> tempfile.TemporaryDirectory[str]:
        """For the files of one job. It lies in the folder that is swept, in case the server is killed."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return tempfile.TemporaryDirectory(dir=self.folder, prefix=f"scratch-{os.urandom(16).hex()}")

    def keep(self, visitor: str | None, place: str, paths: Iterable[str], made_from: Iterable[str] = ()) -> None:
        """Put files in a visitor's place. Those that they replace are deleted, with any result made from them."""
        held = _Held(frozenset(paths), frozenset(made_from))
        with self._lock:
            places = self._visitors.setdefault(visitor, {})
            replaced = places[place].paths - held.paths if place in places else frozenset()
            places[place] = held
            results = [places.pop(other) for other in list(places) if places[other].made_from & replaced]
            self._delete(replaced.union(*(result.paths for result in results)))

    def use(self, paths: Sequence[str]) -> None:
        """Start these files' time anew, or say that it is up."""
        for path in paths:
            try:
                os.utime(path)
            except FileNotFoundError:
                raise InputError(
                    f"{Path(path).name} has been deleted from the server, which keeps a file for {KEEP_FILES_MINUTES} "
                    "minutes after its last use. Remove it, and upload it again."
                ) from None

    def leave(self, visitor: str | None) -> None:
        with self._lock:
            places = self._visitors.pop(visitor, {})
            self._delete(path for held in places.values() for path in held.paths)

    def close(self) -> None:
        for visitor in list(self._visitors):
            self.leave(visitor)

    def sweep(self) -> None:
        """Delete all whose time is up: also an upload that was never used, and what a killed server left."""
        oldest = time.time() - 60 * KEEP_FILES_MINUTES
        for path in sorted(self.folder.rglob("*"), reverse=True):
            with suppress(OSError):  # it has gone meanwhile, or is a folder that still holds a file
                if path.stat().st_mtime > oldest:
                    continue
                if path.is_dir():
                    path.rmdir()
                else:
                    path.unlink()
        self._forget_deleted()

    def _forget_deleted(self) -> None:
        """Some visitors are never seen to leave."""
        with self._lock:
            for visitor, places in list(self._visitors.items()):
                for place in [place for place, held in places.items() if not any(map(os.path.exists, held.paths))]:
                    del places[place]
                if not places:
                    del self._visitors[visitor]

    def _delete(self, paths: Iterable[str]) -> None:
        in_use = {path for places in self._visitors.values() for held in places.values() for path in held.paths}
        for path in set(paths) - in_use:
            with suppress(OSError):  # Windows cannot delete a file that a job still reads; the sweep will
                os.unlink(path)


def is_example(path: str) -> bool:
    return Path(path).parent.name.startswith(_EXAMPLE_PREFIX)


def without_folders(message: str, files: Iterable[str | Path]) -> str:
    """The library names a file by its path, and a visitor knows it by its name alone."""
    for file in files:
        message = message.replace(str(file), Path(file).name)
    return message


def result_name(source: str, ending: str) -> str:
    """What to call the result of a file.

    >>> result_name("uploads/faq.v2.csv.gz", "scored.xlsx")
    'faq.v2-scored.xlsx'
    """
    name = Path(source).name.removesuffix(".gz")
    stem = Path(name).stem if Path(name).suffix[1:].isalpha() else name
    return f"{os.fsencode(stem)[:_MOST_NAME_BYTES].decode(errors='ignore')}-{ending}"
