"""An entailment model whose answers are kept under runs/, so that a stopped benchmark goes on."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cache
from pathlib import Path

from tqdm import tqdm

import paradetect
from paradetect.cache.memo import JsonMemo
from paradetect.judge.encoder import chunks_by_length
from paradetect.judge.engine import fingerprint
from paradetect.pipeline.scorer import Judgement, Texts

ANSWERS = Path("runs/entailment.sqlite")


@cache
def kept_pipeline(model: str) -> paradetect.ParaphraseDetectionPipeline:
    # Every model gets the same rounding, and so the same time.
    detect = paradetect.load(model, backend="onnx-int8", device="cpu")
    memo, ask = JsonMemo(ANSWERS, fingerprint(detect)), detect.scorer.entailment

    def entailment(pairs: list[Texts], max_rows: int | None = None) -> list[Judgement]:
        def compute(missing: list[Texts]) -> Iterator[tuple[list[Texts], Iterable[dict]]]:
            for chunk in tqdm(chunks_by_length(missing, 128, lambda pair: len("".join(pair))), delay=30):
                yield chunk, map(asdict, ask(chunk, max_rows))

        return [Judgement(**answer) for answer in memo.get(pairs, compute)]

    detect.scorer.entailment = entailment
    return detect
