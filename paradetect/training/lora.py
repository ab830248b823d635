"""What the transformer recipes share: the model to start from, and the choice of the weights that learn."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    PreTrainedConfig,
    PreTrainedModel,
)

from ..checkpoints.adapter import DOWN, UP, quiet_loading
from ..errors import InputError, option
from ..extras import require
from ..hub.failures import explained_hub_errors
from ..pipeline.classifiers import LANGUAGE_KEY, MANY, has_vocabulary, is_word_model
from ..text.language import is_foreign
from .settings import BACKBONE, MULTILINGUAL_BACKBONE, STRICT_BACKBONE

_BACKBONE_LANGUAGES = {BACKBONE: "en", STRICT_BACKBONE: "en", MULTILINGUAL_BACKBONE: MANY}


def load_start(start: str, revision: str | None) -> tuple[PreTrainedModel, Any]:
    """The classifier and tokenizer that a run starts from. Only the head may be missing."""
    with explained_hub_errors(start), quiet_loading():
        options = {"revision": revision, "trust_remote_code": False}
        config = AutoConfig.from_pretrained(start, **options)
        if is_word_model(config):
            raise InputError(
                f"This recipe starts from a transformer: give {option('start', 'default')}, or a Hub encoder."
            )
        model, loading = AutoModelForSequenceClassification.from_pretrained(
            start, dtype=torch.float32, output_loading_info=True, **options
        )
        tokenizer = AutoTokenizer.from_pretrained(start, **options)
    lost = [key for key in loading["missing_keys"] if not key.startswith(head_names(model)) and "pooler" not in key]
    if lost or not has_vocabulary(tokenizer):
        raise InputError(f"{start} is incomplete (it lacks {min(lost, default='its tokenizer')}): download it again.")
    if tokenizer.pad_token_id is None:
        raise InputError(f"{start} has no padding token, so it is no encoder: start from a model such as BERT.")
    return model, tokenizer


def last_linear(model: nn.Module) -> nn.Linear:
    return [module for module in model.modules() if isinstance(module, nn.Linear)][-1]


def head_names(model: PreTrainedModel) -> tuple[str, ...]:
    return tuple(name for name, part in model.named_children() if part is not model.base_model and [*part.parameters()])


def head_weights(model: PreTrainedModel) -> dict[str, Tensor]:
    return {name: value for name, value in model.state_dict().items() if name.startswith(head_names(model))}


def note_language(config: PreTrainedConfig, start: str, texts: Sequence[str]) -> None:
    """Say in the config what the trained model reads. One that learns another language is no longer for English."""
    language = _BACKBONE_LANGUAGES.get(start) or getattr(config, LANGUAGE_KEY, None)
    spread = texts[:: max(1, len(texts) // 1000)]
    if language == "en" and sum(map(is_foreign, spread)) > len(spread) / 20:
        vars(config).pop(LANGUAGE_KEY, None)
    elif language:
        setattr(config, LANGUAGE_KEY, language)


def make_trainable(model: PreTrainedModel, rank: int | None, frozen_layers: int) -> Any:
    """`model` with a LoRA adapter of this rank on its upper layers. Without a rank, their own weights learn."""
    frozen = _weights_up_to(model, frozen_layers)
    if rank is None:
        for name, weight in model.named_parameters():
            weight.requires_grad_(name not in frozen)
        return model
    heads = head_names(model)
    linear = [name for name, module in model.named_modules() if isinstance(module, nn.Linear)]
    targets = [name for name in linear if not name.startswith(heads) and f"{name}.weight" not in frozen]
    if not targets:
        raise InputError(f"{option('frozen_layers', frozen_layers)} leaves no layer to train: lower it.")
    peft = require("peft", "train")
    config = peft.LoraConfig(r=rank, lora_alpha=rank, target_modules=targets, modules_to_save=heads)
    adapted = peft.get_peft_model(model, config)
    for module in adapted.modules():
        if hasattr(module, "lora_A"):
            # Under autocast, peft would copy each input to fp32 only for torch to copy it back.
            module.cast_input_dtype_enabled = False
    return adapted


def _weights_up_to(model: PreTrainedModel, depth: int) -> set[str]:
    """The weights on which the lowest `depth` layers depend, found by following a gradient back from them.

    Names cannot tell: every layer of DeBERTa reads the relative positions and their LayerNorm, which belong to none.
    """
    if depth == 0:
        return set()
    count = model.config.num_hidden_layers
    stacks = [part for part in model.base_model.modules() if isinstance(part, nn.ModuleList) and len(part) == count]
    if not stacks:
        raise InputError(f"The layers of this model share their weights: leave out {option('frozen_layers')}.")
    model.requires_grad_(True)
    outputs = []
    top_layer = stacks[0][min(depth, count) - 1]
    with top_layer.register_forward_hook(lambda _layer, _inputs, output: outputs.append(output)), torch.enable_grad():
        model.base_model(input_ids=torch.ones(1, 2, dtype=torch.long, device=model.device))
    states = outputs[0][0] if isinstance(outputs[0], tuple) else outputs[0]
    weights = dict(model.named_parameters())
    gradients = torch.autograd.grad(states, list(weights.values()), torch.ones_like(states), allow_unused=True)
    return {name for name, gradient in zip(weights, gradients, strict=True) if gradient is not None}


def lora_factors(model: nn.Module) -> dict[str, Tensor]:
    factors = {}
    for name, module in model.named_modules():
        if hasattr(module, "lora_A"):
            factors[name + DOWN] = module.lora_A["default"].weight.detach().half()
            factors[name + UP] = module.lora_B["default"].weight.detach().half()
    return factors
