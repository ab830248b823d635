"""De-duplicate a table in a file: read it, decide, write it. The command and the demo both come through here."""

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ..defaults import CANDIDATES, DUPLICATE_THRESHOLD, ENCODER
from ..errors import InputError, LostWorkerError, option
from ..files.source import Source
from ..files.tables.extended import AddedColumns
from ..files.tables.job import NOTE_SEPARATOR, SCORE_DIGITS, TableJob, joined_notes
from ..files.tables.table import count_of
from ..files.tables.texts import Chosen, TextRows
from ..judge.engine import Engine
from ..judge.judge import Judge
from ..judge.ray_engine import make_engine
from ..judge.texts import checked_texts
from ..pipeline.base import refusing_unknown_options
from ..pipeline.task import ParaphraseDetectionPipeline
from .results import FOREIGN, Duplicates, Overlap
from .rows import NO_KEYS, Items, items_of
from .search import Search

ADDED_COLUMNS = {
    "duplicate_group": int,
    "duplicate_of": int,
    "paraphrase_score": float,
    "paraphrase_note": str,
    "duplicate_of_text": str,
    "duplicate_reason": str,
}
# A spreadsheet's cell holds little more, and nobody reviews more.
_MOST_SHOWN_CHARACTERS = 10_000
LARGEST_GROUPS = 5


@dataclass(frozen=True)
class Group:
    row: int  # the kept row, or the other table's
    text: str
    duplicates: list[int]
    example: str  # the duplicate that scored lowest


@dataclass(frozen=True)
class DedupeSummary:
    """Rows are numbered as in `duplicate_of`."""

    rows: int
    duplicates: int
    kept: int
    groups: int
    verified_pairs: int
    column: str
    largest_groups: list[Group]
    notes: dict[str, int]  # rows with each note, the commonest first
    notices: list[str]  # choices made in reading, to show to the user


@dataclass(frozen=True)
class TextColumn:
    """A file together with its column of texts. `dedupe_table` takes one in place of a path.

    Args:
        source: The file.
        column: The texts' name, or their position from 1. By default it is found by its name or content.
        fallback: The column to take without `column`, unless the file is a plain list.
    """

    source: Source
    column: Chosen = None
    fallback: Chosen = None


class _Added(NamedTuple):
    """A row's values in `ADDED_COLUMNS`."""

    group: int | None
    duplicate_of: int | None
    score: float | None
    note: str
    duplicate_of_text: str | None
    reason: str


@refusing_unknown_options
def dedupe_table(
    source: Source | TextColumn,
    output: Source,
    *,
    column: Chosen = None,
    key: Chosen = None,
    against: Source | TextColumn | None = None,
    against_column: Chosen = None,
    drop: bool = False,
    encoding: str | None = None,
    escape: bool = True,
    largest_groups: int = LARGEST_GROUPS,
    threshold: float = DUPLICATE_THRESHOLD,
    candidates: int = CANDIDATES,
    skip_crowds: bool = False,
    model: str | os.PathLike[str] | ParaphraseDetectionPipeline = "default",
    encoder: str = ENCODER,
    device: str | None = None,
    cache: bool = True,
    engine: str | Engine = "local",
    strip_mail: bool = True,
    on_progress: Callable[[str, int, int], None] | None = None,
    on_notice: Callable[[str], None] | None = None,
) -> DedupeSummary:
    """Write every row of a table with its group of duplicates, or only the rows that are kept.

    Args:
        source: A table, or a .txt file with one item a line.
        output: The file to write, whose extension names its format, or `-` for standard output.
        column: The texts' name or position from 1, or a list of several, which are read as one text. By default it
            is found by its name or content.
        key: A column, or a list of several. Only rows that are equal in it are merged. `against` must have it too.
        against: Another table or list. Rows are then compared with its rows, and not with each other.
        against_column: The other table's texts, if they are not in `column`.
        drop: Whether to write only the rows that repeat no other.
        encoding: That of a text file, in place of the one that is guessed.
        escape: Whether to guard CSV and TSV cells against being run as spreadsheet formulas.
        largest_groups: How many groups the summary lists.
        threshold: The lowest score at which two rows are merged.
        candidates: How many of a row's nearest earlier rows it is verified against, at most.
        skip_crowds: Whether a large table is done sooner, by not verifying a neighbour that is one of many as near.
        model: The pair model: a bundled name, a folder, a Hub id or a pipeline.
        encoder: The sentence encoder that finds the candidates: a folder or a Hub id.
        device: Where the models run; by default, the best at hand.
        cache: Whether to keep vectors and scores, so that a stopped or repeated run is quick. No text is kept.
        engine: "local", "ray", or a `RayEngine`.
        strip_mail: Whether greetings, signatures, disclaimers and quoted replies are left out of the comparison.
        on_progress: Called with what is being done, how much of it is done, and how much there is.
        on_notice: Called with each thing that the user should know, such as a title row that was left out.

    Returns:
        The counts of rows, duplicates and notes, the largest groups, and the notices.
    """
    judge = Judge(model, encoder, device, cache, on_progress, make_engine(engine))
    search = Search(judge, threshold, candidates, skip_crowds)
    job = TableJob(output, encoding, escape, on_notice)
    if against is None and against_column is not None:
        raise InputError(f"{option('against_column')} is for another table: name that with {option('against')}.")
    own = _read(job, source, ADDED_COLUMNS, column, key)
    other = own if against is None else _read(job, against, {}, against_column, key, fallback=column)
    if against is not None and own.is_same_column(other):
        raise InputError(f"{option('against')} names the same texts, so every row would match itself: leave it out.")

    try:
        other_items = None if against is None else _items(other, strip_mail)
        evidence = search.run(_items(own, strip_mail), other_items)
    except LostWorkerError as error:
        raise LostWorkerError(error.items, (own.numbers[row] for row in error.rows)) from error
    if language_notice := evidence.language_notice():
        job.tell(language_notice)
    found: Duplicates | Overlap
    if against is None:
        found = Duplicates(threshold, evidence)
    else:
        found = Overlap(threshold, evidence)
        told = {
            evidence.first_rows[text]
            for text, note in evidence.notes.items()
            if note == FOREIGN and text < (evidence.references or 0)
        }
        if unread := [row for row in found.unread if row not in told]:
            job.tell(
                f"The model cannot read {count_of(len(unread), 'text')} of the other table, the first in row "
                f"{other.numbers[unread[0]]}: what is too long or unknown to it matches only an identical row."
            )

    added = _added_values(found, own, other)
    job.write(own, ADDED_COLUMNS, added, found.kept if drop else None)

    notes = Counter(note for row in added for note in row.note.split(NOTE_SEPARATOR) if note)
    return DedupeSummary(
        rows=len(own.texts),
        duplicates=len(own.texts) - len(found.kept),
        kept=len(found.kept),
        groups=len(found.members()),
        verified_pairs=len(found.verdicts),
        column=own.column,
        largest_groups=_largest_groups(found, own, other, largest_groups),
        notes=dict(notes.most_common()),
        notices=job.notices,
    )


def _read(
    job: TableJob, given: Source | TextColumn, added: AddedColumns, column: Chosen, key: Chosen, fallback: Chosen = None
) -> TextRows:
    named = given if isinstance(given, TextColumn) else TextColumn(given)
    column = named.column if column is None else column
    return job.read_texts(named.source, added, column, key, named.fallback or fallback)


def _items(rows: TextRows, strip_mail: bool) -> Items:
    checked_texts(rows.texts, rows.table.name)
    keys = [(key if all(key) else None) if key else NO_KEYS for key in rows.keys]
    return items_of(rows.cells, keys, strip_mail)


def _added_values(found: Duplicates | Overlap, own: TextRows, other: TextRows) -> list[_Added]:
    groups = {kept: number for number, kept in enumerate(found.members(), 1)}
    added = []
    for row, (kept, score) in enumerate(zip(found.duplicate_of, found.scores, strict=True)):
        notes = [own.notes[row]]
        # A row that has no text because of its shape is not also called empty.
        if own.texts[row] or not own.notes[row]:
            notes.append(found.notes[row])
        note = joined_notes(notes)
        if kept is None or score is None:
            added.append(_Added(groups.get(row) if other is own else None, None, None, note, None, found.reasons[row]))
        else:
            text = other.texts[kept]
            shown = text if len(text) <= _MOST_SHOWN_CHARACTERS else f"{text[:_MOST_SHOWN_CHARACTERS]} [...]"
            added.append(
                _Added(groups[kept], other.numbers[kept], round(score, SCORE_DIGITS), note, shown, found.reasons[row])
            )
    return added


def _largest_groups(found: Duplicates | Overlap, own: TextRows, other: TextRows, count: int) -> list[Group]:
    members = found.members()
    groups = []
    for kept in sorted(members, key=lambda kept: len(members[kept]), reverse=True)[:count]:
        least_certain = min(members[kept], key=lambda row: found.scores[row] or 0)
        duplicates = [own.numbers[row] for row in members[kept]]
        groups.append(Group(other.numbers[kept], other.texts[kept], duplicates, own.texts[least_certain]))
    return groups
