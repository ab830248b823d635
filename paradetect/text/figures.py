"""A text's numbers as they are written, for telling whether another text has the very same ones."""

from fractions import Fraction

import regex

from .normalization import UNSPACED_PATTERN
from .numbers import DIGIT_GROUP, find_numbers, has_number_word
from .numerals import han_value, with_english_numerals

# The groups of digits that belong together, in their order: ("2025", "3", "4") for a date, and ("-1.5",) for a number.
Figure = tuple[str, ...]

_FIGURE = regex.compile(
    rf"""
    (?P<minus> (?: (?<![\w%)]) | (?<={UNSPACED_PATTERN}) ) [-−] | \bminus\  )?
    (?P<currency> \p{{Sc}}\ ? )?
    (?P<group> (?<![\w.]) \.\d+ | {DIGIT_GROUP} )
    (?: [-–:/] (?P<group> {DIGIT_GROUP} ) )*
    (?P<scale> [百千万萬亿億]+ )?
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
# In India the groups before the last have two digits.
_WITH_THOUSANDS = regex.compile(r"[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?")


def figures_in_digits(text: str) -> list[Figure]:
    """Each number in digits, also within a code, without the separators and zeros that change nothing.

    >>> figures_in_digits("$1,200.50 for A320s at 07:30, at -.5 degrees, in version 1.10")
    [('1200.5',), ('320',), ('7', '30'), ('-0.5',), ('1.10',)]
    """
    figures = []
    for found in _FIGURE.finditer(with_english_numerals(text)):
        first, *others = (_plain(group, is_money=bool(found["currency"])) for group in found.captures("group"))
        if found["scale"] and not others and regex.fullmatch(r"\d{1,12}(?:\.\d{1,12})?", first):
            first = str(han_value([Fraction(first), *found["scale"]]))
        figures.append((f"-{first}" if found["minus"] else first, *others))
    return figures


def figures_in_any_form(text: str) -> list[Figure]:
    """Those in digits, and after them the whole numbers that are written in words."""
    figures = figures_in_digits(text)
    if has_number_word(text):
        spelled = (value for start, end, value in find_numbers(text) if has_number_word(text[start:end]))
        figures += [(str(value),) for value in spelled if value is not None and value.denominator == 1]
    return figures


def words_around_figures(text: str) -> list[str]:
    """The words in lower case, with a 0 in the place of each figure."""
    return regex.findall(r"\w+", _FIGURE.sub(" 0 ", with_english_numerals(text)).lower())


def _plain(group: str, is_money: bool) -> str:
    if _WITH_THOUSANDS.fullmatch(group):
        group = group.replace(",", "")
    whole, *parts = regex.split("[.,]", group)
    if len(parts) > 1:  # an address, a version or a list
        return group
    whole, fraction = whole.lstrip("0") or "0", "".join(parts)
    # A last zero may count: version 1.10 is not version 1.1, and 1.000 is a thousand in many languages.
    if (is_money or not fraction.strip("0")) and len(fraction) != 3:
        fraction = fraction.rstrip("0")
    return f"{whole}.{fraction}" if fraction else whole
