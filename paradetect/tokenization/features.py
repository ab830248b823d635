"""The paper's six features of a pair of texts. None depends on which text comes first."""

import re
from collections import Counter

from ..text.normalization import normalize

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_THOUSANDS_SEPARATOR = re.compile(r",(?=\d{3}(?!\d))")
_WORD = re.compile(r"\w+")


def pair_features(text: str, text_pair: str, stem_length: int | None = None) -> list[float]:
    """The features, in the order of `FEATURE_NAMES`.

    With `stem_length`, words of letters overlap when that many of their first letters agree.
    """
    text, text_pair = normalize(text), normalize(text_pair)
    numbers, other_numbers = _numbers(text), _numbers(text_pair)
    words, other_words = _words(text, stem_length), _words(text_pair, stem_length)
    length, other_length = words.total(), other_words.total()
    shared = (words & other_words).total()
    return [
        float(numbers == other_numbers),
        float(numbers == other_numbers and bool(numbers)),
        float(numbers < other_numbers or other_numbers < numbers),
        float(abs(length - other_length)),
        # The overlap each way, sorted so that the order of the texts does not matter.
        shared / max(length, other_length, 1),
        shared / max(min(length, other_length), 1),
    ]


def _numbers(text: str) -> set[str]:
    return {_THOUSANDS_SEPARATOR.sub("", number) for number in _NUMBER.findall(text)}


def _words(text: str, stem_length: int | None) -> Counter[str]:
    return Counter(word[:stem_length] if word.isalpha() else word for word in _WORD.findall(text.lower()))
