"""Find the passages of documents that come from their sources."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..checkpoints.loading import shared_pipeline
from ..embedding.encoder import load_encoder
from ..embedding.options import SearchOptions
from ..errors import InputError, UnknownTextWarning
from ..files.documents.reader import check_document_text
from ..pipeline.readability import is_latin
from ..pipeline.task import ParaphraseDetectionPipeline
from .align import draft_passages
from .exclusions import ignored_words, quoted_words, reference_words
from .inputs import MAX_RUN_CHARACTERS, Documents, Location, Named, Reader
from .links import Embedded, find_links
from .passages import Excuse, make_passages
from .results import CheckResult, DocumentResult, Passage
from .runs import shared_runs
from .segment import Segmented, segment


@dataclass(frozen=True)
class Options(SearchOptions):
    """What `check_document` and `check_documents` take besides their texts.

    Args:
        ignore: Boilerplate, such as the assignment's prompt, given as the sources are.
        skip: Files to pass over in folders, such as an earlier report.
        max_characters: The most text that one run takes, documents and sources together.
    """

    ignore: Documents | None = None
    skip: Sequence[Location] = ()
    max_characters: int = MAX_RUN_CHARACTERS


def check_document(text: Location, sources: Documents, **options: Any) -> DocumentResult:
    """The passages of one text, or of the file at a `Path`, that come from `sources`. See `Options` for the rest.

    >>> source = "The council closed the old bridge on Monday after engineers found deep cracks in two supports."
    >>> check_document(f"I walk to work. {source}", {"news": source}).passages
    [Passage(start=16, end=110, source='news', source_start=0, source_end=94, score=1.0, kind='verbatim', excused=None)]
    """
    settings = Options.given(options)
    reader = Reader(settings.skip, settings.max_characters)
    if isinstance(text, str):
        check_document_text(text, "The document")
        document = Named("document", text, object())
    elif isinstance(text, os.PathLike):
        [document] = reader.read({os.fspath(text): text}, "document")
    else:
        raise InputError(f"The document is of type {type(text).__name__}: give its text, or the Path of its file.")
    return _check([document], reader.read(sources, "source"), reader, settings).documents[0]


def check_documents(documents: Documents, sources: Documents | None = None, **options: Any) -> CheckResult:
    """Many documents against `sources`, or against each other. Both are files, folders, or dicts of texts by name."""
    settings = Options.given(options)
    reader = Reader(settings.skip, settings.max_characters)
    checked = reader.read(documents, "document")
    return _check(checked, checked if sources is None else reader.read(sources, "source"), reader, settings)


def _check(documents: list[Named], sources: list[Named], reader: Reader, options: Options) -> CheckResult:
    if len(sources) == 1 and [document.identity for document in documents] == [sources[0].identity]:
        reasons = "".join(f" {file.reason}" for file in reader.unread[:3])
        raise InputError(f"{sources[0].name} has nothing to be checked against: add sources (--sources).{reasons}")
    boilerplate = _boilerplate(options.ignore)
    detect = shared_pipeline(options.model, options.device)
    embedded = _embed([*documents, *sources], options)

    for name, text in {one.name: embedded[one.text] for one in [*documents, *sources]}.items():
        if text.vectors.any(axis=1).mean() < 0.5:
            reader.notices.append(f"{name} is not in Latin script: copied words are found in it, and rewording is not.")

    results = []
    for done, document in enumerate(documents):
        options.report("Comparing", done, len(documents))
        others = {source.name: embedded[source.text] for source in sources if source.identity != document.identity}
        passages, counts = _find(embedded[document.text], others, boilerplate, detect)
        shares = {name: counts.share([one for one in passages if one.source == name]) for name in _names(passages)}
        results.append(
            DocumentResult(
                document.name,
                document.text,
                passages,
                counts.share(passages),
                dict(sorted(shares.items(), key=lambda item: -item[1])),
                {name: source.text.text for name, source in others.items()},
                reader.unread,
                reader.notices,
            )
        )
    options.report("Comparing", len(documents), len(documents))
    return CheckResult(results, {source.name: source.text for source in sources}, reader.unread, reader.notices)


def _names(passages: list[Passage]) -> list[str]:
    return list(dict.fromkeys(passage.source for passage in passages))


def _boilerplate(given: Documents | None) -> list[Segmented]:
    if not given:
        return []
    reader = Reader()
    texts = [segment(one.text) for one in reader.read(given, "text to ignore")]
    if reader.unread:
        raise InputError(f"A text to ignore cannot be read. {reader.unread[0].reason}")
    return texts


def _embed(named: list[Named], options: Options) -> dict[str, Embedded]:
    """Each distinct text, by its content. The encoder reads a sentence once, however many files and runs have it."""
    encoder = load_encoder(options.encoder, options.device)
    texts = [segment(text) for text in dict.fromkeys(one.text for one in named)]
    gists = [text.gist(sentence) for text in texts for sentence in range(text.sentences)]
    vectors = options.vectors(encoder, gists, lambda chunks: map(encoder.embed, chunks))
    # The encoder finds all text in a script that it does not know alike, so such sentences are left to their wording.
    vectors[[not gist.isascii() and not is_latin([gist]) for gist in gists]] = 0
    parts = np.split(vectors, np.cumsum([text.sentences for text in texts])[:-1])
    return {text.text: Embedded(text, part) for text, part in zip(texts, parts, strict=True)}


@dataclass(frozen=True)
class _WordCounts:
    text: Segmented
    written: np.ndarray  # the words that the share is of: all but boilerplate and references
    countable: np.ndarray  # those of them that are not quoted

    def share(self, passages: list[Passage]) -> float:
        reused = np.zeros_like(self.written)
        for passage in passages:
            reused[slice(*self.text.words_between(passage.start, passage.end))] |= passage.counted
        return float((reused & self.countable).sum() / max(1, self.written.sum()))


def _find(
    document: Embedded, sources: dict[str, Embedded], boilerplate: list[Segmented], detect: ParaphraseDetectionPipeline
) -> tuple[list[Passage], _WordCounts]:
    def judge(pairs: list[tuple[str, str]]) -> list[float | None]:
        with warnings.catch_warnings(action="ignore", category=UnknownTextWarning):
            return [None if one["truncated"] or "warning" in one else one["score"] for one in detect.verdicts(pairs)]

    text = document.text
    ignored = ignored_words(text, boilerplate)
    ids = np.where(ignored, -1, text.ids)
    drafts = []
    for name, source in sources.items():
        runs = shared_runs(ids, source.text.ids)
        links = find_links(document, source, runs, ignored)
        drafts += [(name, source.text, draft) for draft in draft_passages(text, source.text, runs, links)]
    excuses: dict[Excuse, np.ndarray] = {"reference": reference_words(text), "quotation": quoted_words(text)}
    written = ~ignored & ~excuses["reference"]
    return make_passages(text, drafts, excuses, judge), _WordCounts(text, written, written & ~excuses["quotation"])
