"""Score a table of pairs with the pipeline. The command and the demo both come through here."""

import math
import os
from collections.abc import Callable, Sequence
from typing import Any

from ..cache.folders import weights_key
from ..engines import Engine, make_engine
from ..files import PairVerdict, Summary, annotate_pairs
from ..files.tables.resumable import CHUNK_ROWS
from ..pipeline.task import ParaphraseDetectionPipeline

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
    engine: str | Engine = "local",
) -> Summary:
    """Write every row of `source` to `output` with its verdict, going on from an interrupted run if there was one."""

    def score(pairs: list[tuple[str, str]]) -> list[PairVerdict]:
        size = min(CHUNK_ROWS, math.ceil(len(pairs) / runner.appetite))
        chunks = [pairs[start : start + size] for start in range(0, len(pairs), size)]
        return [_verdict(result) for results in runner.score(detect, chunks, threshold) for result in results]

    with make_engine(engine) as runner:
        return annotate_pairs(
            source,
            output,
            score,
            fingerprint=f"{fingerprint(detect)} {threshold}",
            columns=columns,
            escape=escape,
            on_progress=on_progress,
            on_notice=on_notice,
            chunks_at_once=runner.appetite,
        )


def fingerprint(detect: ParaphraseDetectionPipeline) -> str:
    """All that a pair's score depends on."""
    model = detect.model
    return repr([weights_key(model), model.config.to_json_string(), detect.backend, detect.scorer.positive])


def _verdict(result: dict[str, Any]) -> PairVerdict:
    notes = [TRUNCATED_NOTE] * result["truncated"] + [UNREADABLE_NOTE] * ("warning" in result)
    return PairVerdict(result["label"], round(result["score"], SCORE_DIGITS), "; ".join(notes))
