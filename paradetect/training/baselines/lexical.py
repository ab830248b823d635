"""Features of the words that two texts share."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

Pairs = Sequence[Sequence[str]]
_STEM_LETTERS = 4


def words(text: str) -> list[str]:
    """Runs of letters and digits, which gives MRPC the mean sentence length that the report states."""
    return re.findall(r"\w+", text.lower())


def texts_of(pairs: Pairs) -> list[str]:
    """The first text of the first pair, its second, the first of the next pair, and so on."""
    return [str(text) for first, second in pairs for text in (first, second)]


def ngrams(tokens: Sequence[str], n: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(tokens[start : start + n]) for start in range(len(tokens) - n + 1))


def ngram_overlap(pairs: Pairs, n: int) -> np.ndarray:
    """The distinct n-grams that both texts have, over the texts' mean length in words."""
    tokens = [(words(first), words(second)) for first, second in pairs]
    return np.array([2 * len(ngrams(a, n).keys() & ngrams(b, n).keys()) / max(1, len(a) + len(b)) for a, b in tokens])


def overlap_and_length(pairs: Pairs) -> np.ndarray:
    """The report's two hand-made features."""
    return np.column_stack([ngram_overlap(pairs, 1), [abs(len(words(a)) - len(words(b))) for a, b in pairs]])


def fine_grained(pairs: Pairs) -> np.ndarray:
    """After Ji and Eisenstein: precision and recall of words, bigrams and stems, BLEU both ways, and length.

    Their features of dependency parses are left out. Each two-way figure is sorted, so the order does not matter.
    """
    rows = []
    for first, second in pairs:
        a, b = words(first), words(second)
        shares = np.array([_shares(a, b, n) for n in range(1, 5)])
        stems = _shares([word[:_STEM_LETTERS] for word in a], [word[:_STEM_LETTERS] for word in b], 1)
        lengths = np.maximum([len(a), len(b)], 1)
        bleu = np.exp(np.log(shares + 0.01).mean(axis=0) + np.minimum(0, 1 - lengths[::-1] / lengths))
        rows.append([*np.sort([shares[0], shares[1], stems, bleu]).ravel(), abs(len(a) - len(b))])
    return np.array(rows)


def _shares(first: list[str], second: list[str], n: int) -> list[float]:
    own, other = ngrams(first, n), ngrams(second, n)
    return [(own & other).total() / max(1, side.total()) for side in (own, other)]
