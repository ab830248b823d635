"""Text whose words were swapped, dropped and shuffled. Its sentences line up badly, but its wording gives it away.

The numbers here were chosen on the tuning half of PAN 2013 (docs/results.md).
"""

from dataclasses import dataclass

import numpy as np

from .runs import Stretch, shared_runs
from .segment import Segmented, distinct_stems

# Shuffling moves words about, so this many words on either side of the source's stretch are searched too.
_MARGIN = 30
# Patchwork has so many words in short phrases of the source, and so many of its stems from there.
_PHRASE_WORDS, _LEAST_WORDS_IN_PHRASES = 3, 12
_LEAST_STEMS, _LEAST_STEM_SHARE = 6, 0.6
# A neighbouring sentence belongs to a passage if this share of its stems stands on the other side.
_DOCUMENT_SHARE, _SOURCE_SHARE = 1 / 2, 1 / 3
_LEAST_NEIGHBOUR_STEMS = 2


@dataclass(frozen=True)
class Patchwork:
    document: Segmented
    source: Segmented
    ignored: np.ndarray  # the document's words that are no evidence

    def is_patched_together(self, stretch: Stretch) -> bool:
        own, around = slice(*stretch.in_document), self._around(stretch)
        stems = self._own_stems(own)
        if len(stems & distinct_stems(self.source.stems[around])) < max(_LEAST_STEMS, _LEAST_STEM_SHARE * len(stems)):
            return False
        ids = np.where(self.ignored[own], -1, self.document.ids[own])
        phrases = shared_runs(ids, self.source.ids[around], _PHRASE_WORDS)
        return sum(phrase.words for phrase in phrases) >= _LEAST_WORDS_IN_PHRASES

    def widened(self, stretch: Stretch, free: tuple[int, int]) -> Stretch:
        """With the neighbouring sentences that are made of the other side's words, as far as the `free` words go."""
        while (wider := self._wider_in_source(self._wider_in_document(stretch, free))) != stretch:
            stretch = wider
        return stretch

    def _wider_in_document(self, stretch: Stretch, free: tuple[int, int]) -> Stretch:
        near, paragraph_of = distinct_stems(self.source.stems[self._around(stretch)]), self.document.paragraph_of
        first, stop = stretch.in_document
        for words in _neighbours(self.document, first, stop):
            stems = self._own_stems(words)
            is_free = free[0] <= words.start and words.stop <= free[1] and not self.ignored[words].any()
            in_paragraph = paragraph_of[words.start] in (paragraph_of[first], paragraph_of[stop - 1])
            is_borrowed = len(stems & near) >= max(_LEAST_NEIGHBOUR_STEMS, _DOCUMENT_SHARE * len(stems))
            if is_free and in_paragraph and is_borrowed:
                first, stop = min(first, words.start), max(stop, words.stop)
        return stretch._replace(first=first, stop=stop)

    def _wider_in_source(self, stretch: Stretch) -> Stretch:
        own = self._own_stems(slice(*stretch.in_document))
        first, stop = stretch.in_source
        unexplained = own - distinct_stems(self.source.stems[first:stop])
        for words in _neighbours(self.source, first, stop):
            stems = distinct_stems(self.source.stems[words])
            if stems & unexplained and len(stems & own) >= _SOURCE_SHARE * len(stems):
                first, stop = min(first, words.start), max(stop, words.stop)
        return stretch._replace(source_first=first, source_stop=stop)

    def _own_stems(self, words: slice) -> set[int]:
        return distinct_stems(self.document.stems[words][~self.ignored[words]])

    def _around(self, stretch: Stretch) -> slice:
        return slice(max(0, stretch.source_first - _MARGIN), stretch.source_stop + _MARGIN)


def _neighbours(text: Segmented, first: int, stop: int) -> list[slice]:
    """The sentence before these words and the one after them, or what they leave of it."""
    before = [slice(text.words_of(text.sentence_of[first - 1])[0], first)] if first else []
    after = [slice(stop, text.words_of(text.sentence_of[stop])[1])] if stop < len(text.keys) else []
    return before + after
