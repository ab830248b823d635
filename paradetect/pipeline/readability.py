"""Find the pairs that a model cannot really read, and would match for that reason alone."""

from collections import defaultdict
from collections.abc import Iterable

import regex
from tokenizers import Encoding

_CONTENT = regex.compile(r"[^\s\p{P}]")
OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Latin}]", regex.V1)


def is_unreadable(
    texts: tuple[str, str], encoding: Encoding, unknown_id: int | None, *, word_model: bool, latin_only: bool
) -> bool:
    """Whether a text is mostly unknown, or the two differ only in what is unknown.

    A word model also knows nothing of a word that it must spell in scraps of a letter or two.
    """
    ids = encoding.ids
    plain = unknown_id not in ids and all(text.isascii() for text in texts)
    if plain and not word_model:
        return False
    sequence_ids = encoding.sequence_ids
    # English takes a token for four or five characters, and scraps take one for less than three.
    if plain and all(3.5 * sequence_ids.count(side) <= len(text) for side, text in enumerate(texts)):
        return False

    words: dict[tuple[int, int | None], list[tuple[int, int, int]]] = defaultdict(list)
    for token, side, word, (start, end) in zip(ids, sequence_ids, encoding.word_ids, encoding.offsets, strict=True):
        if side is not None:
            words[side, word].append((token, start, end))
    unknown = [len(OTHER_SCRIPT.findall(text)) if latin_only else 0 for text in texts]
    lost: list[list[str]] = [[], []]
    known: list[list[int]] = [[], []]
    for (side, _), pieces in words.items():
        text = texts[side]
        lost[side] += [text[start:end] for token, start, end in pieces if token == unknown_id]
        known[side] += [token for token, start, end in pieces if token != unknown_id and text[start:end].strip()]
        spelling = text[pieces[0][1] : pieces[-1][2]]
        if word_model and len(pieces) >= 3 and spelling.isalpha() and len(spelling) <= 2 * len(pieces):
            unknown[side] += len(spelling)
    for side, text in enumerate(texts):
        missed = "".join(lost[side])
        unknown[side] += len(_CONTENT.findall(OTHER_SCRIPT.sub("", missed) if latin_only else missed))
        content = len(_CONTENT.findall(text))
        if 2 * unknown[side] > content or not content:
            return True
    if latin_only and len({" ".join(OTHER_SCRIPT.sub("", text).split()) for text in texts}) < len(set(texts)):
        return True
    return known[0] == known[1] and "".join(lost[0]).lower() != "".join(lost[1]).lower()


def is_latin(texts: Iterable[str]) -> bool:
    """Whether hardly any of the texts is mostly in another script."""
    foreign = [2 * len(OTHER_SCRIPT.findall(text)) > len(_CONTENT.findall(text)) for text in texts]
    return 20 * sum(foreign) <= len(foreign)
