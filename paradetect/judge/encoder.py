"""Sentence vectors whose cosine says how near two texts are in meaning."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

from ..defaults import ENCODER, MULTILINGUAL_ENCODER
from ..errors import InputError, option
from ..pipeline.batching import CPU_BATCH_TOKENS, batches_by_length
from ..pipeline.hardware import has_native_bf16
from ..pipeline.onnx_graph import bert_graph
from ..pipeline.onnx_runtime import OnnxLayers, has_onnx_runtime
from ..pipeline.workers import map_on_cores
from ..text.function_words import gist_of
from .pooling import Pooling, read_pooling
from .transformer import Transformer

# Half precision halves what is kept, and moves a cosine by about 1e-4.
VECTOR_TYPE = np.float16
# What `probe_cosines` gives for the default encoder, for which every threshold was chosen. A test keeps them true.
DEFAULT_PROBE_COSINES = (0.028, 0.141, 0.361, 0.644)
# English takes some 30,000 word pieces, and the smallest of the usual multilingual vocabularies has 105,000.
_MULTILINGUAL_VOCABULARY = 100_000
Item = TypeVar("Item")


class SentenceEncoder(Transformer):
    """An encoder with the pooling and the prompt that its sentence-transformers files name."""

    def __init__(self, name: str, device: str | torch.device | None = None) -> None:
        super().__init__(name, device)
        self.pooling = read_pooling(name)
        # Eight bits were measured with these two alone.
        in_eight_bits = name in (ENCODER, MULTILINGUAL_ENCODER) and self.device.type == "cpu" and has_onnx_runtime()
        self._int8_layers = OnnxLayers(partial(bert_graph, self.model)) if in_eight_bits else None

    @property
    def precision(self) -> str:
        if self._int8_layers:
            return "int8"
        return "bf16" if has_native_bf16(self.device) else "fp32"

    @property
    def is_multilingual(self) -> bool:
        return self.model.config.vocab_size >= _MULTILINGUAL_VOCABULARY

    def shortened(self, text: str) -> str:
        """What a search embeds of a text. We know the function words of English alone."""
        return text if self.is_multilingual else gist_of(text)

    @cached_property
    def key(self) -> str:
        return super().key if self.pooling == Pooling() else f"{super().key} {self.pooling}"

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, width), each of length one."""
        vectors = np.empty((len(texts), self.model.config.hidden_size), VECTOR_TYPE)
        if not texts:
            return vectors
        for batch, pooled in self._pooled([self.pooling.prompt + text for text in texts]):
            vectors[batch] = torch.nn.functional.normalize(pooled).cpu().numpy()
        return vectors

    def _pooled(self, texts: list[str]) -> Iterable[tuple[list[int], Tensor]]:
        """For each batch: its texts' numbers, and their vectors."""
        if (int8_layers := self._int8_layers) is None:
            return ((batch, self.pooling.pool(layers[-1], mask)) for batch, layers, mask in self.states(texts))
        ids = self.token_ids(texts, truncation=True, max_length=self.max_tokens)

        @torch.no_grad()
        def pool(batch: list[int]) -> tuple[list[int], Tensor]:
            tokens = torch.tensor([ids[row] for row in batch])
            return batch, self.pooling.pool(int8_layers(self.model.embeddings(tokens)), torch.ones_like(tokens))

        return map_on_cores(pool, list(batches_by_length([len(row) for row in ids], CPU_BATCH_TOKENS, padded=False)))

    def calibrate(self, cosines: np.ndarray) -> np.ndarray:
        """The cosines that the default encoder would give such pairs. Some encoders give every pair 0.7 or more."""
        if self.name == ENCODER:
            return cosines
        own, wanted = self.probe_cosines, DEFAULT_PROBE_COSINES
        return np.interp(cosines, [*own, 1], [*wanted, 1]).astype(np.float32)

    @cached_property
    def probe_cosines(self) -> np.ndarray:
        """Of unrelated sentences, of the nearest few of those, of sentences on one subject, and of paraphrases.

        Each line of probes.txt has a sentence, its paraphrase, and another on its subject. They are model-written.
        """
        lines = Path(__file__).with_name("probes.txt").read_text(encoding="utf-8").splitlines()
        texts = [self.shortened(text) for line in lines for text in line.split(" | ")]
        vectors = self.embed(texts).astype(np.float32)
        cosines, line_of = vectors @ vectors.T, np.repeat(range(len(lines)), 3)
        unrelated = cosines[line_of[:, None] != line_of]
        on_one_subject = np.mean([cosines[::3, 2::3].diagonal(), cosines[1::3, 2::3].diagonal()])
        found = np.array([*np.quantile(unrelated, [0.5, 0.95]), on_one_subject, cosines[::3, 1::3].diagonal().mean()])
        if found[-1] <= found[0]:
            raise InputError(
                f"{self.name} finds paraphrases no nearer than any two texts: leave {option('encoder')} out."
            )
        # A weak encoder may have two of them out of order, and is then trusted the less.
        return np.maximum.accumulate(found) + 1e-6 * np.arange(len(found))


def chunks_by_length(items: list[Item], size: int, length: Callable[[Item], int]) -> list[list[Item]]:
    """Chunks of like length, which need little padding."""
    ordered = sorted(items, key=length)
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


load_encoder = lru_cache(maxsize=2)(SentenceEncoder)
