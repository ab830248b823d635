"""TF-KLD (Ji and Eisenstein 2013), which the report reviews in its section 2.3 and does not run."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import rel_entr
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.decomposition import NMF, TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, StandardScaler, normalize

from ...errors import InputError, option
from .classifiers import searched_linear
from .dependencies import dependency_pairs
from .lexical import Pairs, fine_grained, ngrams, texts_of, words

NMF_ITERATIONS = 50


class TfKldVectors(TransformerMixin, BaseEstimator):
    """Weighs each word and bigram by how much sharing it says about the label, and factorises the weighted counts.

    Args:
        width: How many factors to keep.
        unlabelled: Pairs whose texts join the factorisation. With the test pairs, that is the transductive setting.
        smoothing: How many imagined pairs, shared at the rate of all terms, each term's two rates start from.
            With few, the weights of rare terms give the training labels away.
        seed: Fixes the factorisation.
        factorisation: "svd", or "nmf" for Ji and Eisenstein's non-negative one.
        dependencies: Whether a word and the word that it depends on also make a term. This needs spaCy's parser.
    """

    def __init__(
        self,
        width: int = 100,
        smoothing: float = 50,
        unlabelled: Pairs = (),
        seed: int = 0,
        factorisation: str = "svd",
        dependencies: bool = False,
    ) -> None:
        self.width, self.smoothing, self.unlabelled, self.seed = width, smoothing, unlabelled, seed
        self.factorisation, self.dependencies = factorisation, dependencies

    def fit(self, pairs: Pairs, labels: ArrayLike) -> Self:
        if self.factorisation not in ("svd", "nmf"):
            raise InputError(f"{option('factorisation')} is 'svd' or 'nmf', not {self.factorisation!r}.")
        self.counter_ = CountVectorizer(analyzer=list)
        counts = self.counter_.fit_transform(self._terms([*pairs, *self.unlabelled]))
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
        if self.factorisation == "svd":
            self.factors_ = TruncatedSVD(width, random_state=self.seed)
        else:
            self.factors_ = NMF(
                width, init="random", solver="mu", tol=0, max_iter=NMF_ITERATIONS, random_state=self.seed
            )
        self.factors_.fit(self._weighted(counts))
        return self

    def transform(self, pairs: Pairs) -> np.ndarray:
        """The sum of a pair's two vectors, and their absolute difference."""
        vectors = self.factors_.transform(self._weighted(self.counter_.transform(self._terms(pairs))))
        if self.factorisation == "nmf":
            vectors = normalize(vectors)  # its factors have no fixed scale
        return np.hstack([vectors[0::2] + vectors[1::2], np.abs(vectors[0::2] - vectors[1::2])])

    def _terms(self, pairs: Pairs) -> list[list[str]]:
        texts = texts_of(pairs)
        terms = [[*tokens, *map(" ".join, ngrams(tokens, 2).elements())] for tokens in map(words, texts)]
        if self.dependencies:
            return [own + linked for own, linked in zip(terms, dependency_pairs(texts), strict=True)]
        return terms

    def _weighted(self, counts: Any) -> Any:
        return normalize(counts.multiply(self.weights_).tocsr()).astype(np.float32)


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
