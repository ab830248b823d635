"""Folders that are built once and kept, safely against kills and against other processes."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from huggingface_hub import constants

from ..errors import InputError

if TYPE_CHECKING:
    import torch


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
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.with_name(f"{name}.lock")).acquire()
    except OSError as error:
        raise InputError(
            f"Cannot write to the cache {folder.parent} ({error.strerror}): set PARADETECT_CACHE to a writable folder."
        ) from error
    with lock:
        if not folder.is_dir():
            draft = folder.with_name(f"{name}.partial")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            try:
                build(draft)
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return folder
