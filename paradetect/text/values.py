"""The one reader of values: amounts with their units and bounds, money, percentages, dates, times and durations.

A value is what it may mean, so "300 pounds" equals both "£300" and "300 lb". A date is read as its parts, and so is a
rate: "15 mg per kg" is 15 mg and one kilogram.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache

import regex

from .function_words import read_table
from .numbers import CARDINALS, Number, find_numbers, with_english_numerals
from .units import Unit, currency_before, unit_after

# What has no value as a number, such as 007 or 3.10, is equal only to itself.
Amount = Fraction | str
Meaning = tuple[Amount, str]  # an amount, and its kind, such as "length"
_TABLE = read_table("units")
_CALENDAR = {kind: names.split() for kind, names in _TABLE["calendar"].items()}
_ON_THE_CALENDAR: dict[str, Meaning] = {
    spelling: (Fraction(number), kind)
    for kind, names in _CALENDAR.items()
    for number, name in enumerate(names, 1)
    for spelling in (name, name[:3], name[:4].removesuffix("s"))
}

_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "bn": 10**9}
_SHORT_SCALE = regex.compile(r"(?i)(?:k|mn?| ?bn)\b")
_ORDINAL = regex.compile(r"(?i)(?:\dst|first|\dnd|second|rd|th)$")
_SIGNED_MONEY = regex.compile(r"[-−](\p{Sc})")
_HALF = regex.compile(r"[ -]and[ -]a[ -]half\b")
_VULGAR = regex.compile(r"(\d*)([¼-¾⅐-⅞])|([1-9])/([2-58]|10|16)")
_CLOCK = regex.compile(
    r"""(?ix) (?<![\w.,:/])
    (?: (?P<hour> [01]?\d | 2[0-4] )
        (?: [:h] (?P<minute> [0-5]\d ) (?::00)? | \. (?P<minute> [0-5]\d ) (?=\ ?[ap]\.?m\b) )?
      | (?: (?P<offset> half\ past | (?:a\ )?quarter\ (?:past|to) ) \  )? (?P<word> \L<hours> ) )
    (?: \ ?o['’]clock )?
    (?: \ ? (?P<half> [ap] ) (?: \.m\.? | m\b ) | \ in\ the\ (?P<half> morning | afternoon | evening ) )? (?![\w:])
    | \b (?: 12\ )? (?P<noon> noon | midday | midnight ) \b""",
    hours=list(CARDINALS)[1:13],
)
_ONE_UNIT = regex.compile(
    r"(?i:\b(?:(?P<per>per)|(?:a )?(?P<half>half)(?: an?)?|an?|each|every))(?=[ -])|(?<=[\w%])(?P<per>/)"
)
_HALF_A_DOZEN = regex.compile(r"(?i)\b(?:a )?half[ -](?:a[ -])?dozen\b")
_WORD = regex.compile(r"\p{L}+")
_NUMERIC_DATE = regex.compile(
    r"""(?x) (?<![\w./-])
    (?: (?P<year> [12]\d{3} ) (?P<gap> [-/] ) (?P<month> \d\d? ) (?P=gap) (?P<day> \d\d? )
      | (?P<day> \d\d? ) (?P<gap> [-/.] ) (?P<month> \d\d? ) (?P=gap) (?P<year> [12]\d{3} ) (?P<either>) )
    (?![\w/-] | \.\d)"""
)
_BOUNDS = [
    (
        bound,
        regex.compile(rf"(?ir)(?<![\w<>=-])(?:{words['before']}) ?"),
        regex.compile(rf"(?i) (?:{words.get('after', '(?!)')})\b(?! than| of)"),
    )
    for bound, words in _TABLE["bounds"].items()
]
_PLUS = regex.compile(r"\+(?![\w+]| ?\p{Sc}?\d)")
_DAY_BEFORE = regex.compile(r"(?r)\d(?:st|nd|rd|th)?(?: of)? |\b(?:in|on|of) ")
_DAY_AFTER = regex.compile(r"\.?,? \d")


class Weight(IntEnum):
    """How much it says if the other text lacks a value."""

    NONE = 0  # "both" only stands in for a 2
    SOME = 1  # "one" or "a day" may be mere grammar, but another value in its place is a change
    FULL = 2


@dataclass(frozen=True)
class Value:
    start: int
    end: int
    meanings: frozenset[Meaning]
    numbers: frozenset[Amount] = frozenset()  # what it is called where its unit goes unsaid
    weight: Weight = Weight.FULL
    bound: str = ""  # one of < ≤ > ≥ ~ =
    unit_size: Fraction = Fraction(0)

    @property
    def kinds(self) -> set[str]:
        return {kind for _, kind in self.meanings}

    @property
    def is_bare(self) -> bool:
        return self.meanings == {(number, "") for number in self.numbers}

    def equals(self, other: "Value") -> bool:
        if self.meanings & other.meanings:
            return True
        return (self.is_bare or other.is_bare) and bool(self.numbers & other.numbers)


def with_dates_in_words(text: str) -> str:
    """Each date in digits that can be read in one way alone.

    >>> with_dates_in_words("From 2024-03-05 to 03/25/2024, or to 03/05/2025")
    'From 5 March 2024 to 25 March 2024, or to 03/05/2025'
    """

    def in_words(found: regex.Match[str]) -> str:
        day, month = int(found["day"]), int(found["month"])
        if found["either"] is not None and found["gap"] != ".":
            if day != month and max(day, month) <= 12:
                return found[0]
            month, day = sorted((day, month))
        is_date = 1 <= month <= 12 and 1 <= day <= 31
        return f"{day} {_CALENDAR['month'][month - 1]} {found['year']}" if is_date else found[0]

    return _NUMERIC_DATE.sub(in_words, text)


@lru_cache(maxsize=2**14)
def find_values(text: str) -> tuple[Value, ...]:
    """The values of a normalised text, in order. Read its dates with `with_dates_in_words` first.

    >>> ours, theirs = find_values("90 minutes from 6 pm"), find_values("An hour and a half, from 18:00")
    >>> [one.equals(other) for one, other in zip(ours, theirs)]
    [True, True]
    """
    text = with_english_numerals(text)
    candidates = [*_times(text), *(_amount(text, number) for number in find_numbers(text)), *_unnumbered(text)]
    values: list[Value] = []
    for value in sorted(candidates, key=lambda value: (value.start, -value.end)):
        if values and value.start < values[-1].end:
            continue
        values[-1:] = _joined(text, values[-1], value) if values else [value]
    return tuple(_with_bound(text, value) for value in values)


def unmatched(values: Iterable[Value], others: Iterable[Value]) -> list[Value]:
    """The values that none of the others equals."""
    others = list(others)
    return [value for value in values if value.weight and not any(map(value.equals, others))]


def replaces_a_value(premise: str, hypothesis: str, any_number: bool = False) -> bool:
    """Whether an amount is in another unit, or with `any_number` whether one of as many digits stands in its place.

    This much is a change even across two languages, where most units and number words go unread.

    >>> replaces_a_value("The walk is 5 miles long.", "It is a five-kilometre walk.")
    True
    >>> replaces_a_value("It ends at 11 pm.", "Es endet um 23 Uhr.", any_number=True)
    False
    """
    claimed = find_values(hypothesis)
    stated = find_values(premise) if claimed else ()

    def digits(text: str, value: Value) -> int:
        is_plain = value.kinds.isdisjoint(("month", "clock")) and all(
            isinstance(one, Fraction) for one in value.numbers
        )
        return is_plain * sum(map(str.isdigit, text[value.start : value.end]))

    return any(
        (bool(new.numbers & lost.numbers) and bool(new.kinds & lost.kinds))
        or (any_number and not new.numbers & lost.numbers and 0 < digits(hypothesis, new) == digits(premise, lost))
        for new in unmatched(claimed, stated)
        for lost in unmatched(stated, claimed)
    )


def _bare(start: int, end: int, amount: Amount, weight: Weight = Weight.FULL) -> Value:
    return Value(start, end, frozenset([(amount, "")]), frozenset([amount]), weight)


def _amount(text: str, number: Number) -> Value:
    """A number with its currency, its scale and its unit."""
    start, end, amount = number
    written = text[start:end]
    weight = Weight.FULL if any(map(str.isnumeric, written)) and not written.isalpha() else Weight.SOME
    amount = _other_amount(written) if amount is None else amount
    if amount is None:
        return _bare(start, end, written.lower(), weight if weight == Weight.FULL else Weight.NONE)
    if _ORDINAL.search(written):
        return _bare(start, end, amount, weight)

    currency = currency_before(text, start + 2 if _SIGNED_MONEY.match(written) else start)
    # Without a currency, an m may also be a metre.
    if (scale := _SHORT_SCALE.match(text, end)) and (currency or scale[0].lower() != "m"):
        amount, end = amount * _SHORT_SCALES[scale[0].strip().lower()], scale.end()
    if half := _HALF.match(text, end):
        amount, end = amount + Fraction(1, 2), half.end()
    if currency:
        return _measured(text, min(start, currency[0]), end, amount, currency[1])
    if unit := unit_after(text, end):
        value = _measured(text, start, unit[0], amount, unit[1])
        return replace(value, weight=weight) if amount == 1 else value
    # Version 3.10 is not version 3.1.
    has_last_zero = regex.fullmatch(r"\d+\.\d*[1-9]0+", text[start:end])
    return _bare(start, end, written if has_last_zero else amount, weight)


def _other_amount(written: str) -> Fraction | None:
    """Of 07, -$20, 1½ and 3/4. A fraction that could be reduced is rather a date or a score."""
    if found := _VULGAR.fullmatch(written):
        if found[2]:
            return int(found[1] or 0) + Fraction(unicodedata.numeric(found[2])).limit_denominator(10)
        part = Fraction(int(found[3]), int(found[4]))
        return part if part < 1 and part.denominator == int(found[4]) else None
    plain = _SIGNED_MONEY.sub("-", written).replace(",", "")
    return Fraction(plain) if regex.fullmatch(r"0[0-9]|-[0-9]{1,30}(?:\.[0-9]{1,30})?", plain) else None


def _measured(text: str, start: int, end: int, amount: Fraction, units: set[Unit]) -> Value:
    if half := _HALF.match(text, end):
        amount, end = amount + Fraction(1, 2), half.end()
    meanings = frozenset(((amount - unit.zero) * unit.size, unit.kind) for unit in units)
    return Value(start, end, meanings, frozenset([amount]), unit_size=min(unit.size for unit in units))


def _times(text: str) -> Iterator[Value]:
    """The times of day. One that does not tell morning from evening is a bare number, and equals either."""
    for found in _CLOCK.finditer(text):
        if found["noon"]:
            hour, minute, is_sure = 0 if found["noon"].lower() == "midnight" else 12, 0, True
        elif found["half"] or found["minute"] or found["offset"]:
            hour, minute = int(found["hour"] or CARDINALS[found["word"].lower()]), int(found["minute"] or 0)
            is_sure = bool(found["half"]) or hour > 12 or found[0].startswith("0")
            if found["half"] and hour <= 12:
                hour = hour % 12 + (0 if found["half"].lower() in ("a", "morning") else 12)
            if offset := (found["offset"] or "").lower():
                hour, minute = (hour - 1, 45) if offset.endswith("to") else (hour, 30 if "half" in offset else 15)
        else:
            continue
        called = [f"{each}:{minute:02}" if minute else Fraction(each) for each in (hour, hour % 12 or 12)]
        time = frozenset([(Fraction(hour % 24 * 60 + minute), "clock")])
        start, end = found.span()
        yield Value(start, end, time, frozenset(called)) if is_sure else _bare(start, end, called[0])


def _unnumbered(text: str) -> Iterator[Value]:
    """The values without a number: "an hour", "per kg", "weekly", months and weekdays."""
    for found in _ONE_UNIT.finditer(text):
        unit = unit_after(text, found.end())
        # After an article, a short word is a word and no symbol.
        if unit and unit[0] - found.end() > (1 if found["per"] else 3):
            value = _measured(text, found.start(), unit[0], Fraction(1, 2 if found["half"] else 1), unit[1])
            yield replace(value, numbers=frozenset(), weight=Weight.FULL if found["per"] else Weight.SOME)
    yield from (_bare(it.start(), it.end(), Fraction(6), Weight.SOME) for it in _HALF_A_DOZEN.finditer(text))
    for word in _WORD.finditer(text):
        if entry := _TABLE["words"].get(word[0].lower()):
            amount, kind, is_telling = Fraction(entry[0]), entry[1], entry[2]
            numbers = frozenset() if kind else frozenset([amount])
            yield Value(word.start(), word.end(), frozenset([(amount, kind)]), numbers, Weight(is_telling))
        elif meaning := _on_the_calendar(text, word):
            yield Value(word.start(), word.end(), frozenset([meaning]), weight=Weight.SOME)


def _on_the_calendar(text: str, word: regex.Match[str]) -> Meaning | None:
    name = word[0].title().removesuffix("s")
    if name not in _ON_THE_CALENDAR:
        return None
    # "May", "march" and "Sat" are dates only where a date may stand.
    is_plain = len(name) > len("Sept") or name in ("June", "July")
    is_in_place = _DAY_BEFORE.match(text, endpos=word.start()) or _DAY_AFTER.match(text, word.end())
    return _ON_THE_CALENDAR[name] if (is_plain and word[0] != "march") or (word[0].istitle() and is_in_place) else None


def _joined(text: str, first: Value, second: Value) -> list[Value]:
    """An amount that goes on in a smaller unit, as "1 hour 30 minutes" does, is one value."""
    goes_on = first.numbers and second.numbers and text[first.end : second.start] in ("", " ", " and ")
    sums = frozenset(
        (Fraction(one) + Fraction(other), kind)
        for one, kind in first.meanings
        for other, its_kind in second.meanings
        if goes_on and kind == its_kind and 0 < second.unit_size < first.unit_size
    )
    return [Value(first.start, second.end, sums, unit_size=second.unit_size)] if sums else [first, second]


def _with_bound(text: str, value: Value) -> Value:
    found = [(value.start, plus.end(), "≥")] if (plus := _PLUS.match(text, value.end)) else []
    for bound, before, after in _BOUNDS:
        if words := before.match(text, endpos=value.start):
            found.append((words.start(), value.end, bound))
        if words := after.match(text, value.end):
            found.append((value.start, words.end(), bound))
    if not found:
        return value
    # "No more than" also ends in "more than".
    start, end, bound = max(found, key=lambda each: each[1] - each[0])
    return replace(value, start=start, end=end, bound=bound)
