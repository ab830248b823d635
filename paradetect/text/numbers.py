"""Read numbers in digits, in words or in both, also as other languages write them: 1.234,5 and 三万."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import regex

from .function_words import read_table
from .language import is_foreign, language_of
from .tokens import tokenize

_CARDINAL_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
_ORDINAL_WORDS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth"""
CARDINALS = dict(zip(_CARDINAL_WORDS.split(), [*range(20), *range(20, 100, 10)], strict=True))
_ORDINALS = dict(zip(_ORDINAL_WORDS.split(), [*range(20), 20, 30], strict=True))
_VALUES = CARDINALS | _ORDINALS
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_OTHER_VALUES = {
    language: {
        form: value
        for word, value in zip(words.split(), (*range(2, 13), 20, 30, 100, 1000), strict=True)
        for form in word.split("/")
    }
    for language, words in read_table("words")["numbers"].items()
}
_OTHER_NUMBER_WORDS = frozenset().union(*_OTHER_VALUES.values()) - _VALUES.keys()

_OTHER_SCALE = regex.compile(r"cents|(?:mil+(?:[ij]o|[ij]ard|[oó]n|h[õã])|миллио|миллиа|тысяч)\w*")
_DIGIT = regex.compile(r"\p{N}")
_NUMERAL = re.compile(r"[+-]?(?:\d+(?:[.,]\d+)*[.,]?|[.,]\d+)(?:[eE][+-]?\d+)?%?", re.ASCII)
# The numerals whose value is beyond doubt: no leading zero, and commas only between thousands or lakhs.
# "1.000" and "2.500" are more often another language's thousands than they are 1 and 2.5.
_PLAIN_NUMERAL = re.compile(
    r"-?(?![1-9]\d{0,2}\.\d\d0$)(?:(?:0|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|[1-9]\d*)(?:\.\d+)?|\.\d+)", re.ASCII
)
_ORDINAL_ENDING = re.compile(r"(?:st|nd|rd|th)$")
# A longer string of digits is a code, and a longer run of number words is several numbers.
_MOST_DIGITS = 39
_MOST_TOKENS = 24

# The languages of these scripts have a decimal point, and so do prices in dollars.
_DECIMAL_POINT = regex.compile(r"[\p{L}--\p{Latin}--\p{Cyrillic}--\p{Greek}]|\$\d", regex.V1)
_ADDRESS = regex.compile(r"(?:(?:[01]\d\d|2[0-4]\d|25[0-5]|\d\d?)(?:\.|$)){4}")
_IN_ASCII = {"٫": ".", "٬": ","}
_OTHER_DIGITS = regex.compile(r"[\p{Nd}--[0-9]]|(?<=\d)[．：／٫٬](?=\d)|(?<=\d)，(?=\d{3}(?!\d))|－(?=\d)", regex.V1)
_MAY_BE_FOREIGN = regex.compile(r"\d(?:,\d|[.'’\s]\d{3})")
_GROUPED_NUMERAL = regex.compile(
    r"""
    (?<![\d.,'’])
    (?: [1-9]\d{0,2} (?P<gap> [.'’ \xa0\u2009\u202f] ) \d{3} (?: (?P=gap) \d{3} )* (?P<decimals> [.,] \d+ )?
      | \d+ (?P<decimals> , \d+ ) )
    (?! [.,'’]? \d )
    """,
    regex.VERBOSE,
)
_HAN_DIGITS = dict(zip("〇一二三四五六七八九", range(10), strict=True)) | {"零": 0, "两": 2, "兩": 2}
_HAN_SCALES = {"十": 10, "百": 100, "千": 1000}
_HAN_MYRIADS = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_HAN_NUMERALS = frozenset(_HAN_DIGITS | _HAN_SCALES | _HAN_MYRIADS)


class Number(NamedTuple):
    start: int
    end: int
    value: Fraction | None  # None for what must match letter for letter: 007, 6:30, 1.2.3, 10², A320


def find_numbers(text: str) -> list[Number]:
    """Every number of a text, with its offsets.

    >>> text = "Twenty-one flats cost 2.5 million at 6:30."
    >>> [(text[start:end], str(value)) for start, end, value in find_numbers(text)]
    [('Twenty-one', '21'), ('2.5 million', '2500000'), ('6:30', 'None')]
    """
    tokens = tokenize(with_english_numerals(text))
    words = [token.form.lower() for token in tokens]
    found = numbers_among(words, "en" if _OTHER_NUMBER_WORDS.isdisjoint(words) else language_of(text))
    return [Number(tokens[first].start, tokens[stop - 1].end, value) for first, stop, value in found]


def numbers_among(words: Sequence[str], language: str = "en") -> Iterator[Number]:
    """The numbers among tokens in lower case. Here `start` and `end` count tokens."""
    place = 0
    own_words = _OTHER_VALUES.get(language, {})
    while place < len(words):
        ahead = words[place : place + _MOST_TOKENS]
        value, length = _read_other(ahead, own_words) if ahead[0] in own_words else _read_number(ahead)
        if value is not None or is_figure(words[place]) or words[place] in own_words:
            yield Number(place, place + length, value)
        place += length


def is_figure(word: str) -> bool:
    """Whether a token in lower case is beyond doubt part of a number: it has a digit, or is a word like "million"."""
    return word in _SCALES or _DIGIT.search(word) is not None


def is_numeral(text: str) -> bool:
    """Whether a whole text is a number as a spreadsheet writes one, in any locale: -1.5, 1.000,50, 2e3, 5%."""
    return _NUMERAL.fullmatch(text) is not None


def _read_number(words: Sequence[str]) -> tuple[Fraction | None, int]:
    """The value of the number that these words begin with, if they do, and how many of them to pass."""
    if not _HAN_NUMERALS.isdisjoint(words[:2]) and (han := _read_han(words)):
        return han
    if words[0] in ("minus", "negative") and len(words) > 1:
        value, length = _read_unsigned(words[1:])
        return (None, 1) if value is None else (-value, 1 + length)
    return _read_unsigned(words)


def _read_other(words: Sequence[str], values: dict[str, int]) -> tuple[Fraction | None, int]:
    """A number in another language's words. We do not know how each joins them, so a longer one gets no value."""
    length = 1
    while length < len(words) and (words[length] in values or _OTHER_SCALE.fullmatch(words[length])):
        length += 1
    return (Fraction(values[words[0]]) if length == 1 else None), length


def _read_han(words: Sequence[str]) -> tuple[Fraction, int] | None:
    parts: list[str | Fraction] = []
    for word in words:
        follows_digits = bool(parts) and isinstance(parts[-1], Fraction)
        if word in _HAN_NUMERALS and not (follows_digits and _han_value([word]) < 10):
            parts.append(word)
        elif not follows_digits and len(word) <= _MOST_DIGITS and _PLAIN_NUMERAL.fullmatch(word):
            parts.append(Fraction(word.replace(",", "")))
        else:
            break
    return (_han_value(parts), len(parts)) if parts else None


def _read_unsigned(words: Sequence[str]) -> tuple[Fraction | None, int]:
    group = _opening_value(words)
    if group is None:
        return None, 1
    total = Fraction(0)  # of the finished groups: the "two thousand" of "two thousand three hundred"
    room = _room_after(words[0])
    length = 1
    while length < len(words) and words[length - 1] not in _ORDINALS:
        has_and = words[length] == "and" and room >= 100
        place = length + 1 if has_and or words[length] == "-" else length
        word = words[place] if place < len(words) else ""
        if word in _SCALES and not has_and:
            group *= _SCALES[word]
            if _SCALES[word] >= 1000:
                total, group = total + group, Fraction(0)
        elif 0 < _VALUES.get(word, 0) < room:
            group += _VALUES[word]
        else:
            break
        room, length = _room_after(word), place + 1
    return total + group, length


def _opening_value(words: Sequence[str]) -> Fraction | None:
    if words[0] in _VALUES:
        return Fraction(_VALUES[words[0]])
    if words[0] == "a" and len(words) > 1 and words[1] in _SCALES:
        return Fraction(1)
    numeral = _ORDINAL_ENDING.sub("", words[0])
    if len(words[0]) <= _MOST_DIGITS and _PLAIN_NUMERAL.fullmatch(numeral):
        return Fraction(numeral.replace(",", ""))
    return None


def _room_after(word: str) -> int:
    """A word that follows is added only if it is less than this: under 10 after "twenty", under 100 after "hundred"."""
    if word in _SCALES and word != "dozen":
        return _SCALES[word]
    return 10 if _VALUES.get(word, 0) >= 20 else 0


def with_english_numerals(text: str) -> str:
    """Each numeral with the digits and separators of English. The length stays, and so do all offsets.

    >>> with_english_numerals("1.234,5 kg; 3,5 m; １２ km")
    '1,234.5 kg; 3.5 m; 12 km'

    What English would read in another way, as it would 1.234 or 1 234, goes by the text's language.
    """
    if not text.isascii():
        text = _OTHER_DIGITS.sub(lambda found: _in_ascii(found[0]), text)
    if not _MAY_BE_FOREIGN.search(text):
        return text
    has_decimal_comma = _DECIMAL_POINT.search(text) is None and is_foreign(text)

    def rewritten(found: regex.Match[str]) -> str:
        numeral, gap, decimals = found[0], found["gap"], found["decimals"] or ""
        if gap == "." and (decimals.startswith(".") or (_ADDRESS.fullmatch(numeral) and ".000" not in numeral)):
            return numeral
        may_be_english = len(decimals) == len(",000") if gap is None else gap in ". " and "," not in decimals
        whole = numeral.removesuffix(decimals).replace(gap or ",", ",")
        return whole + decimals.replace(",", ".") if has_decimal_comma or not may_be_english else numeral

    return _GROUPED_NUMERAL.sub(rewritten, text)


def _in_ascii(character: str) -> str:
    if character.isdigit():
        return str(unicodedata.digit(character))
    return _IN_ASCII.get(character) or unicodedata.normalize("NFKC", character)


def _han_value(parts: list[str | Fraction]) -> Fraction:
    """Of a number in Chinese or Japanese, given as its characters. What it has in digits is given by its value.

    >>> int(_han_value([*"两千零五"])), int(_han_value([Fraction(7, 2), "万"])), int(_han_value([*"二〇二五"]))
    (2005, 35000, 2025)
    """
    total = group = digits = Fraction(0)
    for part in parts:
        if isinstance(part, Fraction):
            digits = part
        elif part in _HAN_DIGITS:
            digits = 10 * digits + _HAN_DIGITS[part]
        elif part in _HAN_SCALES:
            group, digits = group + (digits or 1) * _HAN_SCALES[part], Fraction(0)
        else:
            # 万亿 is ten thousand times 亿, and 亿 followed by 万 is their sum.
            smaller = total % _HAN_MYRIADS[part]
            total += (smaller + group + digits or 1) * _HAN_MYRIADS[part] - smaller
            group = digits = Fraction(0)
    # The last unit may go unsaid: 一百五 is 150.
    if len(parts) > 2 and parts[-1] in _HAN_DIGITS:
        digits *= (_HAN_SCALES | _HAN_MYRIADS).get(str(parts[-2]), 10) // 10
    return total + group + digits
