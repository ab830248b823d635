"""Cut a sentence into clauses, by its punctuation and its conjunctions."""

from itertools import pairwise

import regex

from .normalization import count_words

MIN_CLAUSE_WORDS = 3
_CONJUNCTION = (
    r"(?:and|but|because|although|though|while|whereas|unless|(?:even |only )?if|as long as|so that|which"
    r"|(?<!\b(?:is|are|was|were|be|been|has|have|not) )provided|until|when|except|including)"
)
_BREAK = regex.compile(
    rf"[,;:]\s+|[，；：、](?!\d)|\s+[–-]\s+|\s*—\s*|\s+(?=\()|(?<=\))\s+|(?<!\b(?:even|only))\s+(?={_CONJUNCTION}\s)"
)


def clause_spans(sentence: str) -> list[tuple[int, int]]:
    """Where each clause starts and ends. A piece of a word or two stays with its neighbour.

    >>> sentence = "However, the lift is slow, and nobody uses it."
    >>> [sentence[start:end] for start, end in clause_spans(sentence)]
    ['However, the lift is slow', 'and nobody uses it.']
    """
    breaks = [(0, 0), *(found.span() for found in _BREAK.finditer(sentence)), (len(sentence), len(sentence))]
    spans: list[tuple[int, int]] = []
    for (_, start), (end, _) in pairwise(breaks):
        if spans and (_is_short(sentence[start:end]) or _is_short(sentence[slice(*spans[-1])])):
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    return spans


def _is_short(piece: str) -> bool:
    return count_words(piece) < MIN_CLAUSE_WORDS
