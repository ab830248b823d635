"""Adding computed columns to a table, in a job that survives interruption."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ...errors import InputError
from ..source import Source
from .extended import AddedColumns
from .journal import open_journal
from .table import Row, Table, chunks
from .writer import check_output, write_table

OnProgress = Callable[[int, int], None]  # rows done, rows in all

# Enough rows to batch by length, and about ten seconds of work at 50 rows a second.
CHUNK_ROWS = 512
CHUNK_CHARACTERS = 4_000_000


@dataclass(frozen=True)
class Job:
    """What to add to each row."""

    columns: AddedColumns
    compute: Callable[[list[Row]], Sequence[Sequence[Any]]]  # the added values of each row of a chunk
    fingerprint: str  # everything besides the input that the values depend on
    observe: Callable[[Sequence[Any]], None] = lambda values: None  # sees each row's values, resumed or new
    chunks_at_once: int = 1  # for a `compute` that shares its rows out


def add_columns(
    table: Table, output: Source, job: Job, *, escape: bool = True, on_progress: OnProgress | None = None
) -> int:
    """Write `table` with the job's columns to `output`. Returns how many rows an earlier run had done.

    `on_progress` is called first with the resumed rows, and then after every chunk.
    """
    check_output(table, output, job.columns)

    def computed(done: int) -> Iterator[Sequence[Sequence[Any]]]:
        report = on_progress or (lambda done, total: None)
        report(done, table.total)
        for rows in chunks(
            islice(table, done, None), CHUNK_ROWS * job.chunks_at_once, CHUNK_CHARACTERS * job.chunks_at_once
        ):
            values = job.compute(rows)
            if len(values) != len(rows):
                raise RuntimeError(f"The job gave {len(values)} results for {len(rows)} rows.")
            yield values
            done += len(rows)
            report(done, table.total)

    def observed(rows: Iterable[Sequence[Any]]) -> Iterator[Sequence[Any]]:
        for values in rows:
            job.observe(values)
            yield values

    if os.fspath(output) == "-":  # what was printed cannot be taken up again, so it streams
        rows = (values for chunk in computed(0) for values in chunk)
        write_table(table, output, job.columns, observed(rows), escape=escape)
        return 0

    content = content_hash(table)
    identity = {
        "input": content,
        "rows": table.total,
        "added": list(job.columns),
        "fingerprint": job.fingerprint,
    }
    with open_journal(output, identity) as journal:
        resumed = journal.rows
        if journal.discarded:
            table.notices.append("Started again: the interrupted run had another input, model or settings.")
        stamp = _stamp(table)
        for chunk in computed(resumed):
            # Values computed from new bytes must never be filed under the old content's hash.
            if _stamp(table) != stamp:
                stamp = _stamp(table)
                require_unchanged(table, content)
            journal.append(chunk)
        require_unchanged(table, content)
        write_table(table, output, job.columns, observed(journal), escape=escape)
    return resumed


def _stamp(table: Table) -> tuple[int, int] | None:
    if table.path is None or not table.path.exists():
        return None
    status = table.path.stat()
    return status.st_size, status.st_mtime_ns


def content_hash(table: Table) -> str:
    if table.path is None:
        return table.version
    with table.path.open("rb") as stream:
        return f"{hashlib.file_digest(stream, 'sha256').hexdigest()}:{table.version}"


def require_unchanged(table: Table, content: str) -> None:
    if (table.path is not None and not table.path.exists()) or content_hash(table) != content:
        raise InputError(f"{table.name} changed or moved while it was being read. Run the command again.")
