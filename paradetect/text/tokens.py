"""Cut a text into words, numerals and signs, dropping nothing that a reader sees."""

import unicodedata
from typing import NamedTuple

import regex

from .normalization import INVISIBLE, UNSPACED_PATTERN

_TOKEN = regex.compile(
    rf"""
      (?:(?<![[\w)%\-−]--{UNSPACED_PATTERN}])[-−][$€£]?)? (?:[0-9]+|(?<![\w.])\.[0-9]+) (?:[.,:/][0-9]+)*
      (?:(?:st|nd|rd|th)\b|[⁺⁻]?\p{{No}}+|\^-?[0-9]+)?        # -5, 1,000.50, 6:30, 3rd, 10²
    | \p{{Katakana}} [\p{{Katakana}}ー]* | ません | な(?:い|かった|く)      # a loanword or a negation in Japanese
    | [\p{{L}}\p{{N}}--{UNSPACED_PATTERN}] [\p{{L}}\p{{N}}\p{{M}}--{UNSPACED_PATTERN}]*
      (?:(?i:(?<=n)['’]t)\b)?                                       # café, A320, don't
    | (?<=\p{{L}}) ['’] (?i:s|d|m|re|ve|ll) \b                      # the 'll of we'll
    | \S \p{{M}}*                                                   # a sign, or a character of an unspaced script
    """,
    regex.VERBOSE | regex.VERSION1,
)
_STRAIGHTEN = str.maketrans("’‘“”−‐‑", "''\"\"---")


class Token(NamedTuple):
    form: str  # as written, but composed, with straight quotes and without invisible characters
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    """The tokens of a text, with offsets into the text as it was given."""
    hidden = {found.start() for found in INVISIBLE.finditer(text)}
    offsets = [offset for offset in range(len(text)) if offset not in hidden]
    tokens = []
    for found in _TOKEN.finditer(INVISIBLE.sub("", text)):
        form = unicodedata.normalize("NFC", found[0]).translate(_STRAIGHTEN)
        tokens.append(Token(form, offsets[found.start()], offsets[found.end() - 1] + 1))
    return tokens
