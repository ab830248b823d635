"""Compare each row of a table of originals and rewrites."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..defaults import COMPARE_THRESHOLD, ENCODER
from ..errors import not_english_notice
from ..files import Job, Row, is_blank, pair_of
from ..files.tables.job import TableJob, joined_notes
from ..files.tables.table import count_of
from ..judge.engine import FOREIGN, fingerprint
from ..judge.judge import Model
from .compare import FactJudge, check_threshold, compare
from .edits import KINDS
from .results import Comparison

ADDED_COLUMNS = {
    "compare_same": bool,
    **{f"compare_{kind}": int for kind in KINDS},
    "compare_findings": str,
    "compare_note": str,
}
# A row of paragraphs takes seconds, so this many are about as much as a stopped run should lose.
_CHUNK_ROWS = 8


@dataclass
class ComparedTable:
    """What `compare_table` found, over the whole output.

    Attributes:
        rows: How many rows the table has.
        same: How many rewrites kept every fact.
        different: How many have a finding.
        not_compared: How many rows could not be compared. Each says why in its note.
        resumed: How many rows an interrupted run had done.
        columns: The names of the originals' column and the rewrites'.
        notices: What was guessed in reading the table.
    """

    rows: int = 0
    same: int = 0
    different: int = 0
    not_compared: int = 0
    resumed: int = 0
    columns: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def compare_table(
    source: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    columns: Sequence[str | int] | None = None,
    model: Model = "strict",
    threshold: float = COMPARE_THRESHOLD,
    encoder: str = ENCODER,
    device: str | None = None,
    summary: bool = False,
    encoding: str | None = None,
    escape: bool = True,
    on_progress: Callable[[int, int], None] | None = None,
    on_notice: Callable[[str], None] | None = None,
) -> ComparedTable:
    """Write every row of a table with what `compare` finds, going on from an interrupted run if there was one.

    The added columns are `compare_same`, the counts `compare_changed`, `compare_dropped` and `compare_added`, the
    words concerned in `compare_findings`, and `compare_note`.

    Args:
        source: The table: a path, `book.xlsx#Sheet`, `-` for standard input, or `hf:NAME[:CONFIG][:SPLIT]`.
        output: The file to write, whose extension names its format, or `-` for standard output.
        columns: The originals and the rewrites, by name or by position from 1. By default they are found by their
            names or content.
        model: An entailment model: "strict", "multilingual", a folder, a Hub id, or a pipeline that holds one.
        threshold: An edit is a finding if the probability that it keeps the meaning is below this.
        encoder: The sentence encoder that finds each sentence's counterparts: a folder or a Hub id.
        device: Where the models run, such as "cpu" or "cuda". By default, a GPU if there is one.
        summary: Whether the rewrites are summaries, which may leave things out.
        encoding: That of a text file, in place of the one that is guessed.
        escape: Whether to guard CSV and TSV cells against being run as spreadsheet formulas.
        on_progress: Called with the rows done and the rows in all.
        on_notice: Called with each thing that the user should know, such as a title row that was left out.

    Returns:
        The counts of rows that are the same, different and not compared.
    """
    check_threshold(threshold)
    job = TableJob(output, encoding, escape, on_notice)
    counts = ComparedTable(notices=job.notices)
    foreign_rows = 0

    def judge(row: Row) -> tuple[Any, ...]:
        (original, rewrite), reason = pair_of(row, pair)
        # An empty rewrite has dropped everything, and an empty original makes it all new.
        if reason and (row.unusable or is_blank(original) == is_blank(rewrite)):
            return _not_compared(row, reason)
        result = compare(
            original, rewrite, model=detect, threshold=threshold, encoder=encoder, device=device, summary=summary
        )
        return _compared(row, result, reason)

    def count(values: Sequence[Any]) -> None:
        nonlocal foreign_rows
        foreign_rows += FOREIGN in values[-1]
        if values[0] is None:
            counts.not_compared += 1
        elif values[0]:
            counts.same += 1
        else:
            counts.different += 1

    with job.open_pairs(source, columns) as (table, pair):
        detect = FactJudge(model, device=device).detect
        settings = json.dumps([fingerprint(detect), encoder, threshold, pair, summary])
        work = Job(ADDED_COLUMNS, lambda rows: list(map(judge, rows)), settings, count, chunk_rows=_CHUNK_ROWS)
        counts.rows, counts.resumed = table.total, job.add_columns(table, work, on_progress)
    if foreign_rows:
        job.tell(not_english_notice(count_of(foreign_rows, "row")))
    counts.columns = [table.columns[index] for index in pair]
    return counts


def _compared(row: Row, result: Comparison, reason: str) -> tuple[Any, ...]:
    counts = [sum(finding.kind == kind for finding in result.findings) for kind in KINDS]
    notes = [row.note, reason, *(finding.note for finding in result.findings)]
    return result.same, *counts, "\n".join(result.listed()), joined_notes(notes)


def _not_compared(row: Row, reason: str) -> tuple[Any, ...]:
    return None, *(None for _ in KINDS), "", joined_notes([row.note, reason])
