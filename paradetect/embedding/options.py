"""The options that checking documents and de-duplicating share."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from ..cache.memo import CacheMemo
from ..defaults import ENCODER
from ..errors import InputError
from ..pipeline.task import ParaphraseDetectionPipeline
from .encoder import VECTOR_TYPE, SentenceEncoder, chunks_by_length

VECTORS_FILE = "sentence-vectors.sqlite"
_TEXTS_PER_CHUNK = 512


@dataclass(frozen=True)
class SearchOptions:
    """The arguments that every searching job takes. `check_document` describes each."""

    model: str | os.PathLike[str] | ParaphraseDetectionPipeline = "default"
    encoder: str = ENCODER
    device: str | None = None
    cache: bool = True
    on_progress: Callable[[str, int, int], None] | None = None

    @classmethod
    def given(cls, options: dict[str, Any]) -> Self:
        names = [field.name for field in fields(cls)]
        if unknown := sorted(options.keys() - names):
            raise InputError(f"There is no option {unknown[0]!r} here: choose from {', '.join(names)}.")
        return cls(**options)

    def report(self, stage: str, done: int, total: int) -> None:
        if self.on_progress:
            self.on_progress(stage, done, total)

    def vectors(
        self, encoder: SentenceEncoder, texts: list[str], embed: Callable[[list[list[str]]], Iterable[np.ndarray]]
    ) -> np.ndarray:
        """(texts, width). `embed` gets chunks of the distinct texts that the cache lacks."""

        def compute(missing: list[str]) -> Iterator[tuple[list[str], np.ndarray]]:
            chunks, done = chunks_by_length(missing, _TEXTS_PER_CHUNK, len), 0
            self.report("Embedding", done, len(missing))
            for chunk, vectors in zip(chunks, embed(chunks), strict=True):
                yield chunk, vectors
                done += len(chunk)
                self.report("Embedding", done, len(missing))

        identity = f"{encoder.key} {encoder.precision}"
        memo = CacheMemo(VECTORS_FILE if self.cache else None, identity, VECTOR_TYPE)
        return np.array(memo.get(texts, compute), VECTOR_TYPE).reshape(len(texts), encoder.model.config.hidden_size)
