"""The controls for a list that is either pasted or uploaded."""

from collections.abc import Sequence

import gradio as gr

from ..errors import InputError
from ..files import is_blank
from ..files.tables.typed_list import list_table, split_lines
from .controls import hide_while_there_is_a_file
from .jobs import Job, Page
from .limits import MAX_TABLE_CHARACTERS, check_table_size, checked_text
from .table_box import Picker, TableBox
from .tables import Rows


class ListBox:
    def __init__(
        self, page: Page, command: str, label: str, example: str, example_file: str, pickers: Sequence[Picker]
    ) -> None:
        self._command = command
        self._pasted = gr.Textbox(example, label=label, lines=8, max_lines=8)
        self._upload = TableBox(page, command, "Or upload a table or a list", example_file, pickers, may_be_list=True)
        self.controls = [self._pasted, *self._upload.controls]
        hide_while_there_is_a_file(self._pasted, self._upload.file)

    def read(self, job: Job) -> tuple[Rows, list[list[int]]]:
        """The list, and for each picker the indexes of its columns."""
        if job[self._upload.file]:
            return self._upload.read(job)
        if is_blank(job[self._pasted]):
            raise InputError("The list is empty: paste one item a line, or upload a table.")
        text = checked_text(job[self._pasted], "The list", MAX_TABLE_CHARACTERS)
        table, unit = list_table(split_lines(text), "items")
        check_table_size(table, self._command)
        return Rows(table, unit), self._upload.columns_of_a_list(table)
