"""Score a table of pairs with the pipeline. The command and the demo both come through here."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from .cache import weights_key
from .files import PairVerdict, Summary, annotate_pairs
from .pipeline.task import ParaphraseDetectionPipeline

TRUNCATED_NOTE = "truncated: longer than the model reads"
UNREADABLE_NOTE = "mostly unknown to the model's vocabulary"
# Finer digits depend on the batch.
SCORE_DIGITS = 6


def score_table(
    detect: ParaphraseDetectionPipeline,
    source: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    columns: Sequence[str] | None = None,
    threshold: float = 0.5,
    escape: bool = True,
    on_progress: Callable[[int, int], None] | None = None,
    on_notice: Callable[[str], None] | None = None,
) -> Summary:
    """Write every row of `source` to `output` with its verdict, going on from an interrupted run if there was one."""

    def score(pairs: list[tuple[str, str]]) -> list[PairVerdict]:
        return [_verdict(result) for result in detect(pairs, threshold=threshold)]

    model = [
        weights_key(detect.model),
        detect.model.config.to_json_string(),
        detect.backend,
        detect.scorer.positive,
    ]
    return annotate_pairs(
        source,
        output,
        score,
        fingerprint=repr([*model, threshold]),
        columns=columns,
        escape=escape,
        on_progress=on_progress,
        on_notice=on_notice,
    )


def _verdict(result: dict[str, Any]) -> PairVerdict:
    notes = [TRUNCATED_NOTE] * result["truncated"] + [UNREADABLE_NOTE] * ("warning" in result)
    return PairVerdict(result["label"], round(result["score"], SCORE_DIGITS), "; ".join(notes))
