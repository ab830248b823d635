"""A document's words, read through line breaks, ligatures, invisible characters and look-alike letters."""

import unicodedata
from functools import cache, lru_cache

import regex

from .normalization import INVISIBLE_PATTERN, OTHER_SCRIPT, UNSPACED_PATTERN, normalize

# Letters that look like a space: Hangul's fillers and the empty Braille cell.
FILLERS = regex.compile("[\u115f\u1160\u3164\uffa0\u2800]+")
_HIDDEN = r"[\p{Default_Ignorable_Code_Point}]"
_LETTERS = rf"[\p{{L}}\p{{N}}](?:{_HIDDEN}*+[[\p{{L}}\p{{N}}\p{{M}}]--{UNSPACED_PATTERN}]++)*+"
_LINE_END = r"[^\S\r\n]*+(?:\r\n?|\n)[^\S\r\n]*+"
# Hyphenated parts are one word, so that a word is the same wherever a line broke it.
_JOINT = rf"(?:[-‐‑\xad]{_LINE_END}|{_HIDDEN}*+[-‐‑'’]{_HIDDEN}*+)"
# In scripts without spaces, each character counts as a word. Japanese spells its loanwords and endings in runs of kana.
_KANA = r"\p{Katakana}[\p{Katakana}ー]*+|\p{Hiragana}++"
WORD = regex.compile(rf"{_KANA}|{UNSPACED_PATTERN}|{_LETTERS}(?:{_JOINT}{_LETTERS})*+", regex.V1)
_FOOTNOTE_NUMBER = regex.compile(r"(?<=[a-z]{4})\d{1,2}$")
_HYPHEN_AT_LINE_END = regex.compile(rf"(?<=\p{{L}})[-‐‑\xad]{_LINE_END}(?=\p{{Ll}})")
_FOREIGN_LETTER = regex.compile(r"[\p{L}--\p{ASCII}]", regex.V1)
_NO_LETTER = regex.compile(rf"[^\p{{L}}\p{{N}}]|{INVISIBLE_PATTERN}")


@lru_cache(maxsize=2**17)
def word_key(word: str) -> str:
    """What all spellings of a word have in common: no case, accents or hyphens, and Latin letters for their doubles."""
    if not (word.isascii() and word.isalnum()):
        word = _NO_LETTER.sub("", _as_latin(unicodedata.normalize("NFKD", word)))
    return _FOOTNOTE_NUMBER.sub("", word.casefold())


def with_spaces(text: str) -> str:
    """A space in place of each filler, so that the offsets stay."""
    return text if text.isascii() else FILLERS.sub(lambda found: " " * len(found[0]), text)


def readable(text: str) -> str:
    """A sentence as a model should read it. Unlike its keys, it keeps case, accents and punctuation."""
    return " ".join(map(_as_latin, normalize(_HYPHEN_AT_LINE_END.sub("", with_spaces(text))).split()))


def _as_latin(word: str) -> str:
    """A word that is really in another script has letters with no Latin double, and stays as it is."""
    latin = word if word.isascii() else _FOREIGN_LETTER.sub(lambda found: _latin_letters(found[0]), word)
    return word if OTHER_SCRIPT.search(latin) else latin


@cache
def _latin_letters(letter: str) -> str:
    """`ﬁ` as `fi`, and the Cyrillic `а` as the Latin one, by Unicode's table of confusable characters."""
    from confusable_homoglyphs.confusables import confusables_data  # slow to load, and most texts never need it

    plain = unicodedata.normalize("NFKC", letter)
    if plain.isascii():
        return plain
    doubles = (entry["c"] for entry in confusables_data.get(plain, ()))
    double = next((other for other in doubles if other.isascii() and other.isalpha()), letter)
    # The table files every upright stroke under the small L.
    return "I" if double == "l" and letter.isupper() else double
