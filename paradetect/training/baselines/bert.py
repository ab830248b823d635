"""The BERT systems of the report's section 7, and the pooled vectors that its section 8 asks for."""

from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.decomposition import PCA
from sklearn.ensemble import VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from ..data.corpora import report
from .bert_states import BERT, BertStates, bert_states
from .classifiers import classifier, outer_product, searched_linear
from .lexical import Pairs, overlap_and_length, texts_of

_COMPONENTS = 32


class _BertFeatures(TransformerMixin, BaseEstimator):
    def __init__(self, model: str = BERT, cache: Path | None = None) -> None:
        self.model, self.cache = model, cache

    def _states(self, pairs: Pairs) -> BertStates:
        return bert_states(texts_of(pairs), self.model, self.cache)

    def fit(self, pairs: Pairs, labels: Any = None) -> Self:
        self.fit_transform(pairs)
        return self


class TokenMeans(_BertFeatures):
    """Pairs -> (pairs, 2, tokens): each token's last-layer vector as one number, padded with zeros.

    Args:
        model: A BERT model: a Hub id or a folder.
        cache: A file that keeps each text's numbers. Without one, every fit and transform runs the model.
    """

    def fit_transform(self, pairs: Pairs, labels: Any = None) -> np.ndarray:
        rows = self._states(pairs).token_means
        self.tokens_ = max(map(len, rows))
        return self._padded(rows)

    def transform(self, pairs: Pairs) -> np.ndarray:
        return self._padded(self._states(pairs).token_means)

    def _padded(self, rows: list[np.ndarray]) -> np.ndarray:
        if longer := sum(len(row) > self.tokens_ for row in rows):
            report(f"{longer:,} texts are longer than any training text: only their first {self.tokens_} tokens count")
        padded = np.zeros((len(rows), self.tokens_), np.float32)
        for target, row in zip(padded, rows, strict=True):
            target[: len(row)] = row[: self.tokens_]
        return padded.reshape(-1, 2, self.tokens_)


class PooledBertFeatures(_BertFeatures):
    """Compares the two texts' mean token vectors in four layers: by cosine, by distance, and by where they differ.

    Args:
        model: A BERT model: a Hub id or a folder.
        cache: A file that keeps each text's numbers. Without one, every fit and transform runs the model.
    """

    def fit_transform(self, pairs: Pairs, labels: Any = None) -> np.ndarray:
        pooled = self._states(pairs).pooled
        # A few of BERT's dimensions are far larger than the rest, and would be all that a cosine sees.
        self.mean_, self.scale_ = pooled.mean(axis=0), pooled.std(axis=0) + 1e-6
        distances, differences = self._compared(pooled)
        self.pca_ = PCA(min(_COMPONENTS, *differences.shape), random_state=0).fit(differences)
        return np.hstack([distances, self.pca_.transform(differences)])

    def transform(self, pairs: Pairs) -> np.ndarray:
        distances, differences = self._compared(self._states(pairs).pooled)
        return np.hstack([distances, self.pca_.transform(differences)])

    def _compared(self, pooled: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        first, second = ((pooled[side::2] - self.mean_) / self.scale_ for side in (0, 1))
        lengths = np.linalg.norm(first, axis=-1) * np.linalg.norm(second, axis=-1)
        cosines = (first * second).sum(axis=-1) / np.maximum(lengths, 1e-9)
        differences = np.abs(first - second)
        return np.hstack([cosines, differences.mean(axis=-1)]), differences.reshape(len(first), -1)


def bert_system(
    name: str, with_overlap: bool = False, model: str = BERT, cache: Path | None = None, seed: int = 0
) -> BaseEstimator:
    """A row of the report's Table 3.

    Args:
        name: The classifier: "logistic", "random_forest", "adaboost" or "gradient_boosting".
        with_overlap: Whether to average its probability with that of a regression on word overlap and length.
        model: A BERT model: a Hub id or a folder.
        cache: A file that keeps each text's numbers. Without one, every fit and transform runs the model.
        seed: Fixes the classifier.
    """
    system = make_pipeline(TokenMeans(model, cache), FunctionTransformer(outer_product), classifier(name, seed))
    if not with_overlap:
        return system
    by_hand = make_pipeline(FunctionTransformer(overlap_and_length), StandardScaler(), LogisticRegression())
    return VotingClassifier([("bert", system), ("overlap", by_hand)], voting="soft")


def pooled_bert_system(with_overlap: bool = False, model: str = BERT, cache: Path | None = None) -> Pipeline:
    """A logistic regression on pooled BERT vectors.

    Args:
        with_overlap: Whether to add word overlap and length as features.
        model: A BERT model: a Hub id or a folder.
        cache: A file that keeps each text's numbers. Without one, every fit and transform runs the model.
    """
    parts = [PooledBertFeatures(model, cache)]
    if with_overlap:
        parts.append(FunctionTransformer(overlap_and_length))
    return make_pipeline(make_union(*parts), StandardScaler(), searched_linear("logistic"))
