"""DeBERTa-v3's classifier, computed with less work than the stock forward pass and to the same result.

The stock pass projects all 512 relative positions in every layer, copies them for every row, and gathers.
This one takes the 2n that a batch of length n needs, reads them through a shifted view, and runs the last
layer's feed-forward on the first token alone. It calls the stock layers, so it trains them too, LoRA included.
"""

import copy
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import PreTrainedModel


def supports_lean_forward(model: PreTrainedModel) -> bool:
    config = model.config
    return (
        type(model).__name__ == "DebertaV2ForSequenceClassification"
        and config.relative_attention
        and getattr(config, "share_att_key", False)
        and set(config.pos_att_type or ()) == {"c2p", "p2c"}
        and getattr(config, "position_buckets", -1) > 0
        and getattr(config, "conv_kernel_size", 0) <= 0
    )


def _by_offset(scores: Tensor) -> Tensor:
    """(..., n, 2n) -> (..., n, n), taking column `n - 1 - i + j` of row i for cell (i, j), without a copy."""
    heads, batch, length, _ = scores.shape
    shifted = scores.flatten(2)[..., length - 1 : -1]
    return shifted.reshape(heads, batch, length, 2 * length - 1)[..., :length]


class LeanLayers(nn.Module):
    """The encoder's layers: embedded tokens in, the first token's last state out. There is no dropout."""

    buckets: Tensor
    position_keys: Tensor | None
    position_queries: Tensor | None

    def __init__(self, model: PreTrainedModel) -> None:
        from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

        super().__init__()
        self.encoder = model.deberta.encoder
        self.heads = model.config.num_attention_heads
        self.reach = model.config.max_position_embeddings
        span = self.encoder.position_buckets
        offsets = torch.arange(-self.reach, self.reach + 1)
        buckets = make_log_bucket_position(offsets, span, self.encoder.max_relative_positions).long() + span
        self.register_buffer("buckets", buckets.clamp(0, 2 * span - 1).to(model.device))
        self.register_buffer("position_keys", None)
        self.register_buffer("position_queries", None)

    @torch.no_grad()
    def frozen(self, dtype: torch.dtype | None = None) -> "LeanLayers":
        """For inference: project the positions once. A `dtype` gives a copy of the weights in that precision."""
        positions = self.encoder.get_rel_embedding()
        attentions = [layer.attention.self for layer in self.encoder.layer]
        self.position_keys = torch.stack([attention.key_proj(positions) for attention in attentions])
        self.position_queries = torch.stack([attention.query_proj(positions) for attention in attentions])
        return self if dtype is None else copy.deepcopy(self).to(dtype)

    def forward(self, hidden: Tensor, attention_mask: Tensor) -> Tensor:
        length = hidden.shape[1]
        steps = torch.arange(2 * length, device=hidden.device) - (length - 1)
        key_rows, query_rows = self.buckets[self.reach - steps], self.buckets[self.reach + steps]
        # Far below any score, yet finite in half precision.
        padding = (1 - attention_mask[None, :, None, :].to(hidden.dtype)) * -3e4
        positions: Any = self.encoder.get_rel_embedding() if self.position_keys is None else None

        for depth, layer in enumerate(self.encoder.layer):
            attention = layer.attention.self
            if self.position_keys is None or self.position_queries is None:
                keys, queries = (attention.key_proj(positions[key_rows]), attention.query_proj(positions[query_rows]))
            else:
                keys, queries = self.position_keys[depth][key_rows], self.position_queries[depth][query_rows]
            context = self._attend(attention, hidden, keys, queries, padding)
            if depth == len(self.encoder.layer) - 1:
                context, hidden = context[:, :1], hidden[:, :1]
            hidden = layer.attention.output.LayerNorm(layer.attention.output.dense(context) + hidden)
            hidden = layer.output.LayerNorm(layer.output.dense(layer.intermediate(hidden)) + hidden)
        return hidden

    def _attend(self, attention: Any, hidden: Tensor, keys: Tensor, queries: Tensor, padding: Tensor) -> Tensor:
        batch, length, _ = hidden.shape
        width = attention.attention_head_size
        scale = (3 * width) ** -0.5
        # (heads, batch * length, width). With the heads first throughout, an ONNX export moves few numbers about.
        query, key, value = (
            project(hidden).view(-1, self.heads, width).transpose(0, 1)
            for project in (attention.query_proj, attention.key_proj, attention.value_proj)
        )

        def against(tokens: Tensor, positions: Tensor) -> Tensor:
            table = (positions * scale).view(-1, self.heads, width).permute(1, 2, 0)
            return _by_offset(torch.bmm(tokens, table).view(self.heads, batch, length, 2 * length))

        bias = against(query, keys) + padding + against(key, queries).transpose(2, 3)
        query, key, value = (part.view(self.heads, batch, length, width) for part in (query, key, value))
        context = functional.scaled_dot_product_attention(query, key, value, bias.to(query.dtype), scale=scale)
        return context.permute(1, 2, 0, 3).flatten(2)


def lean_logits(
    model: PreTrainedModel, layers: Any, inputs: dict[str, Tensor], dtype: torch.dtype | None = None
) -> Tensor:
    """The logits, with the model's own embeddings and head around `layers`, which work in `dtype`."""
    mask = inputs["attention_mask"]
    embedded = model.deberta.embeddings(inputs["input_ids"], inputs.get("token_type_ids"), mask=mask)
    first_token = layers(embedded.to(dtype or embedded.dtype), mask)
    return model.classifier(model.pooler(first_token.to(embedded.dtype)))
