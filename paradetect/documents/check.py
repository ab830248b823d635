"""Find the passages of documents that come from their sources."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from ..checkpoints.loading import shared_pipeline
from ..defaults import ENCODER
from ..embedding.encoder import load_encoder
from ..embedding.options import SearchOptions
from ..errors import InputError, option
from ..files.documents.reader import check_document_text
from ..pipeline.base import refusing_unknown_options
from ..pipeline.readability import is_latin
from ..pipeline.task import ParaphraseDetectionPipeline
from .align import draft_passages
from .exclusions import ignored_words, quoted_words, reference_words
from .inputs import MAX_RUN_CHARACTERS, Documents, Location, Named, Reader
from .links import Embedded, find_links
from .passages import Excuse, Passage, make_passages
from .results import CheckResult, DocumentResult
from .runs import shared_runs
from .segment import Segmented, segment


@refusing_unknown_options
def check_document(
    text: str | os.PathLike[str],
    sources: Documents,
    *,
    ignore: Documents | None = None,
    skip: Location | Iterable[Location] = (),
    max_characters: int = MAX_RUN_CHARACTERS,
    model: str | os.PathLike[str] | ParaphraseDetectionPipeline = "default",
    encoder: str = ENCODER,
    device: str | None = None,
    cache: bool = True,
    on_progress: Callable[[str, int, int], None] | None = None,
) -> DocumentResult:
    """Find the passages of one document that are copied, edited or reworded from its sources.

    >>> source = "The council closed the old bridge on Monday after engineers found deep cracks in two supports."
    >>> check_document(f"I walk to work. {source}", {"news": source}).passages
    [Passage(start=16, end=110, source='news', source_start=0, source_end=94, score=1.0, kind='verbatim', excused=None)]

    Args:
        text: The document: its text as a `str`, or its file as a `Path`.
        sources: A file, a folder, a list of those, or a dict by name whose values are texts or `Path`s.
        ignore: Boilerplate to leave out, such as the assignment's prompt, given as the sources are.
        skip: A file, or several, to pass over in folders.
        max_characters: The most text that one run takes, documents and sources together.
        model: The pair model that judges doubtful passages: a bundled name, a folder, a Hub id or a pipeline.
        encoder: A mean-pooled sentence encoder, as a folder or a Hub id. The thresholds were chosen for the default.
        device: Where the models run, such as "cpu" or "cuda:1". By default, a GPU if there is one.
        cache: Whether to keep the sentences' vectors on disk, for later runs. No text is kept.
        on_progress: Called with what is being done, how much of it is done, and how much there is.

    Returns:
        The passages with their offsets, and the share of the document's words that lie in them.
    """
    options = SearchOptions(model=model, encoder=encoder, device=device, cache=cache, on_progress=on_progress)
    reader = Reader(skip, max_characters)
    if isinstance(text, str):
        check_document_text(text, "The document")
        document = Named("document", text, object())
    elif isinstance(text, os.PathLike):
        [document] = reader.read({os.fspath(text): text}, "document")
    else:
        raise InputError(f"The document is of type {type(text).__name__}: give its text, or the Path of its file.")
    return _check([document], reader.read(sources, "source"), ignore, reader, options).documents[0]


@refusing_unknown_options
def check_documents(
    documents: Documents,
    sources: Documents | None = None,
    *,
    ignore: Documents | None = None,
    skip: Location | Iterable[Location] = (),
    max_characters: int = MAX_RUN_CHARACTERS,
    model: str | os.PathLike[str] | ParaphraseDetectionPipeline = "default",
    encoder: str = ENCODER,
    device: str | None = None,
    cache: bool = True,
    on_progress: Callable[[str, int, int], None] | None = None,
) -> CheckResult:
    """Check many documents against their sources, or against each other.

    Args:
        documents: A file, a folder, a list of those, or a dict by name whose values are texts or `Path`s.
        sources: Given as the documents are. Without sources, each document is checked against the others.
        ignore: Boilerplate to leave out, such as the assignment's prompt, given as the sources are.
        skip: A file, or several, to pass over in folders.
        max_characters: The most text that one run takes, documents and sources together.
        model: The pair model that judges doubtful passages: a bundled name, a folder, a Hub id or a pipeline.
        encoder: A mean-pooled sentence encoder, as a folder or a Hub id. The thresholds were chosen for the default.
        device: Where the models run, such as "cpu" or "cuda:1". By default, a GPU if there is one.
        cache: Whether to keep the sentences' vectors on disk, for later runs. No text is kept.
        on_progress: Called with what is being done, how much of it is done, and how much there is.

    Returns:
        A result for each document, and the files that could not be read.
    """
    options = SearchOptions(model=model, encoder=encoder, device=device, cache=cache, on_progress=on_progress)
    reader = Reader(skip, max_characters)
    checked = reader.read(documents, "document")
    return _check(checked, checked if sources is None else reader.read(sources, "source"), ignore, reader, options)


def _check(
    documents: list[Named], sources: list[Named], ignore: Documents | None, reader: Reader, options: SearchOptions
) -> CheckResult:
    if len(sources) == 1 and [document.identity for document in documents] == [sources[0].identity]:
        reasons = "".join(f" {file.reason}" for file in reader.unread[:3])
        raise InputError(
            f"{sources[0].name} has nothing to be checked against: give another text with {option('sources')}.{reasons}"
        )
    boilerplate = _boilerplate(ignore)
    detect = shared_pipeline(options.model, options.device)
    embedded = _embed([*documents, *sources], options)

    for name, text in {one.name: embedded[one.text] for one in [*documents, *sources]}.items():
        embedded_share = text.vectors.any(axis=1).mean()
        if embedded_share < 0.5:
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


def _embed(named: list[Named], options: SearchOptions) -> dict[str, Embedded]:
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
