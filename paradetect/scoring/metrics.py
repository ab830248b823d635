"""Figures for a set of labelled pairs, and the fit of a cosine's threshold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

CALIBRATION_BINS = 10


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

    def __str__(self) -> str:
        return f"{percent(self.accuracy, self.accuracy_interval)} / {percent(self.f1, self.f1_interval)}"


def percent(value: float, interval: Sequence[float]) -> str:
    return f"{100 * value:.1f} ({100 * interval[0]:.1f}–{100 * interval[1]:.1f})"


def measure(labels: ArrayLike, scores: ArrayLike, threshold: float = 0.5) -> Metrics:
    truth, probability = np.asarray(labels, dtype=bool), np.asarray(scores, dtype=float)
    # True negatives, false positives, false negatives, true positives.
    counts = np.bincount(2 * truth + (probability >= threshold), minlength=4)
    true_no, false_yes, false_no, true_yes = counts.tolist()
    wilson = binomtest(true_no + true_yes, len(truth)).proportion_ci(method="wilson")
    resamples = np.random.default_rng(0).multinomial(len(truth), counts / len(truth), size=2000)
    f1_low, f1_high = np.quantile(_f1(resamples), [0.025, 0.975])
    sizes, mean_score, share_true = reliability(truth, probability)
    return Metrics(
        pairs=len(truth),
        accuracy=(true_no + true_yes) / len(truth),
        accuracy_interval=(float(wilson.low), float(wilson.high)),
        precision=true_yes / max(true_yes + false_yes, 1),
        recall=true_yes / max(true_yes + false_no, 1),
        f1=float(_f1(counts)),
        f1_interval=(float(f1_low), float(f1_high)),
        auc=float(roc_auc_score(truth, probability)) if 0 < truth.sum() < len(truth) else None,
        calibration_error=float(np.average(np.abs(mean_score - share_true), weights=sizes)),
    )


def _f1(counts: np.ndarray) -> np.ndarray:
    return 2 * counts[..., 3] / np.maximum(2 * counts[..., 3] + counts[..., 1] + counts[..., 2], 1)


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
