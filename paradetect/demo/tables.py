"""A visitor's table as it is read into memory, and as it goes through one of the library's jobs."""

from dataclasses import dataclass, replace
from pathlib import Path

from ..files import Row, Table, as_model_text, open_table
from ..files.tables.names import unique_names
from ..files.tables.reader import OpenedTable
from ..files.tables.texts import plain_list
from ..files.tables.typed_list import list_table
from .limits import check_table_size
from .storage import without_folders


@dataclass(frozen=True)
class Rows:
    """`unit` is what the visitor sees the rows' numbers as: "row" in a spreadsheet, "line" or "item" in a list."""

    table: Table
    unit: str = "row"

    @property
    def source(self) -> OpenedTable:
        return OpenedTable(self.table)

    def numbered(self) -> Table:
        """With each row's number in a first column, since a header or a row that is left out moves it in a download."""
        rows = [
            Row(row.number, [row.number, *row.values], row.note, frozenset(index + 1 for index in row.absent))
            for row in self.table
        ]
        header = [*unique_names([self.unit], taken=self.table.columns), *self.table.header]
        return Table(self.table.name, header, len(rows), rows.__iter__, notices=list(self.table.notices))


def read_upload(path: str, command: str, sheet: str | None, header_row: int | None, may_be_list: bool) -> Rows:
    """`command` is named to someone whose table is too large for the demo."""
    name = Path(path).name
    if may_be_list and (lines := plain_list(path)):
        check_table_size(lines, command)
        table, unit = list_table((row.values[0] for row in lines), name)
        table.notices += [without_folders(notice, [path]) for notice in lines.notices]
        return Rows(table, unit)
    with open_table(path, sheet=sheet, header_row=header_row) as table:
        check_table_size(table, command)
        rows = list(table)
    if header_row is None and table.header_row:
        # A picker shows the header that was found, so the library's advice on a wrong guess is not needed.
        return read_upload(path, command, sheet, table.header_row, may_be_list)
    notices = [without_folders(notice, [path]) for notice in table.notices]
    return Rows(replace(table, name=name, read=rows.__iter__, notices=notices, path=None))


def text_of(row: Row, columns: list[int]) -> str:
    return "\n".join(filter(None, (as_model_text(row.values[index]) for index in columns)))
