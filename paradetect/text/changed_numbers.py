"""A number that was put in another's place. Across two languages, an entailment model often overlooks that."""

import regex

from .figures import figures_in_any_form, figures_in_digits

# Chinese, Japanese and Korean write a month as its number.
_MONTH = regex.compile(r"\d{1,2} ?[月월]")
_HALF_A_DAY = 12


def changes_a_number(premise: str, hypothesis: str) -> bool:
    """Whether each text has a number that the other lacks, and the two have as many digits.

    >>> changes_a_number("A ticket costs 45 euros.", "Eine Karte kostet 54 Euro.")
    True
    >>> changes_a_number("It ends at 11 pm.", "Es endet um 23 Uhr.")
    False
    """
    claimed = _numbers_of_its_own(hypothesis, premise)
    stated = _numbers_of_its_own(premise, hypothesis) if claimed else set()
    return any(_digits(one) == _digits(other) and not _is_one_hour(one, other) for one in claimed for other in stated)


def _numbers_of_its_own(text: str, other: str) -> set[str]:
    known = {group for figure in figures_in_any_form(other) for group in figure}
    return {figure[0] for figure in figures_in_digits(_MONTH.sub(" ", text)) if len(figure) == 1} - known


def _digits(number: str) -> int:
    return sum(map(str.isdigit, number))


def _is_one_hour(one: str, other: str) -> bool:
    return one.isdigit() and other.isdigit() and len(one) <= 2 and abs(int(one) - int(other)) == _HALF_A_DAY
