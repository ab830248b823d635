"""Paths as users write them, and the bytes behind a path or standard input."""

import gzip
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path, PureWindowsPath
from typing import Any

from ..errors import InputError
from . import limits

Source = str | os.PathLike[str]

STANDARD_INPUT = "standard input"
BLOCK_BYTES = 2**18
_GZIP_MAGIC = b"\x1f\x8b"
_UP_TO_A_COLON = re.compile(r"(?:[A-Za-z]:[\\/])?[^:]*")


@dataclass(frozen=True)
class LocalFile:
    """A regular file that can be read more than once, and what messages call it."""

    path: Path
    name: str
    encoding: str | None = None  # as the user named it, or the file declares it

    def start(self, size: int = 8) -> bytes:
        with _open(self.path, self.name) as stream:
            return stream.read(size)

    @contextmanager
    def open(self) -> Iterator[Any]:
        """A stream of the content. Gzip is known by its first bytes, since browsers unpack files without renaming."""
        try:
            with gzip.open(self.path) if self._is_gzipped else _open(self.path, self.name) as stream:
                yield stream
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise InputError(f"{self.name} is a damaged or incomplete gzip file. Copy or download it again.") from error

    def check_unpacked_size(self) -> None:
        limit = limits.max_unpacked_bytes(self.path.stat().st_size)
        with self.open() as stream:
            if self._is_gzipped and stream.seek(limit + 1) > limit:  # a gzip stream stops at its end
                raise InputError(
                    f"{self.name} unpacks to more than {limit // 2**20:,} MB, the limit for a compressed "
                    "file of its size. If you trust it, unpack it first."
                )

    @property
    def _is_gzipped(self) -> bool:
        return self.start().startswith(_GZIP_MAGIC)


def extension(path: Source) -> str:
    """The lower-case extension that names the format: `.csv` for `Pairs.CSV.gz`."""
    return Path(os.fspath(path).lower().removesuffix(".gz")).suffix


def partition_at_colon(text: str) -> tuple[str, str, str]:
    """As `text.partition(":")`, past a drive's letter: "D:/pairs:train" is "D:/pairs", ":" and "train"."""
    end = len(_UP_TO_A_COLON.findall(text)[0])
    return text[:end], text[end : end + 1], text[end + 1 :]


def without_folders(name: str) -> str:
    """A local path by its last part, and anything else, such as a Hub id, whole."""
    if name and Path(name).exists():
        return Path(name).resolve().name
    # It is read as on Windows, which takes both slashes. No Hub id has a backslash.
    path = PureWindowsPath(name)
    return path.name if path.anchor or "\\" in name else name


@contextmanager
def local_file(source: Source, encoding: str | None = None) -> Iterator[LocalFile]:
    """The source as a regular file. Standard input and pipes are copied to a temporary one."""
    name = os.fspath(source)
    path = Path(os.path.expanduser(name))
    if name != "-" and os.path.isfile(path):
        yield LocalFile(path, name, encoding)
        return
    if name == "-" and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("Nothing is piped to standard input. Pipe a file in, or name a file.")
    with tempfile.TemporaryDirectory(prefix="paradetect-") as folder:
        copy = Path(folder, f"input{extension(path)}")
        with copy.open("wb") as sink, nullcontext(sys.stdin.buffer) if name == "-" else _open(path, name) as pipe:
            shutil.copyfileobj(pipe, sink)
        yield LocalFile(copy, STANDARD_INPUT if name == "-" else name, encoding)


def _open(path: Path, name: str) -> BufferedReader:
    if os.path.isdir(path):
        raise InputError(f"{name or 'An empty path'} is a folder. Name a file in it.")
    try:
        return path.open("rb")
    except FileNotFoundError:
        cure = "Download it first." if "://" in name else "Check the path."
        raise InputError(f"There is no file {name}. {cure}") from None
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path and permissions.") from error
