"""A LoRA adapter and its head as one small file, and the standard model folder that it stands for.

Merging needs no peft, so the default model works without the training extra.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer, PreTrainedConfig
from transformers.utils import logging

from ..configuration.base import FORMAT_VERSION, LABELS
from ..hub.failures import explained_hub_errors

ADAPTER_NAME = "lora.safetensors"
DOWN, UP = ".lora_down", ".lora_up"
_BACKBONE_FILES = ["config.json", "model.safetensors", "tokenizer*.json", "special_tokens_map.json"]


def save_adapter(path: Path, tensors: dict[str, Tensor], backbone: str, revision: str | None) -> None:
    """`tensors` has `MODULE.lora_down` and `MODULE.lora_up` for each adapted layer, and the head's weights whole."""
    about = {"format_version": FORMAT_VERSION, "backbone": backbone, "revision": revision}
    save_file({name: value.contiguous() for name, value in tensors.items()}, path, {"paradetect": json.dumps(about)})


def mark_as_paraphrase_model(config: PreTrainedConfig, latin_only: bool) -> None:
    config.id2label = dict(enumerate(LABELS))
    config.label2id = {label: index for index, label in enumerate(LABELS)}
    config.update({"paradetect_format_version": FORMAT_VERSION, "paradetect_latin_only": latin_only})


def merge_adapter(adapter: Path, folder: Path, offline_cure: str) -> None:
    """Download the adapter's backbone, and save the two as a two-label classifier in `folder`."""
    with safe_open(adapter, "pt") as file:
        about: dict[str, Any] = json.loads(file.metadata()["paradetect"])
    with explained_hub_errors(about["backbone"], offline_cure):
        source = about["backbone"]
        if not Path(source).is_dir():
            source = snapshot_download(source, revision=about["revision"], allow_patterns=_BACKBONE_FILES)
        config, tokenizer = AutoConfig.from_pretrained(source), AutoTokenizer.from_pretrained(source)
        mark_as_paraphrase_model(config, latin_only=True)
        with quiet_loading():
            model = AutoModelForSequenceClassification.from_pretrained(
                source, config=config, dtype=torch.float32, ignore_mismatched_sizes=True
            )

    tensors = load_file(adapter)
    with torch.no_grad():
        for name, value in tensors.items():
            if name.endswith(DOWN):
                module = name.removesuffix(DOWN)
                model.get_submodule(module).weight += tensors[module + UP].float() @ value.float()
            elif not name.endswith(UP):
                model.get_parameter(name).copy_(value)
    model.save_pretrained(folder)
    tokenizer.model_max_length = min(tokenizer.model_max_length, config.max_position_embeddings)
    tokenizer.save_pretrained(folder)


@contextmanager
def quiet_loading() -> Iterator[None]:
    """Hold back the report on a head that is about to be replaced, or that we refuse in our own words."""
    level = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(level)
