"""A caller's list of texts, checked, and in the form in which they are compared."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from ..errors import InputError
from ..files.tables.cells import as_model_text, is_blank, is_number
from ..pipeline.inputs import MAX_CHARACTERS
from ..text.mail import message_of
from ..text.markup import without_formatting
from ..text.normalization import normalize


def checked_texts(texts: Any, name: str) -> list[str]:
    """Each as a str, with "" for what is missing."""
    checked = []
    for row, text in enumerate(checked_column(texts, name, "texts")):
        if not (text is None or isinstance(text, str) or is_number(text)):
            raise InputError(f"Row {row} of `{name}` is of type {type(text).__name__}: give a str, or None.")
        if isinstance(text, str) and len(text) > MAX_CHARACTERS:
            raise InputError(f"Row {row} of `{name}` is past the limit of {MAX_CHARACTERS:,} characters: split it up.")
        checked.append("" if is_blank(text) else as_model_text(text))
    return checked


def compared_text(text: str, strip_mail: bool) -> str:
    """Normalised, and without HTML formatting."""
    text = without_formatting(text)
    return normalize(message_of(text) if strip_mail else text)


def checked_column(values: Any, name: str, kind: str) -> list[Any]:
    is_no_column = isinstance(values, str | bytes | Mapping | Set) or hasattr(values, "columns")
    if is_no_column or not isinstance(values, Iterable):
        cure = f"give a list of {kind}, or one column of a table"
        raise InputError(f"`{name}` is of type {type(values).__name__}: {cure}.")
    # pandas' missing values, without importing pandas.
    return [None if type(value).__name__ in ("NAType", "NaTType") else value for value in values]
