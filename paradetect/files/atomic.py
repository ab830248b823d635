"""Writing a file so that its final name never holds half of it.

Libraries for this hand out an open stream, and Parquet, xlsx and figures are written to a path. `tempfile` makes files
that only their owner can read.
"""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from ..errors import InputError


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield an empty temporary file beside `path`, and rename it to `path` if the block succeeds.

    The temporary name ends like `path`, for libraries that choose a format by extension. Parent folders are
    made, a symbolic link is written through, and a file that is replaced keeps its permissions.

    Args:
        path: The file's final name.
    """
    target = prepare_target(path)
    # File systems allow 255 bytes, and our prefix needs some of them.
    name = os.fsencode(target.name)[-200:].decode(errors="ignore")
    draft = target.with_name(f".partial-{secrets.token_hex(4)}-{name}")
    remove_leftovers(target)
    with ExitStack() as owned:
        with _explained(path):
            owned.enter_context(_owning(draft))
            draft.touch(exist_ok=False)
        yield draft
        with _explained(path):
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)


def prepare_target(path: str | os.PathLike[str]) -> Path:
    """The real location of an output file, with its folder made."""
    target = Path(os.path.realpath(os.path.expanduser(path)))
    with _explained(path):
        if target.exists() and not target.is_file():
            kind = "a folder" if target.is_dir() else "a device or a pipe"
            raise InputError(f"Cannot write {path}: it is {kind}. Name a file.")
        target.parent.mkdir(parents=True, exist_ok=True)
    return target


def remove_leftovers(target: Path) -> None:
    """Delete the drafts that killed processes left beside `target`. One that is being written is locked."""
    for draft in target.parent.glob(f".partial-{'[0-9a-f]' * 8}-*"):
        with suppress(OSError), _owning(draft):
            pass


def cannot_write(path: str | os.PathLike[str], error: OSError) -> InputError:
    return InputError(
        f"Cannot write {path}: {error.strerror or error}. "
        "Choose a writable folder with free space, and close the file if another program has it open."
    )


@contextmanager
def _explained(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot_write(path, error) from error


@contextmanager
def _owning(draft: Path) -> Iterator[None]:
    """Hold a draft's lock, which ends with its process, and then remove both."""
    lock = draft.with_name(draft.name.replace(".partial-", ".writing-", 1))
    with FileLock(lock, timeout=0):
        try:
            yield
        finally:
            draft.unlink(missing_ok=True)
            with suppress(OSError):  # Windows cannot remove an open file; there, filelock does it on release
                lock.unlink()
