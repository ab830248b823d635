"""Sentence vectors whose cosine says how near two texts are in meaning."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np
from sklearn.preprocessing import normalize

from .transformer import Transformer, mean_pooled

# Half precision halves what is kept, and moves a cosine by about 1e-4.
VECTOR_TYPE = np.float16
Item = TypeVar("Item")


class SentenceEncoder(Transformer):
    """A mean-pooled encoder, as most of sentence-transformers' are."""

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, width), each of length one."""
        vectors = np.empty((len(texts), self.model.config.hidden_size), VECTOR_TYPE)
        if not texts:
            return vectors
        for batch, layers, mask in self.states(texts):
            vectors[batch] = normalize(mean_pooled(layers[-1], mask).cpu().numpy())
        return vectors


def chunks_by_length(items: list[Item], size: int, length: Callable[[Item], int]) -> list[list[Item]]:
    """Chunks of like length, which need little padding."""
    ordered = sorted(items, key=length)
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


load_encoder = lru_cache(maxsize=2)(SentenceEncoder)
