"""The record of finished rows that lets an interrupted job go on.

It is JSON Lines: first what identifies the job, then the added values of one chunk a line. The input's own
cells are not in it; they are read again when the output is written.
"""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ...errors import InputError
from ..atomic import cannot_write, prepare_target, remove_leftovers
from ..source import Source

# Raise this when the layout changes, or when a reader would give other rows for the same bytes.
FORMAT_VERSION = 1


class Journal:
    def __init__(self, path: Path, identity: dict[str, Any]) -> None:
        self.path = path
        self.rows = 0
        self.discarded = False  # whether it held the work of another job
        self._heading = _line({"format": FORMAT_VERSION, **identity})
        self._recover()

    def __iter__(self) -> Iterator[list[Any]]:
        with self.path.open("rb") as stream:
            stream.readline()
            for line in stream:
                yield from json.loads(line)

    def append(self, chunk: Sequence[Sequence[Any]]) -> None:
        line = _line(chunk)
        try:
            with self.path.open("ab") as stream:
                stream.write(line)
                stream.flush()
                os.fsync(stream.fileno())
        except OSError as error:
            raise cannot_write(self.path, error) from error
        self.rows += len(chunk)

    def _recover(self) -> None:
        """Keep the whole chunks of this same job, and cut off what a crash left half written."""
        with self.path.open("ab+") as stream:
            stream.seek(0)
            heading = stream.readline()
            if heading != self._heading:
                self.discarded = bool(stream.read(1))
                stream.truncate(0)
                stream.write(self._heading)
                return
            sound = len(heading)
            for line in stream:
                chunk = _parse(line)
                if chunk is None:
                    break
                self.rows += len(chunk)
                sound += len(line)
            stream.truncate(sound)


@contextmanager
def open_journal(output: Source, identity: dict[str, Any]) -> Iterator[Journal]:
    """The journal beside `output`, locked against a second run. It is removed when the block succeeds."""
    from filelock import FileLock, Timeout

    target = prepare_target(output)
    path = target.with_name(f"{target.name}.paradetect-resume")
    lock = FileLock(target.with_name(f".{target.name}.lock"), timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"Another run is writing {output}. Wait for it, or choose another output.") from None
    except OSError as error:
        raise cannot_write(output, error) from error
    try:
        try:
            remove_leftovers(target)
            journal = Journal(path, identity)
        except OSError as error:
            raise cannot_write(path, error) from error
        try:
            yield journal
        except BaseException:
            if not journal.rows:
                path.unlink(missing_ok=True)
            raise
        path.unlink(missing_ok=True)
    finally:
        with suppress(OSError):  # Windows cannot remove an open file; there, filelock does it on release
            os.unlink(lock.lock_file)
        lock.release()


def _line(value: Any) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _parse(line: bytes) -> list[Any] | None:
    with suppress(ValueError):
        chunk = json.loads(line)
        if line.endswith(b"\n") and isinstance(chunk, list):
            return chunk
    return None
