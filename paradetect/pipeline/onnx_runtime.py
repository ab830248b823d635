"""Run the lean DeBERTa layers in ONNX Runtime. The embeddings and the head stay in torch."""

import logging
import os
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from torch import Tensor

from ..cache.folders import cached_folder, weights_key
from ..extras import require
from ..modeling.lean_deberta import LeanLayers

# Raise it when the exported graph changes, so that older exports are not reused.
EXPORT_VERSION = 2
_FILE = "layers.onnx"
Layers = Callable[[Tensor, Tensor], Tensor]


def onnx_session(layers: LeanLayers, int8: bool) -> Layers:
    """A stand-in for `layers`. The export is made on first use, and cached by the weights' content."""
    # Its official builds report their use to their maker, and read this as they start.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    require("onnxruntime", "onnx")
    name = f"onnx-{EXPORT_VERSION}-{weights_key(layers)}"
    folder = cached_folder(name, lambda draft: _export(layers, draft / _FILE))
    if int8:
        exact = folder / _FILE
        folder = cached_folder(f"{name}-int8", lambda draft: _quantize(exact, draft / _FILE))

    threads = torch.get_num_threads()
    together = _session(folder / _FILE, threads)
    if threads == 1:
        return together
    alone = _session(folder / _FILE, 1)

    def run(hidden: Tensor, attention_mask: Tensor) -> Tensor:
        if len(hidden) < 2 * threads:
            return together(hidden, attention_mask)
        # The layers are narrow: threads that each take their own rows wait less than threads that share every step.
        with ThreadPoolExecutor(threads) as pool:
            return torch.cat([*pool.map(alone, hidden.tensor_split(threads), attention_mask.tensor_split(threads))])

    return run


def _session(path: Path, threads: int) -> Layers:
    runtime = require("onnxruntime", "onnx")
    options = runtime.SessionOptions()
    options.intra_op_num_threads = threads
    # Idle threads that spin would hold the cores that torch and the tokenizer need between batches.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # The fused kernel takes several times as long as the addition and the norm that it replaces.
    session = runtime.InferenceSession(
        str(path), options, providers=["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )

    def run(hidden: Tensor, attention_mask: Tensor) -> Tensor:
        feed = {"hidden": hidden.numpy(), "attention_mask": attention_mask.numpy()}
        return torch.from_numpy(session.run(None, feed)[0])

    return run


def _export(layers: LeanLayers, path: Path) -> None:
    require("onnx", "onnx")
    example = (torch.zeros(2, 7, layers.encoder.rel_embeddings.embedding_dim), torch.ones(2, 7, dtype=torch.long))
    axes = {0: "batch", 1: "length"}
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            layers.eval(),
            example,
            str(path),
            input_names=["hidden", "attention_mask"],
            output_names=["first_token"],
            dynamic_axes={"hidden": axes, "attention_mask": axes, "first_token": {0: "batch"}},
            opset_version=20,
            dynamo=False,
        )


def _quantize(source: Path, target: Path) -> None:
    quantization = require("onnxruntime.quantization", "onnx")
    # The quantizer logs advice to the root logger, which would print it and leave a handler installed.
    silence = logging.NullHandler()
    logging.root.addHandler(silence)
    try:
        # Seven-bit weights: without VNNI, the sum of two eight-bit products overflows.
        options = {"op_types_to_quantize": ["MatMul"], "per_channel": True, "reduce_range": True}
        quantization.quantize_dynamic(source, target, **options)
    finally:
        logging.root.removeHandler(silence)
