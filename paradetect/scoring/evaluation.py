"""Score labelled pairs through the pipeline, and say how well the model did."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tqdm.auto import tqdm

from ..errors import InputError
from ..files import LabelledPairs
from ..pipeline.task import ParaphraseDetectionPipeline
from .metrics import Metrics, Suggestion, measure, threshold_for_precision

CHUNK = 1024


@dataclass(frozen=True)
class Mistake:
    row: int
    text: str
    text_pair: str
    is_paraphrase: bool
    score: float


@dataclass(frozen=True)
class Evaluation:
    metrics: Metrics
    threshold: float
    truncated: int
    unreadable: int
    wanted_precision: float
    suggestion: Suggestion | None
    mistakes: list[Mistake]  # the most confident first


def score_with_progress(
    detect: ParaphraseDetectionPipeline, pairs: Sequence[tuple[str, str]], **options: Any
) -> list[dict[str, Any]]:
    results: list[dict[str, Any]] = []
    with tqdm(total=len(pairs), unit="pair", leave=False, disable=None) as bar:
        for start in range(0, len(pairs), CHUNK):
            results += detect(list(pairs[start : start + CHUNK]), **options)
            bar.update(len(results) - bar.n)
    return results


def evaluate(
    detect: ParaphraseDetectionPipeline,
    data: LabelledPairs,
    threshold: float = 0.5,
    wanted_precision: float = 0.95,
    max_mistakes: int = 5,
) -> Evaluation:
    if not 0 < wanted_precision <= 1:
        raise InputError(f"The wanted precision is a share above 0 and up to 1, not {wanted_precision}.")
    results = score_with_progress(detect, data.pairs, threshold=threshold)
    scores = [result["score"] for result in results]
    mistakes = [
        Mistake(row, *pair, bool(label), score)
        for row, pair, label, score in zip(data.rows, data.pairs, data.labels, scores, strict=True)
        if (score >= threshold) != bool(label)
    ]
    mistakes.sort(key=lambda mistake: -abs(mistake.score - mistake.is_paraphrase))
    return Evaluation(
        metrics=measure(data.labels, scores, threshold),
        threshold=threshold,
        truncated=sum(result["truncated"] for result in results),
        unreadable=sum("warning" in result for result in results),
        wanted_precision=wanted_precision,
        suggestion=threshold_for_precision(data.labels, scores, wanted_precision),
        mistakes=mistakes[:max_mistakes],
    )
