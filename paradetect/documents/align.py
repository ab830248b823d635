"""Grow the runs and links between a document and one source into passages, and weigh the evidence for each.

The numbers here were chosen on the tuning half of PAN 2013 and on task A of the short answers (docs/results.md).
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from .links import Link
from .patchwork import Patchwork
from .runs import Stretch
from .segment import Segmented, distinct_stems

# A link of this score can join a passage. Only what lies above the second is evidence:
# independent sentences on one subject come up to it.
JOINING_SCORE = 0.39
SAME_SUBJECT_SCORE = 0.36
# Two sentences that are each other's nearest can also join by the encoder's cosine, with no word in common.
MEANING_ALONE = 0.65
# Less is asked where their neighbours are linked too, since writers on one subject seldom keep step.
MEANING_IN_STEP = 0.4
IN_STEP_BONUS = 0.15
# The most words between two pieces of one passage.
DOCUMENT_GAP = 20
SOURCE_GAP = 80
# Evidence counts in copied words, leaving out words such as "the". With less than this, the pair model decides.
SURE_EVIDENCE = 9.0
# Past so many sources, a doubtful passage needs this much more evidence for each tenfold. Chosen on Europarl's debates.
CHANCE_FREE_SOURCES, CHANCE_EVIDENCE = 10, 2.5
# Of any passage that is not sure by its evidence. So many words in a row are sure, whatever they are.
MIN_WORDS = 12
# A summary strings together short pieces from several places of its source, and draws a little on still others.
SUMMARY_PIECE_WORDS = 90
SUMMARY_SCORE = 0.3
# A further link for a sentence must add this many shared stems, unless it is so close that the sentence was edited.
NEW_STEMS = 2
EDITED_SCORE = 0.8


class Piece(NamedTuple):
    stretch: Stretch
    link: Link | None = None  # None for a run
    bonus: float = 0.0

    @property
    def score(self) -> float:
        return 1.0 if self.link is None else self.link.score


@dataclass(frozen=True)
class Draft:
    pieces: list[Piece]
    evidence: float
    reach: Stretch | None = None  # where it goes on past its pieces

    @cached_property
    def stretch(self) -> Stretch:
        return self.reach or hull(piece.stretch for piece in self.pieces)

    @property
    def words(self) -> int:
        return self.stretch.words

    @property
    def is_sure(self) -> bool:
        copied = (piece.stretch.words for piece in self.pieces if piece.link is None)
        return self.evidence >= SURE_EVIDENCE or max(copied, default=0) >= MIN_WORDS

    @property
    def is_possible(self) -> bool:
        """Whether it may be a rewording, for the pair model to judge."""
        alike = self.words >= MIN_WORDS and 1 / 2 <= self.words / self.stretch.source_words <= 2
        return alike and any(piece.link and piece.link.mutual for piece in self.pieces)

    def stands_out_among(self, sources: int) -> bool:
        """The more sources there are, the more often one has a like sentence by chance. Two in step are no chance."""
        least = CHANCE_EVIDENCE * math.log10(max(1, sources / CHANCE_FREE_SOURCES))
        return self.is_sure or self.evidence >= least or any(piece.bonus for piece in self.pieces)


def hull(stretches: Iterable[Stretch]) -> Stretch:
    firsts, stops, source_firsts, source_stops = zip(*stretches, strict=True)
    return Stretch(min(firsts), max(stops), min(source_firsts), max(source_stops))


def draft_passages(
    document: Segmented, source: Segmented, runs: list[Stretch], links: list[Link], ignored: np.ndarray
) -> list[Draft]:
    """In the document's order, and without overlap there."""
    mutual = {(link.sentence, link.source_sentence) for link in links if link.mutual}
    for run in runs:
        # The sentences in which a run begins belong together, as do those in which it ends.
        mutual.add((document.sentence_of[run.first], source.sentence_of[run.source_first]))
        mutual.add((document.sentence_of[run.stop - 1], source.sentence_of[run.source_stop - 1]))

    def piece(link: Link) -> Piece:
        stretch = Stretch(*document.words_of(link.sentence), *source.words_of(link.source_sentence))
        in_step = link.mutual and any((link.sentence + by, link.source_sentence + by) in mutual for by in (-1, 1))
        return Piece(stretch, link, IN_STEP_BONUS if in_step else 0.0)

    def draft(pieces: list[Piece]) -> Draft:
        return Draft(pieces, _evidence(document, pieces))

    linked = [piece(link) for link in links]
    pieces = [*map(Piece, runs), *filter(_may_join, linked)]
    groups = connected(pieces, partial(_are_near, document), DOCUMENT_GAP)
    drafts = _without_overlap([draft(_telling(document, source, group)) for group in groups], len(document.keys))

    link_starts = [one.stretch.first for one in linked]
    found = []
    for chain in _chains(document, drafts):
        short = [one for one in chain if one.words <= SUMMARY_PIECE_WORDS]
        whole = draft([piece for one in chain for piece in one.pieces])
        if len(short) > 1 and whole.is_sure:
            first, stop = (bisect_left(link_starts, word) for word in whole.stretch.in_document)
            drawn_on = [one for one in linked[first:stop] if one.score >= SUMMARY_SCORE]
            found.append(Draft(list(dict.fromkeys(whole.pieces + drawn_on)), whole.evidence))
        else:
            found += chain
    return _with_patchwork(found, Patchwork(document, source, ignored))


def _with_patchwork(drafts: list[Draft], patchwork: Patchwork) -> list[Draft]:
    """The drafts that are sure or possible. Those that were edited are widened, and joined where they then meet."""
    drafts = [
        replace(one, evidence=SURE_EVIDENCE) if not one.is_sure and patchwork.is_patched_together(one.stretch) else one
        for one in drafts
    ]
    drafts = [one for one in drafts if one.is_sure or one.is_possible]
    next_starts = [*(one.stretch.first for one in drafts), len(patchwork.document.keys)][1:]
    kept: list[Draft] = []
    for draft, next_start in zip(drafts, next_starts, strict=True):
        last = kept[-1] if kept else None
        if draft.is_sure and any(piece.link for piece in draft.pieces):
            free = last.stretch.stop if last else 0, next_start
            draft = replace(draft, reach=patchwork.widened(draft.stretch, free))
        if last and (last.reach or draft.reach) and _are_near(patchwork.document, draft.stretch, last.stretch):
            kept[-1] = Draft(
                last.pieces + draft.pieces, last.evidence + draft.evidence, hull([last.stretch, draft.stretch])
            )
        else:
            kept.append(draft)
    return kept


def _may_join(piece: Piece) -> bool:
    if piece.link is None or piece.score >= JOINING_SCORE:
        return True
    return piece.link.mutual and piece.link.meaning >= (MEANING_IN_STEP if piece.bonus else MEANING_ALONE)


def connected(pieces: list[Piece], joins: Callable[[Stretch, Stretch], bool], reach: int) -> list[list[Piece]]:
    """Groups of pieces, where two are together if they are within `reach` words in the document and `joins` agrees."""
    pieces = sorted(pieces, key=lambda piece: piece.stretch)
    leaders = list(range(len(pieces)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    near: list[int] = []
    for index, piece in enumerate(pieces):
        near = [other for other in near if piece.stretch.first - pieces[other].stretch.stop <= reach]
        for other in near:
            if joins(piece.stretch, pieces[other].stretch):
                leaders[leader(other)] = leader(index)
        near.append(index)
    groups = defaultdict(list)
    for index, piece in enumerate(pieces):
        groups[leader(index)].append(piece)
    return list(groups.values())


def near_in_source(one: Stretch, other: Stretch) -> bool:
    return max(one.source_first - other.source_stop, other.source_first - one.source_stop) <= SOURCE_GAP


def _are_near(document: Segmented, later: Stretch, earlier: Stretch) -> bool:
    return near_in_source(later, earlier) and _near_in_document(document, later, earlier)


def _near_in_document(document: Segmented, later: Stretch, earlier: Stretch) -> bool:
    """A whole paragraph of the writer's own is never bridged, however short."""
    paragraphs = document.paragraph_of[later.first] - document.paragraph_of[earlier.stop - 1]
    return later.first - earlier.stop <= DOCUMENT_GAP and paragraphs <= 1


def _telling(document: Segmented, source: Segmented, pieces: list[Piece]) -> list[Piece]:
    """Without the links that explain nothing new, and would only stretch the passage."""
    kept = [piece for piece in pieces if piece.link is None]
    runs: dict[int, list[Stretch]] = defaultdict(list)
    for run, _, _ in kept:
        for sentence in range(document.sentence_of[run.first], document.sentence_of[run.stop - 1] + 1):
            runs[sentence].append(run)
    explained: dict[int, set[int]] = {}
    for piece in sorted(pieces, key=lambda piece: -piece.score):
        link = piece.link
        if link is None:
            continue
        first, stop, source_first, source_stop = piece.stretch
        shared = distinct_stems(document.stems[first:stop]) & distinct_stems(source.stems[source_first:source_stop])
        is_best = link.sentence not in explained
        known = explained.setdefault(link.sentence, set())
        telling = is_best or link.mutual
        if own := runs.get(link.sentence):
            known.update(stem for run in own for stem in document.stems[max(first, run.first) : min(stop, run.stop)])
            # A sentence that was copied whole behind a lead-in, such as "As she put it,", was not edited.
            is_whole = any(run.source_first <= source_first and source_stop <= run.source_stop for run in own)
            telling = is_best and link.score >= EDITED_SCORE and not is_whole
        if telling or len(shared - known) >= NEW_STEMS:
            kept.append(piece)
            known |= shared
    return kept


def _evidence(document: Segmented, pieces: list[Piece]) -> float:
    first, stop = hull(piece.stretch for piece in pieces).in_document
    worth = np.zeros(stop - first)
    for piece in pieces:
        own = piece.stretch
        strength = min(1, (piece.score + piece.bonus - SAME_SUBJECT_SCORE) / (1 - SAME_SUBJECT_SCORE))
        # A long sentence owes a short one no more than its length.
        strength *= min(1, own.source_words / own.words)
        words = worth[own.first - first : own.stop - first]
        np.maximum(words, strength, out=words)
    return float(worth @ document.weights[first:stop])


def _without_overlap(drafts: list[Draft], words: int) -> list[Draft]:
    """Where two explain the same words, the one with more evidence stays."""
    taken, kept = np.zeros(words, bool), []
    for draft in sorted(drafts, key=lambda draft: -draft.evidence):
        own = taken[draft.stretch.first : draft.stretch.stop]
        if own.mean() < 0.5:
            own[:] = True
            kept.append(draft)
    return sorted(kept, key=lambda draft: draft.stretch)


def _chains(document: Segmented, drafts: list[Draft]) -> list[list[Draft]]:
    """Drafts that follow each other closely in the document."""
    chains: list[list[Draft]] = []
    for draft in drafts:
        if not chains or not _near_in_document(document, draft.stretch, chains[-1][-1].stretch):
            chains.append([])
        chains[-1].append(draft)
    return chains
