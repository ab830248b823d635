"""Show a model what a pair turns on, where its tokenizer or the texts' length would hide that."""

import re
import unicodedata

from ..text.stops import split_at_stops

# Sentence models were trained on less text than this, and overlook one changed sentence among more.
MAX_SHARED_CHARACTERS = 200

_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹⁺⁻]+")
_SUBSCRIPT_AFTER_DIGIT = re.compile(r"(?<=\d)[₀-₉]+")
_FRACTION_AFTER_DIGIT = re.compile(r"(?<=\d)[¼-¾⅐-⅞]")


def without_shared_sentences(first: str, second: str) -> tuple[str, str]:
    """Two long texts without the sentences that both begin or end with, which say the same thing for certain."""
    if min(len(first), len(second)) <= MAX_SHARED_CHARACTERS or first == second:
        return first, second
    ours, theirs = split_at_stops(first), split_at_stops(second)
    # Each side keeps at least one sentence, so that an added sentence is still seen as an addition.
    spare = min(len(ours), len(theirs)) - 1
    head = next((index for index in range(spare) if ours[index] != theirs[index]), spare)
    tail = next((index for index in range(spare - head) if ours[-1 - index] != theirs[-1 - index]), spare - head)
    kept = " ".join(ours[head : len(ours) - tail]), " ".join(theirs[head : len(theirs) - tail])
    return kept if len(first) - len(kept[0]) > MAX_SHARED_CHARACTERS else (first, second)


def spell_out_notation(text: str) -> str:
    """`10²` as `10^2` and `1½` as `1 ½`: many tokenizers apply NFKC, which would make them `102` and `11⁄2`."""
    if text.isascii():
        return text
    text = _SUPERSCRIPT.sub(lambda found: "^" + unicodedata.normalize("NFKC", found[0]), text)
    text = _SUBSCRIPT_AFTER_DIGIT.sub(lambda found: "_" + unicodedata.normalize("NFKC", found[0]), text)
    return _FRACTION_AFTER_DIGIT.sub(lambda found: " " + found[0], text)
