"""The pipeline of the `paraphrase-detection` task."""

import warnings
from collections.abc import Iterator, Sized
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from transformers import Pipeline

from ..configuration.base import LABELS
from ..errors import InputError, UnknownTextWarning
from ..hub.companions import save_with_card
from ..hub.upload import upload
from ..text.differences import find_differences
from .classifiers import POSITIVE_LABEL_KEY
from .inputs import Pair, check_threshold, is_one_pair, read_pair, read_pairs
from .scorer import Judgement, Scorer, Texts

# Pairs that are sorted by length together; also how far an iterator is read ahead.
WINDOW = 2048
UNREADABLE = "The model's vocabulary lacks most of a text, or what sets the two apart, so the score is held low."
_NOT_GIVEN: Any = object()


class ParaphraseDetectionPipeline(Pipeline):
    """Says whether two texts mean the same. docs/pipeline.md describes every input, option and result.

    >>> detect = pipeline("paraphrase-detection")
    >>> detect("The shop shuts at six.", "The store closes at 6.")["label"]
    'paraphrase'

    Args:
        backend: "auto", "fp32", "bf16", "onnx" or "onnx-int8".
        positive_label: The label that means a paraphrase, where a classifier's config leaves that unclear.
        threshold: The lowest score that is labelled a paraphrase. Also an argument of a call.
        explain: Whether results hold the texts' differences and the model's inputs. Also an argument of a call.
        batch_size: The most pairs in a batch, which is otherwise sized by its tokens. Also an argument of a call.
    """

    _load_tokenizer = True
    _load_processor = False
    _load_image_processor = False
    _load_video_processor = False
    _load_feature_extractor = False

    def __init__(
        self, model: Any, tokenizer: Any = None, *, backend: str = "auto", positive_label: Any = None, **kwargs: Any
    ) -> None:
        if tokenizer is None:
            raise InputError("The pipeline needs the model's tokenizer: add tokenizer=.")
        if backend == "auto" and kwargs.get("dtype") == torch.float32:
            backend = "fp32"
        super().__init__(model, tokenizer, **kwargs)
        self.scorer = Scorer(self.model, tokenizer, backend, positive_label)
        if positive_label is not None:
            setattr(self.model.config, POSITIVE_LABEL_KEY, self.model.config.id2label[self.scorer.positive])

    @property
    def backend(self) -> str:
        """The backend in use, with "auto" resolved."""
        return self.scorer.backend.name

    @property
    def max_tokens(self) -> int:
        """A pair of more tokens than this is `truncated`."""
        return self.scorer.max_tokens

    def __call__(self, inputs: Any = _NOT_GIVEN, text_pair: Any = _NOT_GIVEN, **options: Any) -> Any:
        """One pair gives one result, a collection of pairs a list, and an iterator an iterator."""
        if inputs is _NOT_GIVEN:
            inputs = options.pop("text", None)
        _, forward, post = self._sanitize_parameters(**{"batch_size": self._batch_size} | options)
        settings: tuple[dict, dict, dict] = ({}, self._forward_params | forward, self._postprocess_params | post)
        if text_pair is not _NOT_GIVEN:
            return self.run_single([read_pair((inputs, text_pair))], *settings)[0]
        if is_one_pair(inputs):
            return self.run_single([read_pair(inputs)], *settings)[0]
        if isinstance(inputs, Sized):
            return self.run_single(list(read_pairs(inputs)), *settings)
        return self._stream(read_pairs(inputs), settings)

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

    def _stream(self, pairs: Iterator[Pair], settings: tuple[dict, dict, dict]) -> Iterator[dict[str, Any]]:
        while window := list(islice(pairs, WINDOW)):
            yield from self.run_single(window, *settings)

    def _sanitize_parameters(self, **options: Any) -> tuple[dict, dict, dict]:
        # pipeline() hands these on, although they only concern loading.
        known = {"threshold", "explain", "batch_size", "local_files_only"}
        if unknown := sorted(set(options) - known):
            raise InputError(f"There is no option {unknown[0]!r} here: a call takes threshold, explain, batch_size.")
        forward: dict[str, Any] = {}
        post: dict[str, Any] = {}
        if (threshold := options.get("threshold")) is not None:
            forward["threshold"] = post["threshold"] = check_threshold(threshold)
        if (batch_size := options.get("batch_size")) is not None:
            if not isinstance(batch_size, int) or batch_size < 1:
                raise InputError(f"The batch size is a whole number from 1 up, not {batch_size!r}.")
            forward["batch_size"] = batch_size
        if "explain" in options:
            post["explain"] = bool(options["explain"])
        return {}, forward, post

    def preprocess(self, pairs: list[Pair]) -> dict[str, Any]:
        return {"pairs": pairs, "distinct": list(dict.fromkeys(pair.key for pair in pairs))}

    def _forward(self, inputs: dict[str, Any], threshold: float = 0.5, batch_size: int | None = None) -> dict[str, Any]:
        judged: dict[Texts, Judgement] = {}
        for start in range(0, len(inputs["distinct"]), WINDOW):
            window = inputs["distinct"][start : start + WINDOW]
            judged.update(zip(window, self.scorer.judge(window, threshold, batch_size), strict=True))
        return {"pairs": inputs["pairs"], "judged": judged}

    def postprocess(self, outputs: dict[str, Any], threshold: float = 0.5, explain: bool = False) -> list[dict]:
        results = []
        for pair in outputs["pairs"]:
            judgement = outputs["judged"][pair.key]
            result = {
                "label": LABELS[bool(judgement.score >= threshold)],
                "score": judgement.score,
                "truncated": judgement.truncated,
            }
            if judgement.unreadable:
                result["warning"] = UNREADABLE
            if explain:
                result |= {"differences": find_differences(pair.text, pair.text_pair)} | self._inputs(judgement)
            results.append(result)
        if count := sum("warning" in result for result in results):
            message = f"{count} of {len(results)} pairs: {UNREADABLE} The bundled models are for English."
            warnings.warn(message, UnknownTextWarning, stacklevel=4)
        return results

    def _inputs(self, judgement: Judgement) -> dict[str, Any]:
        """What a cosine model or the ensemble made its score from."""
        outputs, config = judgement.outputs, self.model.config
        if "similarity" in outputs:
            return {"similarity": outputs["similarity"]}
        if "inputs" not in outputs:
            return {}
        values = dict(zip(config.input_names, outputs["inputs"], strict=True))
        return {
            "members": {name: values[name] for name in config.members},
            "features": {name: values[name] for name in config.features},
            "contributions": dict(zip(config.input_names, outputs["contributions"], strict=True)),
        }
