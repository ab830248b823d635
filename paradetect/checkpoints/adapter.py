"""A LoRA adapter and its head as one small file, and the standard model folder that it stands for.

Merging needs no peft, so the default model works without the training extra.
"""

import json
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import constants, snapshot_download, try_to_load_from_cache
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor
from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    PreTrainedConfig,
    PreTrainedModel,
)
from transformers.utils import logging

from ..configuration.base import FORMAT_VERSION, LABELS
from ..hub.failures import explained_hub_errors
from ..pipeline.classifiers import POSITIVE_LABEL_KEY

ADAPTER_NAME = "lora.safetensors"
DOWN, UP = ".lora_down", ".lora_up"
_BACKBONE_FILES = ["config.json", "model.safetensors", "tokenizer*.json", "special_tokens_map.json"]
_BACKBONE_MEGABYTES = {
    "cross-encoder/nli-deberta-v3-xsmall": 290,
    "cross-encoder/nli-deberta-v3-base": 740,
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7": 580,
}
# While transformers loads a model, it changes settings of the whole process.
_LOADING = threading.RLock()


def save_adapter(
    path: Path, tensors: dict[str, Tensor], backbone: str, revision: str | None, labels: Sequence[str] | None = None
) -> None:
    """`tensors` has `MODULE.lora_down` and `MODULE.lora_up` for each adapted layer, and the head's weights whole.

    `labels` names the head's outputs in order, where they are not the two of a paraphrase model.
    """
    about: dict[str, Any] = {"format_version": FORMAT_VERSION, "backbone": backbone, "revision": revision}
    if labels is not None:
        about["labels"] = list(labels)
    save_file({name: value.contiguous() for name, value in tensors.items()}, path, {"paradetect": json.dumps(about)})


def stack_adapters(adapters: Sequence[Path], model: PreTrainedModel, path: Path) -> None:
    """Save one adapter that adds what these do in turn, with the head of `model`, which is their sum."""
    tensors: dict[str, Tensor] = {}
    for name, value in (item for adapter in adapters for item in load_file(adapter).items()):
        if not name.endswith((DOWN, UP)):
            tensors[name] = model.get_parameter(name).detach()
        else:
            tensors[name] = torch.cat([tensors[name], value], dim=int(name.endswith(UP))) if name in tensors else value
    about = _about(adapters[0])
    save_adapter(path, tensors, about["backbone"], about["revision"], list(model.config.id2label.values()))


def _about(adapter: Path) -> dict[str, Any]:
    with safe_open(adapter, "pt") as file:
        return json.loads(file.metadata()["paradetect"])


def mark_as_paraphrase_model(config: PreTrainedConfig, latin_only: bool, labels: Sequence[str] = LABELS) -> None:
    config.id2label = dict(enumerate(labels))
    config.label2id = {label: index for index, label in enumerate(labels)}
    config.update({"paradetect_format_version": FORMAT_VERSION, "paradetect_latin_only": latin_only})
    # The starting model may remember a positive label by a name that has just been replaced.
    if hasattr(config, POSITIVE_LABEL_KEY) and getattr(config, POSITIVE_LABEL_KEY) not in labels:
        delattr(config, POSITIVE_LABEL_KEY)


def merge_adapters(adapters: Sequence[Path], folder: Path, offline_cure: str, settings: Mapping[str, Any]) -> None:
    """Download the first adapter's backbone, add each adapter in turn, and save the classifier in `folder`.

    `settings` go into its config.
    """
    about = _about(adapters[0])
    with explained_hub_errors(about["backbone"], offline_cure):
        source = about["backbone"]
        if not Path(source).is_dir():
            source = _download(source, about["revision"])
        config, tokenizer = AutoConfig.from_pretrained(source), AutoTokenizer.from_pretrained(source)
        mark_as_paraphrase_model(config, latin_only=True, labels=about.get("labels", LABELS))
        config.update(dict(settings))
        with quiet_loading():
            model = AutoModelForSequenceClassification.from_pretrained(
                source, config=config, dtype=torch.float32, ignore_mismatched_sizes=True
            )

    for adapter in adapters:
        _add_adapter(model, load_file(adapter))
    model.save_pretrained(folder)
    tokenizer.model_max_length = min(tokenizer.model_max_length, config.max_position_embeddings)
    tokenizer.save_pretrained(folder)


@torch.no_grad()
def _add_adapter(model: torch.nn.Module, tensors: dict[str, Tensor]) -> None:
    for name, value in tensors.items():
        if name.endswith(DOWN):
            module = name.removesuffix(DOWN)
            model.get_parameter(f"{module}.weight").add_(tensors[module + UP].float() @ value.float())
        elif not name.endswith(UP):
            model.get_parameter(name).copy_(value)


def _download(backbone: str, revision: str | None) -> str:
    """The backbone's folder. A download is announced first, since it may take minutes."""
    is_cached = isinstance(try_to_load_from_cache(backbone, "model.safetensors", revision=revision), str)
    if not is_cached and not constants.HF_HUB_OFFLINE:
        size = f" ({_BACKBONE_MEGABYTES[backbone]} MB)" if backbone in _BACKBONE_MEGABYTES else ""
        print(f"Downloading {backbone}{size}, which this model is built on. It is needed only once.", file=sys.stderr)
    return snapshot_download(backbone, revision=revision, allow_patterns=_BACKBONE_FILES)


@contextmanager
def quiet_loading() -> Iterator[None]:
    """Load in one thread at a time, without the report on a head that we replace, or refuse in our own words."""
    with _LOADING:
        level = logging.get_verbosity()
        logging.set_verbosity_error()
        try:
            yield
        finally:
            logging.set_verbosity(level)
