"""A row's numbers must survive a merge. Ticket 17 is neither ticket 18 nor just a ticket, whatever a model says."""

from functools import cached_property

from ..text.figures import Figure, figures_in_any_form, figures_in_digits, words_around_figures


class Numbers:
    """The numbers of one text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._figures = figures_in_digits(text)
        self.in_digits = frozenset(group for figure in self._figures for group in figure)

    def survive_in(self, kept: "Numbers") -> bool:
        """Whether `kept` has, in digits or in words, every number that this text has in digits.

        The parts of a date, a time or a score must keep their order. So must all numbers among the same words.
        """
        if not self._figures or self._figures == kept._figures:
            return True
        if not all(map(kept._has, self._figures)):
            return False
        return words_around_figures(self._text) != words_around_figures(kept._text)

    @cached_property
    def _all_groups(self) -> Figure:
        return tuple(group for figure in figures_in_any_form(self._text) for group in figure)

    def _has(self, figure: Figure) -> bool:
        groups = self._all_groups
        return any(groups[start : start + len(figure)] == figure for start in range(len(groups)))
