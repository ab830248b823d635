"""Spreadsheet workbooks as tables."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import IO, Any
from xml.etree.ElementTree import ParseError

from xlsxwriter.utility import xl_cell_to_rowcol

from ...errors import InputError
from .. import limits
from ..source import BLOCK_BYTES, LocalFile
from .cells import Uncalculated
from .formulas import uncalculated_cells
from .grid import first_records, grid_table
from .header import Record, names_columns
from .table import Table, count_of, empty_file

ZIP_MAGIC = b"PK\x03\x04"
OLE_MAGIC = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook with a password

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
_LONGEST_TAG = 1024
_ERROR_CELL = b' t="e"'
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
# A sheet with a smaller share of filled rows has a stray cell far below its table.
_SPARSE_SHARE = 0.01


def workbook_table(
    file: LocalFile, sheet_name: str | None, wanted: Sequence[str], header_row: int | None = None
) -> Table:
    """The named sheet, or else the first visible one with the expected columns, or else the longest."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        counts = _inspect_archive(file) if file.start().startswith(ZIP_MAGIC) else Counter()
        # A stream, because calamine trusts the extension of a path.
        with file.path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            names = [sheet.name for sheet in sheets]
            if sheet_name is None:
                names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
            else:
                names = [_find_sheet(sheet_name, names, file)]
            sheet, others = _choose_sheet(book, names, wanted)
        uncalculated = uncalculated_cells(file.path, sheet.name) if sheet and counts["formulas"] else {}
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, ParseError) as error:
        raise InputError(
            f"{file.name} is not a workbook, or is damaged or has a password. "
            "Unpack it if it is an archive, or save it again as plain xlsx."
        ) from error
    if sheet is None:
        raise empty_file(file.name)

    table = grid_table(file.name, _record_source(sheet, uncalculated), wanted, header_row, padding=None)
    table.version, table.sheets = sheet.name, [name for name in names if name in (sheet.name, *others)]
    if others:
        table.notices.append(
            f"Read only the sheet {sheet.name!r}, not {', '.join(map(repr, others))}. "
            f"To choose, write {file.name}#{others[0]}."
        )
    if counts["errors"]:
        table.notices.append(
            f"The workbook has {count_of(counts['errors'], 'cell')} with an error such as #NAME?, read as empty."
        )
    if uncalculated:
        table.notices.append(
            f"The sheet has {count_of(sum(map(len, uncalculated.values())), 'formula')} with no calculated result, "
            "read as empty. Open the workbook in a spreadsheet and save it."
        )
    return table


def _find_sheet(wanted: str, names: list[str], file: LocalFile) -> str:
    for name in names:
        if name.casefold() == wanted.casefold():
            return name
    raise InputError(f"{file.name} has no sheet {wanted!r}. Choose from {', '.join(map(repr, names))}.")


def _choose_sheet(book: Any, names: list[str], wanted: Sequence[str]) -> tuple[Any, list[str]]:
    best, best_rank, filled = None, (False, 0), []
    for name in names:
        sheet = book.get_sheet_by_name(name)
        head = first_records(_records(sheet, {}))
        if not head:
            continue
        filled.append(name)
        expected = any(names_columns(record.cells, wanted) for record in head)
        rank = (expected, 0 if expected else sheet.height)
        if rank > best_rank:
            best, best_rank = sheet, rank
    return best, [name for name in filled if best is not None and name != best.name]


def _record_source(sheet: Any, uncalculated: dict[int, list[int]]) -> Callable[[], Iterator[Record]]:
    """A table is read several times. A sparse sheet's few rows are kept, so that its empty ones are passed once."""
    few = int(_SPARSE_SHARE * sheet.height)
    filled = list(islice(_records(sheet, uncalculated), few + 1))
    return filled.__iter__ if len(filled) <= few else lambda: _records(sheet, uncalculated)


def _records(sheet: Any, uncalculated: dict[int, list[int]]) -> Iterator[Record]:
    if sheet.start is None:
        return
    _, first_column = sheet.start
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if cells.count("") == len(cells):
            continue
        values = [_value(cell) for cell in cells]
        for column in uncalculated.get(number, ()):
            if 0 <= column - first_column < len(values):
                values[column - first_column] = Uncalculated()
        yield Record(number, values)


def _value(cell: Any) -> Any:
    # A workbook stores every number as a float, and 7 must not come out as 7.0.
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)
    return None if cell == "" else cell


def _inspect_archive(file: LocalFile) -> Counter[str]:
    """Refuse what would exhaust memory, and count the formulas and the error cells, which calamine does not mark.

    calamine makes a full rectangle of a sheet, so one stray cell far from the table can end the process.
    """
    with zipfile.ZipFile(file.path) as archive:
        limit = min(limits.MAX_WORKBOOK_BYTES, limits.max_unpacked_bytes(file.path.stat().st_size))
        if sum(entry.file_size for entry in archive.infolist()) > limit:
            raise InputError(
                f"{file.name} unpacks to more than {limit // 2**20:,} MB, the limit for a workbook of its "
                "size. Save the sheet as CSV."
            )
        counts = Counter[str]()
        for entry in archive.namelist():
            if "worksheets/" in entry and entry.endswith(".xml"):
                with archive.open(entry) as xml:
                    counts += _inspect_sheet(xml, file.name)
        return counts


def _inspect_sheet(xml: IO[bytes], name: str) -> Counter[str]:
    counts = Counter[str]()
    last_row = last_column = 0
    rest = b""
    while block := xml.read(BLOCK_BYTES):
        block = rest + block
        cut = max(block.rfind(b">") + 1, len(block) - _LONGEST_TAG)  # a tag that the block cuts waits for the next
        block, rest = block[:cut], block[cut:]
        counts.update(errors=block.count(_ERROR_CELL), formulas=len(_FORMULA.findall(block)))
        if cells := _FILLED_CELL.findall(block):
            last_row = max(last_row, *(int(row) for _, row in cells))
            last_column = max(last_column, *map(_column_number, {letters for letters, _ in cells}))
        if last_row * last_column > limits.MAX_SHEET_CELLS:
            raise InputError(
                f"A sheet of {name} spans {last_row:,} rows and {last_column:,} columns; the limit is "
                f"{limits.MAX_SHEET_CELLS:,} cells. Delete stray cells far from the table, or save it as CSV."
            )
    return counts


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    return xl_cell_to_rowcol(f"{letters.decode()}1")[1] + 1
