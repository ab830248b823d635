"""The improved baseline of the report's section 6."""

import zlib
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer

from ...extras import require
from .classifiers import classifier, outer_product
from .lexical import Pairs, texts_of, words


class Doc2VecVectors(TransformerMixin, BaseEstimator):
    """Pairs -> (pairs, 2, width), from gensim's distributed bag of words. The report gives none of its settings.

    Args:
        width: Of a text's vector.
        epochs: Passes over the texts, in fitting and for each new text.
        seed: Fixes the vectors.
    """

    def __init__(self, width: int = 40, epochs: int = 20, seed: int = 0) -> None:
        self.width, self.epochs, self.seed = width, epochs, seed

    def fit(self, pairs: Pairs, labels: Any = None) -> Self:
        doc2vec = require("gensim.models.doc2vec", "reproduce")
        documents = [doc2vec.TaggedDocument(words(text), [tag]) for tag, text in enumerate(texts_of(pairs))]
        # One worker, since several would train in another order each time.
        settings = {"vector_size": self.width, "epochs": self.epochs, "seed": self.seed, "workers": 1}
        self.model_ = doc2vec.Doc2Vec(documents, dm=0, min_count=2, **settings)
        return self

    def transform(self, pairs: Pairs) -> np.ndarray:
        return np.array([self._infer(words(text)) for text in texts_of(pairs)]).reshape(-1, 2, self.width)

    def _infer(self, tokens: list[str]) -> np.ndarray:
        """As gensim's `infer_vector`, whose result differs between calls and between processes."""
        from gensim.models.doc2vec_inner import train_document_dbow

        model = self.model_
        model.random.seed(zlib.crc32(" ".join(tokens).encode()))
        vector, unlocked = np.zeros((1, self.width), np.float32), np.ones(1, np.float32)
        frozen = {"learn_words": False, "learn_hidden": False}
        for rate in np.linspace(model.alpha, model.min_alpha, self.epochs):
            train_document_dbow(model, tokens, [0], rate, doctag_vectors=vector, doctags_lockf=unlocked, **frozen)
        return vector[0]


def doc2vec_system(name: str, seed: int = 0) -> Pipeline:
    """A row of the report's Table 2.

    Args:
        name: The classifier: "svm", "logistic", "extra_trees" or "random_forest".
        seed: Fixes the vectors and the classifier.
    """
    return make_pipeline(Doc2VecVectors(seed=seed), FunctionTransformer(outer_product), classifier(name, seed))
