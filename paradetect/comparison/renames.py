"""One name that was replaced throughout is one finding, and not one for each sentence."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import regex

from ..text.function_words import FUNCTION_WORDS
from ..text.tokens import Token
from ..text.word_edits import WordEdit, word_edits, words_of
from .pairing import Group
from .statements import joined


class Rename(NamedTuple):
    old: str
    new: str
    groups: list[Group]

    def undone(self, text: str) -> str:
        return regex.sub(rf"(?<!\w){regex.escape(self.new)}(?!\w)", lambda _: self.old, text)


def find_renames(groups: list[Group]) -> list[Rename]:
    """The names that stand for each other in two places or more."""
    places: dict[tuple[str, str], list[Group]] = defaultdict(list)
    ordinary: set[str] = set()
    for group in groups:
        first, second = joined(group.old), joined(group.new)
        ordinary.update(token.form for token in (*words_of(first), *words_of(second)) if token.form.islower())
        for names in dict.fromkeys(
            _names(edit, first, second) for edit in word_edits(words_of(first), words_of(second))
        ):
            if names:
                places[names].append(group)
    return [
        Rename(old, new, found)
        for (old, new), found in places.items()
        # A word that only opens its sentences is no name.
        if len(found) > 1
        and not (all(joined(one.old).startswith(old) for one in found) and ordinary & {old.lower(), new.lower()})
    ]


def _names(edit: WordEdit, first: str, second: str) -> tuple[str, str] | None:
    def is_name(words: Sequence[Token]) -> bool:
        return bool(words) and all(
            one.form[0].isupper() and one.form.lower() not in FUNCTION_WORDS for one in (words[0], words[-1])
        )

    if not (is_name(edit.old) and is_name(edit.new)):
        return None
    old, new = first[edit.old[0].start : edit.old[-1].end], second[edit.new[0].start : edit.new[-1].end]
    return (old, new) if old.replace(" ", "").lower() != new.replace(" ", "").lower() else None
