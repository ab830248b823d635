"""The job behind `paradetect score --input FILE --output FILE`, without the model."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass, field
from typing import Any

from ...errors import LostWorkerError
from ..source import Source
from .columns import Columns, pair_of
from .job import NOTE_SEPARATOR, TableJob, joined_notes
from .resumable import Job, OnProgress
from .table import Row

ADDED_COLUMNS = {"paraphrase_label": str, "paraphrase_score": float, "paraphrase_note": str}
RELATION_COLUMN = "relation"


@dataclass(frozen=True)
class PairVerdict:
    """What is added to a row.

    Args:
        label: "paraphrase" or "not_paraphrase"; None for a pair that was not judged.
        score: The probability of a paraphrase; None for a pair that was not judged.
        note: A fixed phrase, or several joined by `; `, so that they can be counted.
        relation: What the second text does to the first, if the model says so.
    """

    label: str | None
    score: float | None
    note: str = ""
    relation: str | None = None


Scorer = Callable[[list[tuple[str, str]]], list[PairVerdict]]


@dataclass
class Summary:
    """Counts over the whole output, resumed rows included."""

    rows: int = 0
    scored: int = 0
    paraphrases: int = 0
    unscored: int = 0
    resumed: int = 0
    notes: dict[str, int] = field(default_factory=dict)  # rows with each kind of note, the commonest first
    columns: list[str] = field(default_factory=list)  # the two that were compared
    notices: list[str] = field(default_factory=list)  # choices made in reading, to show to the user
    relations: dict[str, int] = field(default_factory=dict)  # rows with each, if the model gives them


def annotate_pairs(
    source: Source,
    output: Source,
    score: Scorer,
    *,
    fingerprint: str,
    columns: Columns | None = None,
    encoding: str | None = None,
    escape: bool = True,
    on_progress: OnProgress | None = None,
    on_notice: Callable[[str], None] | None = None,
    chunks_at_once: int = 1,
    with_relation: bool = False,
) -> Summary:
    """Write every row of a table with a verdict on its pair of texts, with any function as the scorer.

    Args:
        source: Whatever `open_table` takes.
        output: The file to write, whose extension names its format, or `-` for standard output.
        score: Gives a verdict for each of a chunk of pairs. It never gets an empty text or an empty chunk.
        fingerprint: Identifies the model and its settings. An interrupted run goes on only with the same one.
        columns: The two texts, by name or by position from 1. By default they are found by their names or content.
        encoding: That of a text file, in place of the one that is guessed.
        escape: Whether to guard CSV and TSV cells against being run as spreadsheet formulas.
        on_progress: Called with the rows done and the rows in all.
        on_notice: Called with each of the summary's notices, before any scoring.
        chunks_at_once: How many chunks' worth of pairs `score` gets, if it shares them out among workers.
        with_relation: Whether to add the column `relation`.

    Returns:
        The counts of rows, paraphrases and notes, and the notices.
    """
    job = TableJob(output, encoding, escape, on_notice)
    added = ADDED_COLUMNS | {RELATION_COLUMN: str} if with_relation else ADDED_COLUMNS
    summary, notes, relations = Summary(notices=job.notices), Counter[str](), Counter[str]()

    def compute(rows: list[Row]) -> list[tuple[Any, ...]]:
        return [astuple(verdict)[: len(added)] for verdict in _judge(rows, pair, score)]

    def count(values: Sequence[Any]) -> None:
        verdict = PairVerdict(*values)
        if verdict.score is not None:
            summary.scored += 1
        if verdict.label == "paraphrase":
            summary.paraphrases += 1
        if verdict.relation:
            relations[verdict.relation] += 1
        notes.update(filter(None, verdict.note.split(NOTE_SEPARATOR)))

    with job.open_pairs(source, columns) as (table, pair):
        work = Job(added, compute, json.dumps([fingerprint, pair]), count, chunks_at_once)
        summary.resumed = job.add_columns(table, work, on_progress)
    summary.rows, summary.unscored = table.total, table.total - summary.scored
    summary.columns = [table.columns[index] for index in pair]
    summary.notes, summary.relations = dict(notes.most_common()), dict(relations.most_common())
    return summary


def _judge(rows: list[Row], pair: tuple[int, int], score: Scorer) -> Iterator[PairVerdict]:
    """A verdict for each row. Its note also says what is wrong with the row's shape or texts."""
    found = [pair_of(row, pair) for row in rows]
    pairs = [texts for texts, reason in found if not reason]
    try:
        verdicts = list(score(pairs)) if pairs else []
    except LostWorkerError as error:
        lost = set(error.items)
        numbers = [row.number for row, (texts, _) in zip(rows, found, strict=True) if texts in lost]
        raise LostWorkerError(error.items, numbers) from error
    if len(verdicts) != len(pairs):
        raise RuntimeError(f"The scorer gave {len(verdicts)} verdicts for {len(pairs)} pairs.")
    remaining = iter(verdicts)
    for row, (_, reason) in zip(rows, found, strict=True):
        verdict = PairVerdict(None, None, reason) if reason else next(remaining)
        found_score = None if verdict.score is None else float(verdict.score)
        yield PairVerdict(verdict.label, found_score, joined_notes([row.note, verdict.note]), verdict.relation)
