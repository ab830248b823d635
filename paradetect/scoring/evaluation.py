"""Score labelled pairs through the pipeline, and say how well the model did."""

import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from tqdm.auto import tqdm

from ..checkpoints.loading import load, shared_pipeline
from ..errors import InputError, not_english_notice, option
from ..files import LabelledPairs
from ..files.tables.columns import Columns
from ..files.tables.table import count_of
from ..pipeline.base import UNREADABLE
from ..pipeline.inputs import check_threshold
from ..pipeline.task import NOT_ENGLISH, ParaphraseDetectionPipeline
from ..text.normalization import normalize
from .labelled import PairData, labelled_pairs
from .metrics import Metrics, Suggestion, measure, percent, threshold_for_precision

CHUNK = 1024
_SKIPPED_LISTED = 3

Model = str | os.PathLike[str] | ParaphraseDetectionPipeline


@dataclass(frozen=True)
class Mistake:
    """A pair that the model got wrong. `is_paraphrase` is its label."""

    row: int
    text: str
    text_pair: str
    is_paraphrase: bool
    score: float


@dataclass(frozen=True)
class Evaluation(Metrics):
    """How well a model did on labelled pairs. Every share runs from 0 to 1, and printing it gives a table.

    Attributes:
        pairs: How many pairs were measured.
        accuracy: The share of right verdicts.
        accuracy_interval: Its 95% confidence interval.
        precision: Of the pairs that the model called paraphrases, the share that are.
        recall: Of the paraphrases, the share that the model found.
        f1: The harmonic mean of precision and recall.
        f1_interval: Its 95% confidence interval.
        auc: The chance that a paraphrase scores above another pair, or None where all pairs have one label.
        calibration_error: How far the scores are, on average, from the true share of paraphrases among their like.
        balanced_accuracy: The mean of the accuracy on the paraphrases and the accuracy on the other pairs.
        threshold: The lowest score that counted as a paraphrase.
        truncated: How many pairs were longer than the model reads.
        unreadable: How many pairs were mostly unknown to the model's vocabulary.
        wanted_precision: The precision that `suggestion` aims at.
        suggestion: The `threshold` that reaches it, with its `precision` and `recall`, or None if none does.
        mistakes: The most confident wrong verdicts, each with `row`, `text`, `text_pair`, `is_paraphrase` and `score`.
        skipped: The number of each row that lacked a text or a label, with the reason.
        notices: The choices made in reading the pairs, such as which columns hold the texts.
        foreign: How many pairs were not in English, where the model is for English.
    """

    threshold: float
    truncated: int
    unreadable: int
    wanted_precision: float
    suggestion: Suggestion | None
    mistakes: list[Mistake] = field(repr=False)
    skipped: list[tuple[int, str]] = field(repr=False)
    notices: list[str] = field(repr=False)
    foreign: int = 0

    def cautions(self) -> list[str]:
        """A sentence on each kind of pair that was left out, or that the model could not read in full."""
        found = []
        if self.skipped:
            rows = [f"row {row}: {reason}" for row, reason in self.skipped[:_SKIPPED_LISTED]]
            if len(self.skipped) > _SKIPPED_LISTED:
                rows.append("...")
            found.append(f"Left out {count_of(len(self.skipped), 'row')} ({'; '.join(rows)}).")
        if self.truncated:
            found.append(
                f"Truncated {count_of(self.truncated, 'pair')}, so a verdict may miss a difference. "
                "Use `compare` for long texts."
            )
        if self.unreadable:
            found.append(f"Gave a low score to {count_of(self.unreadable, 'pair')} mostly unknown to the model.")
        if self.foreign:
            found.append(not_english_notice(count_of(self.foreign, "pair")))
        return found

    def to_dict(self) -> dict[str, Any]:
        """What `paradetect evaluate --json` prints. There, `skipped` is a count."""
        return asdict(self) | {"skipped": len(self.skipped)}

    def __str__(self) -> str:
        figures = {
            "pairs": f"{self.pairs:,}",
            "accuracy": percent(self.accuracy, self.accuracy_interval),
            "balanced accuracy": f"{100 * self.balanced_accuracy:.1f}",
            "precision": f"{100 * self.precision:.1f}",
            "recall": f"{100 * self.recall:.1f}",
            "F1": percent(self.f1, self.f1_interval),
            "AUC": "none: all pairs have one label" if self.auc is None else f"{self.auc:.3f}",
            "calibration error": f"{self.calibration_error:.3f}",
        }
        lines = [f"{name:<19}{value}" for name, value in figures.items()]
        lines += ["", f"At threshold {self.threshold:g}, with 95% intervals in brackets.", self._advice()]
        if self.mistakes:
            lines += ["", "Worst mistakes:"]
        for mistake in self.mistakes:
            truth = "paraphrase" if mistake.is_paraphrase else "not_paraphrase"
            lines.append(f"  row {mistake.row}: labelled {truth}, scored {mistake.score:.3f}")
            # Normalised text has no line break, and no control character that would steer a terminal.
            lines += [f"    {normalize(mistake.text)}", f"    {normalize(mistake.text_pair)}"]
        return "\n".join(lines)

    def _advice(self) -> str:
        wanted, cut = f"{100 * self.wanted_precision:g}", self.suggestion
        if cut is None:
            return f"No threshold reaches a precision of {wanted} on these pairs."
        return (
            f"For a precision of {wanted}, use {option('threshold', cut.threshold)}: "
            f"precision {100 * cut.precision:.1f} and recall {100 * cut.recall:.1f} on these pairs."
        )


def evaluate(
    pairs: PairData,
    labels: Iterable[Any] | None = None,
    model: Model = "default",
    *,
    columns: Columns | None = None,
    threshold: float = 0.5,
    precision: float = 0.95,
    mistakes: int = 5,
    backend: str = "auto",
    device: str | None = None,
    positive_label: str | int | None = None,
) -> Evaluation:
    """Measure a model on labelled pairs, and suggest a threshold.

    A row that lacks a text or a label is left out with a warning.

    >>> pairs = [("The man had a white dog.", "The man had a dog that was white."), ("It is late.", "Coal is black.")]
    >>> evaluate(pairs, [True, False], model="ensemble").accuracy
    1.0

    Args:
        pairs: A list of pairs or of dicts, a dict of columns, a DataFrame, an array, a `Dataset`, or a table's path.
        labels: One for each pair, such as 1 and 0, True and False, or "yes" and "no". By default, a column of `pairs`.
        model: A bundled name, a folder, a Hub id or a pipeline. It may be an entailment model.
        columns: The two texts and perhaps the label, by name or by position from 1. By default they are recognised.
        threshold: The lowest score that counts as a paraphrase. It holds even if a pipeline has its own.
        precision: The precision, above 0 and up to 1, for which a threshold is suggested.
        mistakes: How many of the worst mistakes to keep.
        backend: How to run a transformer: "auto", "fp32", "bf16", "onnx" or "onnx-int8".
        device: Where the model runs, such as "cpu" or "cuda:1". By default, a GPU if there is one.
        positive_label: The model's label for a paraphrase, or for entailment, where its config leaves that unclear.

    Returns:
        The figures, a suggested threshold and the worst mistakes.
    """
    check_settings(threshold, precision, mistakes)
    data = labelled_pairs(pairs, labels, columns)
    detect = open_pipeline(model, backend, device, positive_label)
    found = evaluate_pipeline(detect, data, threshold, precision, mistakes)
    for caution in found.cautions():
        warnings.warn(caution, stacklevel=2)
    if advice := detect.advice(data.pairs):
        warnings.warn(advice, stacklevel=2)
    return found


def check_settings(threshold: float, precision: float, mistakes: int) -> None:
    check_threshold(threshold)
    if not isinstance(precision, int | float) or not 0 < precision <= 1:
        raise InputError(f"{option('precision')} takes a share above 0 and up to 1, not {precision!r}.")
    if not isinstance(mistakes, int) or mistakes < 0:
        raise InputError(f"{option('mistakes')} takes a whole number from 0 up, not {mistakes!r}.")


def open_pipeline(
    model: Model, backend: str, device: str | None, positive_label: str | int | None
) -> ParaphraseDetectionPipeline:
    if backend == "auto" and positive_label is None:
        return shared_pipeline(model, device)
    if isinstance(model, ParaphraseDetectionPipeline):
        raise InputError(
            f"The model is loaded already: give {option('backend')} and {option('positive_label')} to `load` instead."
        )
    return load(model, backend=backend, device=device, positive_label=positive_label)


def evaluate_pipeline(
    detect: ParaphraseDetectionPipeline, data: LabelledPairs, threshold: float, precision: float, max_mistakes: int
) -> Evaluation:
    """The work of `evaluate` without its Python warnings."""
    results = score_with_progress(detect, data.pairs, threshold)
    scores = [result["score"] for result in results]
    mistakes = [
        Mistake(row, *pair, bool(label), score)
        for row, pair, label, score in zip(data.rows, data.pairs, data.labels, scores, strict=True)
        if (score >= threshold) != bool(label)
    ]
    mistakes.sort(key=lambda mistake: 1 - mistake.score if mistake.is_paraphrase else mistake.score, reverse=True)
    return Evaluation(
        **asdict(measure(data.labels, scores, threshold)),
        threshold=threshold,
        truncated=sum(result["truncated"] for result in results),
        unreadable=sum(UNREADABLE in result.get("warning", "") for result in results),
        foreign=sum(NOT_ENGLISH in result.get("warning", "") for result in results),
        wanted_precision=precision,
        suggestion=threshold_for_precision(data.labels, scores, precision),
        mistakes=mistakes[:max_mistakes],
        skipped=data.skipped,
        notices=data.notices,
    )


def score_with_progress(
    detect: ParaphraseDetectionPipeline, pairs: Sequence[tuple[str, str]], threshold: float | None = None
) -> list[dict[str, Any]]:
    results: list[dict[str, Any]] = []
    with tqdm(total=len(pairs), unit="pair", leave=False, disable=None) as bar:
        for start in range(0, len(pairs), CHUNK):
            results += detect.verdicts(pairs[start : start + CHUNK], threshold)
            bar.update(len(results) - bar.n)
    return results
