"""Where the models run. This engine runs them in this process."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np

from ..cache.folders import weights_key
from ..pipeline.task import ParaphraseDetectionPipeline
from .encoder import SentenceEncoder

Pairs = Sequence[tuple[str, str]]
Results = list[dict[str, Any]]

TOO_LONG = "not checked: the sentence is too long for the model"
UNREADABLE = "not checked: the model cannot read some of its characters"
FOREIGN = "not checked: it or its counterpart is not in English"
# An answer holds its note by the position in this list.
NOTES = (None, TOO_LONG, UNREADABLE, FOREIGN)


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
    ) -> Iterator[Results]:
        return (detect.verdicts(chunk, threshold) for chunk in chunks)

    def answer(self, detect: ParaphraseDetectionPipeline, chunks: Sequence[Pairs]) -> Iterator[np.ndarray]:
        return (answers(detect, chunk) for chunk in chunks)

    def embed(self, encoder: SentenceEncoder, chunks: Sequence[Sequence[str]]) -> Iterator[np.ndarray]:
        return map(encoder.embed, chunks)


def answers(detect: ParaphraseDetectionPipeline, pairs: Pairs) -> np.ndarray:
    """For each normalised pair: its score, its place in `NOTES`, and whether the first text contradicts the second.

    An entailment model's score is of one direction.
    """
    scorer = detect.scorer
    judgements = scorer.entailment(list(pairs)) if detect.is_entailment_model else scorer.judge(list(pairs), 0.5)
    labels = {str(name).lower(): index for index, name in detect.model.config.id2label.items()}
    rows = []
    for one in judgements:
        note = TOO_LONG if one.truncated else UNREADABLE if one.unreadable else FOREIGN if one.foreign else None
        against = {
            index: logit for index, logit in enumerate(one.outputs.get("logits", ())) if index != scorer.positive
        }
        is_contradicted = bool(against) and max(against, key=against.__getitem__) == labels.get("contradiction")
        rows.append((one.score, NOTES.index(note), is_contradicted))
    return np.array(rows, np.float64)


def fingerprint(detect: ParaphraseDetectionPipeline) -> str:
    """All that a pair's score depends on, besides its texts. It tells whether kept results are this model's."""
    model = detect.model
    parts = [weights_key(model), model.config.to_json_string(), detect.backend, detect.scorer.positive]
    if detect.is_entailment_model:
        parts.append("both ways")
    return repr(parts)
