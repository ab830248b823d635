"""Train the GRU on translation and on paraphrase together (Ferguson, section 5).

Every step takes a batch of each. An epoch is one pass over the labelled pairs, after which the weight of their loss
rises if both tasks improved on held-out data, and falls if either got worse.
"""

import math
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn

from ..modeling.translation import TranslationOutput
from ..tokenization.gru import GruTokenizer
from .cosine import encode_pairs
from .data.corpora import PairSet
from .loop import Task, plan_batches, world_size

HELD_OUT = 0.2
PAIR_BATCH_SIZE = 32


def ranking_loss(similarity: Tensor, labels: Tensor) -> Tensor:
    """Put each paraphrase above each other pair of its batch. The cosines lie so close that only their order tells."""
    margins = similarity[labels == 1, None] - similarity[None, labels == 0]
    spread = similarity.std(correction=0).detach().clamp(min=1e-6)
    return nn.functional.softplus(-margins / spread).sum() / max(1, margins.numel())


class JointModel(nn.Module):
    """The balance is kept in buffers, so that a checkpoint has it."""

    pair_weight: Tensor
    last_fit: Tensor

    def __init__(self, translator: Any, pair_weight: float, adjustment: float) -> None:
        super().__init__()
        self.translator, self.adjustment = translator, adjustment
        self.register_buffer("pair_weight", torch.tensor(float(pair_weight)))
        self.register_buffer("last_fit", torch.full((2,), math.nan))

    def forward(self, translations: dict[str, Tensor], pairs: dict[str, Tensor], labels: Tensor) -> TranslationOutput:
        paraphrase_loss = ranking_loss(self.translator.encoder(**pairs).similarity, labels)
        return TranslationOutput(loss=self.translator(**translations).loss + self.pair_weight * paraphrase_loss)

    def rebalance(self, perplexity: float, auc: float) -> float:
        fit = self.last_fit.new_tensor([-perplexity, auc])
        if not self.last_fit.isnan().any():
            both_improved = (fit > self.last_fit).all()
            self.pair_weight *= self.adjustment if both_improved else 1 / self.adjustment
        self.last_fit.copy_(fit)
        return self.pair_weight.item()


def joint_task(
    translation: Task, tokenizer: GruTokenizer, pairs: PairSet, pair_weight: float, adjustment: float, seed: int
) -> tuple[Task, int]:
    """`translation` with the pairs added, and the steps of an epoch. Its `validate` must not use these pairs."""
    model = JointModel(translation.model, pair_weight, adjustment)
    epoch = math.ceil(len(pairs) / PAIR_BATCH_SIZE)
    # Not by length: pairs of like length would hide from the ranking what length says of a label.
    batches = plan_batches([0] * len(pairs), PAIR_BATCH_SIZE, math.ceil(len(translation.plan) / epoch), seed)

    def collate(planned: list[int]) -> dict[str, Any]:
        (step,) = planned
        batch = pairs.take(batches[step])
        translations = translation.collate(translation.plan[step])
        return {
            "translations": translations,
            "pairs": encode_pairs(tokenizer, batch),
            "labels": torch.tensor(batch.labels),
        }

    def validate() -> dict[str, float]:
        found = translation.validate()
        return found | {"pair_weight": model.rebalance(found["perplexity"], found["pair_auc"])}

    plan = [[step] for step in range(len(translation.plan))]
    task = replace(translation, model=model, plan=plan, collate=collate, validate=validate)
    return task, max(1, epoch // world_size())
