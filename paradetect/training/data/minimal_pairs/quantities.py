"""Rules for numbers, dates, times, codes and units."""

import re
from random import Random

from .grammar import ordinal, spell, splice
from .rules import CONTRASTS, EQUIVALENTS, any_of, rewrite, swap_words

MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_VALUES = {spell(number): number for number in range(2, 100)}
_SPELLED = "|".join(sorted(_VALUES, key=len, reverse=True))
_SPELLED_NUMBER = re.compile(rf"(?<![\w-])(?<!hundred )(?<!hundred and )(?:{_SPELLED})(?![\w-])", re.I)
_NUMBER = re.compile(r"(?<![\w.,:/-])\d+(?:,\d{3})*(?:\.\d+)?(?![\w:/]|[.,]\d)")
_YEAR = re.compile(r"(?<![\w.,$])(?:1[5-9]|20)\d\d(?![\w%]|[.,]\d)")
_CODE = re.compile(r"\b[A-Z]+[a-z]*-?\d+[A-Z\d]*\b")
_TIME = re.compile(r"\b(\d\d?):([0-5]\d)\b")
_COUNT = re.compile(rf"(?<![\w.,:/$£€#-])(?<![A-Z]\w\w )[1-9]\d{{0,3}}(?= (?!{MONTH}|[ap]\.?m\b)[a-z]+s\b)")
_AFTER_NUMBER = rf"(?:\d|\b(?:{_SPELLED}|few|several)) $"
_AMOUNT = r"(\d+(?:[.,]\d+)*(?: [mb]illion)?+)"
_HOUR = r"\b(1[01]|[1-9])"


def change_digit(code: str, rng: Random) -> str:
    """Change one digit, or swap two neighbours, never to a leading zero."""
    places = [place for place, character in enumerate(code) if character.isdigit()]
    place = rng.choice(places)
    pair = code[place : place + 2]
    if len(pair) == 2 and pair.isdigit() and pair[1] not in (pair[0], "0") and rng.random() < 0.3:
        return code[:place] + pair[::-1] + code[place + 2 :]
    return code[:place] + rng.choice("123456789".replace(code[place], "")) + code[place + 1 :]


def _another(number: int, rng: Random) -> int:
    """A nearby number above 1, so that plurals still agree. Days and hours stay on the calendar and clock."""
    if number <= 12:
        ceiling = 12
    elif number <= 31:
        ceiling = 28
    else:
        ceiling = 99
    return rng.choice([other for other in range(max(2, number - 10), ceiling + 1) if other != number][:20])


def _change_digits(text: str, rng: Random) -> str | None:
    numbers = [found for found in _NUMBER.finditer(text) if found[0] != "1" and not _YEAR.fullmatch(found[0])]
    if not numbers:
        return None
    found = rng.choice(numbers)
    old = found[0]
    if old.isdigit() and int(old) < 100:
        other = _another(int(old), rng)
        # "12" against "thirteen" mirrors "12" against "twelve", which keeps the meaning.
        new = spell(other) if _COUNT.match(text, found.start()) and rng.random() < 0.4 else str(other)
    elif old.isdigit() and rng.random() < 0.3:
        new = old + "0"
    else:
        # Only the leading figures: 7,000 against 7,003 would pass as rounding.
        figures = old.rstrip("0,.")[:3] or old
        new = change_digit(figures, rng) + old[len(figures) :]
    return splice(text, *found.span(), new)


def _change_spelled(text: str, rng: Random) -> str | None:
    if not (found := _SPELLED_NUMBER.search(text)):
        return None
    other = _another(_VALUES[found[0].lower()], rng)
    return splice(text, *found.span(), str(other) if found.start() and rng.random() < 0.4 else spell(other))


def _change_year(text: str, rng: Random) -> str | None:
    if not (found := _YEAR.search(text)):
        return None
    return splice(text, *found.span(), str(int(found[0]) + rng.choice([-20, -10, -3, -2, -1, 1, 2, 3, 10])))


def _change_time(text: str, rng: Random) -> str | None:
    if not (found := _TIME.search(text)):
        return None
    hour, minute = int(found[1]), int(found[2])
    new = rng.choice([f"{hour % 12 + 1}:{minute:02}", f"{hour}:{(minute + rng.choice([15, 30])) % 60:02}"])
    return splice(text, *found.span(), new)


def change_code(text: str, rng: Random) -> str | None:
    found = _CODE.search(text)
    return splice(text, *found.span(), change_digit(found[0], rng)) if found else None


def _spell_out(text: str, rng: Random) -> str | None:
    found = _COUNT.search(text)
    return splice(text, *found.span(), spell(int(found[0]))) if found and not _YEAR.match(found[0]) else None


def _use_digits(text: str, rng: Random) -> str | None:
    found = _SPELLED_NUMBER.search(text)
    if not found or re.match(" (?:hundred|thousand|thirds|quarters|of)", text[found.end() :]):
        return None
    return splice(text, *found.span(), str(_VALUES[found[0].lower()]))


def _reorder_date(text: str, rng: Random) -> str | None:
    if found := re.search(rf"\b(?P<month>{MONTH}) (?P<day>\d\d?)(?:st|nd|rd|th)?\b(?:,(?= \d{{4}}))?", text):
        forms = ["{day} {month}", "the {nth} of {month}", "{nth} {month}"]
    elif found := re.search(rf"\b(?:the )?(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<month>{MONTH})\b", text):
        comma = "," if re.match(r" \d{4}", text[found.end() :]) else ""
        forms = ["{month} {day}" + comma, "{month} {nth}" + comma]
    else:
        return None
    new = rng.choice(forms).format(**found.groupdict(), nth=ordinal(int(found["day"])))
    return splice(text, *found.span(), new)


_change_ordinal = swap_words("first/second/third/fourth/fifth; sixth/seventh/eighth/tenth", r"\b(?:the|his|my) $")

change_number = any_of(_change_digits, _change_spelled, _change_digits, _change_spelled, _change_ordinal)
change_date = any_of(
    _change_year,
    _change_time,
    swap_words(CONTRASTS["calendar"], r"(?<!good )$"),
    swap_words("May>March,June,July", r"\b(?:in|of|\d+) $"),
    rewrite((r"(?<=\d )a(\.?m)\b", r"p\1"), (r"(?<=\d )p(\.?m)\b", r"a\1")),
)
change_unit = any_of(
    swap_words(CONTRASTS["units"], _AFTER_NUMBER),
    rewrite(
        (rf"(?<!\w)\${_AMOUNT}\b", r"[€\1|£\1|\1 euros]"),
        (rf"(?:€|EUR ){_AMOUNT}\b", r"[$\1|£\1|\1 dollars]"),
        (r"\b(an?|per) (?:day|week)\b(?! (?:of|when))", r"\1 [month|year]"),
    ),
)

rewrite_number = any_of(
    _spell_out,
    _use_digits,
    rewrite(
        (r"(?<![\d,.])(\d{1,3}),(\d{3})(?![\d,])", r"\1\2"),
        (r"(?<![\d,.])(\d{1,3}),000(?![\d,])", r"\1 thousand"),
        (r"(?<![\d,.])(\d{1,3}) million\b", r"\1,000,000"),
        (r"(?<![\d,.])([1-9]\d{0,2})\.(\d) million\b", r"\1,\g<2>00,000"),
        (r"(?<![\d,.])([1-9])\.(\d) billion\b", r"\1,\g<2>00 million"),
    ),
    swap_words("first/1st; second/2nd; third/3rd; fourth/4th; fifth/5th; tenth/10th", r"\bthe $", " [a-z]"),
)
rewrite_date = any_of(
    _reorder_date,
    rewrite(
        (rf"(?<![:.]){_HOUR} ?p\.?m\b\.?(?= [a-z])", r"\1[ PM|:00 PM]"),
        (rf"(?<![:.]){_HOUR} ?a\.?m\b\.?(?= [a-z])", r"\1[ in the morning|:00 AM]"),
        (rf"{_HOUR}:30\b(?! ?[apAP]\.?[mM])", r"half past \1"),
        (rf"{_HOUR}:00\b(?! ?[apAP]\.?[mM])", r"\1 o'clock"),
        (r"(?<=\bat )(\w+) o'clock\b", r"\1"),
        (r"(?<=\b[Ii]n )((?:1[5-9]|20)\d\d)(?=[,.]? |\.$)", r"the year \1"),
        (r"(?<=[a-z] )on ((?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)s\b", r"every \1"),
        (r"(?<=[a-z] )every ((?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)(?=[.?])", r"on \1s"),
        (r"\b(Jan|Feb|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ust|tember|ober|ember)(?= \d)", r"\1."),
    ),
)
rewrite_unit = any_of(
    swap_words(EQUIVALENTS["units"], r"\d $"),
    swap_words(EQUIVALENTS["conversions"], r"(?:^|\b(?!half|of|miles|and|first|last|past|next|the|twenty)[a-z]+ )$"),
    rewrite(
        (r"(?<=\d) ?%", " [percent|per cent]"),
        (r"(?<=\d) per ?cent\b", "%"),
        (rf"(?<!\w)\${_AMOUNT}(?![\w-]|[.,]\d| dollars| thousand)", r"\1 dollars"),
        (rf"(?:€|EUR ){_AMOUNT}(?![\w-]|[.,]\d| \d)", r"\1 euros"),
        (rf"(?<![$\d.,]){_AMOUNT} dollars\b", r"$\1"),
        (rf"{_AMOUNT} euros\b", r"€\1"),
    ),
)
