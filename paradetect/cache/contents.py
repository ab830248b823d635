"""What the cache holds, and removing it. `PARADETECT_CACHE` may name a folder that has other files too."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

# Built folders are named by a digest, and kept results by what they are.
_OUR_NAME = re.compile(r"[a-z0-9-]+-[0-9a-f]{16}(?:-int8)?|[a-z]+-(?:scores|vectors)\.sqlite")


class Entry(NamedTuple):
    path: Path
    size: int  # in bytes
    last_used: float

    def remove(self) -> None:
        if not self.path.is_dir():
            self.path.unlink(missing_ok=True)
            return
        # Renamed first, so that a stop halfway leaves nothing that passes for a whole model.
        doomed = self.path.with_name(f"{self.path.name}.removed")
        shutil.rmtree(doomed, ignore_errors=True)
        shutil.rmtree(self.path.rename(doomed))


def entries(root: Path) -> list[Entry]:
    """Our folders and files in `root`, the one that was used last first."""
    found = []
    for path in root.glob("*"):
        if _OUR_NAME.fullmatch(path.name):
            with suppress(FileNotFoundError):  # another process may be removing it
                size = sum(file.stat().st_size for file in [path, *path.rglob("*")] if file.is_file())
                found.append(Entry(path, size, path.stat().st_mtime))
    return sorted(found, key=lambda entry: entry.last_used, reverse=True)


def mark_as_used(folder: Path) -> None:
    with suppress(OSError):  # a cache that is read-only still serves
        os.utime(folder)


def trim_folders(root: Path, max_bytes: int) -> None:
    """Remove the folders that were used longest ago, until the rest fit. The newest always stays."""
    folders = [entry for entry in entries(root) if entry.path.is_dir()]
    while len(folders) > 1 and sum(entry.size for entry in folders) > max_bytes:
        with suppress(OSError):  # on Windows, one that is in use
            folders.pop().remove()
