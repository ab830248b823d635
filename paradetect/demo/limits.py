"""What the demo's server accepts. The page's own limits are hints that a client can ignore."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import gradio as gr

from ..errors import InputError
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


def checked_text(text: Any, name: str, limit: int = MAX_TEXT_CHARACTERS) -> str:
    if isinstance(text, str) and len(text) > limit:
        raise InputError(f"{name} has {len(text):,} characters, and the demo takes up to {limit:,}: shorten it.")
    if not isinstance(text, str) or not normalize(text):
        raise InputError(f"{name} is empty: type or paste something.")
    return text


@contextmanager
def shown_errors() -> Iterator[None]:
    """Show a user's mistake in the page. Gradio renders such messages as HTML, and ours quote users' text."""
    try:
        yield
    except InputError as error:
        raise gr.Error(escape(str(error), quote=False), title="Please check", print_exception=False) from error
