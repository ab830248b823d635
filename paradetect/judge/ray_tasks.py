"""What a Ray worker does with a chunk. A task names its model; the worker loads it once, and keeps it."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import torch

from ..cache.folders import weights_key
from ..checkpoints.catalog import portable_name
from ..checkpoints.loading import load
from ..errors import InputError
from ..pipeline.task import ParaphraseDetectionPipeline
from .encoder import SentenceEncoder
from .engine import answers


@dataclass(frozen=True)
class _Task:
    model: str
    weights: str  # their digest, so that a node with another copy of the model cannot answer for it
    device: str

    def check(self, loaded: torch.nn.Module) -> None:
        if weights_key(loaded) != self.weights:
            raise InputError(f"{self.model} has other weights here: give every node the same saved model.")


@dataclass(frozen=True)
class ScoreTask(_Task):
    backend: str
    positive_label: int | None
    threshold: float | None  # None asks for the judge's `answers`

    @classmethod
    def like(cls, detect: ParaphraseDetectionPipeline, threshold: float | None) -> Self:
        model = detect.model
        about = portable_name(model.name_or_path), weights_key(model), _kind(model.device)
        return cls(*about, detect.backend, detect.scorer.positive_label, threshold)

    def load(self) -> ParaphraseDetectionPipeline:
        detect = load(self.model, backend=self.backend, device=self.device, positive_label=self.positive_label)
        self.check(detect.model)
        return detect

    def run(self, pairs: list[Any]) -> bytes:
        if self.threshold is None:
            return json.dumps(answers(_loaded(self), list(map(tuple, pairs))).tolist()).encode()
        return json.dumps(_loaded(self).verdicts(pairs, self.threshold)).encode()


@dataclass(frozen=True)
class EmbedTask(_Task):
    @classmethod
    def like(cls, encoder: SentenceEncoder) -> Self:
        return cls(portable_name(encoder.name), encoder.key, _kind(encoder.device))

    def load(self) -> SentenceEncoder:
        encoder = SentenceEncoder(self.model, self.device)
        self.check(encoder.model)
        return encoder

    def run(self, texts: list[Any]) -> bytes:
        return _loaded(self).embed(texts).tobytes()


def run_task(row: dict[str, Any], task: ScoreTask | EmbedTask, threads: int) -> dict[str, Any]:
    """A mistake of the user's comes back as a value: Ray would print its traceback."""
    torch.set_num_threads(threads)
    try:
        return {"number": row["number"], "result": task.run(json.loads(row["chunk"])), "error": ""}
    except InputError as error:
        return {"number": row["number"], "result": b"", "error": str(error)}


@lru_cache(maxsize=1)
def _loaded(task: ScoreTask | EmbedTask) -> Any:
    return task.load()


def _kind(device: torch.device) -> str:
    """Ray hands out CUDA's GPUs, and no others."""
    return "cuda" if device.type == "cuda" else "cpu"
