"""Run a transformer's layers in ONNX Runtime. The embeddings and the head stay in torch."""

import ctypes
import os
import threading
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any
from weakref import WeakSet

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
        # By their number of threads.
        self._sessions: dict[int, Any] = {}
        self._lock = threading.Lock()
        _IN_USE.add(self)

    def forget_the_parents_sessions(self) -> None:
        """Their threads did not survive the fork, and to close one would wait for them. So none is ever closed."""
        for session in self._sessions.values():
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(session))
        self._sessions, self._lock = {}, threading.Lock()

    def __call__(self, hidden: Tensor, _attention_mask: Tensor | None = None) -> Tensor:
        threads = own_threads()
        with self._lock:
            if threads not in self._sessions:
                self._sessions[threads] = _session(self._write_graph(), threads)
        return torch.from_numpy(self._sessions[threads].run(None, {"hidden": hidden.numpy()})[0])


_IN_USE: WeakSet[OnnxLayers] = WeakSet()


def _after_a_fork() -> None:
    for layers in _IN_USE:
        layers.forget_the_parents_sessions()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_a_fork)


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
