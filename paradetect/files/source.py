"""The bytes behind a path or standard input."""

import gzip
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path

from ..errors import InputError
from . import limits

Source = str | os.PathLike[str]

STANDARD_INPUT = "standard input"
BLOCK_BYTES = 2**18
_GZIP_MAGIC = b"\x1f\x8b"


@dataclass(frozen=True)
class LocalFile:
    """A regular file that can be read more than once, and what messages call it."""

    path: Path
    name: str

    def start(self, size: int = 8) -> bytes:
        with _open_binary(self.path, self.name) as stream:
            return stream.read(size)

    def blocks(self, *, limited: bool = True) -> Iterator[bytes]:
        """The content, unpacked if it is gzipped."""
        limit = limits.max_unpacked_bytes(self.path.stat().st_size) if limited else None
        with _open_binary(self.path, self.name) as stream:
            yield from _unpacked_blocks(stream, self.name, limit)


def extension(path: Source) -> str:
    """The lower-case extension that names the format: `.csv` for `Pairs.CSV.gz`."""
    return Path(os.fspath(path).lower().removesuffix(".gz")).suffix


@contextmanager
def local_file(source: Source) -> Iterator[LocalFile]:
    """The source as a regular file. Standard input and pipes are copied to a temporary one."""
    name = os.fspath(source)
    path = Path(os.path.expanduser(name))
    if name != "-" and os.path.isfile(path):
        yield LocalFile(path, name)
        return
    if name == "-" and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("Nothing is piped to standard input. Pipe a table in, or name a file.")
    with tempfile.TemporaryDirectory(prefix="paradetect-") as folder:
        copy = Path(folder, f"input{extension(path)}")
        with copy.open("wb") as sink:
            if name == "-":
                shutil.copyfileobj(sys.stdin.buffer, sink)
            else:
                with _open_binary(path, name) as pipe:
                    shutil.copyfileobj(pipe, sink)
        yield LocalFile(copy, STANDARD_INPUT if name == "-" else name)


def _open_binary(path: Path, name: str) -> BufferedReader:
    if os.path.isdir(path):
        raise InputError(f"{name or 'An empty path'} is a folder. Name a file in it.")
    try:
        return path.open("rb")
    except FileNotFoundError:
        cure = "Download it first." if "://" in name else "Check the path."
        raise InputError(f"There is no file {name}. {cure}") from None
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path and permissions.") from error


def _unpacked_blocks(stream: BufferedReader, name: str, limit: int | None) -> Iterator[bytes]:
    """Blocks of a buffered stream. Gzip is known by content, since browsers unpack files without renaming."""
    if not stream.peek(2).startswith(_GZIP_MAGIC):
        yield from iter(lambda: stream.read(BLOCK_BYTES), b"")
        return
    total = 0
    try:
        with gzip.GzipFile(fileobj=stream) as unpacked:
            while block := unpacked.read(BLOCK_BYTES):
                total += len(block)
                if limit is not None and total > limit:
                    raise InputError(
                        f"{name} unpacks to more than {limit // 2**20:,} MB, the limit for a compressed "
                        "file of its size. If you trust it, unpack it first."
                    )
                yield block
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{name} is a damaged or incomplete gzip file. Copy or download it again.") from error
