"""Link a document's sentences to the source sentences that they resemble, in wording or in meaning."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from .runs import Piece, Stretch
from .segment import Segmented

MIN_SENTENCE_WORDS = 4
LINKS_PER_SENTENCE = 3
MIN_SCORE = 0.2
# Two languages share few words, so a link between them scores as much as its meaning, less this.
# Chosen with `python -m benchmarks.translated DATA check --part tuning`.
TRANSLATION_DISCOUNT = 0.2
# Sentences that are taken to lack a stem, so that in two short texts a shared stem still has weight.
_UNSEEN_SENTENCES = 20
_BLOCK_CELLS = 4_000_000


class Embedded(NamedTuple):
    text: Segmented
    vectors: np.ndarray  # (sentences, width)
    calibrate: Callable[[np.ndarray], np.ndarray]  # the encoder's, for the cosines of these vectors


class _Near(NamedTuple):
    source_sentence: int
    score: float
    meaning: float
    is_mutual: bool


def find_links(document: Embedded, source: Embedded, runs: list[Stretch], ignored: np.ndarray) -> list[Piece]:
    """In the document's order, each sentence's best first. Sentences inside a run, or mostly `ignored`, get none."""
    text, other = document.text, source.text
    is_open = np.bincount(text.sentence_of, ~ignored, text.sentences) >= np.maximum(
        MIN_SENTENCE_WORDS, np.diff(text.cuts) / 2
    )
    for run in runs:
        is_open[np.searchsorted(text.cuts, run.first) : np.searchsorted(text.cuts, run.stop, "right") - 1] = False
    # A repeated sentence is compared once.
    nearest = _nearest(document, source, np.unique(text.first_alike[is_open]))
    linked = [(own, near) for own in np.flatnonzero(is_open).tolist() for near in nearest[text.first_alike[own]]]

    # The sentences in which a run begins belong together, as do those in which it ends.
    together = {(own, near.source_sentence) for own, near in linked if near.is_mutual}
    together |= {(text.sentence_of[run.first], other.sentence_of[run.source_first]) for run in runs}
    together |= {(text.sentence_of[run.stop - 1], other.sentence_of[run.source_stop - 1]) for run in runs}
    links = []
    for own, (theirs, score, meaning, is_mutual) in linked:
        stretch = Stretch(*text.words_of(own), *other.words_of(theirs))
        is_in_step = is_mutual and any((own + by, theirs + by) in together for by in (-1, 1))
        links.append(Piece(stretch, False, score, meaning, is_mutual, is_in_step))
    return links


def _nearest(document: Embedded, source: Embedded, sentences: np.ndarray) -> dict[int, list[_Near]]:
    """For each of the document's `sentences`, the nearest ones of the source, the best first."""
    others = _worth_linking(source.text)
    if not len(sentences) or not len(others):
        return defaultdict(list)
    source_vectors = source.vectors[others].astype(np.float32)
    candidates = defaultdict(list)
    best_for_source = np.zeros(len(others), np.float32)
    for block, wording in shared_wording(document.text, source.text, sentences, others):
        meaning = document.calibrate(document.vectors[block].astype(np.float32) @ source_vectors.T)
        scores = (wording + meaning) / 2
        if document.text.language != source.text.language:
            scores = np.maximum(scores, meaning - TRANSLATION_DISCOUNT)
        best_for_source = np.maximum(best_for_source, scores.max(axis=0))
        for _ in range(LINKS_PER_SENTENCE):
            places = scores.argmax(axis=1)
            for row in np.flatnonzero(scores.max(axis=1) >= MIN_SCORE):
                cell = row, places[row]
                candidates[int(block[row])].append((int(places[row]), float(scores[cell]), float(meaning[cell])))
            scores[np.arange(len(block)), places] = 0

    nearest = defaultdict(list)
    for sentence, own in candidates.items():
        for place, score, cosine in own:
            # The source's sentence may also stand next to the nearest: two can be made into one.
            is_mutual = abs(place - own[0][0]) <= 1 and bool(score >= best_for_source[place])
            nearest[sentence].append(_Near(int(others[place]), score, cosine, is_mutual))
    return nearest


def _worth_linking(source: Segmented) -> np.ndarray:
    """The sentences that are long enough, and have not already stood `LINKS_PER_SENTENCE` times."""
    order = np.argsort(source.first_alike, kind="stable")
    repeats = np.arange(len(order)) - np.searchsorted(source.first_alike[order], source.first_alike[order])
    return np.sort(order[(repeats < LINKS_PER_SENTENCE) & (np.diff(source.cuts)[order] >= MIN_SENTENCE_WORDS)])


def shared_wording(
    document: Segmented, source: Segmented, sentences: np.ndarray, others: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Some of the document's `sentences` at a time, with the cosines of their stems to the source's `others`."""
    stems = stem_vectors([document, source])
    source_stems = stems[document.sentences + others].T.tocsr()
    for rows in in_blocks(sentences, len(others)):
        yield rows, (stems[rows] @ source_stems).toarray()


def stem_vectors(texts: Sequence[Segmented]) -> csr_array:
    """A row of length one for each sentence of the texts in turn, with each stem weighed by its rarity in them.

    The words of their common subject stand in many sentences, and so count for little.
    """
    starts = np.cumsum([0, *(text.sentences for text in texts)])
    stems = np.concatenate([text.stems for text in texts])
    rows = np.concatenate([text.sentence_of + start for text, start in zip(texts, starts, strict=False)])[stems > 0]
    vocabulary, columns = np.unique(stems[stems > 0], return_inverse=True)
    shape = (starts[-1], max(1, len(vocabulary)))
    # A stem counts once in a sentence, however often it stands there.
    rows, columns = np.divmod(np.unique(rows * shape[1] + columns), shape[1])
    weights = np.log((shape[0] + _UNSEEN_SENTENCES) / np.bincount(columns))[columns]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    return csr_array((weights.astype(np.float32), (rows, columns)), shape)


def in_blocks(rows: np.ndarray, columns: int) -> list[np.ndarray]:
    """So few rows at a time that a matrix of them takes little memory."""
    step = max(1, _BLOCK_CELLS // columns)
    return np.split(rows, range(step, len(rows), step))
