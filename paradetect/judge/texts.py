"""A caller's list of texts, checked, and in the form in which they are compared."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple

from ..errors import InputError
from ..files.tables.cells import as_model_text, is_blank, is_number
from ..pipeline.inputs import MAX_CHARACTERS
from ..text.literals import find_literals
from ..text.mail import read_mail
from ..text.markup import without_formatting
from ..text.normalization import normalize
from ..text.numbering import without_numbering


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


class Row(NamedTuple):
    """A text of a list, as it is compared."""

    text: str  # normalised unless it holds lines of code, and empty for a missing one
    thread: str = ""  # the earlier mail that it quotes

    def pairs_with(self, other: "Row", one_way: bool = False) -> list[tuple[str, str]]:
        """All that must be the same for the two rows to be. A quoted mail is left out only where both texts have it."""
        ours, theirs = ("" if a.thread in (b.thread, b.text) else a.thread for a, b in ((self, other), (other, self)))
        if ours and theirs:
            return [(self.text, other.text), (ours, theirs)]
        if theirs or (ours and not one_way):
            return [(self.text, other.text), (f"{self.text} {ours}".strip(), f"{other.text} {theirs}".strip())]
        return [(self.text, other.text)]


def read_rows(texts: Sequence[str], strip_mail: bool) -> list[Row]:
    """The texts of one list, without its numbering and without HTML formatting."""

    def row(text: str) -> Row:
        if "\n" in text and any("\n" in literal.text for literal in find_literals(text)):
            return Row(text.strip("\n"))
        return Row(*map(normalize, read_mail(text) if strip_mail else [text]))

    return list(map(row, without_numbering(list(map(without_formatting, texts)))))


def checked_column(values: Any, name: str, kind: str) -> list[Any]:
    is_no_column = isinstance(values, str | bytes | Mapping | Set) or hasattr(values, "columns")
    if is_no_column or not isinstance(values, Iterable):
        cure = f"give a list of {kind}, or one column of a table"
        raise InputError(f"`{name}` is of type {type(values).__name__}: {cure}.")
    # pandas' missing values, without importing pandas.
    return [None if type(value).__name__ in ("NAType", "NaTType") else value for value in values]
