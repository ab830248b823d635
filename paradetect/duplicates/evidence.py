"""Collapse the identical texts, retrieve the neighbours of the others, and verify each merge."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..cache.memo import CacheMemo
from ..checkpoints.loading import shared_pipeline
from ..defaults import CANDIDATES, DUPLICATE_THRESHOLD
from ..embedding.encoder import chunks_by_length, encoder_for
from ..embedding.neighbours import find_neighbours
from ..embedding.numbers import Numbers
from ..embedding.options import SearchOptions
from ..engines import Engine, fingerprint, make_engine
from ..errors import InputError, LostWorkerError
from ..pipeline.inputs import check_threshold
from ..pipeline.task import ParaphraseDetectionPipeline
from ..text.gist import gist_of
from . import results
from .grouping import Pair, assign
from .results import Evidence
from .rows import NO_KEYS, Item

VERDICTS_FILE = "pair-scores.sqlite"
# Raise it when a pair would get another verdict from the same model, so that no kept one is used.
_VERDICT_VERSION = 3
_PAIRS_PER_CHUNK = 256
# Two rows of several cells that score less than this as wholes differ, whatever their longest cells say.
_VETO = 0.2
# Why a pair could not be judged. The cache keeps the position in this list beside each score.
_PROBLEMS = ("", results.TOO_LONG, results.UNREADABLE_DIFFERENCE)


@dataclass(frozen=True)
class Options(SearchOptions):
    """The arguments of `find_duplicates` besides its texts, checked."""

    threshold: float = DUPLICATE_THRESHOLD
    candidates: int = CANDIDATES
    engine: str | Engine = "local"
    skip_crowds: bool = False

    def __post_init__(self) -> None:
        check_threshold(self.threshold)
        if not isinstance(self.candidates, int) or self.candidates < 1:
            raise InputError(f"The number of candidates is a whole number from 1 up, not {self.candidates!r}.")


class _Job(NamedTuple):
    items: list[Item]  # distinct, and each with its text and its key
    numbers: list[Numbers]
    detect: ParaphraseDetectionPipeline
    engine: Engine
    options: Options


def gather_evidence(own: list[Item], other: list[Item] | None, options: Options) -> Evidence:
    """Retrieve and verify the distinct items. Those of `other` come first, and are then the only neighbours."""
    first_rows = _first_rows(other or [])
    references = None if other is None else len(first_rows)
    for item, row in _first_rows(own).items():
        first_rows.setdefault(item, row)
    items = list(first_rows)
    place = {item: index for index, item in enumerate(items)}
    evidence = Evidence(
        text_of=[place.get(item) for item in own],
        first_rows=list(first_rows.values()),
        references=references,
        neighbours=[[] for _ in items],
        scored={},
        notes={},
        keyless=frozenset(row for row, item in enumerate(own) if item.text and item.key is None),
    )
    has_an_empty_side = references in (0, len(items))
    if len(items) < 2 or has_an_empty_side:
        return evidence

    detect = shared_pipeline(options.model, options.device)
    # Each table has its own language.
    tables = [[item.text for item in part] for part in (items[: references or 0], items[references or 0 :])]
    foreign = [flag for texts in tables for flag in detect.scorer.foreign_among(texts)]
    evidence = replace(evidence, foreign=frozenset(np.flatnonzero(foreign).tolist()))
    with make_engine(options.engine) as engine:
        job = _Job(items, [Numbers(item.text) for item in items], detect, engine, options)
        try:
            _retrieve(job, evidence)
            _verify(job, evidence)
        except LostWorkerError as error:
            # The chunk holds pairs of texts, or the texts that were to be embedded.
            lost = {gist_of(item if isinstance(item, str) else item[0]) for item in error.items}
            rows = [row for row, item in enumerate(own) if {gist_of(item.text), gist_of(item.longest_cell)} & lost]
            raise LostWorkerError(error.items, rows) from error
    return evidence


def _first_rows(items: list[Item]) -> dict[Item, int]:
    """Each item that has its text and its key, with the row where it first stands."""
    rows: dict[Item, int] = {}
    for row, item in enumerate(items):
        if item.text and item.key is not None:
            rows.setdefault(item, row)
    return rows


def _retrieve(job: _Job, evidence: Evidence) -> None:
    items, numbers, detect, engine, options = job
    texts = [item.text for item in items]
    encoder = encoder_for(detect, options.encoder, options.device)
    # These would never be merged, and would only take the places of other neighbours.
    for index, text in enumerate(texts):
        if detect.scorer.is_too_long(text):
            evidence.notes[index] = results.TOO_LONG
        elif not text.isascii() and detect.scorer.cannot_read(text):
            evidence.notes[index] = results.UNREADABLE
        elif index in evidence.foreign:
            evidence.notes[index] = results.FOREIGN
    readable = [index for index in range(len(texts)) if index not in evidence.notes]
    vectors = options.vectors(
        encoder, [encoder.shortened(texts[index]) for index in readable], lambda chunks: engine.embed(encoder, chunks)
    )

    references = None if evidence.references is None else int(np.searchsorted(readable, evidence.references))
    found = find_neighbours(
        vectors,
        [numbers[index] for index in readable],
        options.candidates,
        references,
        lambda done: options.report("Searching", done, len(readable)),
        None if items[0].key == NO_KEYS else [items[index].key for index in readable],
        encoder.calibrate,
        options.skip_crowds,
    )
    for index, near in zip(readable, found.nearest, strict=True):
        evidence.neighbours[index] = [readable[other] for other in near]
    evidence.notes.update((readable[place], results.CAPPED) for place in found.incomplete)


def _verify(job: _Job, evidence: Evidence) -> None:
    items, numbers, detect, engine, options = job
    identity = f"{fingerprint(detect)} {DUPLICATE_THRESHOLD} {_VERDICT_VERSION}"
    memo = CacheMemo(VERDICTS_FILE if options.cache else None, identity, np.float64)
    done = 0

    def compute(pairs: list[tuple[str, str]]) -> Iterator[tuple[list[tuple[str, str]], list[np.ndarray]]]:
        nonlocal done
        total = done + len(pairs)
        options.report("Verifying", done, total)
        chunks = chunks_by_length(pairs, _PAIRS_PER_CHUNK, lambda pair: sum(map(len, pair)))
        # A backend scores again near the threshold. It is always the default, so that kept scores serve any other.
        for chunk, verdicts in zip(chunks, engine.score(detect, chunks, DUPLICATE_THRESHOLD), strict=True):
            yield chunk, [np.array([verdict["score"], _PROBLEMS.index(_problem(verdict))]) for verdict in verdicts]
            done += len(chunk)
            options.report("Verifying", done, total)

    def verify(pairs: list[Pair]) -> list[float | None]:
        asked = [(text, other) for text, other in pairs if numbers[text].survive_in(numbers[other])]
        answers = memo.get([(items[text].text, items[other].text) for text, other in asked], compute)
        # A subject line sways the model more than it should, so the longest cells decide where they differ.
        longest = {
            place: cells
            for place, (pair, (score, position)) in enumerate(zip(asked, answers, strict=True))
            if score >= _VETO and not position and (cells := _longest_cells(*(items[index] for index in pair)))
        }
        for place, answer in zip(longest, memo.get(list(longest.values()), compute), strict=True):
            answers[place] = answer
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


def _longest_cells(item: Item, other: Item) -> tuple[str, str] | None:
    """None if both rows have one cell, or if the longest cells are equal and the others must decide."""
    cells = item.longest_cell or item.text, other.longest_cell or other.text
    return None if cells[0] == cells[1] or cells == (item.text, other.text) else cells


def _problem(verdict: dict[str, Any]) -> str:
    if verdict["truncated"]:
        return results.TOO_LONG
    return results.UNREADABLE_DIFFERENCE if "warning" in verdict else ""
