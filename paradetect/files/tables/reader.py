"""One way to open a table, whatever its format."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from ...errors import InputError
from ..decoding import TextFile
from ..source import LocalFile, Source, extension, local_file
from .arrow_reader import HUB_PREFIX, hub_table, parquet_table
from .columns import Columns, column_list
from .dialect import delimited_table
from .json_reader import json_table, looks_like_json
from .table import Table, empty_file
from .workbook import OLE_MAGIC, ZIP_MAGIC, workbook_table

_SHEET_REFERENCE = re.compile(r"(.+\.(?:xls[xmb]?|ods))#(.+)", re.IGNORECASE)
_MARKUP = re.compile(r"\s*(<!doctype html|<html|<\?xml|\{\\rtf)", re.IGNORECASE)
_GIT_LFS_POINTER = "version https://git-lfs."
_OPENING_CHARACTERS = 4096
_JSON_LINES_EXTENSIONS = (".jsonl", ".ndjson")


@dataclass(frozen=True)
class OpenedTable:
    """A table that has been read or made already, as the `source` of a job that otherwise takes a path."""

    table: Table

    def __fspath__(self) -> str:
        return self.table.name


@contextmanager
def open_table(
    source: Source,
    *,
    columns: Columns | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
) -> Iterator[Table]:
    """Open a table, whose rows then stream from disk as often as it is iterated.

    A file is checked from end to end first, so `table.total` is exact and a bad file is refused at once.

    Args:
        source: A path, `book.xlsx#Sheet`, `-` for standard input, or `hf:NAME[:CONFIG][:SPLIT]`.
        columns: Names that help to find the header and the sheet. Every column is read all the same.
        sheet: The sheet of a workbook to read. By default it is found by its columns or its length.
        header_row: The header's number as a spreadsheet shows it, or 0 if there is none. By default it is found.
            A format that names its columns itself, such as Parquet, ignores it.
        encoding: That of a text file, in place of the one that is guessed.
    """
    if isinstance(source, OpenedTable):
        yield source.table
        return
    name = os.fspath(source)
    if not os.path.exists(name):
        if name.startswith(HUB_PREFIX):
            yield hub_table(name)
            return
        if reference := _SHEET_REFERENCE.fullmatch(name):
            name, sheet = reference.groups()
    wanted = [column for column in column_list(columns) if isinstance(column, str) and not column.strip().isdecimal()]
    with local_file(name, encoding) as file:
        table = _read(file, sheet, wanted, header_row)
        table.path = file.path
        yield table


def _read(file: LocalFile, sheet: str | None, wanted: Sequence[str], header_row: int | None) -> Table:
    """The content decides the format, since standard input has no extension and others can be wrong."""
    magic = file.start()
    if magic.startswith((ZIP_MAGIC, OLE_MAGIC)):
        return workbook_table(file, sheet, wanted, header_row)
    suffix = extension(file.path)
    if magic.startswith(b"PAR1\x15") or (magic and suffix == ".parquet"):
        return parquet_table(file)

    file.check_unpacked_size()
    text = TextFile(file)
    start = _opening(text)
    if not start:
        raise empty_file(file.name)
    if _MARKUP.match(start):
        raise InputError(f"{file.name} is a web page or a document, not a table. Export it as CSV or xlsx.")
    if start.startswith(_GIT_LFS_POINTER):
        raise InputError(f"{file.name} is only a Git LFS pointer. Fetch the table with `git lfs pull`.")
    if suffix in (".json", *_JSON_LINES_EXTENSIONS) or looks_like_json(start):
        table = json_table(text, start, suffix in _JSON_LINES_EXTENSIONS, wanted, header_row)
    else:
        table = delimited_table(text, suffix, wanted, header_row)
    table.notices += text.notices
    return table


def _opening(file: TextFile) -> str:
    """Enough of a text to tell its kind."""
    start = ""
    for text in file.blocks():
        start = (start + text).lstrip("\ufeff,; \t\r\n")
        if len(start) > _OPENING_CHARACTERS:
            break
    return start
