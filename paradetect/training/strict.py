"""Teach an entailment model word order and small facts, so that two texts entail each other only if they agree."""

import math
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
import torch
from scipy.optimize import minimize
from torch import Tensor, nn
from transformers import PreTrainedModel

from ..errors import InputError
from ..scoring.metrics import measure
from .adapting import adapt, is_adapting
from .data.corpora import PairSet, public_name, read_training_pairs
from .data.inferences import Answer
from .data.sources import as_sources, split_count
from .data.strict_mix import StrictMix
from .data.teacher import opinions
from .fine_tuning import MIN_PAIRS_TO_CALIBRATE, FineTuning
from .recipe import Output, Record, recipe
from .run import Run
from .settings import StrictSettings


@recipe(StrictSettings)
def train_strict(output: Output, settings: StrictSettings) -> Record:
    """Fine-tune an entailment model so that it keeps its three labels, and save it in the folder `output`."""
    if not is_adapting(settings):
        return _train(output, settings)
    # Our models know the written rewordings already, and a few pairs would be lost among them.
    return adapt(output, replace(settings, written=settings.written or 0), "strict", _train)


def _train(output: Output, settings: StrictSettings) -> Record:
    lists = (settings.data, settings.entailment, settings.positives, settings.rewordings, settings.translations)
    sources = [split_count(source)[0] for data in (*lists, settings.edits) for source in as_sources(data)]
    tuning = FineTuning(Run(output, "strict", settings, sources), settings)
    allowed = _allowed_labels(tuning.classifier)
    entailment = int(allowed[Answer.ENTAILMENT].nonzero())

    mix = _build_mix(settings)
    questions = [(inference.premise, inference.hypothesis) for inference in mix.inferences]
    tuning.describe(
        [name for _, name in sorted(tuning.classifier.config.id2label.items())], [text for text, _ in questions]
    )
    rows = tuning.encode(questions, settings.max_tokens)
    labels = allowed[[mix.inferences[place].answer for place in rows]].float()
    if settings.taught_by:
        taught = opinions([questions[place] for place in rows], str(settings.taught_by))
        labels = torch.column_stack([labels, torch.tensor([opinion.entailment for opinion in taught])])

    held_out: dict[str, tuple[Tensor, list[int]]] = {}

    def validate() -> dict[str, float]:
        held_out.update((name, _both_ways(tuning, held)) for name, held in mix.held_out.items() if held.pairs)
        each = {
            f"accuracy {name}": measure(truth, _scores(logits, entailment)).accuracy
            for name, (logits, truth) in held_out.items()
        }
        return {"accuracy": float(np.mean(list(each.values()))), **each}

    # A validation costs as much as minutes of training, so there is one before the first step and one at the last.
    curves = tuning.fit(
        list(rows.values()),
        labels,
        partial(_loss, entailment),
        validate,
        rank=settings.rank,
        learning_rate=settings.learning_rate,
        epochs=settings.epochs,
        validations=1,
        max_steps=settings.max_steps,
    )
    if not held_out:  # the run was stopped after its last step
        validate()

    logits, truth = (
        torch.cat([its for its, _ in held_out.values()]),
        [one for _, its in held_out.values() for one in its],
    )
    scale, shift = _calibrate(logits, truth, entailment)
    after = measure(truth, _scores(logits, entailment, scale, shift))
    figures = {
        "held_out_pairs": after.pairs,
        "accuracy_before": curves[0]["eval_accuracy"],
        "accuracy_after": after.accuracy,
        "accuracy_after_interval": after.accuracy_interval,
        "temperature": 1 / scale,
        "shift": shift,
    }
    counts = {"examples": len(rows), "written_pairs": mix.written_pairs, "edited_pairs": mix.edited_pairs}
    shifts = allowed[Answer.ENTAILMENT] * (shift - settings.caution)
    return tuning.finish(scale, shifts, **counts, figures=figures, curves=curves)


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


def _loss(entailment: int, logits: Tensor, labels: Tensor) -> Tensor:
    """Minus the log of the probability that the right labels have together.

    A further column of `labels` is a teacher's probability of entailment. Half of the loss is then the gap to it.
    """
    right, teacher = labels[:, : logits.shape[1]].bool(), labels[:, logits.shape[1] :]
    log_probabilities = logits.log_softmax(dim=-1)
    loss = -log_probabilities.masked_fill(~right, -math.inf).logsumexp(dim=-1).mean()
    if not teacher.numel():
        return loss
    log_odds = log_probabilities[:, entailment].exp().logit(eps=1e-6)
    return (loss + nn.functional.binary_cross_entropy_with_logits(log_odds, teacher[:, 0])) / 2


def _both_ways(tuning: FineTuning, data: PairSet) -> tuple[Tensor, list[int]]:
    """(pairs, 2, labels): the logits with each text as the premise. And those pairs' labels."""
    ahead, back = tuning.encode(data.pairs), tuning.encode([(second, first) for first, second in data.pairs])
    places = [place for place in ahead if place in back]
    logits = [tuning.logits([rows[place] for place in places]) for rows in (ahead, back)]
    return torch.stack(logits, dim=1), [data.labels[place] for place in places]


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
