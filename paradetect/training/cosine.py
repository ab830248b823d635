"""What the Siamese and GRU recipes share: the cosines of labelled pairs, and the threshold fitted on them."""

from collections.abc import Iterator

import numpy as np
import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from ..scoring.metrics import fit_cosine, measure
from .data.corpora import PairSet

BATCH_SIZE = 256


def encode_pairs(tokenizer: PreTrainedTokenizerBase, data: PairSet) -> dict[str, torch.Tensor]:
    texts, text_pairs = zip(*data.pairs, strict=True)
    return dict(tokenizer(list(texts), list(text_pairs), padding=True, return_tensors="pt"))


def batched_inputs(tokenizer: PreTrainedTokenizerBase, data: PairSet) -> Iterator[dict[str, torch.Tensor]]:
    for start in range(0, len(data), BATCH_SIZE):
        yield encode_pairs(tokenizer, data.take(range(start, min(start + BATCH_SIZE, len(data)))))


@torch.no_grad()
def model_outputs(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, data: PairSet, name: str) -> np.ndarray:
    """One field of the model's output, for every pair."""
    parts = [
        model(**{key: value.to(model.device) for key, value in batch.items()})[name].float().cpu()
        for batch in batched_inputs(tokenizer, data)
    ]
    return torch.cat(parts).numpy().astype(float)


def calibrate(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, data: PairSet) -> dict[str, float]:
    """Fit the model's threshold and slope on `data`. Returns how well it then does there."""
    similarities = model_outputs(model, tokenizer, data, "similarity")
    threshold, scale = fit_cosine(data.labels, similarities)
    model.config.similarity_threshold, model.config.similarity_scale = threshold, scale
    found = measure(data.labels, torch.sigmoid(torch.tensor(scale * (similarities - threshold))))
    return {"pair_accuracy": found.accuracy, "pair_f1": found.f1, "pair_auc": found.auc or 0.0}
