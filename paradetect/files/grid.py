"""From rows of cells (delimited text, a sheet, JSON arrays) to a table with columns."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from paradetect.files.cells import as_text, is_blank, shown
from paradetect.files.header import Record, find_start
from paradetect.files.table import (
    LONG_ROW,
    REPEATED_HEADER,
    SHORT_ROW,
    Row,
    Table,
    check_cells,
    check_width,
    count_of,
    empty_file,
)

_HEAD_RECORDS = 100


def first_records(records: Iterator[Record]) -> list[Record]:
    """Enough non-empty records to find the header in."""
    return list(islice(_not_empty(records), _HEAD_RECORDS))


def grid_table(
    name: str, records: Callable[[], Iterator[Record]], wanted: Sequence[str], *, padding: Any = ""
) -> Table:
    """Survey the records once, so that every refusal comes before any work is done on them."""
    head = first_records(records())
    if not head:
        raise empty_file(name)
    start = find_start(head, wanted)
    first = head[start.position]
    first_row = first.number + start.is_header
    if start.is_header:
        header = [as_text(cell) for cell in first.cells]
    else:
        widths = [len(record.cells) for record in head[start.position :]]
        header = [f"column_{number + 1}" for number in range(max(widths, key=widths.count))]
    width = len(header)

    total = empty = gap = widest = 0
    for number, cells in records():
        check_cells(cells, number, name)
        if number < first_row:
            continue
        if used := _used_width(cells):
            total, empty, gap, widest = total + 1, empty + gap, 0, max(widest, used)
        else:
            gap += 1
    # A delimiter at the end of every line makes no column.
    while width > max(widest, 1) and (is_blank(header[width - 1]) or not start.is_header):
        width -= 1
    check_width(max(width, widest), name)
    named = header[:width]
    header = named + [f"extra_{number + 1}" for number in range(widest - width)]
    last_named = _used_width(named)

    def read() -> Iterator[Row]:
        for number, cells in _not_empty(records()):
            if number < first_row:
                continue
            note = ""
            if len(cells) < last_named:
                note = SHORT_ROW
            elif len(cells) > width and _used_width(cells) > width:
                note = LONG_ROW
            elif start.is_header and width > 1 and _repeats(cells, named):
                note = REPEATED_HEADER
            yield Row(number, cells[: len(header)] + [padding] * (len(header) - len(cells)), note)

    notices = []
    if start.position:
        title = next(cell for cell in head[0].cells if not is_blank(cell))
        notices.append(f"Left out {count_of(start.position, 'title row')} above the table: {shown(title)}.")
    if not start.is_header:
        notices.append(f"Found no header in {name}, so row {first.number} is data.")
    if empty:
        notices.append(f"Left out {count_of(empty, 'empty row')}.")
    return Table(name, header, total, read, has_header=start.is_header, notices=notices)


def _not_empty(records: Iterator[Record]) -> Iterator[Record]:
    return (record for record in records if not all(map(is_blank, record.cells)))


def _used_width(cells: Sequence[Any]) -> int:
    width = len(cells)
    while width and is_blank(cells[width - 1]):
        width -= 1
    return width


def _repeats(cells: list[Any], header: list[str]) -> bool:
    # Files that were joined with `cat` bring their byte-order marks along.
    return cells[1 : len(header)] == header[1:] and as_text(cells[0]).strip('\ufeff"') == header[0]
