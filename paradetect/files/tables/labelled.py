"""Labelled pairs, for training and evaluation."""

from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any

from ...errors import InputError, option
from ..source import Source
from .cells import is_blank, parse_label, shown
from .columns import Columns, label_column, pair_columns, pair_of
from .reader import open_table
from .table import Table, count_of


@dataclass
class LabelledPairs:
    """`pairs`, `labels` and `rows` run in parallel. A label is 1 for a paraphrase and 0 for none."""

    pairs: list[tuple[str, str]] = field(default_factory=list)
    labels: list[int] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)  # as the user sees them in the file
    skipped: list[tuple[int, str]] = field(default_factory=list)  # row and reason
    notices: list[str] = field(default_factory=list)  # choices made in reading, to show to the user

    def __len__(self) -> int:
        return len(self.pairs)


def read_labelled_pairs(
    source: Source | Table, *, columns: Columns | None = None, encoding: str | None = None
) -> LabelledPairs:
    """Read a table of labelled pairs from any source that `open_table` takes, or one that is open already.

    A row without both texts and a label is listed in `skipped`. An unknown label raises `InputError`.

    Args:
        source: The table.
        columns: The text, the text pair and optionally the label, by name or by position from 1.
        encoding: That of a text file, in place of the one that is guessed.
    """
    result = LabelledPairs()
    short_rows = []
    with (
        nullcontext(source)
        if isinstance(source, Table)
        else open_table(source, columns=columns, encoding=encoding) as table
    ):
        if not table.total:
            raise InputError(f"There are no rows below the header of {table.name}. Add labelled pairs.")
        pair = pair_columns(table, columns)
        column = label_column(table, pair, columns)
        classes = _class_labels(table.class_names.get(column, []))
        for row in table:
            texts, reason = pair_of(row, pair)
            value = row.values[column]
            label = classes.get(value) if classes else parse_label(value)
            if not reason and label is None:
                reason = row.note or ("the label is empty" if is_blank(value) else "")
            if reason:
                result.skipped.append((row.number, reason))
            elif label is None:
                raise _unknown_label(value, row.number, table.columns[column], table.name)
            else:
                result.pairs.append(texts)
                result.labels.append(label)
                result.rows.append(row.number)
                if row.note:
                    short_rows.append(row.number)
    if not result.pairs:
        number, reason = result.skipped[0]
        raise InputError(
            f"No row of {table.name} has two texts and a label (row {number}: {reason}). "
            f"Check that {option('columns')} names the right ones."
        )
    result.notices = table.notices
    if short_rows:
        count = count_of(len(short_rows), "row")
        result.notices.append(f"Used {count} with fewer cells than the header, from row {short_rows[0]}.")
    return result


def _class_labels(class_names: list[str]) -> dict[int, int | None]:
    """A data set's class names outrank its numbers: some have `duplicate` as class 0."""
    labels = dict(enumerate(map(parse_label, class_names)))
    return labels if set(labels.values()) == {0, 1} else {}


def _unknown_label(value: Any, row: int, column: str, name: str) -> InputError:
    cure = "Use 1/0, true/false, yes/no, duplicate/not_duplicate or paraphrase/not_paraphrase."
    if value in (-1, "-1"):
        cure += " Hub data sets put -1 in a split whose labels are hidden."
    return InputError(f"Row {row} of {name} has the unknown label {shown(value)} in {shown(column)}. {cure}")
