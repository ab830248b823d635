"""Writing xlsx, in which no text ever becomes a formula, a link or a number."""

import datetime
import io
import math
import tempfile
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any

from ...errors import InputError
from .. import limits
from .cells import as_text, encodable, shown
from .extended import ExtendedTable

_EXACT_DIGITS = 15  # Excel rounds a longer number, which would corrupt an id
_CURE = "Write CSV, JSON Lines or Parquet instead."
_TIME_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


def check_fits_xlsx(extended: ExtendedTable) -> None:
    table = extended.table
    if table.total >= limits.XLSX_MAX_ROWS or len(extended.header) > limits.MAX_COLUMNS:
        raise InputError(
            f"The output would have {table.total:,} rows and {len(extended.header):,} columns; xlsx holds "
            f"{limits.XLSX_MAX_ROWS - 1:,} and {limits.MAX_COLUMNS:,}. {_CURE}"
        )
    for row in table:
        for column, value in zip(table.columns, row.values, strict=True):
            _fitting_text(value, row.number, column)


def write_xlsx(table: ExtendedTable, path: Path) -> None:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    keys = table.keys
    rows = chain([(1, table.header)], ((row.number, row.values) for row in table))
    # On a full disk, xlsxwriter would leave its archive open, and that prints a traceback when it is collected.
    archive = io.BytesIO()
    with tempfile.TemporaryDirectory(prefix="paradetect-") as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        try:
            with xlsxwriter.Workbook(archive, options) as book:
                sheet = book.add_worksheet()
                sheet.freeze_panes(1, 0)
                sheet.set_column(0, len(keys) - 1, 20)  # at the default width, a date shows as ####
                formats = {kind: book.add_format({"num_format": code}) for kind, code in _TIME_FORMATS.items()}
                for line, (number, values) in enumerate(rows):
                    for column, value in enumerate(values):
                        if not _write_typed(sheet, line, column, value, formats):
                            _write_text(sheet, line, column, _fitting_text(value, number, keys[column]))
        except FileCreateError as error:
            raise OSError(str(error)) from error
    path.write_bytes(archive.getbuffer())


def _write_typed(sheet: Any, line: int, column: int, value: Any, formats: dict[Any, Any]) -> bool:
    """Write a value that Excel has an exact type for."""
    if isinstance(value, bool):
        sheet.write_boolean(line, column, value)
    elif _is_exact_number(value):
        sheet.write_number(line, column, value)
    elif _is_excel_time(value):
        kind = next(kind for kind in formats if isinstance(value, kind))
        sheet.write_datetime(line, column, value, formats[kind])
    else:
        return False
    return True


def _is_exact_number(value: Any) -> bool:
    if isinstance(value, Decimal):
        return value.is_finite() and len(value.as_tuple().digits) <= _EXACT_DIGITS
    if isinstance(value, int):
        return abs(value) < 10**_EXACT_DIGITS
    return isinstance(value, float) and math.isfinite(value)


def _is_excel_time(value: Any) -> bool:
    if isinstance(value, datetime.timedelta):
        return value >= datetime.timedelta(0)
    # Excel has no time zones, and its calendar is wrong in 1900 and absent before it.
    is_time = isinstance(value, datetime.date | datetime.time)
    return is_time and getattr(value, "tzinfo", None) is None and getattr(value, "year", 1901) > 1900


def _write_text(sheet: Any, line: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # xlsxwriter would take this for its own rich-text XML and copy it unescaped.
        sheet.write_rich_string(line, column, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(line, column, text)


def _fitting_text(value: Any, row: int, column: str) -> str:
    text = encodable(as_text(value))
    length = len(text.encode("utf-16-le")) // 2  # Excel counts an emoji as two
    if length > limits.XLSX_MAX_CELL_CHARACTERS:
        raise InputError(
            f"Row {row} has {length:,} characters in {shown(column)}; an xlsx cell holds "
            f"{limits.XLSX_MAX_CELL_CHARACTERS:,}. {_CURE}"
        )
    return text
