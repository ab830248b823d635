"""The pipeline of the `paraphrase-detection` task."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch

from ..errors import InputError
from ..hub.companions import save_with_card
from ..hub.upload import upload
from ..text.differences import find_differences
from .base import NOT_PARAPHRASE, PARAPHRASE, BasePipeline, Result
from .classifiers import POSITIVE_LABEL_KEY
from .inputs import Pair, read_pairs
from .scorer import Judgement, Scorer

_SWAPPED_RELATIONS = {"same": "same", "drops": "adds", "adds": "drops", "differs": "differs"}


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

    def __init__(
        self, model: Any, tokenizer: Any = None, *, backend: str = "auto", positive_label: Any = None, **kwargs: Any
    ) -> None:
        if backend == "auto" and kwargs.get("dtype") == torch.float32:
            backend = "fp32"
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
        """The results of `detect(pairs)` without its Python warnings, for a job that reports in its own words."""
        return self.run_single(list(read_pairs(pairs)), *self._settings(threshold=threshold))

    def save_pretrained(self, save_directory: Any, push_to_hub: bool = False, **options: Any) -> None:
        """Save a complete model folder: the weights, the tokenizer, any code that they need, and a model card."""
        folder = Path(save_directory)
        if folder.is_file():
            raise InputError(f"{folder} is a file: give a folder to save the pipeline in.")

        def save() -> None:
            self.model.save_pretrained(folder, **{} if push_to_hub else options)
            self.tokenizer.save_pretrained(folder)

        save_with_card(self.model, folder, save)
        if push_to_hub:
            self.push_to_hub(options.pop("repo_id", folder.name), **options)

    def push_to_hub(self, repo_id: str, *, max_shard_size: int | str = "50GB", **options: Any) -> str:
        """Upload what `save_pretrained` saves. Takes `private`, `token`, `commit_message` and their like."""
        return upload(repo_id, lambda folder: self.save_pretrained(folder, max_shard_size=max_shard_size), **options)

    def _result(self, pair: Pair, judgement: Judgement, threshold: float, explain: bool) -> Result:
        result = super()._result(pair, judgement, threshold, explain)
        if judgement.relation is not None:
            result["label"] = PARAPHRASE if judgement.relation == "same" else NOT_PARAPHRASE
            result["relation"] = _SWAPPED_RELATIONS[judgement.relation] if pair.is_swapped else judgement.relation
        if explain:
            result["differences"] = find_differences(pair.text, pair.text_pair)
        return result
