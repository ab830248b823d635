"""The cache's folder: what it holds, and building models in it safely against kills and other processes."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from filelock import FileLock
from huggingface_hub import constants

from ..errors import InputError, is_full_disk

if TYPE_CHECKING:
    import torch

MAX_FOLDER_BYTES = 8 * 10**9
# Built folders are named by a digest, and kept results by what they are. The folder may hold other files too.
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


def cache_root() -> Path:
    """The folder that `PARADETECT_CACHE` names, or else `paradetect` in Hugging Face's home folder."""
    return Path(os.environ.get("PARADETECT_CACHE") or Path(constants.HF_HOME, "paradetect")).expanduser().absolute()


def content_key(parts: Iterable[str | Path]) -> str:
    """A short digest of some strings and of the contents of some files."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, Path):
            with part.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        else:
            digest.update(hashlib.sha256(part.encode()).digest())
    return digest.hexdigest()[:16]


def weights_key(module: "torch.nn.Module") -> str:
    """A short digest of a model's weights."""
    import torch  # slow to import, and whoever has a model has imported it already

    digest = hashlib.sha256()
    for _, weight in sorted(module.state_dict().items()):
        digest.update(weight.detach().cpu().contiguous().flatten().view(torch.uint8).numpy().data)
    return digest.hexdigest()[:16]


def cached_folder(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder `name`. If it is absent, `build` fills an empty folder, which is then renamed to it."""
    folder = cache_root() / name
    if folder.is_dir():
        with suppress(OSError):  # a cache that is read-only still serves
            os.utime(folder)
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.with_name(f"{name}.lock")).acquire()
    except OSError as error:
        raise cannot_write_cache(error.strerror) from error
    with lock:
        if not folder.is_dir():
            draft = folder.with_name(f"{name}.partial")
            shutil.rmtree(draft, ignore_errors=True)
            try:
                draft.mkdir()
                build(draft)
                draft.rename(folder)
            except Exception as error:
                if is_full_disk(error):
                    raise cannot_write_cache("the disk is full") from error
                raise
            finally:
                shutil.rmtree(draft, ignore_errors=True)
            _trim_folders(folder.parent)
    return folder


def _trim_folders(root: Path) -> None:
    """Remove the folders that were used longest ago, until the rest fit. The newest always stays."""
    folders = [entry for entry in entries(root) if entry.path.is_dir()]
    while len(folders) > 1 and sum(entry.size for entry in folders) > MAX_FOLDER_BYTES:
        with suppress(OSError):  # on Windows, one that is in use
            folders.pop().remove()


def cannot_write_cache(reason: object) -> InputError:
    cure = "set PARADETECT_CACHE to a writable folder with free space"
    return InputError(f"Cannot write to the cache {cache_root()} ({reason}): {cure}.")
