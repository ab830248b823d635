"""De-duplicate a table in a file. The command and the demo both come through here."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

from ..errors import InputError
from ..files import Row, Table, as_model_text, check_output, open_table, text_column, write_table
from ..files.lines import LINES, is_line_list, line_table
from ..files.source import Source, extension
from ..files.tables.annotate import NOTE_SEPARATOR
from ..files.tables.columns import NESTED
from ..files.tables.table import count_of, unchanged_check
from ..files.tables.writer import output_format, write_lines
from ..scoring.table import SCORE_DIGITS
from .find import Options, find_duplicates, find_overlap
from .results import Duplicates, Overlap

ADDED_COLUMNS = {"duplicate_group": int, "duplicate_of": int, "paraphrase_score": float, "paraphrase_note": str}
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
    """One column of a file, by name or by position from 1. It is found by itself where there is little doubt."""

    source: Source
    column: str | int | None = None
    fallback: str | None = None  # the column to take without `column`, unless the file is a plain list


@dataclass(frozen=True)
class _Texts:
    table: Table
    column: str
    texts: list[str]
    numbers: list[int]
    notes: list[str]


def dedupe_table(
    source: Source | TextColumn,
    output: Source,
    *,
    against: Source | TextColumn | None = None,
    drop: bool = False,
    escape: bool = True,
    on_notice: Callable[[str], None] = lambda notice: None,
    largest_groups: int = LARGEST_GROUPS,
    **options: Any,
) -> DedupeSummary:
    """Write every row of `source` to `output` with its group, or with `drop` only the kept rows.

    With `against`, rows are compared with that table's, and not with each other. `options` are `find_duplicates`'s.
    """
    output_format(output)
    Options.given(options)
    with ExitStack() as stack:
        own = stack.enter_context(read_texts(source))
        other = own if against is None else stack.enter_context(read_texts(against))
        check_output(own.table, output, ADDED_COLUMNS)
        check_output(other.table, output, {})
        paths = own.table.path, other.table.path
        if other is not own and own.texts == other.texts and paths[0] and paths[1] and paths[0].samefile(paths[1]):
            raise InputError("--against names the same texts, so every row would match itself: leave it out.")
        notices = list(dict.fromkeys(own.table.notices + other.table.notices))
        for notice in notices:
            on_notice(notice)

        require_unchanged = unchanged_check(own.table)
        found = (
            find_duplicates(own.texts, **options) if other is own else find_overlap(own.texts, other.texts, **options)
        )
        require_unchanged()
        if isinstance(found, Overlap) and (unread := found.unread):
            notices.append(
                f"The model cannot read {count_of(len(unread), 'text')} of the other table, the first in row "
                f"{other.numbers[unread[0]]}: what is too long or not English matches only an identical row."
            )
            on_notice(notices[-1])
        values = _added_values(found, own, other)
        wanted = [not drop or repeats is None for repeats in found.duplicate_of]
        table = replace(own.table, total=sum(wanted), read=lambda: compress(own.table, wanted))
        if drop and own.table.version == LINES and extension(output) in (".txt", ""):
            write_lines((row.values[0] for row in table), output)
        else:
            write_table(table, output, ADDED_COLUMNS, compress(values, wanted), escape=escape)

    members, duplicates = found.members(), len(own.texts) - len(found.kept)
    groups = [
        Group(
            other.numbers[kept],
            other.texts[kept],
            [own.numbers[row] for row in rows],
            own.texts[min(rows, key=lambda row: found.scores[row] or 0)],
        )
        for kept, rows in sorted(members.items(), key=lambda group: -len(group[1]))[:largest_groups]
    ]
    notes = Counter(note for *_, joined in values for note in joined.split(NOTE_SEPARATOR) if note)
    counts = len(own.texts), duplicates, len(own.texts) - duplicates, len(members), len(found.verdicts)
    return DedupeSummary(*counts, own.column, groups, dict(notes.most_common()), notices)


@contextmanager
def read_texts(given: Source | TextColumn) -> Iterator[_Texts]:
    given = given if isinstance(given, TextColumn) else TextColumn(given)
    with ExitStack() as stack:
        column = given.column
        if column is None and is_line_list(given.source):
            table = line_table(given.source)
        else:
            column = given.fallback if column is None else column
            table = stack.enter_context(open_table(given.source, columns=None if column is None else [column]))
        index = text_column(table, column)
        read = _Texts(table, table.columns[index], [], [], [])
        for row in table:
            text, note = _text_of(row, index)
            read.texts.append(text)
            read.numbers.append(row.number)
            read.notes.append(note)
        yield read


def _text_of(row: Row, index: int) -> tuple[str, str]:
    """A row whose text is in doubt gets none, and so is always kept."""
    if isinstance(row.values[index], list | dict):
        return "", NESTED
    return "" if row.unusable else as_model_text(row.values[index]), row.note


def _added_values(found: Duplicates | Overlap, own: _Texts, other: _Texts) -> list[list[Any]]:
    groups = {kept: number for number, kept in enumerate(found.members(), 1)}
    values: list[list[Any]] = []
    for row, (kept, score, note) in enumerate(zip(found.duplicate_of, found.scores, found.notes, strict=True)):
        if own.notes[row]:
            note = NOTE_SEPARATOR.join([own.notes[row], note]) if note and own.texts[row] else own.notes[row]
        if kept is None or score is None:
            values.append([groups.get(row) if other is own else None, None, None, note])
        else:
            values.append([groups[kept], other.numbers[kept], round(score, SCORE_DIGITS), note])
    return values
