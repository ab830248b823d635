"""Teach an entailment model word order and small facts, so that two texts entail each other only if they agree."""

import math
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from scipy.optimize import minimize
from torch import Tensor, nn
from transformers import PreTrainedModel
from transformers.modeling_outputs import SequenceClassifierOutput

from ..checkpoints.adapter import ADAPTER_NAME, mark_as_paraphrase_model, save_adapter
from ..checkpoints.catalog import resolve_model
from ..errors import InputError
from ..modeling.lean_deberta import LeanLayers, lean_logits, supports_lean_forward
from ..pipeline.batching import batches_by_length, pad
from ..pipeline.classifiers import token_limit
from ..pipeline.focus import spell_out_notation
from ..scoring.metrics import measure
from .data.corpora import PairSet, public_name, read_training_pairs, report
from .data.inferences import Answer
from .data.sources import as_sources, split_count
from .data.strict_mix import StrictMix
from .data.teacher import opinions
from .loop import Task, plan_batches, train, world_size
from .lora import head_weights, last_linear, load_start, lora_factors, make_trainable, note_language
from .recipe import Output, Record, recipe
from .run import Run, read_record
from .settings import BACKBONE, MULTILINGUAL_BACKBONE, STRICT_BACKBONE, StrictSettings

BACKBONE_REVISION = "6c749ce3425cd33b46d187e45b92bbf96ee12ec7"
MULTILINGUAL_REVISION = "b5113eb38ab63efdd7f280f8c144ea8b13f978ce"
SMALL_REVISION = "a150876415327c80daeff35ca6f68f5ed8cf5c24"
REVISIONS = {STRICT_BACKBONE: BACKBONE_REVISION, MULTILINGUAL_BACKBONE: MULTILINGUAL_REVISION, BACKBONE: SMALL_REVISION}
MIN_PAIRS_TO_CALIBRATE = 500
Rows = list[dict[str, list]]


@recipe(StrictSettings)
def train_strict(output: Output, settings: StrictSettings) -> Record:
    """Fine-tune an entailment model so that it keeps its three labels, and save it in the folder `output`."""
    lists = (settings.data, settings.entailment, settings.positives, settings.rewordings, settings.translations)
    sources = [source for data in (*lists, settings.edits) for source in as_sources(data)]
    run = Run(output, "strict", settings, [split_count(source)[0] for source in sources])
    start = resolve_model(str(settings.start))
    revision = REVISIONS.get(start)
    classifier, tokenizer = load_start(start, revision)
    names = [classifier.config.id2label[index] for index in range(classifier.config.num_labels)]
    latin_only = start in (STRICT_BACKBONE, BACKBONE) or getattr(classifier.config, "paradetect_latin_only", False)
    mark_as_paraphrase_model(classifier.config, latin_only, names)
    allowed = _allowed_labels(classifier)
    entailment = int(allowed[Answer.ENTAILMENT].nonzero())

    mix = _build_mix(settings)
    note_language(classifier.config, start, [inference.premise for inference in mix.inferences])
    rows = _encode(tokenizer, [(inference.premise, inference.hypothesis) for inference in mix.inferences])
    taught = [
        (row, inference)
        for row, inference in zip(rows, mix.inferences, strict=True)
        if len(row["input_ids"]) <= min(settings.max_tokens, token_limit(classifier, tokenizer))
    ]
    lengths = [len(row["input_ids"]) for row, _ in taught]
    report(f"Training on {len(taught):,} of {len(rows):,} inferences, {sum(lengths):,} tokens")

    doubts = None
    if settings.taught_by:
        questions = [(inference.premise, inference.hypothesis) for _, inference in taught]
        doubts = torch.tensor([opinion.entailment for opinion in opinions(questions, str(settings.taught_by))])

    _use_own_loss(classifier, entailment)
    model = make_trainable(classifier, settings.rank, settings.frozen_layers)

    held_out_logits: dict[str, Tensor] = {}

    def validate() -> dict[str, float]:
        each = {}
        for name, held in mix.held_out.items():
            held_out_logits[name] = _both_ways(model, tokenizer, held)
            each[f"accuracy {name}"] = measure(held.labels, _scores(held_out_logits[name], entailment)).accuracy
        return {"accuracy": float(np.mean(list(each.values()))), **each}

    def collate(batch: list[int]) -> dict[str, Tensor]:
        inputs = pad([taught[row][0] for row in batch], tokenizer.pad_token_id)
        inputs["labels"] = allowed[[taught[row][1].answer for row in batch]]
        return inputs if doubts is None else inputs | {"teacher": doubts[batch]}

    plan = plan_batches(lengths, settings.batch_size, settings.epochs, settings.seed)
    trainable = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(trainable, lr=settings.learning_rate, betas=(0.9, 0.98), weight_decay=0.01)
    # A validation costs as much as minutes of training, so there is one before the first step and one at the last.
    steps = math.ceil(len(plan) / world_size())
    task = Task(model, optimizer, plan, collate, validate, settings.max_steps)
    curves = train(task, run.checkpoints, settings.seed, steps, warmup_steps=0.04, save_steps=min(steps, 50))
    if not held_out_logits:  # the run was stopped after its last step
        validate()

    logits = torch.cat(list(held_out_logits.values()))
    labels = [label for held in mix.held_out.values() for label in held.labels]
    scale, shift = _calibrate(logits, labels, entailment)
    after = measure(labels, _scores(logits, entailment, scale, shift))
    figures = {
        "held_out_pairs": after.pairs,
        "accuracy_before": curves[0]["eval_accuracy"],
        "accuracy_after": after.accuracy,
        "accuracy_after_interval": after.accuracy_interval,
        "temperature": 1 / scale,
        "shift": shift,
    }

    def save(folder: Path) -> None:
        factors = lora_factors(classifier)
        merged = model.merge_and_unload()
        head = last_linear(merged)
        with torch.no_grad():
            head.weight.mul_(scale)
            head.bias.mul_(scale)
            head.bias[entailment] += shift - settings.caution
        save_adapter(folder / ADAPTER_NAME, factors | head_weights(merged), public_name(start), revision, names)
        merged.save_pretrained(folder)
        tokenizer.model_max_length = token_limit(merged, tokenizer)
        tokenizer.save_pretrained(folder)

    counts = {"examples": len(taught), "written_pairs": mix.written_pairs, "edited_pairs": mix.edited_pairs}
    return run.finish(save, **counts, members={"start": read_record(start)}, figures=figures, curves=curves)


def _build_mix(settings: StrictSettings) -> StrictMix:
    mix = StrictMix(settings.max_held_out, Random(settings.seed))
    for source, count in map(split_count, as_sources(settings.data)):
        mix.add_labelled(public_name(source), read_training_pairs([source], settings.columns), count)
    mix.add_edits(as_sources(settings.edits))
    mix.add_entailment(as_sources(settings.entailment))
    mix.add_rewordings(as_sources(settings.positives), str(settings.teacher))
    mix.add_translations(as_sources(settings.translations))
    if settings.written != 0:
        mix.add_written(settings.written, as_sources(settings.rewordings))
    return mix


def _allowed_labels(model: PreTrainedModel) -> Tensor:
    """(answers, labels): for each `Answer`, which of the model's labels count as right."""
    names = [str(model.config.id2label[index]).lower() for index in range(model.config.num_labels)]
    if "entailment" not in names:
        raise InputError(f"{model.name_or_path} has no entailment label: start from a model that was trained on NLI.")
    allowed = []
    for answer in Answer:
        own = [name == answer.name.lower() for name in names]
        allowed.append(own if any(own) else [name != "entailment" for name in names])
    return torch.tensor(allowed)


def _use_own_loss(model: PreTrainedModel, entailment: int) -> None:
    """Make the loss minus the log of the probability that the right labels have together.

    With a teacher, half of it is the cross-entropy with the teacher's probability of entailment.
    """
    stock_forward = model.forward
    layers = LeanLayers(model) if supports_lean_forward(model) else None

    def forward(labels: Tensor | None = None, teacher: Tensor | None = None, **inputs: Tensor) -> Any:
        logits = (
            stock_forward(**inputs).logits if layers is None else lean_logits(model, layers.to(model.device), inputs)
        )
        if labels is None:
            return SequenceClassifierOutput(logits=logits)
        log_probabilities = logits.float().log_softmax(dim=-1)
        loss = -log_probabilities.masked_fill(~labels, -math.inf).logsumexp(dim=-1).mean()
        if teacher is not None:
            log_odds = log_probabilities[:, entailment].exp().logit(eps=1e-6)
            loss = (loss + nn.functional.binary_cross_entropy_with_logits(log_odds, teacher)) / 2
        return SequenceClassifierOutput(loss=loss, logits=logits)

    model.forward = forward
    model.accepts_loss_kwargs = False


def _encode(tokenizer: Any, pairs: list[tuple[str, str]]) -> Rows:
    sides = [[spell_out_notation(pair[side]) for pair in pairs] for side in (0, 1)]
    encoded = tokenizer(*sides, verbose=False, split_special_tokens=True)
    return [{name: values[row] for name, values in encoded.items()} for row in range(len(pairs))]


@torch.no_grad()
def _both_ways(model: PreTrainedModel, tokenizer: Any, data: PairSet) -> Tensor:
    """(pairs, 2, labels): the logits with each text as the premise."""
    rows = _encode(tokenizer, [directed for a, b in data.pairs for directed in ((a, b), (b, a))])
    logits = torch.empty(len(rows), model.config.num_labels)
    for batch in batches_by_length([len(row["input_ids"]) for row in rows], 2048):
        inputs = pad([rows[row] for row in batch], tokenizer.pad_token_id)
        logits[batch] = model(**{name: value.to(model.device) for name, value in inputs.items()}).logits.float().cpu()
    return logits.unflatten(0, (len(data), 2))


def _scores(logits: Tensor, entailment: int, scale: float = 1.0, shift: float = 0.0) -> Tensor:
    """The pipeline's score, the lower of the two directions' probabilities, after this calibration."""
    calibrated = logits.double() * scale
    calibrated[..., entailment] += shift
    return calibrated.softmax(dim=-1)[..., entailment].amin(dim=-1)


def _calibrate(logits: Tensor, labels: list[int], entailment: int) -> tuple[float, float]:
    """The factor on the logits, and the shift of the entailment one, that make a pair's score its probability."""
    if len(labels) < MIN_PAIRS_TO_CALIBRATE:
        return 1.0, 0.0
    truth = torch.tensor(labels, dtype=torch.float64)

    def loss(point: np.ndarray) -> float:
        return nn.functional.binary_cross_entropy(_scores(logits, entailment, *point), truth).item()

    scale, shift = minimize(loss, [1.0, 0.0], bounds=[(0.2, 5), (-3, 3)]).x
    return float(scale), float(shift)
