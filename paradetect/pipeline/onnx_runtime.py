"""Run a transformer's layers in ONNX Runtime. The embeddings and the head stay in torch."""

import os
import threading
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import torch
from torch import Tensor

from ..extras import require
from .workers import own_threads


def has_onnx_runtime() -> bool:
    """It is part of every install, except on a Python that is too new for it."""
    return find_spec("onnxruntime") is not None


class OnnxLayers:
    """Stands in for the layers, on rows without padding. `write_graph` is called on first use."""

    def __init__(self, write_graph: Callable[[], bytes]) -> None:
        self._write_graph = write_graph
        # By process and by their number of threads: a session's threads do not survive a fork.
        self._sessions: dict[tuple[int, int], Any] = {}
        self._lock = threading.Lock()

    def __call__(self, hidden: Tensor, _attention_mask: Tensor | None = None) -> Tensor:
        key = os.getpid(), own_threads()
        with self._lock:
            if key not in self._sessions:
                self._sessions[key] = _session(self._write_graph(), threads=key[1])
        return torch.from_numpy(self._sessions[key].run(None, {"hidden": hidden.numpy()})[0])


def _session(graph: bytes, threads: int) -> Any:
    # Its official builds report their use to their maker, and read this as they start.
    # `putenv`, since after `datasets` has mapped in several processes, `os.environ` is a dict that they cannot see.
    os.putenv("ORT_DISABLE_TELEMETRY", os.environ.get("ORT_DISABLE_TELEMETRY", "1"))
    onnxruntime = require("onnxruntime")

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Idle threads that spin would hold the cores that torch and the tokenizer need between batches.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # These fused kernels take longer than the two steps that each replaces.
    slower = ["SkipLayerNormFusion", "BiasGeluFusion"]
    session = onnxruntime.InferenceSession(
        graph, options, providers=["CPUExecutionProvider"], disabled_optimizers=slower
    )
    # The session has its own copy of the weights, and keeps this one only to start again on another provider.
    session._model_bytes = None
    return session
