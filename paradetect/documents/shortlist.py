"""Which sources are worth aligning with a document. They are searched all at once, which costs far less."""

from collections.abc import Sequence

import numpy as np

from .align import JOINING_SCORE, MEANING_ALONE, SAME_SUBJECT_SCORE, SURE_EVIDENCE
from .links import MIN_SENTENCE_WORDS, Embedded, in_blocks, stem_vectors
from .runs import MIN_RUN_WORDS, grams
from .segment import Segmented

# So few sources are all aligned.
FEW_SOURCES = 8
# Rarity is counted over all sources here, and over one pair in aligning. So the search asks for less than that does.
LENIENCE = 0.5
# How many sentences in a row are taken as one passage.
_WINDOW = 4
# Of the sources that have only a doubtful sentence for one of the document's, the pair model hears of the best few.
_DOUBTFUL_SOURCES = 3


class Shortlist:
    def __init__(self, texts: Sequence[Embedded]) -> None:
        """`texts` are the sources and the documents, each once. They are known by their places in this list."""
        self._texts = texts
        self._starts = np.cumsum([0, *(one.text.sentences for one in texts)])
        self._lengths = np.concatenate([np.diff(one.text.cuts) for one in texts])
        self._vectors = np.concatenate([one.vectors for one in texts], dtype=np.float32)
        self._stems = stem_vectors([one.text for one in texts])
        self._stems_by_column = self._stems.T.tocsr()
        phrases = [np.unique(grams(one.text.ids, MIN_RUN_WORDS)) for one in texts]
        self._phrases = np.concatenate(phrases)
        order = np.argsort(self._phrases)
        self._phrases, self._owners = self._phrases[order], np.repeat(range(len(texts)), list(map(len, phrases)))[order]

    def sources_for(self, document: int, sources: np.ndarray, ignored: np.ndarray) -> np.ndarray:
        """For each of `sources`, whether it may share a passage with the document."""
        text = self._texts[document].text
        scores, meanings = (found[:, sources] for found in self._best_by_text(document))
        words = np.bincount(text.sentence_of, ~ignored & (text.stems > 0), text.sentences)
        scores[words == 0] = meanings[words == 0] = 0

        by_links = np.clip((scores - SAME_SUBJECT_SCORE) / (1 - SAME_SUBJECT_SCORE), 0, 1) * words[:, None]
        copied = self._copied_phrases(text, ignored)[:, sources]
        # A run of twelve words has seven phrases, and is a passage whatever its words are.
        evidence = np.cumsum(np.maximum(by_links, np.where(copied > 0, 2 + copied, 0)), axis=0)
        evidence[_WINDOW:] -= evidence[:-_WINDOW].copy()

        is_doubtful = (scores >= JOINING_SCORE) | (meanings >= MEANING_ALONE)
        is_doubtful &= scores >= np.sort(scores, axis=1)[:, -_DOUBTFUL_SOURCES:][:, :1]
        # A text that is the document's twin shares its place, and so would seem to share no phrase.
        return (sources == document) | (evidence.max(axis=0) >= LENIENCE * SURE_EVIDENCE) | is_doubtful.any(axis=0)

    def _best_by_text(self, document: int) -> tuple[np.ndarray, np.ndarray]:
        """(sentences, texts), twice: the score of each sentence's best link to each text, and its highest cosine."""
        scores: list[np.ndarray] = []
        meanings: list[np.ndarray] = []
        for block in in_blocks(np.arange(*self._starts[document : document + 2]), len(self._vectors)):
            meaning = self._texts[document].calibrate(self._vectors[block] @ self._vectors.T)
            score = (meaning + (self._stems[block] @ self._stems_by_column).toarray()) / 2
            for found, values in ((scores, score), (meanings, meaning)):
                values[:, self._lengths < MIN_SENTENCE_WORDS] = 0
                found.append(np.maximum.reduceat(values, self._starts[:-1], axis=1))
        return np.concatenate(scores), np.concatenate(meanings)

    def _copied_phrases(self, text: Segmented, ignored: np.ndarray) -> np.ndarray:
        """(sentences, texts): how many runs of the shortest length start in each sentence and stand in each text."""
        phrases = grams(np.where(ignored, -1, text.ids), MIN_RUN_WORDS)
        low, high = (np.searchsorted(self._phrases, phrases, side) for side in ("left", "right"))
        counts = np.zeros((text.sentences, len(self._texts)))
        for word in np.flatnonzero(high - low > 1).tolist():  # one of them is the document's own
            counts[text.sentence_of[word], self._owners[low[word] : high[word]]] += 1
        return counts
