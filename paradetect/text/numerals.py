"""Numerals as other languages write them: 1.234,5 and 1 234,5, full-width digits, and 三万."""

import unicodedata
from fractions import Fraction

import regex

from .language import is_foreign

# The languages of these scripts have a decimal point, and so do prices in dollars.
_DECIMAL_POINT = regex.compile(r"[\p{L}--\p{Latin}--\p{Cyrillic}--\p{Greek}]|\$\d", regex.V1)
_ADDRESS = regex.compile(r"(?:(?:[01]\d\d|2[0-4]\d|25[0-5]|\d\d?)(?:\.|$)){4}")
_IN_ASCII = {"٫": ".", "٬": ","}
_OTHER_DIGITS = regex.compile(r"[\p{Nd}--[0-9]]|(?<=\d)[．：／٫٬](?=\d)|(?<=\d)，(?=\d{3}(?!\d))|－(?=\d)", regex.V1)
_MAY_BE_FOREIGN = regex.compile(r"\d(?:,\d|[.'’\s]\d{3})")
_NUMERAL = regex.compile(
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
HAN_NUMERALS = frozenset(_HAN_DIGITS | _HAN_SCALES | _HAN_MYRIADS)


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

    return _NUMERAL.sub(rewritten, text)


def _in_ascii(character: str) -> str:
    if character.isdigit():
        return str(unicodedata.digit(character))
    return _IN_ASCII.get(character) or unicodedata.normalize("NFKC", character)


def han_value(parts: list[str | Fraction]) -> Fraction:
    """Of a number in Chinese or Japanese, given as its characters. What it has in digits is given by its value.

    >>> int(han_value([*"两千零五"])), int(han_value([Fraction(7, 2), "万"])), int(han_value([*"二〇二五"]))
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
