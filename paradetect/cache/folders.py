"""Folders that are built once and kept, safely against kills and against other processes."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from huggingface_hub import constants

from ..errors import InputError, is_full_disk
from .contents import mark_as_used, trim_folders

if TYPE_CHECKING:
    import torch

MAX_FOLDER_BYTES = 8 * 10**9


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
        mark_as_used(folder)
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.with_name(f"{name}.lock")).acquire()
    except OSError as error:
        raise _cannot_write(error.strerror) from error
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
                    raise _cannot_write("the disk is full") from error
                raise
            finally:
                shutil.rmtree(draft, ignore_errors=True)
            trim_folders(folder.parent, MAX_FOLDER_BYTES)
    return folder


def _cannot_write(reason: str | None) -> InputError:
    return InputError(
        f"Cannot write to the cache {cache_root()} ({reason}): "
        "set PARADETECT_CACHE to a writable folder with free space."
    )
