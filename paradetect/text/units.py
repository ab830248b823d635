"""Amounts with their units. Entailment models take 5 miles for 5 km, since the two are so often said of one thing."""

import re
from fractions import Fraction

from .numbers import find_numbers

# For each thing that is measured, its units. Each is a pattern for the unit's spellings in lower case.
_UNITS = {
    "length": (
        *("mm|millimet(?:er|re)s?", "cm|centimet(?:er|re)s?", "m|met(?:er|re)s?", "kms?|kilomet(?:er|re)s?"),
        *("inch|inches", "ft|foot|feet", "yds?|yards?", "mi|miles?"),
    ),
    "weight": (
        *("mcg|[µμ]g|micrograms?", "mg|milligrams?", "g|grams?|grammes?", "kgs?|kilos?|kilograms?|kilogrammes?"),
        *("tons?|tonnes?", "oz|ounces?", "lbs?|pounds?", "stones?"),
    ),
    "volume": ("ml|millilit(?:er|re)s?", "cl|centilit(?:er|re)s?", "l|lit(?:er|re)s?", "pints?", "quarts?", "gallons?"),
    "area": ("ha|hectares?", "acres?"),
    "speed": ("km/h|kph|kilomet(?:er|re)s (?:per|an) hour", "mph|miles (?:per|an) hour", "knots?"),
    "temperature": ("(?:° ?|degrees? )?(?:c|celsius|centigrade)", "(?:° ?|degrees? )?(?:f|fahrenheit)", "kelvins?"),
}
_PATTERNS = [(kind, re.compile(rf"[ -]?(?:{unit})(?![\w/])")) for kind, units in _UNITS.items() for unit in units]
_UNIT_AGAINST_DIGIT = re.compile(r"(?<=\d)(?=[^\W\d]|°)")


def changes_a_unit(premise: str, hypothesis: str) -> bool:
    """Whether the hypothesis has an amount that the premise has only in another unit for the same thing.

    >>> changes_a_unit("The walk is 5 miles long.", "It is a five-kilometre walk.")
    True
    >>> changes_a_unit("The walk is 5 miles long.", "It is an 8 km walk.")
    False
    """
    claimed = _units_by_amount(hypothesis)
    stated = _units_by_amount(premise) if claimed else {}
    return any(amount in stated and not units & stated[amount] for amount, units in claimed.items())


def _units_by_amount(text: str) -> dict[tuple[Fraction, str], set[re.Pattern[str]]]:
    """The units that stand after each number, by that number and by what they measure."""
    text = _UNIT_AGAINST_DIGIT.sub(" ", text.lower())
    found: dict[tuple[Fraction, str], set[re.Pattern[str]]] = {}
    for _, end, value in find_numbers(text):
        for kind, unit in _PATTERNS:
            # Nothing is nothing in any unit, but for temperatures.
            if value is not None and (value or kind == "temperature") and unit.match(text, end):
                found.setdefault((value, kind), set()).add(unit)
    return found
