"""Find the passages of documents that come from their sources."""

from dataclasses import dataclass, replace

import numpy as np

from ..checkpoints.loading import shared_pipeline
from ..embedding.encoder import SentenceEncoder, encoder_for
from ..embedding.options import SearchOptions
from ..errors import InputError, option, use_multilingual
from ..files.documents.blocks import DocumentText
from ..files.tables.table import count_of
from ..pipeline.readability import is_latin
from ..pipeline.task import ParaphraseDetectionPipeline
from ..text.language import is_foreign
from .align import MIN_WORDS, draft_passages
from .exclusions import ignored_words, note_words, quoted_words, reference_words
from .excuses import Excuse
from .inputs import Documents, Named, Reader
from .links import Embedded, find_links
from .passages import Passage, make_passages
from .results import CheckResult, DocumentResult
from .runs import Stretch, shared_runs
from .segment import Segmented, segment
from .shortlist import FEW_SOURCES, Shortlist


def find_reuse(
    documents: list[Named], sources: list[Named], ignore: Documents | None, reader: Reader, options: SearchOptions
) -> CheckResult:
    if len(sources) == 1 and [document.identity for document in documents] == [sources[0].identity]:
        reasons = "".join(f" {file.reason}" for file in reader.unread[:3])
        raise InputError(
            f"{sources[0].name} has nothing to be checked against: give another text with {option('sources')}.{reasons}"
        )
    boilerplate = _boilerplate(ignore)
    detect = shared_pipeline(options.model, options.device)
    places = {content: place for place, content in enumerate(dict.fromkeys(one.content for one in documents + sources))}
    encoder = encoder_for(detect, options.encoder, options.device)
    embedded = _embed(list(places), encoder, options)
    source_places = np.array([places[source.content] for source in sources])
    shortlist = Shortlist(embedded) if len(sources) > FEW_SOURCES else None

    named = {one.name: embedded[places[one.content]] for one in documents + sources}
    if foreign := [name for name, one in named.items() if _is_foreign(one, detect)]:
        reader.notices.append(_foreign_notice(foreign))
    reader.notices += filter(None, (document.content.hidden_notice(document.name) for document in documents))

    results = []
    for done, document in enumerate(documents):
        options.report("Comparing", done, len(documents))
        place = places[document.content]
        ignored = ignored_words(embedded[place].text, boilerplate)
        others = np.flatnonzero([source.identity != document.identity for source in sources])
        near = others if shortlist is None else others[shortlist.sources_for(place, source_places[others], ignored)]
        aligned = {sources[index].name: embedded[source_places[index]] for index in near}
        passages, counts = _find(embedded[place], aligned, len(others), ignored, detect)
        results.append(_result(document, [sources[index] for index in others], passages, counts, reader))
    options.report("Comparing", len(documents), len(documents))
    return CheckResult(results, {source.name: source.text for source in sources}, reader.unread, reader.notices)


def _is_foreign(one: Embedded, detect: ParaphraseDetectionPipeline) -> bool:
    """Whether one of the models cannot read much of it. A few titles or quotations are not worth a notice."""
    return one.vectors.any(axis=1).mean() < 0.75 or (detect.scorer.language == "en" and one.text.language != "en")


def _foreign_notice(names: list[str]) -> str:
    listed = ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if len(names) > 3 else "")
    return (
        f"Found {count_of(len(names), 'text')} not in English ({listed}), where copied words are found, and rewording "
        f"and translation are not: {use_multilingual()}."
    )


def _result(
    document: Named, sources: list[Named], passages: list[Passage], counts: "_WordCounts", reader: Reader
) -> DocumentResult:
    contents = {source.name: source.content for source in sources}
    passages = [
        replace(
            one, page=document.content.page_at(one.start), source_page=contents[one.source].page_at(one.source_start)
        )
        for one in passages
    ]
    names = dict.fromkeys(passage.source for passage in passages)
    shares = {name: counts.share([one for one in passages if one.source == name]) for name in names}
    return DocumentResult(
        document.name,
        document.text,
        passages,
        counts.share(passages),
        dict(sorted(shares.items(), key=lambda item: -item[1])),
        {name: content.text for name, content in contents.items()},
        reader.unread,
        reader.notices,
        document.content.blocks,
        document.content.hidden,
    )


def _boilerplate(given: Documents | None) -> list[Segmented]:
    if not given:
        return []
    reader = Reader()
    texts = [segment(one.text, one.content.blocks) for one in reader.read(given, "text to ignore")]
    if reader.unread:
        raise InputError(f"A text to ignore cannot be read. {reader.unread[0].reason}")
    return texts


def _embed(contents: list[DocumentText], encoder: SentenceEncoder, options: SearchOptions) -> list[Embedded]:
    """The encoder reads a sentence once, however many files and runs have it."""
    texts = [segment(content.text, content.blocks) for content in contents]
    sentences = [(text, sentence) for text in texts for sentence in range(text.sentences)]
    if encoder.is_multilingual:
        inputs = [text.readable(*text.words_of(sentence)) for text, sentence in sentences]
    else:
        inputs = [text.gist(sentence) for text, sentence in sentences]
    vectors = options.vectors(encoder, inputs, lambda chunks: map(encoder.embed, chunks))
    if not encoder.is_multilingual:
        # It finds all text in a language that it does not know alike, so such sentences are left to their wording.
        vectors[[text.language != "en" or is_foreign(text.sentence(sentence)) for text, sentence in sentences]] = 0
        vectors[[not gist.isascii() and not is_latin([gist]) for gist in inputs]] = 0
    parts = np.split(vectors, np.cumsum([text.sentences for text in texts])[:-1])
    return [Embedded(text, part, encoder.calibrate) for text, part in zip(texts, parts, strict=True)]


@dataclass(frozen=True)
class _WordCounts:
    text: Segmented
    written: np.ndarray  # the words that the share is of: all but boilerplate, references and own notes
    countable: np.ndarray  # those of them that are not quoted

    def share(self, passages: list[Passage]) -> float:
        return float((_reused_words(self.text, passages) & self.countable).sum() / max(1, self.written.sum()))


def _reused_words(text: Segmented, passages: list[Passage]) -> np.ndarray:
    reused = np.zeros(len(text.keys), bool)
    for passage in passages:
        reused[slice(*text.words_between(passage.start, passage.end))] |= passage.counted
    return reused


def _is_a_few_characters(text: Segmented, run: Stretch) -> bool:
    """In a script without spaces, a set phrase alone is as long as a run."""
    return run.words < 2 * MIN_WORDS and text.is_character[run.first : run.stop].mean() > 0.5


def _find(
    document: Embedded,
    sources: dict[str, Embedded],
    searched: int,
    ignored: np.ndarray,
    detect: ParaphraseDetectionPipeline,
) -> tuple[list[Passage], _WordCounts]:
    """`sources` are those worth aligning, of the `searched` ones."""

    def judge(pairs: list[tuple[str, str]]) -> list[float | None]:
        return [None if one["truncated"] or "warning" in one else one["score"] for one in detect.verdicts(pairs)]

    text = document.text
    ids = np.where(ignored, -1, text.ids)
    drafts = []
    for name, source in sources.items():
        runs = [run for run in shared_runs(ids, source.text.ids) if not _is_a_few_characters(text, run)]
        links = find_links(document, source, runs, ignored)
        found = draft_passages(text, source.text, runs, links, ignored)
        drafts += [(name, source.text, draft) for draft in found if draft.stands_out_among(searched)]
    excuses: dict[Excuse, np.ndarray] = {"reference": reference_words(text), "quotation": quoted_words(text)}
    passages = make_passages(text, drafts, excuses, judge)
    # A copied note counts, and the writer's own do not water the share down.
    written = ~ignored & ~excuses["reference"] & (~note_words(text) | _reused_words(text, passages))
    return passages, _WordCounts(text, written, written & ~excuses["quotation"])
