"""Even out the directions of the GRU's context vectors, of which a few would otherwise decide every cosine."""

import torch
from torch import nn
from transformers import PreTrainedTokenizerBase

from ..configuration.base import FORMAT_VERSION
from ..modeling.gru import GruEncoder
from .cosine import BATCH_SIZE
from .data.corpora import PairSet, sample

MAX_TEXTS = 20_000
# This share of the mean variance is added to each, so that a direction in which nothing varies is not blown up.
VARIANCE_FLOOR = 0.01


@torch.no_grad()
def whiten(encoder: GruEncoder, tokenizer: PreTrainedTokenizerBase, pairs: PairSet, strength: float) -> None:
    """Give the encoder a projection that is fitted on the pairs' texts, without their labels.

    It divides each principal direction by its spread to the power of `strength`. It does not centre the vectors: all
    very short texts would then share their distance from the mean, and look alike.
    """
    texts = sorted(sample([text for pair in pairs.pairs for text in pair], MAX_TEXTS, seed=0), key=len)
    encoder.eval()
    parts = []
    for start in range(0, len(texts), BATCH_SIZE):
        batch = tokenizer(texts[start : start + BATCH_SIZE], padding=True, return_tensors="pt").to(encoder.device)
        parts.append(encoder.encode(batch["input_ids"], batch["attention_mask"].bool()).cpu().double())
    vectors = torch.cat(parts)
    variances, directions = torch.linalg.eigh(vectors.T @ vectors / len(vectors))
    relative = variances / variances.mean().clamp(min=1e-12) + VARIANCE_FLOOR
    weight = (directions * relative ** (-strength / 2)).T

    projection = nn.Linear(*weight.shape)
    projection.weight.copy_(weight)
    projection.bias.zero_()
    encoder.projection = projection.to(encoder.device)
    encoder.config.update({"use_projection": True, "format_version": FORMAT_VERSION})
