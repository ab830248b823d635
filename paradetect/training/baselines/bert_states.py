"""The little that the baselines need of BERT, taken batch by batch, so that no token vector is kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from ...cache.memo import Memo
from ...judge.transformer import Transformer, mean_pooled

BERT = "google-bert/bert-large-uncased"
# The layers that end each quarter of the model: the last is tuned to guess words, and is seldom the best for meaning.
POOLED_LAYERS = 4


@dataclass(frozen=True)
class BertStates:
    token_means: list[np.ndarray]  # for each text, the mean of each token's vector in the last layer
    pooled: np.ndarray  # (texts, POOLED_LAYERS, width): the mean of a layer's token vectors


_load = lru_cache(maxsize=1)(Transformer)


def bert_states(texts: Sequence[str], model: str = BERT, cache: Path | None = None) -> BertStates:
    """`cache` is a file that keeps each text's numbers, so that the model reads a text once."""
    bert = _load(model)

    def compute(missing: list[str]) -> Iterator[tuple[list[str], list[np.ndarray]]]:
        with tqdm(total=len(missing), desc="BERT", unit="text", delay=1) as bar:
            for batch, layers, mask in bert.states(missing):
                depths = [(len(layers) - 1) * part // POOLED_LAYERS for part in range(1, POOLED_LAYERS + 1)]
                pooled = torch.cat([mean_pooled(layers[depth], mask) for depth in depths], dim=1)
                rows = torch.cat([pooled, layers[-1].float().mean(-1)], dim=1).cpu().numpy()
                ends = (pooled.shape[1] + mask.sum(1)).tolist()
                yield [missing[row] for row in batch], [row[:end] for row, end in zip(rows, ends, strict=True)]
                bar.update(len(batch))

    rows = Memo(cache, f"bert states {bert.key}").get(texts, compute)
    size = POOLED_LAYERS * bert.model.config.hidden_size
    pooled = np.stack([row[:size] for row in rows]).reshape(len(rows), POOLED_LAYERS, -1)
    return BertStates([row[size:] for row in rows], pooled)
