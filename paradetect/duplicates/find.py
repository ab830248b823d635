"""Find the texts that repeat another: collapse the identical ones, retrieve neighbours, and verify each merge."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..cache.folders import cache_root
from ..cache.memo import Memo
from ..checkpoints.loading import shared_pipeline
from ..embedding.encoder import chunks_by_length, load_encoder
from ..embedding.neighbours import find_neighbours
from ..embedding.options import SearchOptions
from ..engines import Engine, make_engine
from ..errors import InputError, UnknownTextWarning
from ..files.tables.cells import as_model_text, is_blank, is_number
from ..pipeline.inputs import MAX_CHARACTERS, check_threshold
from ..pipeline.task import ParaphraseDetectionPipeline
from ..scoring.table import fingerprint
from ..text.gist import gist_of
from ..text.normalization import normalize
from . import results
from .grouping import Pair, assign
from .numbers import Numbers
from .results import Duplicates, Evidence, Overlap

VERDICTS_FILE = "pair-scores.sqlite"
CANDIDATES = 3
# A little above the models' 0.5: a wrong merge loses a row, and a missed one only leaves it.
THRESHOLD = 0.55
_PAIRS_PER_CHUNK = 256
_PROBLEMS = ("", results.TOO_LONG, results.UNREADABLE_DIFFERENCE)


@dataclass(frozen=True)
class Options(SearchOptions):
    """What `find_duplicates` and `find_overlap` take besides their texts.

    Args:
        threshold: The lowest score at which two rows are merged.
        candidates: How many of a row's nearest earlier rows it is verified against, at most.
        engine: "local", "ray", or a `RayEngine`.
    """

    threshold: float = THRESHOLD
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


def find_duplicates(texts: Iterable[str | None], **options: Any) -> Duplicates:
    """Group the texts that say the same thing. See `Options` for the rest.

    >>> find_duplicates(["How do I lock my card?", "How do I unlock my card?", "How can I lock my card?"]).groups
    [[0, 2]]
    """
    settings = Options.given(options)
    return Duplicates(settings.threshold, _gather(_cleaned(texts, "texts"), None, settings))


def find_overlap(texts: Iterable[str | None], against: Iterable[str | None], **options: Any) -> Overlap:
    """Find the texts that paraphrase one of `against`, such as test questions that stand in the training data."""
    settings = Options.given(options)
    return Overlap(settings.threshold, _gather(_cleaned(texts, "texts"), _cleaned(against, "against"), settings))


def _cleaned(texts: Any, name: str) -> list[str]:
    """Normalised, with "" for what is missing."""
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
        cleaned.append("" if is_blank(text) else normalize(as_model_text(text)))
    return cleaned


def _gather(rows: list[str], against: list[str] | None, options: Options) -> Evidence:
    first_rows: dict[str, int] = {}
    for table in (against or [], rows):
        references = None if against is None else len(first_rows)
        for row, text in enumerate(table):
            if text:
                first_rows.setdefault(text, row)
    texts = list(first_rows)
    place = {text: index for index, text in enumerate(texts)}
    evidence = Evidence([place.get(text) for text in rows], [*first_rows.values()], references, [], {}, {})
    if len(texts) < 2 or references in (0, len(texts)):
        evidence.neighbours.extend([] for _ in texts)
        return evidence

    detect = shared_pipeline(options.model, options.device)
    with make_engine(options.engine) as engine, warnings.catch_warnings(action="ignore", category=UnknownTextWarning):
        job = _Job(texts, list(map(Numbers, texts)), detect, engine, options)
        _retrieve(job, evidence)
        _verify(job, evidence)
    return evidence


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
    evidence.neighbours.extend([] for _ in texts)
    for index, near in zip(readable, found.nearest, strict=True):
        evidence.neighbours[index] = [readable[other] for other in near]
    evidence.notes.update((readable[place], results.CAPPED) for place in found.incomplete)


def _verify(job: _Job, evidence: Evidence) -> None:
    texts, numbers, detect, engine, options = job
    path = cache_root() / VERDICTS_FILE if options.cache else None
    memo = Memo(path, f"{fingerprint(detect)} {THRESHOLD}", np.float64)
    done = 0

    def compute(pairs: list[tuple[str, str]]) -> Iterator[tuple[list[tuple[str, str]], list[np.ndarray]]]:
        nonlocal done
        total = done + len(pairs)
        options.report("Verifying", done, total)
        chunks = chunks_by_length(pairs, _PAIRS_PER_CHUNK, lambda pair: sum(map(len, pair)))
        # bf16 scores again in fp32 near the threshold. It is always the default, so that kept scores serve any other.
        for chunk, verdicts in zip(chunks, engine.score(detect, chunks, THRESHOLD), strict=True):
            problems = (1 if one["truncated"] else 2 * ("warning" in one) for one in verdicts)
            yield chunk, [np.array([one["score"], problem]) for one, problem in zip(verdicts, problems, strict=True)]
            options.report("Verifying", done := done + len(chunk), total)

    def verify(pairs: list[Pair]) -> list[float | None]:
        asked = [(text, other) for text, other in pairs if numbers[text].survive_in(numbers[other])]
        answers = memo.get([(texts[text], texts[other]) for text, other in asked], compute)
        usable = {}
        for pair, (score, problem) in zip(asked, answers, strict=True):
            evidence.scored[pair] = float(score), _PROBLEMS[int(problem)]
            if problem:
                evidence.notes.update(dict.fromkeys(pair, _PROBLEMS[int(problem)]))
            else:
                usable[pair] = float(score)
        return [usable.get(pair) for pair in pairs]

    assign(evidence.neighbours, options.threshold, verify)
