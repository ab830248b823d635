"""A Hub encoder's hidden states for single texts, in batches of like length."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from ..cache.folders import weights_key
from ..checkpoints.adapter import quiet_loading
from ..errors import InputError
from ..hub.failures import explained_hub_errors
from ..pipeline.batching import batches_by_length, pad
from ..pipeline.classifiers import has_vocabulary, is_word_model, token_limit
from ..pipeline.hardware import best_device, has_native_bf16
from ..pipeline.tokenizer_lock import lock_of


class Transformer:
    def __init__(self, name: str, device: str | torch.device | None = None) -> None:
        with explained_hub_errors(name), quiet_loading():
            model = AutoModel.from_pretrained(name, dtype=torch.float32, trust_remote_code=False)
            self.tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        is_encoder = not (is_word_model(model.config) or model.config.is_encoder_decoder)
        if not (is_encoder and has_vocabulary(self.tokenizer) and self.tokenizer.pad_token_id is not None):
            raise InputError(f"{name} is no transformer encoder with its tokenizer: choose one like BERT or MiniLM.")
        self.name, self.device = name, torch.device(device or best_device())
        self.model = model.to(self.device).eval()
        self.max_tokens = token_limit(model, self.tokenizer)

    @cached_property
    def key(self) -> str:
        return weights_key(self.model)

    def token_ids(self, texts: Sequence[str], **options: Any) -> list[list[int]]:
        bare = {"return_attention_mask": False, "return_token_type_ids": False}
        with lock_of(self.tokenizer):
            return self.tokenizer(list(texts), verbose=False, split_special_tokens=True, **bare, **options)["input_ids"]

    def states(self, texts: Sequence[str]) -> Iterator[tuple[list[int], tuple[Tensor, ...], Tensor]]:
        """For each batch: its texts' numbers, every layer's (batch, tokens, width), and the mask of real tokens.

        Only the first `max_tokens` of a text are read.
        """
        ids = self.token_ids(texts, truncation=True, max_length=self.max_tokens)
        batch_tokens = 2048 if self.device.type == "cpu" else 16_384
        for batch in batches_by_length([len(row) for row in ids], batch_tokens):
            rows = [{"input_ids": ids[row], "attention_mask": [1] * len(ids[row])} for row in batch]
            inputs = {name: value.to(self.device) for name, value in pad(rows, self.tokenizer.pad_token_id).items()}
            with torch.inference_mode(), torch.autocast(self.device.type, torch.bfloat16, has_native_bf16(self.device)):
                layers = self.model(**inputs, output_hidden_states=True).hidden_states
            yield batch, layers, inputs["attention_mask"]


def mean_pooled(layer: Tensor, mask: Tensor) -> Tensor:
    """(batch, tokens, width) -> (batch, width), leaving out the padding."""
    return (layer.float() * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
