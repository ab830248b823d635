"""Find the texts that repeat another: collapse the identical ones, retrieve neighbours, and verify each merge."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..cache.memo import CacheMemo
from ..checkpoints.loading import shared_pipeline
from ..defaults import CANDIDATES, DUPLICATE_THRESHOLD, ENCODER
from ..embedding.encoder import chunks_by_length, load_encoder
from ..embedding.neighbours import find_neighbours
from ..embedding.numbers import Numbers
from ..embedding.options import SearchOptions
from ..engines import Engine, fingerprint, make_engine
from ..errors import InputError, UnknownTextWarning
from ..files.tables.cells import as_model_text, is_blank, is_number
from ..pipeline.base import refusing_unknown_options
from ..pipeline.inputs import MAX_CHARACTERS, check_threshold
from ..pipeline.task import ParaphraseDetectionPipeline
from ..text.gist import gist_of
from ..text.markup import without_formatting
from ..text.normalization import normalize
from . import results
from .grouping import Pair, assign
from .results import Duplicates, Evidence, Overlap

VERDICTS_FILE = "pair-scores.sqlite"
# Raise it when a pair would get another verdict from the same model, so that no kept one is used.
_VERDICT_VERSION = 2
_PAIRS_PER_CHUNK = 256
# Why a pair could not be judged. The cache keeps the position in this list beside each score.
_PROBLEMS = ("", results.TOO_LONG, results.UNREADABLE_DIFFERENCE)


@dataclass(frozen=True)
class Options(SearchOptions):
    """The arguments of `find_duplicates` besides its texts, checked."""

    threshold: float = DUPLICATE_THRESHOLD
    candidates: int = CANDIDATES
    engine: str | Engine = "local"

    def __post_init__(self) -> None:
        check_threshold(self.threshold)
        if not isinstance(self.candidates, int) or self.candidates < 1:
            raise InputError(f"The number of candidates is a whole number from 1 up, not {self.candidates!r}.")


class _Job(NamedTuple):
    texts: list[str]  # distinct, and none empty
    numbers: list[Numbers]
    detect: ParaphraseDetectionPipeline
    engine: Engine
    options: Options


@refusing_unknown_options
def find_duplicates(
    texts: Iterable[str | None],
    *,
    threshold: float = DUPLICATE_THRESHOLD,
    candidates: int = CANDIDATES,
    model: str | os.PathLike[str] | ParaphraseDetectionPipeline = "default",
    encoder: str = ENCODER,
    device: str | None = None,
    cache: bool = True,
    engine: str | Engine = "local",
    on_progress: Callable[[str, int, int], None] | None = None,
) -> Duplicates:
    """Group the texts that say the same thing. Every merge is verified by the pair model.

    >>> find_duplicates(["How do I lock my card?", "How do I unlock my card?", "How can I lock my card?"]).groups
    [[0, 2]]

    Args:
        texts: A list of texts, or one column of a table. Missing and empty ones are all kept.
        threshold: The lowest score at which two rows are merged.
        candidates: How many of a row's nearest earlier rows it is verified against, at most.
        model: The pair model: a bundled name, a folder, a Hub id or a pipeline.
        encoder: The mean-pooled sentence encoder that finds the candidates: a folder or a Hub id.
        device: Where the models run; by default, the best at hand.
        cache: Whether to keep vectors and scores, so that a stopped or repeated run is quick. No text is kept.
        engine: "local", "ray", or a `RayEngine`.
        on_progress: Called with what is being done, how much of it is done, and how much there is.

    Returns:
        The groups, and for each row the earlier one that it repeats. Rows count from 0.
    """
    options = Options(model, encoder, device, cache, on_progress, threshold, candidates, engine)
    return Duplicates(threshold, gather_evidence(texts, None, options))


@refusing_unknown_options
def find_overlap(
    texts: Iterable[str | None],
    against: Iterable[str | None],
    *,
    threshold: float = DUPLICATE_THRESHOLD,
    candidates: int = CANDIDATES,
    model: str | os.PathLike[str] | ParaphraseDetectionPipeline = "default",
    encoder: str = ENCODER,
    device: str | None = None,
    cache: bool = True,
    engine: str | Engine = "local",
    on_progress: Callable[[str, int, int], None] | None = None,
) -> Overlap:
    """Find the texts that paraphrase one of another list, such as test questions that stand in the training data.

    Args:
        texts: A list of texts, or one column of a table. They are not compared with each other.
        against: The other list.
        threshold: The lowest score at which two texts match.
        candidates: How many of the other list's nearest texts a text is verified against, at most.
        model: The pair model: a bundled name, a folder, a Hub id or a pipeline.
        encoder: The mean-pooled sentence encoder that finds the candidates: a folder or a Hub id.
        device: Where the models run; by default, the best at hand.
        cache: Whether to keep vectors and scores, so that a stopped or repeated run is quick. No text is kept.
        engine: "local", "ray", or a `RayEngine`.
        on_progress: Called with what is being done, how much of it is done, and how much there is.

    Returns:
        For each text, the row of `against` that it repeats. Rows count from 0.
    """
    if against is None:
        raise InputError("`against` is None: give the other list of texts, or call find_duplicates.")
    options = Options(model, encoder, device, cache, on_progress, threshold, candidates, engine)
    return Overlap(threshold, gather_evidence(texts, against, options))


def gather_evidence(rows: Iterable[str | None], against: Iterable[str | None] | None, options: Options) -> Evidence:
    """Retrieve and verify the distinct texts. Those of `against` come first, and are then the only neighbours."""
    own = _cleaned(rows, "texts")
    other = [] if against is None else _cleaned(against, "against")
    first_rows = _first_rows(other)
    references = None if against is None else len(first_rows)
    for text, row in _first_rows(own).items():
        first_rows.setdefault(text, row)
    texts = list(first_rows)
    place = {text: index for index, text in enumerate(texts)}
    evidence = Evidence(
        text_of=[place.get(text) for text in own],
        first_rows=list(first_rows.values()),
        references=references,
        neighbours=[[] for _ in texts],
        scored={},
        notes={},
    )
    has_an_empty_side = references in (0, len(texts))
    if len(texts) < 2 or has_an_empty_side:
        return evidence

    detect = shared_pipeline(options.model, options.device)
    # What the model cannot read gets a note on its row, and needs no warning besides.
    with make_engine(options.engine) as engine, warnings.catch_warnings(action="ignore", category=UnknownTextWarning):
        job = _Job(texts, list(map(Numbers, texts)), detect, engine, options)
        _retrieve(job, evidence)
        _verify(job, evidence)
    return evidence


def _cleaned(texts: Any, name: str) -> list[str]:
    """Normalised and without HTML formatting, with "" for what is missing."""
    if isinstance(texts, str | bytes | Mapping | Set) or hasattr(texts, "columns") or not isinstance(texts, Iterable):
        raise InputError(f"`{name}` is of type {type(texts).__name__}: give a list of texts, or one column of a table.")
    cleaned = []
    for row, text in enumerate(texts):
        # pandas' NA, without importing pandas.
        text = None if type(text).__name__ == "NAType" else text
        if not (text is None or isinstance(text, str) or is_number(text)):
            raise InputError(f"Row {row} of `{name}` is of type {type(text).__name__}: give a str, or None.")
        if isinstance(text, str) and len(text) > MAX_CHARACTERS:
            raise InputError(f"Row {row} of `{name}` is past the limit of {MAX_CHARACTERS:,} characters: split it up.")
        cleaned.append("" if is_blank(text) else normalize(without_formatting(as_model_text(text))))
    return cleaned


def _first_rows(texts: list[str]) -> dict[str, int]:
    """Each text that is not empty, with the row where it first stands."""
    rows: dict[str, int] = {}
    for row, text in enumerate(texts):
        if text:
            rows.setdefault(text, row)
    return rows


def _retrieve(job: _Job, evidence: Evidence) -> None:
    texts, numbers, detect, engine, options = job
    encoder = load_encoder(options.encoder, options.device)
    # These would never be merged, and would only take the places of other neighbours.
    for index, text in enumerate(texts):
        if detect.scorer.is_too_long(text):
            evidence.notes[index] = results.TOO_LONG
        elif not text.isascii() and detect.scorer.cannot_read(text):
            evidence.notes[index] = results.UNREADABLE
    readable = [index for index in range(len(texts)) if index not in evidence.notes]
    vectors = options.vectors(
        encoder, [gist_of(texts[index]) for index in readable], lambda chunks: engine.embed(encoder, chunks)
    )

    references = None if evidence.references is None else int(np.searchsorted(readable, evidence.references))
    found = find_neighbours(
        vectors,
        [numbers[index] for index in readable],
        options.candidates,
        references,
        lambda done: options.report("Searching", done, len(readable)),
    )
    for index, near in zip(readable, found.nearest, strict=True):
        evidence.neighbours[index] = [readable[other] for other in near]
    evidence.notes.update((readable[place], results.CAPPED) for place in found.incomplete)


def _verify(job: _Job, evidence: Evidence) -> None:
    texts, numbers, detect, engine, options = job
    identity = f"{fingerprint(detect)} {DUPLICATE_THRESHOLD} {_VERDICT_VERSION}"
    memo = CacheMemo(VERDICTS_FILE if options.cache else None, identity, np.float64)
    done = 0

    def compute(pairs: list[tuple[str, str]]) -> Iterator[tuple[list[tuple[str, str]], list[np.ndarray]]]:
        nonlocal done
        total = done + len(pairs)
        options.report("Verifying", done, total)
        chunks = chunks_by_length(pairs, _PAIRS_PER_CHUNK, lambda pair: sum(map(len, pair)))
        # bf16 scores again in fp32 near the threshold. It is always the default, so that kept scores serve any other.
        for chunk, verdicts in zip(chunks, engine.score(detect, chunks, DUPLICATE_THRESHOLD), strict=True):
            yield chunk, [np.array([verdict["score"], _PROBLEMS.index(_problem(verdict))]) for verdict in verdicts]
            done += len(chunk)
            options.report("Verifying", done, total)

    def verify(pairs: list[Pair]) -> list[float | None]:
        asked = [(text, other) for text, other in pairs if numbers[text].survive_in(numbers[other])]
        answers = memo.get([(texts[text], texts[other]) for text, other in asked], compute)
        usable = {}
        for pair, (score, position) in zip(asked, answers, strict=True):
            problem = _PROBLEMS[int(position)]
            evidence.scored[pair] = float(score), problem
            if problem:
                evidence.notes.update(dict.fromkeys(pair, problem))
            else:
                usable[pair] = float(score)
        return [usable.get(pair) for pair in pairs]

    assign(evidence.neighbours, options.threshold, verify)


def _problem(verdict: dict[str, Any]) -> str:
    if verdict["truncated"]:
        return results.TOO_LONG
    return results.UNREADABLE_DIFFERENCE if "warning" in verdict else ""
