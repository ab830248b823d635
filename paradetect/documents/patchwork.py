"""Text whose words were swapped, dropped and shuffled. Its sentences line up badly, but its wording gives it away.

The numbers here were chosen on the tuning half of PAN 2013 (docs/results.md).
"""

from dataclasses import dataclass, replace

import numpy as np

from .align import SURE_EVIDENCE, Draft, are_near
from .runs import Stretch, hull, shared_runs
from .segment import Segmented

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

    def completed(self, drafts: list[Draft]) -> list[Draft]:
        """The drafts that are sure or possible. Those that were edited are widened, and joined where they then meet."""
        drafts = [replace(one, evidence=SURE_EVIDENCE) if self._is_patchwork(one) else one for one in drafts]
        drafts = [one for one in drafts if one.is_sure or one.is_possible]
        next_starts = [*(one.stretch.first for one in drafts), len(self.document.keys)][1:]
        kept: list[Draft] = []
        was_edited = False
        for draft, next_start in zip(drafts, next_starts, strict=True):
            if is_edited := draft.is_sure and not all(piece.is_run for piece in draft.pieces):
                free = kept[-1].stretch.stop if kept else 0, next_start
                draft = replace(draft, stretch=self._widened(draft.stretch, free))
            if kept and (was_edited or is_edited) and are_near(self.document, draft.stretch, kept[-1].stretch):
                last, is_edited = kept.pop(), True
                draft = Draft(hull([last, draft]), last.pieces + draft.pieces, last.evidence + draft.evidence)
            kept.append(draft)
            was_edited = is_edited
        return kept

    def _is_patchwork(self, draft: Draft) -> bool:
        """Whether a doubtful draft is made of the source's words."""
        (first, stop), around = draft.stretch.in_document, _around(draft.stretch)
        stems = self._own_stems(first, stop)
        least = max(_LEAST_STEMS, _LEAST_STEM_SHARE * len(stems))
        if draft.is_sure or len(stems & self.source.stems_in(*around)) < least:
            return False
        ids = np.where(self.ignored[first:stop], -1, self.document.ids[first:stop])
        phrases = shared_runs(ids, self.source.ids[slice(*around)], _PHRASE_WORDS)
        return sum(phrase.words for phrase in phrases) >= _LEAST_WORDS_IN_PHRASES

    def _widened(self, stretch: Stretch, free: tuple[int, int]) -> Stretch:
        """With the neighbouring sentences that are made of the other side's words, as far as the `free` words go."""
        while (wider := self._wider_in_source(self._wider_in_document(stretch, free))) != stretch:
            stretch = wider
        return stretch

    def _wider_in_document(self, stretch: Stretch, free: tuple[int, int]) -> Stretch:
        near, paragraph_of = self.source.stems_in(*_around(stretch)), self.document.paragraph_of
        first, stop = stretch.in_document
        for start, end in _neighbours(self.document, first, stop):
            stems = self._own_stems(start, end)
            is_free = free[0] <= start and end <= free[1] and not self.ignored[start:end].any()
            in_paragraph = paragraph_of[start] in (paragraph_of[first], paragraph_of[stop - 1])
            is_borrowed = len(stems & near) >= max(_LEAST_NEIGHBOUR_STEMS, _DOCUMENT_SHARE * len(stems))
            if is_free and in_paragraph and is_borrowed:
                first, stop = min(first, start), max(stop, end)
        return stretch._replace(first=first, stop=stop)

    def _wider_in_source(self, stretch: Stretch) -> Stretch:
        own = self._own_stems(*stretch.in_document)
        first, stop = stretch.in_source
        unexplained = own - self.source.stems_in(first, stop)
        for start, end in _neighbours(self.source, first, stop):
            stems = self.source.stems_in(start, end)
            if stems & unexplained and len(stems & own) >= _SOURCE_SHARE * len(stems):
                first, stop = min(first, start), max(stop, end)
        return stretch._replace(source_first=first, source_stop=stop)

    def _own_stems(self, first: int, stop: int) -> set[int]:
        return set(self.document.stems[first:stop][~self.ignored[first:stop]].tolist()) - {0}


def _around(stretch: Stretch) -> tuple[int, int]:
    return max(0, stretch.source_first - _MARGIN), stretch.source_stop + _MARGIN


def _neighbours(text: Segmented, first: int, stop: int) -> list[tuple[int, int]]:
    """The sentence before these words and the one after them, or what they leave of it."""
    before = [(text.words_of(text.sentence_of[first - 1])[0], first)] if first else []
    after = [(stop, text.words_of(text.sentence_of[stop])[1])] if stop < len(text.keys) else []
    return before + after
