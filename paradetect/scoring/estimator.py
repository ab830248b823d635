"""A scikit-learn classifier around the pipeline."""

import copy
import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, Self
from weakref import WeakKeyDictionary

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ..cache.memo import CacheMemo
from ..errors import InputError, option
from ..files.tables.cells import is_blank, parse_label
from ..files.tables.columns import Columns
from ..judge.engine import fingerprint
from ..pipeline.inputs import check_threshold
from ..pipeline.task import ParaphraseDetectionPipeline
from .evaluation import CHUNK, Model, open_pipeline
from .labelled import as_list, class_names, unlabelled_pairs
from .metrics import OBJECTIVES, best_threshold

SCORES_FILE = "classifier-scores.sqlite"
# A fingerprint reads all of a model's weights, which would take longer than scoring a few pairs.
_FINGERPRINTS: WeakKeyDictionary[ParaphraseDetectionPipeline, str] = WeakKeyDictionary()


class ParaphraseClassifier(ClassifierMixin, BaseEstimator):
    """A scikit-learn classifier of pairs of texts. `fit` picks the threshold, and leaves the model as it is.

    Its clones share the loaded model and its scores, so a cross-validation or a grid search scores each pair once.

    >>> pairs = [("The man had a white dog.", "The man had a dog that was white."), ("It is late.", "Coal is black.")]
    >>> classifier = ParaphraseClassifier(model="ensemble").fit(pairs, ["same", "different"])
    >>> classifier.predict([("It rained.", "It rained.")]).tolist()
    ['same']

    Args:
        model: A bundled name, a folder, a Hub id or a pipeline. It may be an entailment model.
        metric: What `fit` makes as high as it can: "accuracy", "balanced_accuracy" or "f1".
        threshold: A threshold from 0 to 1 for `fit` to keep, in place of picking one.
        columns: The two texts of a wider table, by name or by position from 1. By default they are recognised.
        paraphrase_class: Which of your two labels means a paraphrase. Usual ones, such as 1 or "yes", are recognised.
        backend: How to run a transformer: "auto", "fp32", "bf16", "onnx" or "onnx-int8".
        device: Where the model runs, such as "cpu" or "cuda:1". By default, a GPU if there is one.
        positive_label: The model's label for a paraphrase, or for entailment, where its config leaves that unclear.
        cache: Whether to keep scores on disk, for other folds, processes and runs. No text is kept.

    Attributes:
        threshold_: The lowest score that `predict` takes for a paraphrase.
        classes_: The two labels, sorted.
        paraphrase_class_: The one of them that means a paraphrase.
    """

    def __init__(
        self,
        model: Model = "default",
        *,
        metric: str = "accuracy",
        threshold: float | None = None,
        columns: Columns | None = None,
        paraphrase_class: Any = None,
        backend: str = "auto",
        device: str | None = None,
        positive_label: str | int | None = None,
        cache: bool = True,
    ) -> None:
        self.model = model
        self.metric = metric
        self.threshold = threshold
        self.columns = columns
        self.paraphrase_class = paraphrase_class
        self.backend = backend
        self.device = device
        self.positive_label = positive_label
        self.cache = cache

    def fit(self, X: Iterable[Any], y: Iterable[Any]) -> Self:
        """Pick the threshold that does best on these pairs.

        Args:
            X: The pairs: a list of pairs or of dicts, a DataFrame, an array or a `Dataset`.
            y: One label for each pair. There must be exactly two different ones.

        Returns:
            The classifier itself.
        """
        if self.metric not in OBJECTIVES:
            raise InputError(f"There is no metric {self.metric!r}: choose from {', '.join(OBJECTIVES)}.")
        pairs, labels = unlabelled_pairs(X, self.columns), _read_labels(y)
        if len(labels) != len(pairs):
            raise InputError(f"There are {len(pairs):,} pairs and {len(labels):,} labels: give one for each pair.")
        classes = np.unique(labels)
        paraphrase_class = self._find_paraphrase_class(classes.tolist(), class_names(y))
        if isinstance(self.model, ParaphraseDetectionPipeline):
            # Its owner may have trained it since the last fit.
            _FINGERPRINTS.pop(self.model, None)
        if self.threshold is None:
            self.threshold_ = best_threshold(labels == paraphrase_class, self._scores(pairs), self.metric)
        else:
            self.threshold_ = check_threshold(self.threshold)
        self.classes_, self.paraphrase_class_ = classes, paraphrase_class
        return self

    def predict(self, X: Iterable[Any]) -> np.ndarray:
        """Judge pairs by the fitted threshold.

        Args:
            X: The pairs, in any shape that `fit` takes.

        Returns:
            One of `classes_` for each pair.
        """
        probabilities = self.predict_proba(X)
        column = self.classes_.tolist().index(self.paraphrase_class_)
        other_column = 1 - column
        return self.classes_[np.where(probabilities[:, column] >= self.threshold_, column, other_column)]

    def predict_proba(self, X: Iterable[Any]) -> np.ndarray:
        """The model's own probabilities, which the threshold does not change.

        Args:
            X: The pairs, in any shape that `fit` takes.

        Returns:
            A row for each pair, with a column for each of `classes_`.
        """
        check_is_fitted(self)
        scores = self._scores(unlabelled_pairs(X, self.columns))
        return np.column_stack([scores if name == self.paraphrase_class_ else 1 - scores for name in self.classes_])

    def __sklearn_clone__(self) -> Self:
        """The stock clone would copy a pipeline's weights for every fold."""
        without_model = copy.copy(self).set_params(model=None)
        return BaseEstimator.__sklearn_clone__(without_model).set_params(model=self.model)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.classifier_tags.multi_class = False
        return tags

    def _find_paraphrase_class(self, classes: list[Any], names: list[str]) -> Any:
        """`names` are a data set's names for its class numbers, and outrank them."""
        if len(classes) != 2:
            raise InputError(f"The labels are {classes[:5]}: give exactly two, one for paraphrases and one for others.")
        if self.paraphrase_class is not None:
            if self.paraphrase_class not in classes:
                raise InputError(f"{option('paraphrase_class', self.paraphrase_class)} is not one of {classes}.")
            return self.paraphrase_class
        for spellings in (names, classes):
            meanings = [parse_label(spelling) for spelling in spellings]
            if meanings in ([0, 1], [1, 0]):
                return classes[meanings.index(1)]
        raise InputError(
            f"Which of the labels {classes} means a paraphrase is unclear: name it with {option('paraphrase_class')}."
        )

    def _scores(self, pairs: list[tuple[str, str]]) -> np.ndarray:
        model: Any = self.model  # mypy does not know that a path can be hashed
        detect = _open_once(model, self.backend, self.device, self.positive_label, _file_times(self.model))

        def compute(missing: list[tuple[str, str]]) -> Iterator[tuple[list[tuple[str, str]], list[float]]]:
            for start in range(0, len(missing), CHUNK):
                chunk = missing[start : start + CHUNK]
                yield chunk, [result["score"] for result in detect(chunk, threshold=0.5, explain=False)]

        if detect not in _FINGERPRINTS:
            _FINGERPRINTS[detect] = fingerprint(detect)
        memo = CacheMemo(SCORES_FILE if self.cache else None, _FINGERPRINTS[detect], np.float64)
        return np.concatenate(memo.get(pairs, compute))


def _read_labels(y: Any) -> np.ndarray:
    values = as_list(y, "y")
    for row, value in enumerate(values):
        if not np.isscalar(value) or is_blank(value):
            raise InputError(f"Label {row} is {value!r}: give each pair one label, or leave the pair out.")
    return np.asarray(values)


@lru_cache(maxsize=2)
def _open_once(
    model: Model, backend: str, device: str | None, positive_label: str | int | None, file_times: tuple[int, ...]
) -> ParaphraseDetectionPipeline:
    """`file_times` is only a part of the key, so that a folder that was saved again is loaded again."""
    return open_pipeline(model, backend, device, positive_label)


def _file_times(model: Model) -> tuple[int, ...]:
    if not isinstance(model, str | os.PathLike):
        return ()
    return tuple(path.stat().st_mtime_ns for path in sorted(Path(model).glob("*")) if path.is_file())
