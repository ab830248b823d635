"""TF-KLD (Ji and Eisenstein 2013), which the report reviews in its section 2.3 and does not run."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import rel_entr
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, StandardScaler, normalize

from .classifiers import searched_linear
from .lexical import Pairs, fine_grained, texts_of, words


class TfKldVectors(TransformerMixin, BaseEstimator):
    """Weighs each word and bigram by how much sharing it says about the label, and factorises the weighted counts.

    Args:
        width: How many factors to keep.
        unlabelled: Pairs whose texts join the factorisation. With the test pairs, that is the transductive setting.
        smoothing: How many imagined pairs, shared at the rate of all terms, each term's two rates start from.
            With few, the weights of rare terms give the training labels away.
        seed: Fixes the factorisation.
    """

    def __init__(self, width: int = 100, smoothing: float = 50, unlabelled: Pairs = (), seed: int = 0) -> None:
        self.width, self.smoothing, self.unlabelled, self.seed = width, smoothing, unlabelled, seed

    def fit(self, pairs: Pairs, labels: ArrayLike) -> Self:
        self.counter_ = CountVectorizer(tokenizer=words, token_pattern=None, ngram_range=(1, 2))
        counts = self.counter_.fit_transform(texts_of([*pairs, *self.unlabelled]))
        has_term = counts[: 2 * len(pairs)].sign()
        first, second = has_term[0::2], has_term[1::2]

        def shared_rate(label: int) -> np.ndarray:
            """For each term, the chance that one text of a pair with this label has it, given that the other does."""
            rows = np.asarray(labels) == label
            both = 2 * np.asarray(first[rows].multiply(second[rows]).sum(axis=0)).ravel()
            either = np.asarray((first[rows] + second[rows]).sum(axis=0)).ravel()
            prior = (both.sum() + 1) / (either.sum() + 2)
            return (both + self.smoothing * prior) / (either + self.smoothing)

        same, different = shared_rate(1), shared_rate(0)
        self.weights_ = rel_entr(same, different) + rel_entr(1 - same, 1 - different)
        width = min(self.width, *(size - 1 for size in counts.shape))
        self.factors_ = TruncatedSVD(width, random_state=self.seed).fit(self._weighted(counts))
        return self

    def transform(self, pairs: Pairs) -> np.ndarray:
        """The sum of a pair's two vectors, and their absolute difference."""
        vectors = self.factors_.transform(self._weighted(self.counter_.transform(texts_of(pairs))))
        return np.hstack([vectors[0::2] + vectors[1::2], np.abs(vectors[0::2] - vectors[1::2])])

    def _weighted(self, counts: Any) -> Any:
        return normalize(counts.multiply(self.weights_).tocsr())


def tfkld_system(lexical: bool = True, unlabelled: Pairs = (), seed: int = 0) -> Pipeline:
    """A linear SVM on TF-KLD vectors.

    Args:
        lexical: Whether to add features of the words that the two texts share.
        unlabelled: Pairs whose texts join the factorisation.
        seed: Fixes the factorisation.
    """
    parts = [TfKldVectors(unlabelled=unlabelled, seed=seed)]
    if lexical:
        parts.append(make_pipeline(FunctionTransformer(fine_grained), StandardScaler()))
    return make_pipeline(make_union(*parts), searched_linear("svm"))
