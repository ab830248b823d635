"""The ways to run a model on a padded batch."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor
from transformers import PreTrainedModel

from ..errors import InputError, option
from ..modeling.lean_deberta import LeanLayers, lean_logits, supports_lean_forward
from .base_scorer import Forward, word_model_batch_tokens
from .classifiers import is_word_model
from .hardware import has_native_bf16
from .onnx_runtime import onnx_session

BACKENDS = ("auto", "fp32", "bf16", "onnx", "onnx-int8")


@dataclass(frozen=True)
class Backend:
    name: str
    forward: Forward
    # The most tokens in a batch, padding included.
    batch_tokens: int
    # Scores again the pairs that a rounded `forward` leaves near the threshold.
    exact: Forward | None = None


def make_backend(model: PreTrainedModel, name: str) -> Backend:
    if name not in BACKENDS:
        raise InputError(f"There is no backend {name!r}: choose from {', '.join(BACKENDS)}.")
    on_cpu = model.device.type == "cpu"
    if is_word_model(model.config):
        if name not in ("auto", "fp32"):
            raise InputError(f"The {name} backend is for transformer models: leave the backend out for this one.")
        return Backend("fp32", lambda batch: model(**batch), word_model_batch_tokens(model))

    if model.dtype != torch.float32:
        model.float()
    if name == "auto":
        name = "bf16" if has_native_bf16(model.device) else "fp32"
    # On a CPU, small batches stay in the cache and need less padding. Each thread needs its share of work.
    tokens = 256 * max(2, torch.get_num_threads()) if on_cpu else 16_384
    if name.startswith("onnx") and not on_cpu:
        raise InputError(f"The {name} backend runs on the CPU: add {option('device', 'cpu')}.")
    layers = LeanLayers(model).frozen() if supports_lean_forward(model) else None
    exact = partial(_stock, model) if layers is None else partial(_lean, model, layers, None)
    if name == "fp32":
        return Backend(name, exact, tokens)
    # The faster backends do best on batches twice as large.
    if name == "bf16":
        if layers is None:
            return Backend(name, partial(_autocast, model), tokens, exact)
        return Backend(name, partial(_lean, model, layers.frozen(torch.bfloat16), torch.bfloat16), 2 * tokens, exact)
    if layers is None:
        raise InputError(f"The {name} backend runs DeBERTa-v3 models only: leave the backend out for this one.")
    return Backend(name, partial(_lean, model, onnx_session(layers, int8=name == "onnx-int8"), None), 2 * tokens)


def _stock(model: PreTrainedModel, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    return {"logits": model(**batch).logits}


def _autocast(model: PreTrainedModel, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    with torch.autocast(model.device.type, torch.bfloat16):
        return _stock(model, batch)


def _lean(
    model: PreTrainedModel, layers: Callable[..., Tensor], dtype: torch.dtype | None, batch: dict[str, Tensor]
) -> dict[str, Tensor]:
    return {"logits": lean_logits(model, layers, batch, dtype)}
