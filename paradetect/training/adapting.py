"""Adapt one of our models to a user's pairs, and keep only what is better on pairs that it did not learn from."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.special import expit, logit
from sklearn.model_selection import StratifiedGroupKFold
from transformers import AutoConfig

from ..checkpoints.adapter import ADAPTER_NAME, stack_adapters
from ..checkpoints.catalog import adapters_of, resolve_model
from ..checkpoints.loading import load
from ..pipeline.classifiers import is_ours, is_word_model
from ..scoring.metrics import measure
from .data.corpora import MIN_PAIRS_PER_LABEL, PairSet, read_training_pairs, report, sample
from .data.in_memory import with_data_checked
from .data.sources import as_sources, split_count
from .fine_tuning import last_linear
from .recipe import Output, Record
from .run import Run, read_record, saving

# Fewer pairs are each held out once, in one of three runs. Of more, one run holds out a fifth.
FEW_PAIRS, FOLDS = 1000, 3
# A change must win more pairs than it loses, by this many standard errors.
_LEAST_LEAD = 1.0
_SHIFTS = np.array(sorted(np.linspace(-4, 4, 81), key=abs))
_KEPT = {
    "start": "the starting model, since no change did better",
    "threshold": "the starting model with its threshold moved",
    "trained": "the trained model",
}


def is_adapting(settings: Any) -> bool:
    start = resolve_model(str(settings.start))
    if not settings.adapt or not Path(start, "config.json").is_file():
        return False
    config = AutoConfig.from_pretrained(start, trust_remote_code=False)
    return is_ours(config) and not is_word_model(config)


def adapt(output: Output, settings: Any, recipe: str, train: Callable[[Output, Any], Record]) -> Record:
    """`train` is the recipe itself, which writes a whole model."""
    sources = list(map(split_count, as_sources(settings.data)))
    run = Run(output, recipe, settings, [source for source, _ in sources])
    data = PairSet([], [])
    for source, count in sources:
        found = read_training_pairs([source], settings.columns)
        data += found.take(sample(list(range(len(found))), count, settings.seed))

    def trained(name: str, rows: np.ndarray) -> Path:
        folder, part = run.checkpoints / f"checkpoint-{name}", data.take(rows.tolist())
        if not (folder / "config.json").exists():
            train(folder, with_data_checked(replace(settings, data=part.pairs, columns=None), part.labels))
        return folder

    # A pair that stands twice, in either order, is held out both times.
    groups = [json.dumps(sorted(pair)) for pair in data.pairs]
    splitter = StratifiedGroupKFold(FOLDS if len(data) < FEW_PAIRS else 5, shuffle=True, random_state=0)
    folds = list(splitter.split(data.pairs, data.labels, groups))[: FOLDS if len(data) < FEW_PAIRS else 1]
    labels, before = np.array(data.labels, bool), _log_odds(str(settings.start), data)
    can_train = all(min(labels[rows].sum(), (~labels[rows]).sum()) >= MIN_PAIRS_PER_LABEL for rows, _ in folds)
    held_out: dict[str, list[np.ndarray]] = {"start": [], "threshold": [], "trained": []}
    for number, (rows, held) in enumerate(folds, 1):
        report(f"Trial {number} of {len(folds)}: holding out {len(held):,} of {len(data):,} pairs")
        held_out["start"].append(before[held])
        held_out["threshold"].append(before[held] + _best_shift(before[rows], labels[rows]))
        after = _log_odds(str(trained(str(number), rows)), data.take(held.tolist())) if can_train else before[held]
        held_out["trained"].append(after)

    truth = np.concatenate([labels[held] for _, held in folds])
    odds = {name: np.concatenate(parts) for name, parts in held_out.items()}
    kept = "start"
    for name in ("threshold", "trained"):
        gains = ((odds[name] >= 0) == truth).astype(int) - ((odds[kept] >= 0) == truth)
        kept = name if gains.sum() > _LEAST_LEAD * np.sqrt(np.abs(gains).sum()) else kept
    found_by = {name: measure(truth.astype(int).tolist(), expit(each).tolist()) for name, each in odds.items()}
    tried = ", ".join(f"{name} {100 * one.accuracy:.1f}" for name, one in found_by.items())
    report(f"Accuracy on {len(truth):,} held-out pairs: {tried}. Kept {_KEPT[kept]}.")

    last = ("1", folds[0][0]) if len(folds) == 1 else ("all", np.arange(len(data)))
    best = trained(*last) if kept == "trained" else None
    shift = _best_shift(before, labels) if kept == "threshold" else 0.0
    figures = {
        "held_out_pairs": len(truth),
        "accuracy_before": found_by["start"].accuracy,
        "accuracy_trained": found_by["trained"].accuracy,
        "accuracy_after": found_by[kept].accuracy,
        "accuracy_after_interval": found_by[kept].accuracy_interval,
        "f1_after": found_by[kept].f1,
        "shift": shift,
    }
    facts = read_record(str(best)) or {} if best else {}
    facts = {name: value for name, value in facts.items() if name.endswith(("examples", "pairs"))}
    members = {"start": read_record(resolve_model(str(settings.start)))}
    save = _saver(str(settings.start), best, shift)
    return run.finish(save, **facts, kept=kept, notes=[f"It is {_KEPT[kept]}."], members=members, figures=figures)


def _log_odds(model: str, data: PairSet) -> np.ndarray:
    return logit(np.clip([result["score"] for result in load(model).verdicts(data.pairs)], 1e-9, 1 - 1e-9))


def _best_shift(log_odds: np.ndarray, labels: np.ndarray) -> float:
    """The smallest of those that get the most pairs right."""
    return float(_SHIFTS[np.argmax(((log_odds + _SHIFTS[:, None] >= 0) == labels).sum(axis=1))])


def _saver(start: str, trained: Path | None, shift: float) -> Callable[[Path], None]:
    """An adapter on the start's own backbone, which so does not depend on what a later release bundles."""
    detect = load(trained or start, backend="fp32", device="cpu")
    with torch.no_grad():
        last_linear(detect.model).bias[detect.scorer.positive] += shift
    adapters = adapters_of(start)
    if not adapters or (trained and not (trained / ADAPTER_NAME).exists()):
        return saving(detect.model, detect.tokenizer)

    def save(folder: Path) -> None:
        own = [trained / ADAPTER_NAME] if trained else []
        stack_adapters([*adapters, *own], detect.model, folder / ADAPTER_NAME)
        detect.model.config.save_pretrained(folder)

    return save
