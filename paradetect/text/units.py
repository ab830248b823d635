"""The units and currencies of tables/units.toml, by their spellings."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import regex

from .function_words import read_table

_TABLE = read_table("units")
_LONGEST_SPELLING = 30
_WORDS_AHEAD = regex.compile(r"[ -]?(?P<words>[^\s\d.,;:!?()\"'-][^\s.,;:!?()\"'-]*(?:[ -]\p{L}+){0,2})")
_END_OF_A_UNIT = regex.compile(r"(?![\p{L}\p{N}])|(?<=[\p{Han}\p{Hangul}%\p{Sc}])")
_SYMBOL_BEHIND = regex.compile(r"(?<![A-Za-z])(?P<symbol>[A-Z]{0,2}\p{Sc}|[A-Z]{3}|Rs) ?", regex.REVERSE)


class Unit(NamedTuple):
    kind: str
    size: Fraction
    zero: Fraction


def _rows() -> Iterator[tuple[Unit, list[str], list[str]]]:
    """Each unit with its symbols and its names."""
    for group in ("units", "currencies", "prefixed"):
        prefixes = _TABLE["prefixes"] if group == "prefixed" else {}
        for kind, rows in _TABLE[group].items():
            for size, *spellings in rows:
                unit = Unit(kind, Fraction(size), Fraction(spellings[2] if spellings[2:] else 0))
                symbols, names = (list(filter(None, listed.split(", "))) for listed in spellings[:2])
                yield unit, symbols, names
                for prefix, (factor, letters) in prefixes.items():
                    prefixed = [letter + symbol for letter in letters.split() for symbol in symbols]
                    yield unit._replace(size=unit.size * Fraction(factor)), prefixed, [prefix + name for name in names]


def _by_spelling() -> tuple[dict[str, set[Unit]], dict[str, set[Unit]]]:
    """By the symbols as they are written, and by every spelling in lower case. So mW is not MW, but "mw" is either."""
    exact, loose = defaultdict(set), defaultdict(set)
    for unit, symbols, names in _rows():
        for symbol in symbols:
            exact[symbol].add(unit)
        for spelling in [*names, *(f"{name}s" for name in names), *(one for one in symbols if len(one) > 1)]:
            loose[spelling.lower()].add(unit)
    return dict(exact), dict(loose)


_EXACT, _LOOSE = _by_spelling()


def unit_after(text: str, place: int) -> tuple[int, set[Unit]] | None:
    """Where the longest spelling of a unit ends, and the units that it may mean."""
    if ahead := _WORDS_AHEAD.match(text, place):
        start = ahead.start("words")
        for end in range(min(ahead.end(), start + _LONGEST_SPELLING), start, -1):
            spelling = text[start:end].replace("-", " ")
            if (units := _EXACT.get(spelling) or _LOOSE.get(spelling.lower())) and _END_OF_A_UNIT.match(text, end):
                return end, units
    return None


def currency_before(text: str, place: int) -> tuple[int, set[Unit]] | None:
    """Where a currency's symbol starts, and the currencies that it may mean."""
    found = _SYMBOL_BEHIND.match(text, endpos=place)
    units = {unit for unit in _EXACT.get(found["symbol"], ()) if unit.kind in _TABLE["currencies"]} if found else None
    return (found.start(), units) if units else None
