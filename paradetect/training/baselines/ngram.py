"""The baseline of the report's section 5."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from ...errors import InputError
from .lexical import Pairs, ngram_overlap


class NgramOverlapClassifier(ClassifierMixin, BaseEstimator):
    """A pair is a paraphrase if its overlap is above the mean overlap of training pairs.

    Args:
        n: How many words in a row make an n-gram.
        mean_of: "paraphrases", as the report says, or "all", which is what its figures point to.
    """

    def __init__(self, n: int = 1, mean_of: str = "paraphrases") -> None:
        self.n, self.mean_of = n, mean_of

    def fit(self, pairs: Pairs, labels: ArrayLike) -> Self:
        if self.mean_of not in ("paraphrases", "all") or self.n < 1:
            raise InputError(f'n is 1 or more, and mean_of is "paraphrases" or "all": not {self.n}, {self.mean_of!r}.')
        overlap = ngram_overlap(pairs, self.n)
        self.threshold_ = float((overlap if self.mean_of == "all" else overlap[np.asarray(labels) == 1]).mean())
        self.classes_ = np.array([0, 1])
        return self

    def decision_function(self, pairs: Pairs) -> np.ndarray:
        check_is_fitted(self)
        return ngram_overlap(pairs, self.n) - self.threshold_

    def predict(self, pairs: Pairs) -> np.ndarray:
        return (self.decision_function(pairs) > 0).astype(int)
