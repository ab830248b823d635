"""The pipeline as far as a word model needs it. A saved folder's copy of the code runs this one."""

import functools
import inspect
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sized
from itertools import islice
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from transformers import Pipeline

from ..configuration.base import LABELS
from ..configuration.saving import Publisher
from ..errors import InputError, UnknownTextWarning
from .base_scorer import BaseScorer, Judgement, Texts
from .inputs import Pair, check_threshold, is_list_of_texts, is_one_pair, read_pair, read_pairs, read_two_lists

# Pairs that are sorted by length together; also how far an iterator is read ahead.
WINDOW = 2048
UNREADABLE = "The model's vocabulary lacks most of a text, or what sets the two apart, so the score is held low."
NOT_PARAPHRASE, PARAPHRASE = LABELS
_NOT_GIVEN: Any = object()

Result = dict[str, Any]
# The arguments of `preprocess`, `_forward` and `postprocess`.
Settings = tuple[dict[str, Any], dict[str, Any], dict[str, Any]]
Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def refusing_unknown_options(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Answer a mistyped option with an `InputError` that lists the known ones, and not with a `TypeError`."""
    known = [name for name in inspect.signature(function).parameters if name != "self"]

    @functools.wraps(function)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        for name in kwargs:
            if name not in known:
                raise InputError(f"There is no option {name!r} here: choose from {', '.join(known)}.")
        return function(*args, **kwargs)

    return checked


class BasePipeline(Pipeline):
    """Says whether two texts mean the same: `detect(a, b)` gives a `label`, a `score` and `truncated`."""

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
        super().__init__(model, tokenizer, **kwargs)
        self.scorer = self._make_scorer(backend, positive_label)

    def _make_scorer(self, backend: str, positive_label: Any) -> BaseScorer:
        if backend not in ("auto", "fp32") or positive_label not in (None, PARAPHRASE, 1):
            raise InputError("backend= and positive_label= are for transformer models: leave them out for this one.")
        return BaseScorer(self.model, self.tokenizer)

    @property
    def backend(self) -> str:
        """The backend in use."""
        return "fp32"

    @property
    def max_tokens(self) -> int:
        """A pair of more tokens than this is `truncated`."""
        return self.scorer.max_tokens

    @refusing_unknown_options
    def __call__(
        self,
        inputs: Any = _NOT_GIVEN,
        text_pair: Any = _NOT_GIVEN,
        *,
        text: Any = None,
        threshold: float | None = None,
        explain: bool | None = None,
        batch_size: int | None = None,
    ) -> Any:
        """Judge one pair of texts, or many.

        Args:
            inputs: The first text, or a list of first texts. Without `text_pair`: a pair, or many pairs, each
                `(a, b)` or `{"text": a, "text_pair": b}`.
            text_pair: The second text, or a list of as many second texts as there are first ones.
            text: Another name for `inputs`, so that `detect(**{"text": a, "text_pair": b})` works.
            threshold: The lowest score that is labelled a paraphrase. By default, the pipeline's own, or 0.5.
            explain: Whether to add what is known of the reasons for the verdict.
            batch_size: The most pairs in a batch, which is otherwise sized by its tokens.

        Returns:
            A dict for one pair, a list of dicts for two lists or a collection, and an iterator for an iterator.
        """
        if inputs is _NOT_GIVEN:
            inputs = text
        elif text is not None:
            raise InputError("The first text was given twice: leave out text=.")
        settings = self._settings(threshold=threshold, explain=explain, batch_size=batch_size)
        if text_pair is not _NOT_GIVEN:
            if is_list_of_texts(inputs) or is_list_of_texts(text_pair):
                return self._answer(read_two_lists(inputs, text_pair), settings)
            return self._answer([read_pair((inputs, text_pair))], settings)[0]
        if is_one_pair(inputs):
            return self._answer([read_pair(inputs)], settings)[0]
        if isinstance(inputs, Sized):
            return self._answer(list(read_pairs(inputs)), settings)
        return self._stream(read_pairs(inputs), settings)

    def save_pretrained(self, save_directory: Any, push_to_hub: bool = False, **options: Any) -> None:
        """Save a complete model folder. `options` go to the model's `save_pretrained`, or else to `push_to_hub`."""
        folder = Path(save_directory)
        if folder.is_file():
            raise InputError(f"{folder} is a file: give a folder to save the pipeline in.")
        if push_to_hub:
            Publisher.current.save_pipeline(self, folder)
            self.push_to_hub(options.pop("repo_id", folder.name), **options)
        else:
            Publisher.current.save_pipeline(self, folder, **options)

    def push_to_hub(self, repo_id: str, *, max_shard_size: int | str = "50GB", **options: Any) -> str:
        """Upload what `save_pretrained` saves. Takes `private`, `token`, `commit_message` and their like."""
        return Publisher.current.push(self, repo_id, max_shard_size=max_shard_size, **options)

    def _settings(self, **options: Any) -> Settings:
        """A call's options, over those that the pipeline was made with."""
        _, forward, post = self._sanitize_parameters(**options)
        _, own_batch_size, _ = self._sanitize_parameters(batch_size=self._batch_size)
        return {}, self._forward_params | own_batch_size | forward, self._postprocess_params | post

    def _stream(self, pairs: Iterator[Pair], settings: Settings) -> Iterator[Result]:
        while window := list(islice(pairs, WINDOW)):
            yield from self._answer(window, settings)

    def _answer(self, pairs: list[Pair], settings: Settings) -> list[Result]:
        results = self.run_single(pairs, *settings)
        for warning in self._warnings(pairs, results):
            # Past this method, `__call__` and its check of the options stands the caller's line.
            warnings.warn(warning, stacklevel=4)
        return results

    def _warnings(self, pairs: list[Pair], results: list[Result]) -> list[Warning]:
        messages = Counter(result["warning"] for result in results if "warning" in result)
        return [UnknownTextWarning(f"{count} of {len(results)} pairs: {text}") for text, count in messages.items()]

    def _sanitize_parameters(self, **options: Any) -> Settings:
        # pipeline() hands local_files_only on, although it only concerns loading.
        if unknown := sorted(set(options) - {"threshold", "explain", "batch_size", "local_files_only"}):
            raise InputError(f"There is no option {unknown[0]!r} here: a call takes threshold, explain, batch_size.")
        threshold, explain, batch_size = options.get("threshold"), options.get("explain"), options.get("batch_size")
        forward: dict[str, Any] = {}
        post: dict[str, Any] = {}
        if threshold is not None:
            forward["threshold"] = post["threshold"] = check_threshold(threshold)
        if batch_size is not None:
            if not isinstance(batch_size, int) or batch_size < 1:
                raise InputError(f"The batch size is a whole number from 1 up, not {batch_size!r}.")
            forward["batch_size"] = batch_size
        if explain is not None:
            post["explain"] = bool(explain)
        return {}, forward, post

    def preprocess(self, pairs: list[Pair]) -> dict[str, Any]:
        return {"pairs": pairs, "distinct": list(dict.fromkeys(pair.key for pair in pairs))}

    def _forward(self, inputs: dict[str, Any], threshold: float = 0.5, batch_size: int | None = None) -> dict[str, Any]:
        judged: dict[Texts, Judgement] = {}
        for start in range(0, len(inputs["distinct"]), WINDOW):
            window = inputs["distinct"][start : start + WINDOW]
            judged.update(zip(window, self.scorer.judge(window, threshold, batch_size), strict=True))
        return {"pairs": inputs["pairs"], "judged": judged}

    def postprocess(self, outputs: dict[str, Any], threshold: float = 0.5, explain: bool = False) -> list[Result]:
        return [self._result(pair, outputs["judged"][pair.key], threshold, explain) for pair in outputs["pairs"]]

    def _result(self, pair: Pair, judgement: Judgement, threshold: float, explain: bool) -> Result:
        result: Result = {
            "label": PARAPHRASE if judgement.score >= threshold else NOT_PARAPHRASE,
            "score": judgement.score,
            "truncated": judgement.truncated,
        }
        if judgement.unreadable:
            result["warning"] = UNREADABLE
        if explain and hasattr(self.model, "explain"):
            result |= self.model.explain(judgement.outputs)
        return result
