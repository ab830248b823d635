"""The ways to run a model, and the choice among them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor
from transformers import PreTrainedModel

from ..errors import InputError, option
from ..modeling.lean_deberta import LeanLayers, lean_logits, supports_lean_forward
from .base_scorer import Forward, Pass, word_model_pass
from .batching import CPU_BATCH_TOKENS, ONNX_BATCH_TOKENS
from .classifiers import is_word_model
from .hardware import has_native_bf16
from .onnx_graph import deberta_graph
from .onnx_runtime import OnnxLayers, has_onnx_runtime
from .workers import map_on_cores

BACKENDS = ("auto", "fp32", "bf16", "onnx", "onnx-int8")
# A config has this key if the model was measured in eight bits. It holds the `margin` that keeps 99.8% of the labels.
INT8_MARGIN_KEY = "paradetect_int8_margin"
# Several times what bf16 moves a pair's log-odds by.
BF16_MARGIN = 0.3
UNMEASURED_INT8_MARGIN = 0.5
_GPU_BATCH_TOKENS = 16_384


@dataclass(frozen=True)
class Backend:
    name: str
    first: Pass
    # Where `first` rounds, this scores again the pairs whose log-odds are within `margin` of 0.
    exact: Pass | None = None
    margin: float = 0.0


def make_backend(model: PreTrainedModel, name: str) -> Backend:
    if name not in BACKENDS:
        raise InputError(f"There is no backend {name!r}: choose from {', '.join(BACKENDS)}.")
    if is_word_model(model.config):
        if name not in ("auto", "fp32"):
            raise InputError(f"The {name} backend is for transformer models: leave the backend out for this one.")
        return Backend("fp32", word_model_pass(model))

    if model.dtype != torch.float32:
        model.float()
    on_cpu = model.device.type == "cpu"
    layers = LeanLayers(model).frozen() if supports_lean_forward(model) else None
    can_export = layers is not None and model.config.hidden_act == "gelu"
    if name == "auto" and on_cpu and can_export and hasattr(model.config, INT8_MARGIN_KEY) and has_onnx_runtime():
        name = "onnx-int8"
    elif name == "auto":
        name = "bf16" if has_native_bf16(model.device) else "fp32"

    def as_pass(forward: Forward) -> Pass:
        return Pass(forward, CPU_BATCH_TOKENS, map=map_on_cores) if on_cpu else Pass(forward, _GPU_BATCH_TOKENS)

    exact = as_pass(partial(_stock, model) if layers is None else partial(_lean, model, layers, None))
    if name == "fp32":
        return Backend(name, exact)
    if name == "bf16":
        if layers is None:
            return Backend(name, as_pass(partial(_autocast, model)), exact, BF16_MARGIN)
        halved = partial(_lean, model, layers.frozen(torch.bfloat16), torch.bfloat16)
        return Backend(name, as_pass(halved), exact, BF16_MARGIN)

    if not on_cpu:
        raise InputError(f"The {name} backend runs on the CPU: add {option('device', 'cpu')}.")
    if layers is None or not can_export:
        raise InputError(f"The {name} backend runs DeBERTa-v3 models only: leave the backend out for this one.")
    exported = OnnxLayers(partial(deberta_graph, layers, int8=name == "onnx-int8"))
    first = Pass(partial(_lean, model, exported, None), ONNX_BATCH_TOKENS, padded=False, map=map_on_cores)
    if name == "onnx":
        return Backend(name, first)
    return Backend(name, first, exact, getattr(model.config, INT8_MARGIN_KEY, UNMEASURED_INT8_MARGIN))


def _stock(model: PreTrainedModel, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    return {"logits": model(**batch).logits}


def _autocast(model: PreTrainedModel, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    with torch.autocast(model.device.type, torch.bfloat16):
        return _stock(model, batch)


def _lean(
    model: PreTrainedModel, layers: Callable[..., Tensor], dtype: torch.dtype | None, batch: dict[str, Tensor]
) -> dict[str, Tensor]:
    return {"logits": lean_logits(model, layers, batch, dtype)}
