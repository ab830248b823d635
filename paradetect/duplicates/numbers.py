"""A row's numbers must survive a merge. Ticket 17 is neither ticket 18 nor just a ticket, whatever a model says."""

import re
from functools import cached_property

from ..text.difference_words import spelled_values

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class Numbers:
    """The numbers of one text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.in_digits = frozenset(map(_plain, _NUMBER.findall(text)))

    def survive_in(self, kept: "Numbers") -> bool:
        """Whether `kept` has, in digits or in words, every number that this text has in digits."""
        return self.in_digits <= kept.in_digits or self.in_digits <= kept._in_any_form

    @cached_property
    def _in_any_form(self) -> frozenset[str]:
        return self.in_digits | {_plain(str(value)) for value in spelled_values(self._text)}


def _plain(number: str) -> str:
    """`1,200.50` as `1200.5`, and `07` as `7`."""
    number = number.replace(",", "")
    return (number.rstrip("0").rstrip(".") if number.count(".") == 1 else number).lstrip("0")
