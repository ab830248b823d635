"""The doors: `compare`, and `assert_same_meaning` for tests."""

import os
import re
from dataclasses import replace
from functools import cached_property
from numbers import Real
from typing import Any

from ..defaults import COMPARE_THRESHOLD, ENCODER
from ..errors import InputError, option, use_multilingual
from ..files import limits
from ..files.documents.blocks import DocumentText
from ..files.documents.reader import read_document
from ..files.documents.web import FRONT_MATTER
from ..files.tables.cells import encodable
from ..files.tables.table import count_of
from ..judge.engine import FOREIGN
from ..judge.judge import Judge, Model, OnProgress, Policy
from ..pipeline.task import ParaphraseDetectionPipeline
from .pairing import pair
from .redline import Redline
from .results import Comparison
from .review import Review
from .statements import Version, read_version
from .support import check_summary

TextOrPath = str | os.PathLike[str]
_FILE_NAME = re.compile(r"\S+\.(?:txt|md|html?|docx|pdf)", re.IGNORECASE)


def compare(
    original: TextOrPath,
    rewrite: TextOrPath,
    *,
    model: Model = "strict",
    threshold: float = COMPARE_THRESHOLD,
    encoder: str = ENCODER,
    device: str | None = None,
    on_progress: OnProgress | None = None,
    summary: bool = False,
    encoding: str | None = None,
) -> Comparison:
    """Find every edit between two texts, and tell those that change the meaning from those that only reword it.

    >>> result = compare("Lock the gate. Log the time.", "Log the time. Lock the gate.")
    >>> result.same, result.findings
    (True, [])

    Args:
        original: A `str` is a text. A `Path` is a .txt, .md, .html, .rtf, .odt, .docx or .pdf file.
        rewrite: Likewise.
        model: An entailment model: "strict", "multilingual", a folder, a Hub id, or a pipeline that holds one.
        threshold: An edit is a finding if the probability that it keeps the meaning is below this.
            Raise it to miss fewer changes, and lower it to get fewer false findings.
        encoder: The sentence encoder that finds each sentence's counterparts: a folder or a Hub id.
        device: Where the models run, such as "cpu" or "cuda". By default, a GPU if there is one.
        on_progress: Called with what is being done, how much of it is done, and how much there is.
        summary: Whether the rewrite is a summary. Leaving things out is then no finding.
        encoding: That of a text file or a web page, in place of the one that it declares or that is guessed.

    Returns:
        A `Comparison`, with `same`, `findings` and `edits`.
    """
    check_threshold(threshold)
    (first_name, first), (second_name, second) = (
        _read(original, "original", encoding),
        _read(rewrite, "rewrite", encoding),
    )
    notices = [*first.notices, *second.notices]
    if all(isinstance(given, str) and _FILE_NAME.fullmatch(given) for given in (original, rewrite)):
        notices.append("The two file names were compared as texts. To compare the files, give each as a Path.")

    judge = FactJudge(model, encoder, device, cache=False, on_progress=on_progress)
    old, new = read_version(first), read_version(second)
    _leave_out_lone_front_matter(old, new)
    if summary:
        edits, support = check_summary(old, new, judge, threshold)
        redline, reworded = None, len(edits)
    else:
        review = Review(old, new, pair(old, new, judge), judge, Policy(threshold, needs_relation=True))
        edits, support, redline = review.run(), [], Redline(old, new, review.groups, review.edits)
        reworded = sum(len(group.old + group.new) for group in review.groups if not group.is_equal)
    if unchecked := sum(edit.note == FOREIGN for edit in edits):
        notices.append(
            f"Could not check {count_of(unchecked, 'place')} where a text is not in English: {use_multilingual()}."
        )
    sentences = len(old.statements) + len(new.statements)
    return Comparison(
        edits,
        first.text,
        second.text,
        (first_name, second_name),
        sentences,
        reworded,
        judge.calls,
        tuple(notices),
        support,
        redline,
    )


def assert_same_meaning(
    original: TextOrPath,
    rewrite: TextOrPath,
    *,
    model: Model = "strict",
    threshold: float = COMPARE_THRESHOLD,
    encoder: str = ENCODER,
    device: str | None = None,
    summary: bool = False,
) -> None:
    """Raise an `AssertionError` that lists the findings, if `compare` has any.

    >>> assert_same_meaning("Lock the gate.", "")
    Traceback (most recent call last):
    AssertionError: Not the same: 1 change of meaning.
    <BLANKLINE>
    1. dropped: the sentence was dropped
       original: Lock the gate.

    Args:
        original: A `str` is a text, and a `Path` is a document.
        rewrite: Likewise.
        model: An entailment model: "strict", "multilingual", a folder, a Hub id, or a pipeline that holds one.
        threshold: An edit is a finding if the probability that it keeps the meaning is below this.
        encoder: The sentence encoder that finds each sentence's counterparts: a folder or a Hub id.
        device: Where the models run, such as "cpu" or "cuda". By default, a GPU if there is one.
        summary: Whether the rewrite is a summary, which may leave things out.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line, and not this function
    result = compare(
        original, rewrite, model=model, threshold=threshold, encoder=encoder, device=device, summary=summary
    )
    if not result.same:
        raise AssertionError("\n\n".join([str(result), *result.notices]))


def check_threshold(threshold: Any) -> None:
    # At 0 every rewrite would pass.
    if not isinstance(threshold, Real) or not 0 < float(threshold) <= 1:
        raise InputError(f"{option('threshold')} must be a number above 0 and at most 1, not {threshold!r}.")


class FactJudge(Judge):
    """A judge whose model must be one of entailment. Texts that differ in form alone never load it."""

    @cached_property
    def detect(self) -> ParaphraseDetectionPipeline:
        detect = super().detect
        if not detect.is_entailment_model:
            name = "This model" if self.model is detect else f"The model {self.model}"
            raise InputError(
                f"{name} judges only the gist, and cannot check facts: "
                f"use {option('model', 'strict')}, or another entailment (NLI) model."
            )
        return detect


def _read(given: Any, role: str, encoding: str | None) -> tuple[str, DocumentText]:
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
    document = read_document(given, outline=True, encoding=encoding)
    if not document.is_whole:
        raise InputError(
            f"{' '.join(document.notices)} What is missing could hold any change, so nothing was compared."
        )
    hidden = document.hidden_notice(name)
    return name, replace(document, notices=(*document.notices, hidden)) if hidden else document


def _leave_out_lone_front_matter(old: Version, new: Version) -> None:
    """No reader sees it, and most formats cannot hold it. Its fields count where both texts have some."""
    if not all(FRONT_MATTER.match(version.text) for version in (old, new)):
        for version in (old, new):
            version.statements = [one for one in version.statements if one.role != "field"]
            for index, one in enumerate(version.statements):
                one.index = index
