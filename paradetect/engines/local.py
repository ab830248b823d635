"""The engine that runs the models in this process."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np

from ..embedding.encoder import SentenceEncoder
from ..pipeline.task import ParaphraseDetectionPipeline

Pairs = Sequence[tuple[str, str]]
Verdicts = list[dict[str, Any]]


class Engine:
    """Takes work in chunks, and yields each chunk's result in the chunks' order. Use it in a `with` block."""

    # How many chunks it takes at once to keep the engine busy.
    appetite = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def score(
        self, detect: ParaphraseDetectionPipeline, chunks: Sequence[Pairs], threshold: float
    ) -> Iterator[Verdicts]:
        return (detect.verdicts(chunk, threshold) for chunk in chunks)

    def embed(self, encoder: SentenceEncoder, chunks: Sequence[Sequence[str]]) -> Iterator[np.ndarray]:
        return map(encoder.embed, chunks)
