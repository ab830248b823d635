"""The one way in which the transformer recipes load, train and save a model."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer, PreTrainedModel
from transformers.modeling_outputs import SequenceClassifierOutput

from ..checkpoints.adapter import ADAPTER_NAME, DOWN, UP, mark_as_paraphrase_model, quiet_loading, save_adapter
from ..checkpoints.catalog import resolve_model
from ..errors import InputError, option
from ..extras import require
from ..hub.failures import explained_hub_errors
from ..modeling.lean_deberta import LeanLayers, lean_logits, supports_lean_forward
from ..pipeline.batching import batches_by_length, pad
from ..pipeline.classifiers import LANGUAGE_KEY, LATIN_ONLY_KEY, MANY, has_vocabulary, is_word_model, token_limit
from ..pipeline.focus import spell_out_notation
from ..pipeline.readability import is_latin
from ..text.language import is_foreign
from .data.corpora import public_name, report
from .loop import Task, plan_batches, train, world_size
from .run import Run, read_record
from .settings import BACKBONE, MULTILINGUAL_BACKBONE, STRICT_BACKBONE

Row = dict[str, list]
# Each backbone's revision, and what it reads.
BACKBONES = {
    BACKBONE: ("a150876415327c80daeff35ca6f68f5ed8cf5c24", "en"),
    STRICT_BACKBONE: ("6c749ce3425cd33b46d187e45b92bbf96ee12ec7", "en"),
    MULTILINGUAL_BACKBONE: ("b5113eb38ab63efdd7f280f8c144ea8b13f978ce", MANY),
}
# Fewer held-out pairs than this say too little about how sure the model should be.
MIN_PAIRS_TO_CALIBRATE = 500
_MOST_STEPS_BETWEEN_SAVES = 50


class FineTuning:
    """A recipe gives this its labels, its examples and its loss, and calibrates the head that it gets back."""

    def __init__(self, run: Run, settings: Any) -> None:
        self.run, self.settings, self.start = run, settings, resolve_model(str(settings.start))
        known: tuple[str | None, str | None] = BACKBONES.get(self.start, (None, None))
        self.revision, self.language = known
        self.classifier, self.tokenizer = load_start(self.start, self.revision)
        self.model, self.limit = self.classifier, token_limit(self.classifier, self.tokenizer)

    def describe(self, labels: Sequence[str], texts: Sequence[str]) -> None:
        """Say in the config what the model answers and reads. One that learns another language is not English."""
        config = self.classifier.config
        latin_only = self.language == "en" or getattr(config, LATIN_ONLY_KEY, False)
        mark_as_paraphrase_model(config, latin_only and is_latin(texts), labels)
        language = self.language or getattr(config, LANGUAGE_KEY, None)
        spread = texts[:: max(1, len(texts) // 1000)]
        if language == "en" and sum(map(is_foreign, spread)) > len(spread) / 20:
            vars(config).pop(LANGUAGE_KEY, None)
        elif language:
            setattr(config, LANGUAGE_KEY, language)

    def encode(self, pairs: Sequence[tuple[str, str]], max_tokens: int | None = None) -> dict[int, Row]:
        """The pairs that fit, by their places. A cut pair might no longer deserve its label."""
        most = min(max_tokens or self.limit, self.limit)
        sides = [[spell_out_notation(pair[side]) for pair in pairs] for side in (0, 1)]
        encoded = dict(self.tokenizer(*sides, verbose=False, split_special_tokens=True)) if pairs else {"input_ids": []}
        kept = [place for place, ids in enumerate(encoded["input_ids"]) if len(ids) <= most]
        purpose = "training" if max_tokens else "held-out"
        if not kept:
            raise InputError(f"No {purpose} pair is left: give more distinct pairs of at most {most} tokens.")
        if len(kept) < len(pairs):
            report(f"Left out {len(pairs) - len(kept):,} {purpose} pairs of over {most} tokens")
        return {place: {name: values[place] for name, values in encoded.items()} for place in kept}

    @torch.no_grad()
    def logits(self, rows: Sequence[Row]) -> Tensor:
        found = torch.empty(len(rows), self.classifier.config.num_labels)
        for batch in batches_by_length([len(row["input_ids"]) for row in rows], 2048):
            inputs = pad([rows[row] for row in batch], self.tokenizer.pad_token_id)
            found[batch] = (
                self.model(**{name: one.to(self.model.device) for name, one in inputs.items()}).logits.float().cpu()
            )
        return found

    def fit(
        self,
        rows: Sequence[Row],
        labels: Tensor,
        loss: Callable[[Tensor, Tensor], Tensor],
        validate: Callable[[], dict[str, float]],
        *,
        rank: int | None,
        learning_rate: float,
        epochs: int,
        validations: int,
        max_steps: int | None = None,
    ) -> list[dict[str, float]]:
        """Train on a row of `labels` for each of `rows`, and return the curves. Without a rank, every weight learns."""
        settings, lengths = self.settings, [len(row["input_ids"]) for row in rows]
        report(f"Training on {len(rows):,} pairs, {sum(lengths):,} tokens")
        _use_own_loss(self.classifier, loss)
        self.model = make_trainable(self.classifier, rank, settings.frozen_layers)

        def collate(batch: list[int]) -> dict[str, Tensor]:
            return pad([rows[row] for row in batch], self.tokenizer.pad_token_id) | {"labels": labels[batch]}

        plan = plan_batches(lengths, settings.batch_size, epochs, settings.seed)
        trainable = [weight for weight in self.model.parameters() if weight.requires_grad]
        optimizer = torch.optim.AdamW(trainable, lr=learning_rate, betas=(0.9, 0.98), weight_decay=0.01)
        steps = math.ceil(len(plan) / world_size() / validations)
        task = Task(self.model, optimizer, plan, collate, validate, max_steps)
        between_saves = min(steps, _MOST_STEPS_BETWEEN_SAVES)
        return train(task, self.run.checkpoints, settings.seed, steps, warmup_steps=0.04, save_steps=between_saves)

    def finish(self, scale: float, shifts: Tensor | float = 0.0, **facts: Any) -> dict[str, Any]:
        """Save the model with its logits multiplied by `scale`, and `shifts` added. Returns the run's record."""

        def save(folder: Path) -> None:
            factors = lora_factors(self.classifier)
            merged = self.model.merge_and_unload() if factors else self.model
            head = last_linear(merged)
            with torch.no_grad():
                head.weight.mul_(scale)
                if head.bias is not None:
                    head.bias.mul_(scale).add_(torch.as_tensor(shifts, device=head.bias.device))
            if factors:
                labels = list(merged.config.id2label.values())
                save_adapter(
                    folder / ADAPTER_NAME,
                    factors | head_weights(merged),
                    public_name(self.start),
                    self.revision,
                    labels,
                )
            merged.save_pretrained(folder)
            self.tokenizer.model_max_length = self.limit
            self.tokenizer.save_pretrained(folder)

        return self.run.finish(save, members={"start": read_record(self.start)}, **facts)


def _use_own_loss(model: PreTrainedModel, loss: Callable[[Tensor, Tensor], Tensor]) -> None:
    """And the lean forward pass, where there is one."""
    stock_forward = model.forward
    layers = LeanLayers(model) if supports_lean_forward(model) else None

    def forward(labels: Tensor | None = None, **inputs: Tensor) -> SequenceClassifierOutput:
        logits = (
            stock_forward(**inputs).logits if layers is None else lean_logits(model, layers.to(model.device), inputs)
        )
        return SequenceClassifierOutput(loss=None if labels is None else loss(logits.float(), labels), logits=logits)

    model.forward = forward
    model.accepts_loss_kwargs = False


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
