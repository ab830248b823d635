"""Fine-tune a transformer that reads both texts at once, with LoRA or in full."""

import math
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn
from transformers import PreTrainedModel
from transformers.modeling_outputs import SequenceClassifierOutput

from ..checkpoints.adapter import ADAPTER_NAME, mark_as_paraphrase_model, save_adapter
from ..checkpoints.catalog import resolve_model
from ..errors import InputError, option
from ..modeling.lean_deberta import LeanLayers, lean_logits, supports_lean_forward
from ..pipeline.batching import batches_by_length, pad
from ..pipeline.classifiers import positive_index, token_limit
from ..pipeline.focus import spell_out_notation
from ..pipeline.readability import is_latin
from ..scoring.metrics import measure
from .data.corpora import public_name, report
from .data.distillation import SoftPairs
from .data.mix import build_mix
from .data.sources import as_sources, split_count
from .loop import Task, plan_batches, train, world_size
from .lora import head_weights, last_linear, load_start, lora_factors, make_trainable, note_language
from .recipe import Output, Record, recipe
from .run import Run, read_record
from .settings import BACKBONE, HUB_MIX, CrossEncoderSettings

BACKBONE_REVISION = "a150876415327c80daeff35ca6f68f5ed8cf5c24"
HUB_MIX_MINIMAL_PAIRS = 20_000
# Fewer held-out pairs than this say too little about how sure the model should be.
MIN_PAIRS_TO_CALIBRATE = 500
# A few hundred pairs need several passes to make enough steps.
MIN_EXAMPLES_SEEN = 2000
MAX_EPOCHS = 5
VALIDATIONS = 5
Rows = list[dict[str, list]]
Label = TypeVar("Label", int, float)


@recipe(CrossEncoderSettings)
def train_cross_encoder(output: Output, settings: CrossEncoderSettings) -> Record:
    """Fine-tune a transformer on labelled pairs, and save it in the folder `output`."""
    data, sentences = as_sources(settings.data), as_sources(settings.sentences)
    counted = [split_count(source)[0] for source in (*data, *as_sources(settings.positives))]
    run = Run(output, "cross-encoder", settings, [*counted, *sentences, *as_sources(settings.rewordings)])
    start = resolve_model(str(settings.start))
    revision = BACKBONE_REVISION if start == BACKBONE else None
    classifier, tokenizer = _load(start, revision, settings.positive_label)

    minimal_pairs = settings.minimal_pairs
    if minimal_pairs is None:
        minimal_pairs = HUB_MIX_MINIMAL_PAIRS if data == HUB_MIX or sentences else 0
    mix, held_out = build_mix(data, settings.columns, sentences, minimal_pairs, settings.max_held_out, settings.seed)
    classifier.config.paradetect_latin_only &= is_latin(text for text, _ in mix.pairs)
    note_language(classifier.config, start, [text for pair in mix.pairs for text in pair])
    limit = token_limit(classifier, tokenizer)
    soft = _soft_pairs(settings)
    longest = min(settings.max_tokens, limit)
    rows, targets = _encode(tokenizer, mix.pairs + soft.pairs, [*mix.labels, *soft.targets], longest, "training")
    report(f"Training on {len(rows):,} pairs, {sum(len(row['input_ids']) for row in rows):,} tokens")
    validation = {
        name: _encode(tokenizer, held.pairs, held.labels, limit, "held-out") for name, held in held_out.items()
    }
    validation_labels = [label for _, labels in validation.values() for label in labels]

    _use_own_loss(classifier)
    model = make_trainable(classifier, None if settings.full else settings.rank, settings.frozen_layers)
    if run.format_version == 1 and settings.full:
        # The checkpoints of such a run hold the optimizer's state for DeBERTa's shared LayerNorm, which it trained.
        for name, weight in model.named_parameters():
            if ".encoder.LayerNorm." in name:
                weight.requires_grad_(True)

    def log_odds() -> dict[str, np.ndarray]:
        return {name: _log_odds(model, rows, tokenizer.pad_token_id) for name, (rows, _) in validation.items()}

    def validate() -> dict[str, float]:
        right = {name: (found >= 0) == validation[name][1] for name, found in log_odds().items()}
        figures = {"accuracy": float(np.concatenate(list(right.values())).mean())}
        if len(right) > 1:
            figures |= {f"accuracy {name}": float(hits.mean()) for name, hits in right.items()}
        return figures

    def collate(batch: list[int]) -> dict[str, Tensor]:
        inputs = pad([rows[row] for row in batch], tokenizer.pad_token_id)
        return inputs | {"labels": torch.tensor([targets[row] for row in batch], dtype=torch.float32)}

    epochs = settings.epochs or min(MAX_EPOCHS, math.ceil(MIN_EXAMPLES_SEEN / len(rows)))
    plan = plan_batches([len(row["input_ids"]) for row in rows], settings.batch_size, epochs, settings.seed)
    trainable = [weight for weight in model.parameters() if weight.requires_grad]
    rate = settings.learning_rate or (4e-5 if settings.full else 8e-4)
    optimizer = torch.optim.AdamW(trainable, lr=rate, betas=(0.9, 0.98), weight_decay=0.01)
    eval_steps = max(1, math.ceil(len(plan) / world_size() / VALIDATIONS))
    curves = train(
        Task(model, optimizer, plan, collate, validate),
        run.checkpoints,
        settings.seed,
        eval_steps,
        warmup_steps=0.04,
        save_steps=min(eval_steps, 100),
    )

    found = np.concatenate(list(log_odds().values()))
    temperature = _temperature(found, validation_labels)
    after = measure(validation_labels, torch.tensor(found / temperature).sigmoid())
    figures = {
        "held_out_pairs": after.pairs,
        "accuracy_before": curves[0]["eval_accuracy"],
        "accuracy_after": after.accuracy,
        "accuracy_after_interval": after.accuracy_interval,
        "f1_after": after.f1,
        "temperature": temperature,
    }

    def save(folder: Path) -> None:
        factors = {} if settings.full else lora_factors(classifier)
        merged = model if settings.full else model.merge_and_unload()
        with torch.no_grad():
            for weight in last_linear(merged).parameters():
                weight.div_(temperature)
        if factors:
            save_adapter(folder / ADAPTER_NAME, factors | head_weights(merged), public_name(start), revision)
        merged.save_pretrained(folder)
        tokenizer.model_max_length = limit
        tokenizer.save_pretrained(folder)

    facts = {"examples": len(rows), "minimal_pairs": minimal_pairs, "members": {"start": read_record(start)}}
    return run.finish(save, **facts, **soft.counts, figures=figures, curves=curves)


def _soft_pairs(settings: CrossEncoderSettings) -> SoftPairs:
    soft = SoftPairs(str(settings.teacher), Random(settings.seed))
    soft.add_positives(as_sources(settings.positives))
    if settings.neighbours:
        if not settings.sentences:
            raise InputError(f"Neighbours are mined from files of sentences: add {option('sentences')}.")
        soft.add_neighbours(as_sources(settings.sentences), settings.neighbours)
    soft.add_written(as_sources(settings.rewordings))
    return soft


def _load(start: str, revision: str | None, positive_label: str | None) -> tuple[PreTrainedModel, Any]:
    """A two-label classifier that keeps what the starting model's head knows, if it has one."""
    model, tokenizer = load_start(start, revision)
    config = model.config
    head, names = last_linear(model), [str(label).lower() for label in config.id2label.values()]
    has_head = any(kind.endswith("ForSequenceClassification") for kind in config.architectures or ())
    # Each new logit is a mean of the old ones.
    mixing = torch.zeros(2, len(names))
    if "entailment" in names or (has_head and len(names) == 2):
        positive = names.index("entailment") if "entailment" in names else positive_index(config, positive_label)
        mixing[0] = 1 / (len(names) - 1)
        mixing[:, positive] = torch.tensor([0.0, 1.0])
    head.weight = nn.Parameter(mixing @ head.weight.detach())
    if head.bias is not None:
        head.bias = nn.Parameter(mixing @ head.bias.detach())
    head.out_features = model.num_labels = 2
    model.config.problem_type = None
    mark_as_paraphrase_model(model.config, start == BACKBONE or getattr(config, "paradetect_latin_only", False))
    return model, tokenizer


def _use_own_loss(model: PreTrainedModel) -> None:
    """Let a label be any probability of a paraphrase, and take the lean forward pass where there is one."""
    stock_forward = model.forward
    layers = LeanLayers(model) if supports_lean_forward(model) else None

    def forward(labels: Tensor | None = None, **inputs: Tensor) -> SequenceClassifierOutput:
        logits = (
            stock_forward(**inputs).logits if layers is None else lean_logits(model, layers.to(model.device), inputs)
        )
        if labels is None:
            return SequenceClassifierOutput(logits=logits)
        loss = nn.functional.binary_cross_entropy_with_logits(logits.float().diff()[:, 0], labels)
        return SequenceClassifierOutput(loss=loss, logits=logits)

    model.forward = forward
    model.accepts_loss_kwargs = False


def _encode(
    tokenizer: Any, pairs: list[tuple[str, str]], labels: list[Label], max_tokens: int, purpose: str
) -> tuple[Rows, list[Label]]:
    """The pairs that fit in `max_tokens`. A cut pair might no longer deserve its label."""
    sides = [[spell_out_notation(pair[side]) for pair in pairs] for side in (0, 1)]
    encoded = dict(tokenizer(*sides, verbose=False, split_special_tokens=True)) if pairs else {"input_ids": []}
    kept = [row for row, ids in enumerate(encoded["input_ids"]) if len(ids) <= max_tokens]
    if not kept:
        raise InputError(f"No {purpose} pair is left: give more distinct pairs of at most {max_tokens} tokens.")
    if len(kept) < len(pairs):
        report(f"Left out {len(pairs) - len(kept):,} {purpose} pairs of over {max_tokens} tokens")
    return [{name: values[row] for name, values in encoded.items()} for row in kept], [labels[row] for row in kept]


@torch.no_grad()
def _log_odds(model: Any, rows: Rows, pad_id: int) -> np.ndarray:
    found = np.empty(len(rows))
    for batch in batches_by_length([len(row["input_ids"]) for row in rows], 2048):
        inputs = {name: value.to(model.device) for name, value in pad([rows[row] for row in batch], pad_id).items()}
        found[batch] = model(**inputs).logits.float().diff()[:, 0].cpu().numpy()
    return found


def _temperature(log_odds: np.ndarray, labels: list[int]) -> float:
    """What to divide the logits by so that scores are probabilities. It changes no label."""
    if len(labels) < MIN_PAIRS_TO_CALIBRATE:
        return 1.0
    slope = LogisticRegression(fit_intercept=False, C=100).fit(log_odds[:, None], labels).coef_.item()
    return 1 / float(np.clip(slope, 0.2, 5))
