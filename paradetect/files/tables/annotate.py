"""The job behind `paradetect score --input FILE --output FILE`, without the model."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..source import Source
from .columns import Columns, pair_columns, pair_of
from .reader import open_table
from .resumable import Job, OnProgress, add_columns
from .table import Row
from .writer import output_format

ADDED_COLUMNS = {"paraphrase_label": str, "paraphrase_score": float, "paraphrase_note": str}
NOTE_SEPARATOR = "; "


@dataclass(frozen=True)
class PairVerdict:
    """What is added to a row. `note` is a fixed phrase, or several joined by `; `, so as to be counted."""

    label: str | None
    score: float | None
    note: str = ""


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


def annotate_pairs(
    source: Source,
    output: Source,
    score: Scorer,
    *,
    fingerprint: str,
    columns: Columns | None = None,
    escape: bool = True,
    on_progress: OnProgress | None = None,
    on_notice: Callable[[str], None] | None = None,
    chunks_at_once: int = 1,
) -> Summary:
    """Write every row of `source` to `output`, with a verdict on its pair of texts.

    `score` gets the pairs in chunks, and never an empty text or an empty chunk. `fingerprint` identifies the
    model and its settings: an interrupted run is taken up only with the same one and the same input.
    `on_progress(done, total)` counts rows. `on_notice` hears the summary's notices before any scoring.
    """
    output_format(output)  # a mistyped name is refused before a large input is read
    summary, notes = Summary(), Counter[str]()

    def count(values: Sequence[Any]) -> None:
        label, probability, note = values
        summary.rows += 1
        summary.scored += probability is not None
        summary.unscored += probability is None
        summary.paraphrases += label == "paraphrase"
        notes.update(filter(None, note.split(NOTE_SEPARATOR)))

    with open_table(source, columns=columns) as table:
        pair = pair_columns(table, columns)

        def progress(done: int, total: int) -> None:
            for notice in table.notices[len(summary.notices) :]:
                summary.notices.append(notice)
                if on_notice:
                    on_notice(notice)
            if on_progress:
                on_progress(done, total)

        job = Job(
            ADDED_COLUMNS,
            lambda rows: _judge(rows, pair, score),
            json.dumps([fingerprint, pair]),
            count,
            chunks_at_once,
        )
        summary.resumed = add_columns(table, output, job, escape=escape, on_progress=progress)
        summary.columns = [table.columns[index] for index in pair]
    summary.notes = dict(notes.most_common())
    return summary


def _judge(rows: list[Row], pair: tuple[int, int], score: Scorer) -> list[list[Any]]:
    found = [pair_of(row, pair) for row in rows]
    pairs = [texts for texts, reason in found if not reason]
    verdicts = list(score(pairs)) if pairs else []
    if len(verdicts) != len(pairs):
        raise RuntimeError(f"The scorer gave {len(verdicts)} verdicts for {len(pairs)} pairs.")
    remaining, added = iter(verdicts), []
    for row, (_, reason) in zip(rows, found, strict=True):
        verdict = PairVerdict(None, None, reason) if reason else next(remaining)
        note = NOTE_SEPARATOR.join(dict.fromkeys(filter(None, [row.note, verdict.note])))
        added.append([verdict.label, None if verdict.score is None else float(verdict.score), note])
    return added
