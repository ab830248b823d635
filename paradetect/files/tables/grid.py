"""From rows of cells (delimited text, a sheet, JSON arrays) to a table with columns."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from statistics import mode
from typing import Any

from ...errors import InputError
from .cells import as_text, is_blank, shown
from .header import Record, Start, find_start, names_columns
from .names import is_id_name, is_known_name
from .table import LONG_ROW, REPEATED_HEADER, SHORT_ROW, Row, Table, check_cells, check_width, count_of, empty_file

# As a `header_row`, it says that every row is data.
NO_HEADER = 0
_HEAD_RECORDS = 100


def first_records(records: Iterator[Record]) -> list[Record]:
    """Enough non-empty records to find the header in."""
    return list(islice(_not_empty(records), _HEAD_RECORDS))


def grid_table(
    name: str,
    records: Callable[[], Iterator[Record]],
    wanted: Sequence[str],
    header_row: int | None = None,
    *,
    padding: Any = "",
) -> Table:
    """Survey the records once, so that every refusal comes before any work is done on them."""
    head = first_records(records())
    if not head:
        raise empty_file(name)
    start = find_start(head, wanted) if header_row is None else _start_at(head, header_row, name)
    first_row = head[start.position].number
    if start.is_header:
        first_row += 1
    body = [record.cells for record in head if record.number >= first_row]
    usual = mode(map(len, body)) if body else 0
    if start.is_header:
        header = [as_text(cell) for cell in head[start.position].cells]
        if _has_row_names(header, body):
            header.insert(0, "")
    else:
        header = [f"column_{number + 1}" for number in range(usual)]
    usual = max(usual, len(header))

    total = widest = 0
    last_row = first_row - 1
    last_is_optional = False
    for number, cells in records():
        check_cells(cells, number, name)
        if number < first_row:
            continue
        if used := _used_width(cells):
            total += 1
            widest = max(widest, used)
            last_row = number
            last_is_optional |= used < len(header)
    # A delimiter at the end of every line makes no column.
    while len(header) > max(widest, 1) and (is_blank(header[-1]) or not start.is_header):
        header.pop()
    check_width(max(len(header), widest), name)
    columns = header + [f"extra_{number + 1}" for number in range(widest - len(header))]
    named = _used_width(header)

    def note(cells: list[Any]) -> str:
        if len(cells) < named:
            return SHORT_ROW
        # Even an empty surplus cell is suspect if it can be the last column's, pushed along by a delimiter.
        if len(cells) > len(header) and (_used_width(cells) > len(header) or (len(cells) > usual and last_is_optional)):
            return LONG_ROW
        return REPEATED_HEADER if start.is_header and named > 1 and _repeats(cells, header) else ""

    def read() -> Iterator[Row]:
        for number, cells in _not_empty(records()):
            if number >= first_row:
                values = cells[: len(columns)] + [padding] * (len(columns) - len(cells))
                yield Row(number, values, note(cells))

    notices = _title_notices(head, start)
    if header_row is None:
        notices += _header_notices(head, start, wanted)
    if empty := last_row - first_row + 1 - total:
        notices.append(f"Left out {count_of(empty, 'empty row')}.")
    header_row = head[start.position].number if start.is_header else None
    return Table(name, columns, total, read, has_header=start.is_header, notices=notices, header_row=header_row)


def _start_at(head: list[Record], header_row: int, name: str) -> Start:
    if header_row == NO_HEADER:
        return Start(0, False)
    for position, record in enumerate(head):
        if record.number == header_row:
            return Start(position, True)
    raise InputError(
        f"Row {header_row} of {name} cannot be the header: choose one of its first {len(head)} rows that are not empty."
    )


def _title_notices(head: list[Record], start: Start) -> list[str]:
    if not start.position:
        return []
    title = next(cell for cell in head[0].cells if not is_blank(cell))
    return [f"Left out {count_of(start.position, 'title row')} above the table: {shown(title)}."]


def _header_notices(head: list[Record], start: Start, wanted: Sequence[str]) -> list[str]:
    """What was guessed about the header."""
    notices = []
    number, cells = head[start.position]
    if not start.is_header:
        notices.append(f"Found no header, so row {number} is data.")
    elif not names_columns(cells, wanted) and not any(map(is_known_name, cells)):
        names = ", ".join(map(shown, cells[:3]))
        notices.append(f"Took row {number} ({names}) as the header. If it is data, add a header above it.")
    return notices


def _has_row_names(header: list[str], body: list[list[Any]]) -> bool:
    """R's write.table starts each row with its number, and gives that column no header cell."""
    return (
        len(body) > 1
        and all(
            len(cells) == len(header) + 1 and as_text(cells[0]).isdecimal() and not is_blank(cells[-1])
            for cells in body
        )
        and not is_id_name(header[0])
        and len({as_text(cells[0]) for cells in body}) == len(body)
    )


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
