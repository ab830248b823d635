"""Link a document's sentences to the source sentences that they resemble, in wording or in meaning."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .runs import Stretch
from .segment import Segmented
from .wording import Wording

MIN_SENTENCE_WORDS = 4
LINKS_PER_SENTENCE = 3
MIN_SCORE = 0.2
# Two languages share few words, so a link between them scores as much as its meaning, less this.
# Chosen with `python -m benchmarks.translated DATA check --part tuning`.
TRANSLATION_DISCOUNT = 0.2


class Embedded(NamedTuple):
    text: Segmented
    vectors: np.ndarray  # (sentences, width)
    calibrate: Callable[[np.ndarray], np.ndarray]  # the encoder's, for the cosines of these vectors


class Link(NamedTuple):
    sentence: int
    source_sentence: int
    wording: float
    meaning: float
    score: float
    # Whether each is the other's nearest. The source's may also stand next to the nearest: two can be made into one.
    mutual: bool


def find_links(document: Embedded, source: Embedded, runs: list[Stretch], ignored: np.ndarray) -> list[Link]:
    """In the document's order, each sentence's best first. Sentences inside a run, or mostly `ignored`, get none."""
    text = document.text
    words_left = np.bincount(text.sentence_of, ~ignored, text.sentences)
    is_open = words_left >= np.maximum(MIN_SENTENCE_WORDS, np.diff(text.cuts) / 2)
    for run in runs:
        first_inside = np.searchsorted(text.cuts, run.first)
        stop_inside = np.searchsorted(text.cuts, run.stop, "right") - 1
        is_open[first_inside:stop_inside] = False
    # A repeated sentence is compared once, and with only the first few of a source's repeats.
    sentences = np.unique(text.first_alike[is_open])
    others = _first_few(source.text.first_alike)
    others = others[np.diff(source.text.cuts)[others] >= MIN_SENTENCE_WORDS]
    if not len(sentences) or not len(others):
        return []

    links = _nearest(document, source, sentences, others)
    return [
        link._replace(sentence=sentence)
        for sentence in np.flatnonzero(is_open).tolist()
        for link in links[text.first_alike[sentence]]
    ]


def _nearest(document: Embedded, source: Embedded, sentences: np.ndarray, others: np.ndarray) -> dict[int, list[Link]]:
    """For each of the document's `sentences`, its best links to the source's `others`, the best first."""
    source_vectors = source.vectors[others].astype(np.float32)
    # For each sentence: the place among `others`, the wording, the meaning and the score of each candidate.
    candidates = defaultdict(list)
    best_for_source = np.zeros(len(others), np.float32)
    for block, wording in Wording(document.text, source.text).blocks(sentences, others):
        meaning = document.calibrate(document.vectors[block].astype(np.float32) @ source_vectors.T)
        scores = (wording + meaning) / 2
        if document.text.language != source.text.language:
            scores = np.maximum(scores, meaning - TRANSLATION_DISCOUNT)
        best_for_source = np.maximum(best_for_source, scores.max(axis=0))
        for _ in range(LINKS_PER_SENTENCE):
            places = scores.argmax(axis=1)
            for row in np.flatnonzero(scores.max(axis=1) >= MIN_SCORE):
                cell = row, places[row]
                candidate = int(places[row]), float(wording[cell]), float(meaning[cell]), float(scores[cell])
                candidates[int(block[row])].append(candidate)
            scores[np.arange(len(block)), places] = 0

    links = defaultdict(list)
    for sentence, own in candidates.items():
        nearest_place = own[0][0]
        for place, by_wording, by_meaning, score in own:
            mutual = abs(place - nearest_place) <= 1 and bool(score >= best_for_source[place])
            links[sentence].append(Link(sentence, int(others[place]), by_wording, by_meaning, score, mutual))
    return links


def _first_few(first_alike: np.ndarray) -> np.ndarray:
    """All sentences but those that already stood `LINKS_PER_SENTENCE` times before."""
    order = np.argsort(first_alike, kind="stable")
    repeats = np.arange(len(order)) - np.searchsorted(first_alike[order], first_alike[order])
    return np.sort(order[repeats < LINKS_PER_SENTENCE])
