"""Adding computed columns to a table, in a job that survives interruption."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ...cache.memo import JsonMemo
from ...errors import InputError
from ..atomic import cannot_write, prepare_target, remove_leftovers
from ..source import Source
from .extended import AddedColumns
from .table import Row, Table, chunks
from .writer import check_output, write_table

OnProgress = Callable[[int, int], None]  # rows done, rows in all
Chunk = Sequence[Sequence[Any]]  # the added values of some rows

# Raise this when a reader would give other rows for the same bytes.
FORMAT_VERSION = 2
# Enough rows to batch by length, and about ten seconds of work at 50 rows a second.
CHUNK_ROWS = 512
CHUNK_CHARACTERS = 4_000_000


@dataclass(frozen=True)
class Job:
    """What to add to each row.

    Args:
        columns: The name and the type of each added column.
        compute: Given a chunk of rows, it returns the added values of each.
        fingerprint: Everything besides the input that the values depend on.
        observe: Sees each row's added values, resumed or new, as they are written.
        chunks_at_once: How many chunks' worth of rows `compute` gets, if it shares them out among workers.
        chunk_rows: How many rows are computed between two points from which a stopped run can go on.
    """

    columns: AddedColumns
    compute: Callable[[list[Row]], Chunk]
    fingerprint: str
    observe: Callable[[Sequence[Any]], None] = lambda values: None
    chunks_at_once: int = 1
    chunk_rows: int | None = None


def add_columns(
    table: Table,
    output: Source,
    job: Job,
    *,
    escape: bool = True,
    on_progress: OnProgress | None = None,
    on_notice: Callable[[str], None] | None = None,
) -> int:
    """Write a table with a job's columns added, going on from an interrupted run if there was one.

    Args:
        table: An open table.
        output: The file to write, whose extension names its format, or `-` for standard output.
        job: What to add.
        escape: Whether to guard CSV and TSV cells against being run as spreadsheet formulas.
        on_progress: Called with the rows done and the rows in all: at the start, and after every chunk.
        on_notice: Called with each of the table's notices, before the first row is computed.

    Returns:
        How many rows an earlier run had done.
    """
    check_output(table, output, job.columns)

    def computed(done: int) -> Iterator[tuple[int, Chunk]]:
        """Each further chunk, with the number of rows before it."""
        if on_notice:
            for notice in table.notices:
                on_notice(notice)
        report = on_progress or (lambda done, total: None)
        report(done, table.total)
        remaining = islice(table, done, None)
        max_rows = job.chunk_rows or CHUNK_ROWS
        for rows in chunks(remaining, max_rows * job.chunks_at_once, CHUNK_CHARACTERS * job.chunks_at_once):
            chunk = job.compute(rows)
            if len(chunk) != len(rows):
                raise RuntimeError(f"The job gave {len(chunk)} results for {len(rows)} rows.")
            yield done, chunk
            done += len(rows)
            report(done, table.total)

    def observed(finished: Iterable[Chunk]) -> Iterator[Sequence[Any]]:
        for values in chain.from_iterable(finished):
            job.observe(values)
            yield values

    if os.fspath(output) == "-":  # what was printed cannot be taken up again, so it streams
        write_table(table, output, job.columns, observed(chunk for _, chunk in computed(0)), escape=escape)
        return 0

    status = _file_status(table)
    identity = {
        "input": _content(table),
        "rows": table.total,
        "added": list(job.columns),
        "fingerprint": job.fingerprint,
    }
    with _resume_file(output) as path:
        memo = JsonMemo(path, json.dumps([FORMAT_VERSION, identity]))
        resumed = _finished_rows(memo, path)
        if path.exists() and not resumed:
            table.notices.append("Started again: the interrupted run had another input, model, version or settings.")
            path.unlink()
        for start, chunk in computed(resumed):
            _require_unchanged(table, status)  # values computed from new bytes must never be kept for the old ones
            memo.keep({start: chunk})
        _require_unchanged(table, status)
        write_table(table, output, job.columns, observed(_kept_chunks(memo, path)), escape=escape)
        path.unlink(missing_ok=True)
    return resumed


def _content(table: Table) -> str:
    if table.path is None:
        return table.version
    with table.path.open("rb") as stream:
        return f"{hashlib.file_digest(stream, 'sha256').hexdigest()}:{table.version}"


def _file_status(table: Table) -> tuple[int, int] | None:
    if table.path is None or not table.path.exists():
        return None
    status = table.path.stat()
    return status.st_size, status.st_mtime_ns


def _require_unchanged(table: Table, status: tuple[int, int] | None) -> None:
    if _file_status(table) != status:
        raise InputError(f"{table.name} changed or moved while it was being read. Try again.")


def _finished_rows(memo: JsonMemo, path: Path) -> int:
    try:
        return sum(map(len, _kept_chunks(memo, path)))
    except InputError:  # a damaged file holds nothing to go on from
        return 0


def _kept_chunks(memo: JsonMemo, path: Path) -> Iterator[Chunk]:
    """The finished chunks in their order. Each is kept under the number of rows before it."""
    start = 0
    while path.exists() and (found := memo.find([start])):
        yield found[start]
        start += len(found[start])


@contextmanager
def _resume_file(output: Source) -> Iterator[Path]:
    """Where the finished rows of `output` are kept, locked against a second run."""
    target = prepare_target(output)
    lock = FileLock(target.with_name(f".{target.name}.lock"), timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"Another run is writing {output}. Wait for it, or choose another output.") from None
    except OSError as error:
        raise cannot_write(output, error) from error
    try:
        remove_leftovers(target)
        yield target.with_name(f"{target.name}.paradetect-resume")
    finally:
        with suppress(OSError):  # Windows cannot remove an open file; there, filelock does it on release
            os.unlink(lock.lock_file)
        lock.release()
