"""Writing a file so that its final name never holds half of it.

Libraries for this hand out an open stream, and Parquet, xlsx and figures are written to a path. `tempfile` makes files
that only their owner can read.
"""

import glob
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError

_TOKEN_BYTES = 4


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield an empty temporary file beside `path`, and rename it to `path` if the block succeeds.

    The temporary name ends like `path`, for libraries that choose a format by extension. Parent folders are
    made, a symbolic link is written through, and a file that is replaced keeps its permissions.

    Args:
        path: The file's final name.
    """
    target = prepare_target(path)
    temporary = target.with_name(f".partial-{secrets.token_hex(_TOKEN_BYTES)}-{_short_name(target)}")
    try:
        temporary.touch(exist_ok=False)
    except OSError as error:
        raise cannot_write(path, error) from error
    try:
        yield temporary
        try:
            with temporary.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, temporary)
            temporary.replace(target)
        except OSError as error:
            raise cannot_write(path, error) from error
    finally:
        temporary.unlink(missing_ok=True)


def prepare_target(path: str | os.PathLike[str]) -> Path:
    """The real location of an output file, with its folder made."""
    target = Path(os.path.realpath(os.path.expanduser(path)))
    try:
        if target.exists() and not target.is_file():
            kind = "a folder" if target.is_dir() else "a device or a pipe"
            raise InputError(f"Cannot write {path}: it is {kind}. Name a file.")
        target.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from error
    return target


def remove_leftovers(target: Path) -> None:
    """Delete temporary files that a killed process left. The caller must be the only writer of `target`."""
    token = "[0-9a-f]" * (2 * _TOKEN_BYTES)
    for leftover in target.parent.glob(f".partial-{token}-{glob.escape(target.name)}"):
        leftover.unlink(missing_ok=True)


def cannot_write(path: str | os.PathLike[str], error: OSError) -> InputError:
    return InputError(
        f"Cannot write {path}: {error.strerror or error}. "
        "Choose a writable folder with free space, and close the file if another program has it open."
    )


def _short_name(target: Path) -> str:
    # File systems allow 255 bytes, and our prefix needs some of them.
    return os.fsencode(target.name)[-200:].decode(errors="ignore")
