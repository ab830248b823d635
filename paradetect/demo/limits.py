"""What the demo's server accepts, and how it refuses. The page's own limits are hints that a client can ignore."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import gradio as gr

from ..errors import InputError, options_worded
from ..text.normalization import normalize

MAX_TEXT_CHARACTERS = 5000
MAX_UPLOAD_MB = 5
MAX_ROWS = 2000
MAX_TABLE_CHARACTERS = 1_000_000
MAX_DOCUMENT_FILES = 20
MAX_DOCUMENTS_CHARACTERS = 200_000
MAX_MAP_SENTENCES = 60
MAX_QUEUE = 64
KEEP_FILES_MINUTES = 15
# The library's options that a visitor sets by typing, and where.
CONTROLS = {"columns": "the Columns box", "column": "the Column box"}


def checked_text(text: Any, name: str, limit: int = MAX_TEXT_CHARACTERS) -> str:
    if isinstance(text, str) and len(text) > limit:
        raise InputError(f"{name} has {len(text):,} characters, and the demo takes up to {limit:,}: shorten it.")
    if not isinstance(text, str) or not normalize(text):
        raise InputError(f"{name} is empty: type or paste something.")
    return text


def as_control(name: str, value: object) -> str:
    """An option as a visitor sets it. For one that the page lacks, the visitor is sent to the command."""
    if name not in CONTROLS:
        return f"--{name.replace('_', '-')} of the `paradetect` command"
    return CONTROLS[name] if value is None else f'"{value}" in {CONTROLS[name]}'


@contextmanager
def shown_errors() -> Iterator[None]:
    """Show a user's mistake in the page. Gradio renders such messages as HTML, and ours quote users' text."""
    try:
        with options_worded(as_control):
            yield
    except InputError as error:
        raise gr.Error(escape(str(error), quote=False), title="Please check", print_exception=False) from error
