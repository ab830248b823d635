"""The pipeline of the `paraphrase-detection` task."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from transformers import AutoTokenizer

from ..errors import SeveralSentencesWarning, use_multilingual
from ..text.differences import find_differences
from ..text.sentences import sentence_spans
from .base import NOT_PARAPHRASE, PARAPHRASE, BasePipeline, Result
from .classifiers import POSITIVE_LABEL_KEY, has_vocabulary
from .inputs import Pair, read_pairs
from .scorer import Judgement, Scorer

_SWAPPED_RELATIONS = {"same": "same", "drops": "adds", "adds": "drops", "differs": "differs"}
# Most single sentences have no such place, and so need not be split to find that out.
_POSSIBLE_SENTENCE_END = re.compile(r"[.!?][\"”’')]*\s+[^a-z\s]")
NOT_ENGLISH = "A text is not in English, so the verdict says little"


class ParaphraseDetectionPipeline(BasePipeline):
    """Says whether two texts mean the same. docs/pipeline.md describes every input, option and result.

    >>> import paradetect
    >>> detect = paradetect.load("ensemble")
    >>> detect("The man had a white dog.", "The man had a dog that was white.")["label"]
    'paraphrase'

    Args:
        model: One of our models, a two-label paraphrase classifier, or an entailment (NLI) classifier.
        tokenizer: The model's tokenizer.
        backend: "auto", "fp32", "bf16", "onnx" or "onnx-int8".
        positive_label: The label that means a paraphrase, or among three labels entailment, where the model's
            config leaves that unclear.
        **kwargs: What `transformers.Pipeline` takes, and the defaults of a call's `threshold`, `explain` and
            `batch_size`.
    """

    scorer: Scorer
    _has_advised = False

    def __init__(
        self, model: Any, tokenizer: Any = None, *, backend: str = "auto", positive_label: Any = None, **kwargs: Any
    ) -> None:
        if backend == "auto" and kwargs.get("dtype") == torch.float32:
            backend = "fp32"
        if (
            tokenizer is not None
            and not has_vocabulary(tokenizer)
            and Path(model.name_or_path, "tokenizer.json").exists()
        ):
            # The folder of an adapted model holds none, and the whole model that was made of it does.
            tokenizer = AutoTokenizer.from_pretrained(model.name_or_path)
        super().__init__(model, tokenizer, backend=backend, positive_label=positive_label, **kwargs)
        if positive_label is not None:
            setattr(self.model.config, POSITIVE_LABEL_KEY, self.model.config.id2label[self.scorer.positive])

    def _make_scorer(self, backend: str, positive_label: Any) -> Scorer:
        return Scorer(self.model, self.tokenizer, backend, positive_label)

    @property
    def backend(self) -> str:
        """The backend in use, with "auto" resolved."""
        return self.scorer.backend.name

    @property
    def is_entailment_model(self) -> bool:
        """Whether the model is asked in both directions, and its results hold a `relation`."""
        return self.scorer.labels.is_entailment

    def verdicts(self, pairs: Iterable[tuple[str, str]], threshold: float | None = None) -> list[Result]:
        """As `detect(pairs)`, with no Python warning: for a job that asks many times, and tells its user once."""
        return self.run_single(list(read_pairs(pairs)), *self._settings(threshold=threshold))

    def advice(self, pairs: Iterable[tuple[str, str]]) -> SeveralSentencesWarning | None:
        """A pointer to `compare`, the first time that a model of the gist gets several sentences on both sides."""
        if self._has_advised or self.is_entailment_model:
            return None
        if not any(a != b and _has_several_sentences(a) and _has_several_sentences(b) for a, b in pairs):
            return None
        self._has_advised = True
        return SeveralSentencesWarning(
            "This model judges the gist of a sentence, and often misses one changed fact among several sentences. "
            "To check that a rewrite kept every fact, use `paradetect.compare`, or the command `paradetect compare`."
        )

    def _warnings(self, pairs: list[Pair], results: list[Result]) -> list[Warning]:
        found = super()._warnings(pairs, results)
        if advice := self.advice(pair.key for pair in pairs):
            found.append(advice)
        return found

    def _result(self, pair: Pair, judgement: Judgement, threshold: float, explain: bool) -> Result:
        result = super()._result(pair, judgement, threshold, explain)
        if judgement.foreign:
            result["warning"] = f"{result.get('warning', '')} {NOT_ENGLISH}: {use_multilingual()}.".lstrip()
        if judgement.relation is not None:
            result["label"] = PARAPHRASE if judgement.relation == "same" else NOT_PARAPHRASE
            result["relation"] = _SWAPPED_RELATIONS[judgement.relation] if pair.is_swapped else judgement.relation
        if explain:
            result["differences"] = find_differences(pair.text, pair.text_pair)
        return result


def _has_several_sentences(text: str) -> bool:
    return _POSSIBLE_SENTENCE_END.search(text) is not None and len(sentence_spans(text)) > 1
