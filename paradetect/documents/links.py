"""Link a document's sentences to the source sentences that they resemble, in wording or in meaning."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from .runs import Stretch
from .segment import Segmented
from .wording import Wording

MIN_SENTENCE_WORDS = 4
LINKS_PER_SENTENCE = 3
MIN_SCORE = 0.2


class Embedded(NamedTuple):
    text: Segmented
    vectors: np.ndarray  # (sentences, width)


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
    left = np.bincount(text.sentence_of, ~ignored, text.sentences)
    is_open = left >= np.maximum(MIN_SENTENCE_WORDS, np.diff(text.cuts) / 2)
    for run in runs:
        is_open[np.searchsorted(text.cuts, run.first) : np.searchsorted(text.cuts, run.stop, "right") - 1] = False
    # A repeated sentence is compared once, and with only the first few of a source's repeats.
    sentences = np.unique(text.first_alike[is_open])
    others = _first_few(source.text.first_alike)
    others = others[np.diff(source.text.cuts)[others] >= MIN_SENTENCE_WORDS]
    if not len(sentences) or not len(others):
        return []

    source_vectors = source.vectors[others].astype(np.float32)
    found: list[tuple] = []
    best_for_source = np.zeros(len(others), np.float32)
    for rows, wording in Wording(text, source.text).blocks(sentences, others):
        meaning = document.vectors[rows].astype(np.float32) @ source_vectors.T
        scores = (wording + meaning) / 2
        best_for_source = np.maximum(best_for_source, scores.max(axis=0))
        for rank in range(LINKS_PER_SENTENCE):
            best = np.arange(len(rows)), scores.argmax(axis=1)
            columns = (rows, np.full(len(rows), rank), best[1], wording[best], meaning[best], scores[best])
            found += zip(*(column[scores[best] >= MIN_SCORE].tolist() for column in columns), strict=True)
            scores[best] = 0
    links: dict[int, list[tuple]] = defaultdict(list)
    nearest = 0
    for row, rank, column, words, sense, score in sorted(found):
        nearest = column if rank == 0 else nearest
        mutual = abs(column - nearest) <= 1 and bool(score >= best_for_source[column])
        links[row].append((int(others[column]), words, sense, score, mutual))
    return [Link(row, *link) for row in np.flatnonzero(is_open).tolist() for link in links[text.first_alike[row]]]


def _first_few(first_alike: np.ndarray) -> np.ndarray:
    order = np.argsort(first_alike, kind="stable")
    repeats = np.arange(len(order)) - np.searchsorted(first_alike[order], first_alike[order])
    return np.sort(order[repeats < LINKS_PER_SENTENCE])
