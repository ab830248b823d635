"""Score a table of pairs with the pipeline. The command and the demo both come through here."""

import math
import os
from collections.abc import Callable, Sequence
from typing import Any

from ..errors import InputError, not_english_notice
from ..files import PairVerdict, Summary, annotate_pairs
from ..files.tables.job import NOTE_SEPARATOR, SCORE_DIGITS
from ..files.tables.resumable import CHUNK_ROWS
from ..files.tables.table import count_of
from ..judge.engine import Engine, fingerprint
from ..judge.ray_engine import make_engine
from ..pipeline.base import UNREADABLE
from ..pipeline.inputs import check_threshold
from ..pipeline.task import NOT_ENGLISH, ParaphraseDetectionPipeline

TRUNCATED_NOTE = "truncated: longer than the model reads"
UNREADABLE_NOTE = "mostly unknown to the model's vocabulary"
FOREIGN_NOTE = "not in English"


def score_table(
    detect: ParaphraseDetectionPipeline,
    source: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    columns: Sequence[str | int] | None = None,
    threshold: float = 0.5,
    encoding: str | None = None,
    escape: bool = True,
    on_progress: Callable[[int, int], None] | None = None,
    on_notice: Callable[[str], None] | None = None,
    engine: str | Engine = "local",
) -> Summary:
    """Write every row of a table of pairs with its verdict, going on from an interrupted run if there was one.

    The added columns are `paraphrase_label`, `paraphrase_score` and `paraphrase_note`. An entailment model also
    gives `relation`.

    Args:
        detect: The pipeline, as `paradetect.load` gives it.
        source: The table: a path, `book.xlsx#Sheet`, `-` for standard input, or `hf:NAME[:CONFIG][:SPLIT]`.
        output: The file to write, whose extension names its format, or `-` for standard output.
        columns: The two texts, by name or by position from 1. By default they are found by their names or content.
        threshold: The lowest score that is labelled a paraphrase.
        encoding: That of a text file, in place of the one that is guessed.
        escape: Whether to guard CSV and TSV cells against being run as spreadsheet formulas.
        on_progress: Called with the rows done and the rows in all.
        on_notice: Called with each thing that the user should know, such as a title row that was left out.
        engine: Where the model runs: "local", "ray", or a `RayEngine`.

    Returns:
        The counts of rows, paraphrases and notes, and the notices.
    """
    if not isinstance(detect, ParaphraseDetectionPipeline):
        raise InputError("The first argument is a pipeline, as in score_table(paradetect.load(), source, output).")
    check_threshold(threshold)
    advice: list[str] = []

    def advise(message: str) -> None:
        advice.append(message)
        if on_notice:
            on_notice(message)

    def score(pairs: list[tuple[str, str]]) -> list[PairVerdict]:
        if warning := detect.advice(pairs):
            advise(str(warning))
        size = min(CHUNK_ROWS, math.ceil(len(pairs) / runner.appetite))
        chunks = [pairs[start : start + size] for start in range(0, len(pairs), size)]
        return [_verdict(result) for results in runner.score(detect, chunks, threshold) for result in results]

    with make_engine(engine) as runner:
        summary = annotate_pairs(
            source,
            output,
            score,
            fingerprint=f"{fingerprint(detect)} {threshold}",
            columns=columns,
            encoding=encoding,
            escape=escape,
            on_progress=on_progress,
            on_notice=on_notice,
            chunks_at_once=runner.appetite,
            with_relation=detect.is_entailment_model,
        )
    if foreign := summary.notes.get(FOREIGN_NOTE):
        advise(not_english_notice(count_of(foreign, "row")))
    summary.notices += advice
    return summary


def _verdict(result: dict[str, Any]) -> PairVerdict:
    notes = []
    if result["truncated"]:
        notes.append(TRUNCATED_NOTE)
    if UNREADABLE in result.get("warning", ""):
        notes.append(UNREADABLE_NOTE)
    if NOT_ENGLISH in result.get("warning", ""):
        notes.append(FOREIGN_NOTE)
    score = round(result["score"], SCORE_DIGITS)
    return PairVerdict(result["label"], score, NOTE_SEPARATOR.join(notes), result.get("relation"))
