"""Open the pipeline for a model that a user names."""

import os
from functools import lru_cache
from typing import Any

import torch
from transformers import AutoConfig, AutoTokenizer

from ..hub.export import TASK
from ..hub.failures import explained_hub_errors
from ..pipeline.base import refusing_unknown_options
from ..pipeline.task import ParaphraseDetectionPipeline
from .adapter import quiet_loading
from .catalog import NAMES, resolve_model
from .registration import AutoModelForPairs


@refusing_unknown_options
def load(
    model: str | os.PathLike[str] = "default",
    *,
    threshold: float | None = None,
    explain: bool = False,
    batch_size: int | None = None,
    backend: str = "auto",
    device: str | int | torch.device | None = None,
    positive_label: str | int | None = None,
    local_files_only: bool = False,
    dtype: torch.dtype | str | None = None,
    torch_dtype: torch.dtype | str | None = None,
    num_workers: int | None = None,
    binary_output: bool = False,
) -> ParaphraseDetectionPipeline:
    """Open a pipeline, as `pipeline("paraphrase-detection", model=...)` does.

    It also takes the bundled names, and whatever keeps a model from loading is an `InputError` of one line.

    >>> load("ensemble", threshold=0.9)("It rained.", "It rained.")
    {'label': 'paraphrase', 'score': 1.0, 'truncated': False}

    Args:
        model: "default", "strict", "strict-small", "multilingual", another bundled name, a folder or a Hub id.
        threshold: The lowest score that is labelled a paraphrase; 0.5 by default. A call may give another.
        explain: Whether results hold the texts' differences and the model's inputs. A call may say otherwise.
        batch_size: The most pairs in a batch, which is otherwise sized by its tokens.
        backend: How to run a transformer: "auto", "fp32", "bf16", "onnx" or "onnx-int8".
        device: Such as "cpu" or "cuda:1". By default, a GPU if there is one.
        positive_label: The label that means a paraphrase, or among three labels entailment, where the model's
            config leaves that unclear.
        local_files_only: Whether a Hub id is looked for in the cache alone.
        dtype: `torch.float32` makes the backend "auto" choose "fp32". `backend` sets any other precision.
        torch_dtype: Accepted as `transformers.pipeline` accepts it, and without effect.
        num_workers: Likewise without effect: the tokenizer has threads of its own.
        binary_output: Likewise without effect.
    """
    source = resolve_model(str(model))
    # Without the explicit False, transformers asks on the terminal whether to run a repo's code.
    options: dict[str, Any] = {"trust_remote_code": False, "local_files_only": local_files_only}
    with explained_hub_errors(source), quiet_loading():
        config = AutoConfig.from_pretrained(source, **options)
        classifier = AutoModelForPairs.from_pretrained(source, config=config, **options)
        tokenizer = AutoTokenizer.from_pretrained(source, **options)
    if str(model) not in NAMES:
        classifier.name_or_path = str(model)  # and not an adapted model's copy in the cache, which may be cleared
    return ParaphraseDetectionPipeline(
        classifier,
        tokenizer,
        task=TASK,
        threshold=threshold,
        explain=explain,
        batch_size=batch_size,
        backend=backend,
        device=device,
        positive_label=positive_label,
        dtype=dtype,
    )


def shared_pipeline(model: Any, device: str | None) -> ParaphraseDetectionPipeline:
    """`model` if it is a pipeline already. A bundled model stays loaded, for callers that come back in a loop."""
    if isinstance(model, ParaphraseDetectionPipeline):
        return model
    if model in NAMES:
        return _load_once(model, device=device)
    return load(model, device=device)


_load_once = lru_cache(maxsize=5)(load)
