"""The base of the two models that embed each text alone and compare the vectors."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from transformers.utils import ModelOutput

from ..errors import InputError
from .base import ParadetectModel, two_label_logits


@dataclass
class CosineOutput(ModelOutput):
    """A pair gives `logits` and `similarity`; a single text gives the three fields after them."""

    loss: Tensor | None = None
    logits: Tensor | None = None  # (batch, 2)
    similarity: Tensor | None = None  # (batch,)
    last_hidden_state: Tensor | None = None  # (batch, tokens, width): the sentence vector so far
    pooler_output: Tensor | None = None  # (batch, width)
    context: Tensor | None = None  # (batch, width): `pooler_output` before any projection


def left_align(input_ids: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """Move each row's unmasked tokens to its front, in order. Returns the ids and the lengths."""
    order = torch.argsort((~mask).int(), dim=1, stable=True)
    return input_ids.gather(1, order), mask.sum(dim=1)


def cosine_distance(first: Tensor, second: Tensor) -> Tensor:
    """1 - cosine, in a form that keeps its digits where the cosine is close to 1, as ours are."""
    first, second = (torch.nn.functional.normalize(vectors, dim=-1) for vectors in (first, second))
    distance = (first - second).square().sum(dim=-1) / 2
    return torch.where(first.any(dim=-1) & second.any(dim=-1), distance, 1.0)


class CosineModel(ParadetectModel):
    """Embeds single texts, and judges a pair by the cosine of its two vectors."""

    def encode(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        """(batch, tokens) -> (batch, width), from the tokens where `mask` is true."""
        raise NotImplementedError

    def encode_steps(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        """(batch, tokens) -> (batch, tokens, width): at each position, the vector of the text so far."""
        raise NotImplementedError

    def project(self, encoded: Tensor) -> Tensor:
        """The sentence vectors that are compared, from what `encode` or `encode_steps` gives."""
        return encoded

    def pair_loss(self, similarity: Tensor, logits: Tensor, labels: Tensor) -> Tensor:
        return torch.nn.functional.cross_entropy(logits, labels.long())

    def explain(self, outputs: dict[str, Any]) -> dict[str, Any]:
        """What one pair's score was made from, given that pair's row of each output."""
        return {"similarity": outputs["similarity"]}

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        token_type_ids: Tensor | None = None,
        labels: Tensor | None = None,
        **library_flags: Any,
    ) -> CosineOutput:
        self.refuse_inner_outputs(library_flags)
        mask = input_ids != self.config.pad_token_id if attention_mask is None else attention_mask.bool()
        if token_type_ids is None or not token_type_ids.any():
            if labels is not None:
                raise InputError("Labels need pairs: tokenize with tokenizer(text, text_pair).")
            steps = self.encode_steps(input_ids, mask)
            vectors = self.project(steps)
            return CosineOutput(last_hidden_state=vectors, pooler_output=vectors[:, -1], context=steps[:, -1])

        second = token_type_ids.bool()
        vectors = self.project(self.encode(input_ids.repeat(2, 1), torch.cat([mask & ~second, mask & second])))
        distance = cosine_distance(*vectors.float().chunk(2))
        similarity = 1 - distance
        logits = two_label_logits(self.config.similarity_scale * (1 - self.config.similarity_threshold - distance))
        loss = None if labels is None else self.pair_loss(similarity, logits, labels)
        return CosineOutput(loss=loss, logits=logits, similarity=similarity)
