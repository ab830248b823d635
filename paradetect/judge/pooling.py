"""How an encoder wants to be used, as sentence-transformers saves it beside the weights."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor
from transformers.utils import cached_file

from ..errors import InputError
from .transformer import mean_pooled

_OLD_FLAGS = {"cls": "pooling_mode_cls_token", "max": "pooling_mode_max_tokens", "lasttoken": "pooling_mode_lasttoken"}
# The E5 models need this prompt, and say so only on their cards.
_E5 = re.compile(r"(?i)(?:^|[/\\-])e5-(?:small|base|large)(?:-v2)?$")
_E5_PROMPT = "query: "


class Pooling(NamedTuple):
    mode: str = "mean"
    prompt: str = ""

    def pool(self, layer: Tensor, mask: Tensor) -> Tensor:
        """(batch, tokens, width) -> (batch, width). The padding is on the right."""
        if self.mode == "cls":
            return layer[:, 0].float()
        if self.mode == "lasttoken":
            return layer[torch.arange(len(layer)), mask.sum(dim=1) - 1].float()
        if self.mode == "max":
            return layer.float().masked_fill(mask[..., None] == 0, -torch.inf).amax(dim=1)
        return mean_pooled(layer, mask)


def read_pooling(name: str) -> Pooling:
    folders = [module["path"] for module in _read(name, "modules.json") if module["type"].endswith("Pooling")]
    pooling = _read(name, f"{folders[0]}/config.json") if folders else {}
    mode = pooling.get("pooling_mode") or next((mode for mode, flag in _OLD_FLAGS.items() if pooling.get(flag)), "mean")

    settings = _read(name, "config_sentence_transformers.json")
    prompts = settings.get("prompts") or {}
    # Both texts of a pair are of one kind, so both get the prompt of a query.
    prompt = prompts.get(settings.get("default_prompt_name")) or prompts.get("query")
    return Pooling(mode if isinstance(mode, str) else mode[0], prompt or (_E5_PROMPT if _E5.search(name) else ""))


def _read(name: str, file: str) -> Any:
    """A file that the model lacks is empty."""
    lenient = {"_raise_exceptions_for_missing_entries": False, "_raise_exceptions_for_connection_errors": False}
    path = cached_file(name, file, **lenient)
    try:
        return json.loads(Path(path).read_bytes()) if path else {}
    except ValueError as error:
        raise InputError(f"The {file} of {name} is damaged: download or save the encoder again.") from error
