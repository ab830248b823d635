"""Find the pairs that a model cannot really read, and would match for that reason alone."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import regex
from tokenizers import Encoding

from ..text.normalization import OTHER_SCRIPT

_CONTENT = regex.compile(r"[^\s\p{P}]")
# A run of emoji, stars, ticks or arrows. The signs below U+2190, such as ° and ®, are part of ordinary prose.
_PICTURES = regex.compile(r"[[\p{So}\p{Block=Arrows}]--[\x00-\u218f]]+", regex.V1)


def is_unreadable(
    texts: tuple[str, str],
    encoding: Encoding,
    unknown_id: int | None,
    *,
    word_model: bool,
    latin_only: bool,
    is_ours: bool,
) -> bool:
    """Whether a text is mostly unknown, or the two differ only in what is unknown.

    A word model also knows nothing of a word that it must spell in scraps of a letter or two.
    """
    if unknown_id not in encoding.ids and all(text.isascii() for text in texts):
        if not word_model:
            return False
        # English takes a token for four or five characters, and scraps take one for less than three.
        sequence_ids = encoding.sequence_ids
        if all(3.5 * sequence_ids.count(side) <= len(text) for side, text in enumerate(texts)):
            return False

    first, second = (_read(text, side, encoding, unknown_id) for side, text in enumerate(texts))
    for text, reading in zip(texts, (first, second), strict=True):
        unknown = _count_unknown(text, reading.lost, latin_only)
        if word_model:
            unknown += reading.letters_in_scraps
        content = len(_CONTENT.findall(text))
        if not content or unknown > content / 2:
            return True
    if latin_only and texts[0] != texts[1] and _latin_words(texts[0]) == _latin_words(texts[1]):
        return True
    if is_ours and _differ_in_pictures(*texts):
        return True
    return first.known_ids == second.known_ids and first.lost.lower() != second.lost.lower()


@dataclass
class _Reading:
    """What a tokenizer made of one text."""

    known_ids: list[int] = field(default_factory=list)
    # The characters that became the unknown token.
    lost: str = ""
    letters_in_scraps: int = 0


def _read(text: str, side: int, encoding: Encoding, unknown_id: int | None) -> _Reading:
    reading = _Reading()
    pieces_by_word = defaultdict(list)
    tokens = zip(encoding.ids, encoding.sequence_ids, encoding.word_ids, encoding.offsets, strict=True)
    for token, its_side, word, (start, end) in tokens:
        if its_side != side:
            continue
        pieces_by_word[word].append((start, end))
        if token == unknown_id:
            reading.lost += text[start:end]
        elif text[start:end].strip():
            reading.known_ids.append(token)
    for pieces in pieces_by_word.values():
        spelling = text[pieces[0][0] : pieces[-1][1]]
        if len(pieces) >= 3 and spelling.isalpha() and len(spelling) <= 2 * len(pieces):
            reading.letters_in_scraps += len(spelling)
    return reading


def _count_unknown(text: str, lost: str, latin_only: bool) -> int:
    """The characters that the model does not know. For a model of Latin script, any other letter is one."""
    if not latin_only:
        return len(_CONTENT.findall(lost))
    return len(OTHER_SCRIPT.findall(text)) + len(_CONTENT.findall(OTHER_SCRIPT.sub("", lost)))


def _differ_in_pictures(first: str, second: str) -> bool:
    """Our models have tokens for many emoji, yet never learned that 👍 is not 👎, or that five stars are not one."""
    ours, theirs = _PICTURES.findall(first), _PICTURES.findall(second)
    if ours == theirs:
        return False
    if set(ours) - set(theirs) and set(theirs) - set(ours):
        return True
    return _words(first) == _words(second)


def _words(text: str) -> list[str]:
    return regex.findall(r"\w+", text.lower())


def _latin_words(text: str) -> list[str]:
    return OTHER_SCRIPT.sub("", text).split()


def is_latin(texts: Iterable[str]) -> bool:
    """Whether hardly any of the texts is mostly in another script."""
    foreign = [len(OTHER_SCRIPT.findall(text)) > len(_CONTENT.findall(text)) / 2 for text in texts]
    return sum(foreign) <= len(foreign) / 20
