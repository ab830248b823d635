"""Match a table of queries: read it, ask a matcher, write it. The command and the demo both come through here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..errors import InputError, option
from ..files.source import Source
from ..files.tables.cells import is_blank
from ..files.tables.job import NOTE_SEPARATOR, SCORE_DIGITS, TableJob
from ..files.tables.table import count_of
from ..files.tables.texts import Chosen, TextRows
from .calibration import Calibration
from .matcher import FOREIGN, Match, Matcher, unread_notices
from .saving import is_saved_matcher

ADDED_COLUMNS = {"match_id": str, "match_text": str, "match_score": float, "match_note": str}
RUNNERS_UP_COLUMN, REASON_COLUMN = {"match_runners_up": str}, {"match_reason": str}
_ID_NAMES = ("id", "matchid", "answer", "intent", "label", "group")
_QUERIES_PER_CHUNK = 64


@dataclass(frozen=True)
class MatchSummary:
    """What `match_table` did.

    Attributes:
        rows: How many queries there were.
        matched: How many of them have a match.
        entries: The length of the list.
        column: The queries' column.
        notices: What the user should know, such as a title row that was left out.
        calibration: What `calibrate` chose, if it was given.
    """

    rows: int
    matched: int
    entries: int
    column: str
    notices: list[str]
    calibration: Calibration | None = None


class _Added(NamedTuple):
    id: str | None
    text: str | None
    score: float | None
    note: str
    runners_up: str
    reason: str


def match_table(
    source: Source,
    output: Source,
    against: Source | Matcher,
    *,
    column: Chosen = None,
    against_column: Chosen = None,
    id_column: str | int | None = None,
    runners_up: int = 0,
    calibrate: Source | None = None,
    max_wrong: float = 0.02,
    save: Source | None = None,
    encoding: str | None = None,
    escape: bool = True,
    on_progress: Callable[[str, int, int], None] | None = None,
    on_notice: Callable[[str], None] | None = None,
    **settings: Any,
) -> MatchSummary:
    """Write every row of a table of queries with the entry that answers it, if one does.

    Args:
        source: A table, or a .txt file with one query a line.
        output: The file to write, whose extension names its format, or `-` for standard output.
        against: The list: such a file, the folder of a saved matcher, or a `Matcher`.
        column: The queries' name or position from 1, or a list of several. By default it is found by name or content.
        against_column: The same for the list's texts.
        id_column: The list's ids. By default they are a column called "id", or else the rows' numbers.
            Rows with one id are wordings of one entry.
        runners_up: How many further entries to write beside each query, with their scores.
        calibrate: A table of real queries, with the right entry's id or nothing in a column called "id". It sets
            the threshold.
        max_wrong: With `calibrate`, the share of such queries that may get a wrong answer.
        save: A folder to save the matcher to, for `against` in later runs.
        encoding: That of a text file, in place of the one that is guessed.
        escape: Whether to guard CSV and TSV cells against being run as spreadsheet formulas.
        on_progress: Called with what is being done, how much of it is done, and how much there is.
        on_notice: Called with each of the summary's notices, before the summary is ready.
        **settings: Arguments of `Matcher`, such as `threshold`, unless `against` is one already.
    """
    job = TableJob(output, encoding, escape, on_notice)
    columns = ADDED_COLUMNS | (RUNNERS_UP_COLUMN if runners_up else {}) | REASON_COLUMN
    queries = job.read_texts(source, columns, column)

    if isinstance(against, Matcher):
        if settings:
            raise InputError(f"{option(next(iter(settings)))} is a setting of the matcher: give it to `Matcher`.")
        matcher = against
    elif is_saved_matcher(against):
        matcher = Matcher.load(against, on_notice=job.tell, **settings)
    else:
        listed = job.read_texts(against, {}, against_column, id_column)
        matcher = Matcher(_entries(listed, job.tell), on_progress=on_progress, on_notice=job.tell, **settings)
    calibration = None
    if calibrate is not None:
        examples = job.read_texts(calibrate, {})
        calibration = matcher.calibrate(examples.texts, _right_ids(examples, matcher), max_wrong)
        job.tell(str(calibration))
    if save is not None:
        matcher.save(save)

    reasons = matcher.unread(queries.texts)
    job.tell(*unread_notices("queries", queries.texts, reasons))
    added: list[_Added] = []
    for start in range(0, len(queries.texts), _QUERIES_PER_CHUNK):
        chunk = queries.texts[start : start + _QUERIES_PER_CHUNK]
        for row, ranked in enumerate(matcher.rank(chunk, runners_up + 1, warn=False), start):
            note = queries.notes[row] or ("empty" if is_blank(queries.texts[row]) else reasons[row])
            # The whole table shows the language of a query that is too short to tell.
            if reasons[row] == FOREIGN:
                ranked = [match for match in ranked if match.text == queries.texts[row]]
            added.append(_added(ranked, matcher.threshold, runners_up, note))
        if on_progress:
            on_progress("Matching", len(added), len(queries.texts))

    job.write(queries, columns, [(*row[: len(columns) - 1], row.reason) for row in added])
    matched = sum(row.id is not None for row in added)
    return MatchSummary(len(added), matched, len(matcher), queries.column, job.notices, calibration)


def _right_ids(examples: TextRows, matcher: Matcher) -> list[str | int | None]:
    cells = next(filter(None, map(examples.column_called, _ID_NAMES)), None)
    if cells is None:
        raise InputError(f"{examples.table.name} has no column called id: give the right entry's id there, or nothing.")

    def read(cell: str) -> str | int | None:
        if cell in matcher:
            return cell
        return int(cell) if cell.isdecimal() else None if cell.lower() in ("", "none") else cell

    return list(map(read, cells))


def _entries(listed: TextRows, tell: Callable[[str], None]) -> dict[str | int, list[str]]:
    rows = [row for row, text in enumerate(listed.texts) if not is_blank(text)]
    if not rows:
        raise InputError(f"{listed.table.name} has no text in {listed.column!r} to match against.")
    if empty := len(listed.texts) - len(rows):
        tell(f"Left out {count_of(empty, 'row')} of {listed.table.name} with no text.")

    is_named = bool(listed.keys[0])
    given = [key[0] for key in listed.keys] if is_named else listed.column_called("id")
    ids: list[Any] = [(given or listed.numbers)[row] for row in rows]
    if "" in ids:
        cause = f"{listed.table.name} has an entry with no id"
        if is_named:
            raise InputError(f"{cause}: give each entry one, or leave {option('id_column')} out.")
        tell(f"{cause}, so its entries go by their row numbers.")
        ids = [listed.numbers[row] for row in rows]
    entries: dict[str | int, list[str]] = {}
    for entry_id, row in zip(ids, rows, strict=True):
        entries.setdefault(entry_id, []).append(listed.texts[row])
    return entries


def _added(ranked: list[Match], threshold: float, runners_up: int, note: str) -> _Added:
    has_match = bool(ranked) and ranked[0].score >= threshold
    others = ranked[1:] if has_match else ranked[:runners_up]
    listed = NOTE_SEPARATOR.join(f"{other.id} ({other.score:.2f}): {other.text}" for other in others)
    if not has_match:
        return _Added(None, None, None, note, listed, ranked[0].reason if ranked else "")
    return _Added(
        str(ranked[0].id), ranked[0].text, round(ranked[0].score, SCORE_DIGITS), note, listed, ranked[0].reason
    )
