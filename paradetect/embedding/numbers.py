"""A row's numbers must survive a merge. Ticket 17 is neither ticket 18 nor just a ticket, whatever a model says."""

from functools import cached_property

from ..text.numbers import digit_groups


class Numbers:
    """The numbers of one text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.in_digits = digit_groups(text)

    def survive_in(self, kept: "Numbers") -> bool:
        """Whether `kept` has, in digits or in words, every number that this text has in digits."""
        return self.in_digits <= kept.in_digits or self.in_digits <= kept._in_any_form

    @cached_property
    def _in_any_form(self) -> frozenset[str]:
        return digit_groups(self._text, spelled_too=True)
