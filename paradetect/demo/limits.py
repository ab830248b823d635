"""What the demo's server accepts. The page's own limits are hints that a client can ignore."""

from collections.abc import Sized
from typing import Any

from ..errors import InputError
from ..files import Table, as_model_text
from ..text.normalization import normalize

MAX_TEXT_CHARACTERS = 5000
MAX_REWRITE_CHARACTERS = 20_000
MAX_UPLOAD_MB = 5
MAX_ROWS = 2000
MAX_TABLE_CHARACTERS = 1_000_000
MAX_DOCUMENT_FILES = 20
MAX_DOCUMENTS_CHARACTERS = 200_000
MAX_MAP_SENTENCES = 60
MAX_MAP_SENTENCE_CHARACTERS = 500
MAX_QUEUE = 64
KEEP_FILES_MINUTES = 15


def checked_text(text: Any, name: str, limit: int = MAX_TEXT_CHARACTERS) -> str:
    if isinstance(text, str) and len(text) > limit:
        raise InputError(f"{name} has {len(text):,} characters, and the demo takes up to {limit:,}: shorten it.")
    if not isinstance(text, str) or not normalize(text):
        raise InputError(f"{name} is empty: type or paste something.")
    return text


def check_table_size(table: Table, command: str) -> None:
    """`command` is the one that does the same job on a table of any size."""
    if table.total > MAX_ROWS:
        raise InputError(
            f"The table has {table.total:,} rows, and the demo takes up to {MAX_ROWS:,}: "
            f"split it, or use `paradetect {command}`, which has no such limit."
        )
    if sum(len(as_model_text(value)) for row in table for value in row.values) > MAX_TABLE_CHARACTERS:
        raise InputError(f"The table has over {MAX_TABLE_CHARACTERS:,} characters, the demo's limit: split it.")


def check_file_count(files: Sized) -> None:
    if len(files) > MAX_DOCUMENT_FILES:
        raise InputError(f"The demo takes up to {MAX_DOCUMENT_FILES} files: use `paradetect check` for more.")
