"""Figures for a set of labelled pairs, and the choice of a threshold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

CALIBRATION_BINS = 10
# What a threshold can be chosen for. Each is a property of `_Counts`.
OBJECTIVES = ("accuracy", "balanced_accuracy", "f1")


@dataclass(frozen=True)
class Metrics:
    """Shares from 0 to 1, with 95% intervals. `auc` is None where the pairs all have one label."""

    pairs: int
    accuracy: float
    accuracy_interval: tuple[float, float]
    precision: float
    recall: float
    f1: float
    f1_interval: tuple[float, float]
    auc: float | None
    calibration_error: float
    balanced_accuracy: float

    def __str__(self) -> str:
        return f"{percent(self.accuracy, self.accuracy_interval)} / {percent(self.f1, self.f1_interval)}"


def percent(value: float, interval: Sequence[float]) -> str:
    return f"{100 * value:.1f} ({100 * interval[0]:.1f}–{100 * interval[1]:.1f})"


class _Counts(NamedTuple):
    """The four kinds of verdict, as numbers, or as arrays with a number for each of many cases."""

    true_no: Any
    false_yes: Any
    false_no: Any
    true_yes: Any

    @property
    def accuracy(self) -> Any:
        return (self.true_no + self.true_yes) / sum(self)

    @property
    def balanced_accuracy(self) -> Any:
        """It needs pairs of both labels."""
        return (self.true_yes / (self.true_yes + self.false_no) + self.true_no / (self.true_no + self.false_yes)) / 2

    @property
    def f1(self) -> Any:
        return 2 * self.true_yes / np.maximum(2 * self.true_yes + self.false_yes + self.false_no, 1)


def measure(labels: ArrayLike, scores: ArrayLike, threshold: float = 0.5) -> Metrics:
    truth, probability = np.asarray(labels, dtype=bool), np.asarray(scores, dtype=float)
    said_yes = probability >= threshold
    counts = _Counts(
        true_no=int(np.sum(~truth & ~said_yes)),
        false_yes=int(np.sum(~truth & said_yes)),
        false_no=int(np.sum(truth & ~said_yes)),
        true_yes=int(np.sum(truth & said_yes)),
    )
    has_both_labels = 0 < truth.sum() < len(truth)
    wilson = binomtest(counts.true_no + counts.true_yes, len(truth)).proportion_ci(method="wilson")
    resamples = np.random.default_rng(0).multinomial(len(truth), np.array(counts) / len(truth), size=2000)
    f1_low, f1_high = np.quantile(_Counts(*resamples.T).f1, [0.025, 0.975])
    sizes, mean_score, share_true = reliability(truth, probability)
    return Metrics(
        pairs=len(truth),
        accuracy=counts.accuracy,
        accuracy_interval=(float(wilson.low), float(wilson.high)),
        precision=counts.true_yes / max(counts.true_yes + counts.false_yes, 1),
        recall=counts.true_yes / max(counts.true_yes + counts.false_no, 1),
        f1=float(counts.f1),
        f1_interval=(float(f1_low), float(f1_high)),
        auc=float(roc_auc_score(truth, probability)) if has_both_labels else None,
        calibration_error=float(np.average(np.abs(mean_score - share_true), weights=sizes)),
        balanced_accuracy=counts.balanced_accuracy if has_both_labels else counts.accuracy,
    )


def reliability(labels: ArrayLike, scores: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each tenth of the score's range that holds pairs: how many, their mean score, their share of paraphrases."""
    probability = np.asarray(scores, dtype=float)
    bins = np.minimum((probability * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    sizes = np.bincount(bins)
    used = sizes > 0
    score_sums, label_sums = (np.bincount(bins, probability), np.bincount(bins, np.asarray(labels, dtype=float)))
    return sizes[used], score_sums[used] / sizes[used], label_sums[used] / sizes[used]


def _cuts(labels: ArrayLike, scores: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each distinct score, highest first, with the paraphrases and the other pairs that score at least as much."""
    values = np.asarray(scores, dtype=float)
    order = np.argsort(-values, kind="stable")
    values, truth = values[order], np.asarray(labels, dtype=bool)[order]
    ends = np.append(values[1:] != values[:-1], True)
    return values[ends], np.cumsum(truth)[ends], np.cumsum(~truth)[ends]


def best_threshold(labels: ArrayLike, scores: ArrayLike, objective: str) -> float:
    """The threshold from 0 to 1 that does best on pairs of both labels, by one of `OBJECTIVES`.

    It lies midway between two scores. Of equally good ones, the nearest to the models' own 0.5 is taken.
    """
    values, true_yes, false_yes = _cuts(labels, scores)
    paraphrases, others = true_yes[-1], false_yes[-1]
    if values[0] < 1:
        # A threshold above every score, which accepts no pair, may be the best.
        values, true_yes, false_yes = np.append(1.0, values), np.append(0, true_yes), np.append(0, false_yes)
    below = np.append(values[1:], 0.0)
    midway = (values + below) / 2
    # Between neighbouring floats there is no room, and the midpoint is rounded onto one of them.
    thresholds = np.where(midway > below, midway, values)
    quality = getattr(_Counts(others - false_yes, false_yes, paraphrases - true_yes, true_yes), objective)
    best = thresholds[np.isclose(quality, quality.max(), rtol=1e-12)]
    return float(best[np.argmin(np.abs(best - 0.5))])


def fit_cosine(labels: ArrayLike, similarities: ArrayLike) -> tuple[float, float]:
    """The threshold of the highest accuracy, and the slope of the sigmoid through it that fits the labels best."""
    values, true_yes, false_yes = _cuts(labels, similarities)
    best = int(np.argmax(true_yes - false_yes))
    threshold = float(values[best] + values[best + 1]) / 2 if best + 1 < len(values) else float(values[best]) - 1e-6
    margins = np.asarray(similarities, dtype=float) - threshold
    spread = max(float(margins.std()), 1e-6)
    slope = LogisticRegression(fit_intercept=False).fit(margins[:, None] / spread, labels).coef_.item()
    # A slope below zero would turn the verdicts round, so that the threshold no longer held.
    return threshold, max(slope, 0.01) / spread


@dataclass(frozen=True)
class Suggestion:
    threshold: float
    precision: float
    recall: float


def threshold_for_precision(labels: ArrayLike, scores: ArrayLike, wanted: float) -> Suggestion | None:
    """The threshold that finds the most paraphrases at the wanted precision on these pairs, if any does."""
    values, true_yes, false_yes = _cuts(labels, scores)
    precision = true_yes / (true_yes + false_yes)
    good = np.flatnonzero((precision >= wanted) & (true_yes > 0))
    if not len(good):
        return None
    best = good[np.argmax(true_yes[good])]
    # The shortest decimal that cuts at the same place, so that the printed number does what it says.
    below = values[best + 1] if best + 1 < len(values) else 0.0
    rounded = (float(np.floor(values[best] * 10**digits) / 10**digits) for digits in range(2, 13))
    threshold = next((value for value in rounded if below < value <= values[best]), float(values[best]))
    return Suggestion(threshold, float(precision[best]), float(true_yes[best] / true_yes[-1]))
