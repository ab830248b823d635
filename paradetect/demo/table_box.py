"""The controls for an uploaded table: its box, an example, a preview, and pickers for what to read of it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import gradio as gr

from ..errors import InputError, options_worded
from ..files import Table, as_model_text, open_table
from ..files.source import LocalFile
from ..files.tables.cells import shown
from ..files.tables.grid import NO_HEADER
from ..files.tables.table import count_of
from ..files.tables.workbook import OLE_MAGIC, ZIP_MAGIC
from . import views
from .jobs import Job, Page
from .limits import MAX_ROWS, MAX_UPLOAD_MB
from .storage import without_folders
from .tables import Rows, read_upload
from .wording import as_control

PREVIEW_ROWS, PREVIEW_COLUMNS, PREVIEW_CHARACTERS = 5, 30, 80
_HEADER_CHOICES = 25
# The values of the pickers' first entries: the header as it is found, and no column.
_AS_FOUND = _NONE = -1
Updates = dict[gr.blocks.Block, Any]


@dataclass(frozen=True)
class Picker:
    """A choice among the columns. `guess` gives the one to start with, or raises `InputError`."""

    label: str
    guess: Callable[[Table], int] | None = None
    takes_several: bool = False
    is_optional: bool = False


class TableBox:
    """`command` does the tab's job on a table of any size. With `may_be_list`, a .txt file has one item a line."""

    def __init__(
        self, page: Page, command: str, label: str, example: str, pickers: Sequence[Picker], may_be_list: bool = False
    ) -> None:
        self._storage, self._command, self._may_be_list = page.storage, command, may_be_list
        self.file = page.upload_box(f"{command}-upload", label)
        with gr.Row(elem_classes="pd-aside"):
            example_button = gr.Button("Use an example file", size="sm", scale=0, min_width=170)
            gr.Markdown(f"A spreadsheet, CSV, JSON or Parquet file of up to {MAX_ROWS:,} rows and {MAX_UPLOAD_MB} MB.")
        self._preview = gr.HTML(elem_id=f"{command}-preview", padding=False, visible=False)
        with gr.Row(visible=False) as self._row:
            self._sheet = _dropdown("Sheet")
            self._header = _dropdown("Header row")
            self._pickers = {_dropdown(picker.label, multiselect=picker.takes_several): picker for picker in pickers}
        self.controls = [self.file, self._sheet, self._header, *self._pickers]

        page.offer_example(example_button, [self.file], lambda: [page.storage.example(example)])
        # The file, the sheet and the header row that the preview shows.
        self._shown = gr.State((None, None, None))
        gr.on(
            [self.file.change, self._sheet.input, self._header.input],
            self._follow,
            [self.file, self._sheet, self._header, self._shown],
            [self._preview, self._row, self._sheet, self._header, *self._pickers, self._shown],
            trigger_mode="always_last",
            show_progress="hidden",
            api_visibility="private",
        )

    def read(self, job: Job) -> tuple[Rows, list[list[int]]]:
        """The table, and for each picker the indexes of its columns."""
        if not job[self.file]:
            raise InputError("There is no file yet: upload one, or use the example.")
        rows = self._read(job[self.file], job[self._sheet], job[self._header])
        if rows.unit != "row":
            return rows, self.columns_of_a_list(rows.table)
        chosen = []
        for dropdown, picker in self._pickers.items():
            given = job[dropdown] if isinstance(job[dropdown], list) else [job[dropdown]]
            chosen.append([index for index in given if index in range(len(rows.table.columns))])
            if not (chosen[-1] or picker.is_optional):
                raise InputError(f"Choose a column under “{picker.label}”.")
        every = [index for indexes in chosen for index in indexes]
        if twice := [index for index in every if every.count(index) > 1]:
            labels = " and ".join(f"“{picker.label}”" for picker in self._pickers.values())
            raise InputError(f"{labels} have the same column, {shown(rows.table.columns[twice[0]])}: change one.")
        return rows, chosen

    def columns_of_a_list(self, table: Table) -> list[list[int]]:
        """The items are its first column, and a picker may guess at another, such as their answers."""
        return [_guessed(picker, table) if picker.is_optional else [0] for picker in self._pickers.values()]

    def _read(self, path: str, sheet: str | None, header: int | None) -> Rows:
        rows = read_upload(path, self._command, sheet, None if header == _AS_FOUND else header, self._may_be_list)
        if len(rows.table.columns) < sum(not picker.is_optional for picker in self._pickers.values()):
            raise InputError(
                f"{rows.table.name} has only one column, and a pair needs two: upload a table with each pair in a row, "
                "or take this file to the Duplicates tab, which finds the pairs in one list."
            )
        return rows

    def _follow(self, path: str | None, sheet: str | None, header: int | None, before: tuple) -> Updates:
        """Each choice starts those after it anew. Gradio also reports a picker that was only looked at."""
        if path != before[0]:
            sheet = header = None
        elif sheet != before[1]:
            header = None
        elif header == before[2]:
            return {self._shown: before}
        updates = self._look(path, sheet, header)
        sheet = updates[self._sheet]["value"] if self._sheet in updates else sheet
        header = updates[self._header]["value"] if self._header in updates else header
        return updates | {self._shown: (path, sheet, header)}

    def _look(self, path: str | None, sheet: str | None, header: int | None) -> Updates:
        """The preview, and the pickers that are not given."""
        updates: Updates = {self._row: gr.update(visible=False), self._preview: gr.update(value="", visible=False)}
        later = self.controls[1 + (sheet is not None) :] if header is None else self._pickers
        updates |= {dropdown: gr.update(choices=[], value=None, visible=False) for dropdown in later}
        if not path:
            return updates
        with options_worded(as_control):
            try:
                self._storage.use([path])
                if sheet is None and header is None:
                    sheet = self._offer_sheets(path, updates)
                # Another sheet or header may be readable, even if this one is not.
                updates[self._row] = gr.update(visible=sheet is not None or header is not None)
                rows = self._read(path, sheet, header)
                if rows.unit == "row":
                    updates |= {self._row: gr.update(visible=True)} | self._offer_columns(rows.table)
                    if header is None and (rows.table.header_row or not rows.table.has_header):
                        updates[self._header] = self._header_choices(path, sheet, rows.table)
                preview = _preview(rows)
            except InputError as error:
                preview = views.mistake(without_folders(str(error), [path]))
        return updates | {self._preview: gr.update(value=f'<div class="pd">{preview}</div>', visible=True)}

    def _offer_sheets(self, path: str, updates: Updates) -> str | None:
        """The sheet to start with, if there is a choice."""
        if not LocalFile(Path(path), path).start().startswith((ZIP_MAGIC, OLE_MAGIC)):
            return None
        with suppress(InputError), open_table(path) as table:  # reading the file says what is wrong with it
            if len(table.sheets) > 1:
                updates[self._sheet] = gr.update(choices=table.sheets, value=table.version, visible=True)
                return table.version
        return None

    def _header_choices(self, path: str, sheet: str | None, table: Table) -> dict[str, Any]:
        found = f"row {table.header_row}" if table.has_header else "none"
        choices = [(f"As found: {found}", _AS_FOUND), ("None: every row is data", NO_HEADER)]
        with open_table(path, sheet=sheet, header_row=NO_HEADER) as whole:
            for row in islice(whole, _HEADER_CHOICES):
                cells = ", ".join(filter(None, map(as_model_text, row.values)))
                choices.append((f"Row {row.number}: {views.shortened(cells)}", row.number))
        return gr.update(choices=choices, value=_AS_FOUND, visible=True)

    def _offer_columns(self, table: Table) -> Updates:
        columns = [(views.shortened(name), index) for index, name in enumerate(table.columns)]
        updates: Updates = {}
        for dropdown, picker in self._pickers.items():
            choices = [("None", _NONE), *columns] if picker.is_optional else columns
            start = _guessed(picker, table) or [_NONE] * picker.is_optional
            value = start if picker.takes_several else next(iter(start), None)
            updates[dropdown] = gr.update(choices=choices, value=value, visible=True)
        return updates


def _guessed(picker: Picker, table: Table) -> list[int]:
    with suppress(InputError):  # the visitor chooses
        return [picker.guess(table)] if picker.guess else []
    return []


def _dropdown(label: str, **options: Any) -> gr.Dropdown:
    return gr.Dropdown([], value=None, label=label, interactive=True, filterable=False, min_width=200, **options)


def _preview(rows: Rows) -> str:
    table = rows.table
    header = [rows.unit.capitalize(), *(views.shortened(name) for name in table.columns[:PREVIEW_COLUMNS])]
    body = [
        [
            str(row.number),
            *(
                views.cell(views.shortened(as_model_text(value), PREVIEW_CHARACTERS))
                for value in row.values[:PREVIEW_COLUMNS]
            ),
        ]
        for row in islice(table, PREVIEW_ROWS)
    ]
    size = f"{count_of(table.total, rows.unit)} and {count_of(len(table.columns), 'column')}"
    about = " ".join([f"This is the start of {table.name}, which has {size}.", *table.notices])
    return f'<div class="pd-scroll">{views.table(header, body, "preview")}</div>{views.note(about)}'
