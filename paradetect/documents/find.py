"""Find the passages of documents that come from their sources."""

from dataclasses import replace

import numpy as np

from ..errors import InputError, option, use_multilingual
from ..files.documents.blocks import DocumentText
from ..files.tables.table import count_of
from ..judge.judge import Judge, Policy
from ..pipeline.readability import is_latin
from ..pipeline.task import ParaphraseDetectionPipeline
from ..text.language import is_foreign
from .align import MIN_WORDS, Draft, draft_passages
from .excuses import excused_words, ignored_words, words_of_kind
from .inputs import Documents, Named, Reader
from .links import Embedded, find_links
from .passages import Found, Passage, make_passages
from .patchwork import Patchwork
from .results import CheckResult, DocumentResult
from .runs import shared_runs
from .segment import Segmented, segment
from .shortlist import FEW_SOURCES, Shortlist

# A passage that was taken over with another number or name is still taken over.
_REUSE = Policy(0.5, rules=False)


def find_reuse(
    documents: list[Named], sources: list[Named], ignore: Documents | None, reader: Reader, judge: Judge
) -> CheckResult:
    if len(sources) == 1 and [document.identity for document in documents] == [sources[0].identity]:
        reasons = "".join(f" {file.reason}" for file in reader.unread[:3])
        raise InputError(
            f"{sources[0].name} has nothing to be checked against: give another text with {option('sources')}.{reasons}"
        )
    boilerplate = _boilerplate(ignore)
    detect = judge.detect
    places = {content: place for place, content in enumerate(dict.fromkeys(one.content for one in documents + sources))}
    embedded = _embed(list(places), judge)
    source_places = np.array([places[source.content] for source in sources])
    shortlist = Shortlist(embedded) if len(sources) > FEW_SOURCES else None

    named = {one.name: embedded[places[one.content]] for one in documents + sources}
    if foreign := [name for name, one in named.items() if _is_foreign(one, detect)]:
        reader.notices.append(_foreign_notice(foreign))
    reader.notices += filter(None, (document.content.hidden_notice(document.name) for document in documents))

    def scores(pairs: list[tuple[str, str]]) -> list[float | None]:
        return [None if verdict.note else verdict.score for verdict in judge.verdicts(pairs, _REUSE)]

    results = []
    for done, document in enumerate(documents):
        judge.report("Comparing", done, len(documents))
        place = places[document.content]
        text = embedded[place].text
        ignored, excuses = ignored_words(text, boilerplate), excused_words(text)
        others = np.flatnonzero([source.identity != document.identity for source in sources])
        near = others if shortlist is None else others[shortlist.sources_for(place, source_places[others], ignored)]
        drafts = [
            Found(sources[index].name, embedded[source_places[index]].text, draft)
            for index in near
            for draft in _drafts(embedded[place], embedded[source_places[index]], ignored)
            if draft.stands_out_among(len(others))
        ]
        passages = make_passages(text, drafts, excuses, scores)
        shares = _shares(text, passages, ignored | excuses["reference"], excuses["quotation"])
        results.append(_result(document, [sources[index] for index in others], passages, shares, reader))
    judge.report("Comparing", len(documents), len(documents))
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


def _drafts(document: Embedded, source: Embedded, ignored: np.ndarray) -> list[Draft]:
    text = document.text
    runs = [
        run
        for run in shared_runs(np.where(ignored, -1, text.ids), source.text.ids)
        # In a script without spaces, a set phrase alone is as long as a run.
        if run.words >= 2 * MIN_WORDS or text.is_character[run.first : run.stop].mean() <= 0.5
    ]
    drafts = draft_passages(text, source.text, runs, find_links(document, source, runs, ignored))
    return Patchwork(text, source.text, ignored).completed(drafts)


def _shares(
    text: Segmented, passages: list[Passage], left_out: np.ndarray, quoted: np.ndarray
) -> tuple[float, dict[str, float]]:
    """The share of the document's words that is reused, and the share from each source, the largest first."""
    reused = {passage.source: np.zeros(len(text.keys), bool) for passage in passages}
    for passage in passages:
        reused[passage.source][slice(*text.words_between(passage.start, passage.end))] |= passage.counted
    from_any = np.any(list(reused.values()), axis=0)
    # A copied note counts, and the writer's own do not water the share down.
    written = ~left_out & (from_any | ~words_of_kind(text, "note"))

    def share(words: np.ndarray) -> float:
        return float((words & written & ~quoted).sum() / max(1, written.sum()))

    shares = {name: share(words) for name, words in reused.items()}
    return share(from_any), dict(sorted(shares.items(), key=lambda item: -item[1]))


def _result(
    document: Named,
    sources: list[Named],
    passages: list[Passage],
    shares: tuple[float, dict[str, float]],
    reader: Reader,
) -> DocumentResult:
    own, contents = document.content, {source.name: source.content for source in sources}

    def placed(passage: Passage) -> Passage:
        source, start = contents[passage.source], passage.source_start
        before = sum(block.end <= start and block.kind not in ("heading", "furniture") for block in source.blocks)
        return replace(
            passage, page=own.page_at(passage.start), source_page=source.page_at(start), source_paragraph=before + 1
        )

    texts = {source.name: source.text for source in sources}
    found = list(map(placed, passages))
    return DocumentResult(
        document.name, own.text, found, *shares, texts, reader.unread, reader.notices, own.blocks, own.hidden
    )


def _boilerplate(given: Documents | None) -> list[Segmented]:
    if not given:
        return []
    reader = Reader()
    texts = [segment(one.text, one.content.blocks) for one in reader.read(given, "text to ignore")]
    if reader.unread:
        raise InputError(f"A text to ignore cannot be read. {reader.unread[0].reason}")
    return texts


def _embed(contents: list[DocumentText], judge: Judge) -> list[Embedded]:
    """The encoder reads a sentence once, however many files and runs have it."""
    encoder = judge.encoder
    texts = [segment(content.text, content.blocks) for content in contents]
    sentences = [(text, sentence) for text in texts for sentence in range(text.sentences)]
    if encoder.is_multilingual:
        inputs = [text.readable(*text.words_of(sentence)) for text, sentence in sentences]
    else:
        inputs = [text.gist(sentence) for text, sentence in sentences]
    vectors = judge.vectors(inputs)
    if not encoder.is_multilingual:
        # It finds all text in a language that it does not know alike, so such sentences are left to their wording.
        vectors[[text.language != "en" or is_foreign(text.sentence(sentence)) for text, sentence in sentences]] = 0
        vectors[[not gist.isascii() and not is_latin([gist]) for gist in inputs]] = 0
    parts = np.split(vectors, np.cumsum([text.sentences for text in texts])[:-1])
    return [Embedded(text, part, encoder.calibrate) for text, part in zip(texts, parts, strict=True)]
