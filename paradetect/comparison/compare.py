"""The doors: `compare`, and `assert_same_meaning` for tests."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from numbers import Real
from typing import Any

from ..checkpoints.loading import shared_pipeline
from ..defaults import COMPARE_THRESHOLD, ENCODER
from ..embedding.encoder import encoder_for
from ..errors import InputError, option, use_multilingual
from ..files import limits
from ..files.documents.blocks import DocumentText
from ..files.documents.reader import read_document
from ..files.tables.cells import encodable
from ..files.tables.table import count_of
from ..pipeline.task import ParaphraseDetectionPipeline
from .doubts import find_doubts, reworded
from .findings import FOREIGN, Finding
from .judge import Judge
from .outline import read_statements
from .pairing import pair_doubts
from .places import with_places
from .premises import Side
from .results import Comparison
from .statements import Statement
from .vectors import Vectors

TextOrPath = str | os.PathLike[str]
Model = str | os.PathLike[str] | ParaphraseDetectionPipeline

_FILE_NAME = re.compile(r"\S+\.(?:txt|md|html?|docx|pdf)", re.IGNORECASE)


def compare(
    original: TextOrPath,
    rewrite: TextOrPath,
    *,
    model: Model = "strict",
    threshold: float = COMPARE_THRESHOLD,
    encoder: str = ENCODER,
    device: str | None = None,
    on_progress: Callable[[str, int, int], None] | None = None,
) -> Comparison:
    """Find the facts that a rewrite dropped, added or changed.

    Each sentence of either text must follow from the other text. Sentences may be merged, split or reordered.

    >>> result = compare("Lock the gate. Log the time.", "Log the time. Lock the gate.")
    >>> result.same, result.findings
    (True, [])

    Args:
        original: A `str` is a text. A `Path` is a .txt, .md, .html, .rtf, .odt, .docx or .pdf file.
        rewrite: Likewise.
        model: An entailment model: "strict", "multilingual", a folder, a Hub id, or a pipeline that holds one.
        threshold: A sentence is a finding if the probability that the other text supports it is below this.
            Raise it to miss fewer changes, and lower it to get fewer false findings.
        encoder: The sentence encoder that finds each sentence's counterparts: a folder or a Hub id.
        device: Where the models run, such as "cpu" or "cuda". By default, a GPU if there is one.
        on_progress: Called with what is being done, how much of it is done, and how much there is.

    Returns:
        A `Comparison`, with `same` and `findings`.
    """
    check_threshold(threshold)
    (first_name, first), (second_name, second) = _read(original, "original"), _read(rewrite, "rewrite")
    notices = [*first.notices, *second.notices]
    if all(isinstance(given, str) and _FILE_NAME.fullmatch(given) for given in (original, rewrite)):
        notices.append("The two file names were compared as texts. To compare the files, give each as a Path.")

    # Texts that are the same word for word need neither model.
    load_model = cache(lambda: entailment_pipeline(model, device))
    vectors = Vectors(lambda: encoder_for(load_model(), encoder, device))
    old, new = with_places(read_statements(first.text), read_statements(second.text), vectors)
    to_judge = len(reworded(old, new)) + len(reworded(new, old))
    findings, calls = [], 0
    if not old or not new:
        findings = _against_nothing(old, new)
    elif to_judge:
        scorer = load_model().scorer
        is_foreign = scorer.language == "en" and not (old[0].is_in_english_text and new[0].is_in_english_text)
        judge = Judge(scorer, threshold, on_progress, is_foreign)
        old_side, new_side = Side.embedded(old, vectors), Side.embedded(new, vectors)
        findings = pair_doubts(find_doubts(old_side, new_side, judge), old_side)
        calls = judge.calls
        if unchecked := sum(is_foreign or finding.note == FOREIGN for finding in findings):
            notices.append(
                f"Could not check {count_of(unchecked, 'place')} where a text is not in English: {use_multilingual()}."
            )
    return Comparison(
        findings,
        first.text,
        second.text,
        names=(first_name, second_name),
        sentences=len(old) + len(new),
        reworded=to_judge,
        model_calls=calls,
        notices=tuple(notices),
    )


def assert_same_meaning(
    original: TextOrPath,
    rewrite: TextOrPath,
    *,
    model: Model = "strict",
    threshold: float = COMPARE_THRESHOLD,
    encoder: str = ENCODER,
    device: str | None = None,
) -> None:
    """Raise an `AssertionError` that lists the findings, if `compare` has any.

    >>> assert_same_meaning("Lock the gate.", "")
    Traceback (most recent call last):
    AssertionError: Not the same: 1 dropped.
    <BLANKLINE>
    1. dropped
       original: Lock the gate.

    Args:
        original: A `str` is a text, and a `Path` is a document.
        rewrite: Likewise.
        model: An entailment model: "strict", "multilingual", a folder, a Hub id, or a pipeline that holds one.
        threshold: A sentence is a finding if the probability that the other text supports it is below this.
        encoder: The sentence encoder that finds each sentence's counterparts: a folder or a Hub id.
        device: Where the models run, such as "cpu" or "cuda". By default, a GPU if there is one.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line, and not this function
    result = compare(original, rewrite, model=model, threshold=threshold, encoder=encoder, device=device)
    if not result.same:
        raise AssertionError("\n\n".join([str(result), *result.notices]))


def check_threshold(threshold: Any) -> None:
    # At 0 every rewrite would pass.
    if not isinstance(threshold, Real) or not 0 < float(threshold) <= 1:
        raise InputError(f"{option('threshold')} must be a number above 0 and at most 1, not {threshold!r}.")


def entailment_pipeline(model: Model, device: str | None) -> ParaphraseDetectionPipeline:
    detect = shared_pipeline(model, device)
    if not detect.scorer.labels.is_entailment:
        name = "This model" if isinstance(model, ParaphraseDetectionPipeline) else f"The model {model}"
        raise InputError(
            f"{name} judges only the gist, and cannot check facts: "
            f"use {option('model', 'strict')}, or another entailment (NLI) model."
        )
    return detect


def _read(given: Any, role: str) -> tuple[str, DocumentText]:
    """What to call a text or a file, and its content."""
    if isinstance(given, str):
        if len(given) > limits.MAX_DOCUMENT_CHARACTERS:
            raise limits.document_too_large(f"The {role}")
        return role, DocumentText(given)
    if not isinstance(given, os.PathLike):
        raise InputError(
            f"The {role} is of type {type(given).__name__}: give its text as a str, or its file as a Path."
        )
    name = encodable(os.fspath(given))
    document = read_document(given, outline=True)
    if not document.is_whole:
        raise InputError(
            f"{' '.join(document.notices)} What is missing could hold any change, so nothing was compared."
        )
    hidden = document.hidden_notice(name)
    return name, replace(document, notices=(*document.notices, hidden)) if hidden else document


def _against_nothing(old: list[Statement], new: list[Statement]) -> list[Finding]:
    """A text with no words supports nothing, so no model is needed."""
    dropped = [Finding("dropped", statement.span, None, 0.0) for statement in old]
    return dropped + [Finding("added", None, statement.span, 0.0) for statement in new]
