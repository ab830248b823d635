"""Grow the runs and links between a document and one source into drafts of passages.

The numbers here were chosen on the tuning half of PAN 2013 and on task A of the short answers (docs/results.md).
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from .runs import Piece, Stretch, hull
from .segment import Segmented

# A link of this score can join a passage. Only what lies above the second is evidence:
# independent sentences on one subject come up to it.
JOINING_SCORE = 0.39
SAME_SUBJECT_SCORE = 0.36
# Two sentences that are each other's nearest can also join by the encoder's cosine, with no word in common.
MEANING_ALONE = 0.65
# Less is asked of two that are in step, since writers on one subject seldom keep step.
MEANING_IN_STEP = 0.4
IN_STEP_BONUS = 0.15
# The most words between two pieces of one passage.
DOCUMENT_GAP, SOURCE_GAP = 20, 80
# Evidence counts in copied words, leaving out words such as "the". With less than this, the pair model decides.
SURE_EVIDENCE = 9.0
# Past so many sources, a doubtful passage needs this much more evidence for each tenfold. Chosen on Europarl's debates.
CHANCE_FREE_SOURCES, CHANCE_EVIDENCE = 10, 2.5
# Of any passage that is not sure by its evidence. So many words in a row are sure, whatever they are.
MIN_WORDS = 12
# A summary's pieces are at most this long, and it draws on further sentences with links of this score.
SUMMARY_PIECE_WORDS, SUMMARY_SCORE = 90, 0.3
# A further link for a sentence must add this many shared stems, unless it is so close that the sentence was edited.
NEW_STEMS, EDITED_SCORE = 2, 0.8


@dataclass(frozen=True)
class Draft:
    """What may become a passage. Its stretch can reach past its pieces."""

    stretch: Stretch
    pieces: list[Piece]
    evidence: float

    @property
    def is_sure(self) -> bool:
        has_a_long_run = any(piece.is_run and piece.stretch.words >= MIN_WORDS for piece in self.pieces)
        return self.evidence >= SURE_EVIDENCE or has_a_long_run

    @property
    def is_possible(self) -> bool:
        """Whether it may be a rewording, for the pair model to judge."""
        is_alike = self.stretch.words >= MIN_WORDS and self.stretch.length_ratio >= 1 / 2
        return is_alike and any(piece.is_mutual for piece in self.pieces)

    def stands_out_among(self, sources: int) -> bool:
        """The more sources there are, the more often one has a like sentence by chance. Two in step are no chance."""
        least = CHANCE_EVIDENCE * math.log10(max(1, sources / CHANCE_FREE_SOURCES))
        return self.is_sure or self.evidence >= least or any(piece.is_in_step for piece in self.pieces)


def draft_passages(document: Segmented, source: Segmented, runs: list[Stretch], links: list[Piece]) -> list[Draft]:
    """Pieces that lie close in both texts make a draft. The drafts come in the document's order."""
    pieces = [*map(Piece, runs), *filter(_may_join, links)]
    groups = connected(pieces, lambda later, earlier: are_near(document, later, earlier), DOCUMENT_GAP)
    drafts = [_weighed(document, _without_idle_links(document, source, group)) for group in groups]
    chains = _chains(document, _without_overlap(drafts, len(document.keys)))
    return [draft for chain in chains for draft in _as_one_if_a_summary(document, chain, links)]


def _may_join(link: Piece) -> bool:
    least_meaning = MEANING_IN_STEP if link.is_in_step else MEANING_ALONE
    return link.score >= JOINING_SCORE or (link.is_mutual and link.meaning >= least_meaning)


def connected(pieces: list[Piece], joins: Callable[[Stretch, Stretch], bool], reach: int) -> list[list[Piece]]:
    """Groups of pieces, where two are together if they are within `reach` words in the document and `joins` agrees."""
    pieces = sorted(pieces, key=lambda piece: piece.stretch)
    groups = DisjointSet(pieces)
    within_reach: list[Piece] = []
    for piece in pieces:
        within_reach = [other for other in within_reach if piece.stretch.first - other.stretch.stop <= reach]
        for other in within_reach:
            if joins(piece.stretch, other.stretch):
                groups.merge(piece, other)
        within_reach.append(piece)
    members = defaultdict(list)
    for piece in pieces:
        members[groups[piece]].append(piece)
    return list(members.values())


def are_near(document: Segmented, later: Stretch, earlier: Stretch) -> bool:
    return later.source_gap(earlier) <= SOURCE_GAP and _follows(document, later, earlier)


def _follows(document: Segmented, later: Stretch, earlier: Stretch) -> bool:
    """A whole paragraph of the writer's own is never bridged, however short."""
    paragraphs = document.paragraph_of[later.first] - document.paragraph_of[earlier.stop - 1]
    return later.first - earlier.stop <= DOCUMENT_GAP and paragraphs <= 1


def _without_idle_links(document: Segmented, source: Segmented, pieces: list[Piece]) -> list[Piece]:
    """A link that explains nothing new of its sentence would only stretch the passage."""
    kept = [piece for piece in pieces if piece.is_run]
    runs_in = defaultdict(list)
    for run in (piece.stretch for piece in kept):
        for sentence in range(document.sentence_of[run.first], document.sentence_of[run.stop - 1] + 1):
            runs_in[sentence].append(run)
    explained: dict[int, set[int]] = {}  # each sentence's stems that a kept piece has too
    for link in sorted((piece for piece in pieces if not piece.is_run), key=lambda link: -link.score):
        first, stop, source_first, source_stop = link.stretch
        runs, is_best = runs_in[document.sentence_of[first]], first not in explained
        if is_best:
            explained[first] = set().union(*(document.stems_in(max(first, r.first), min(stop, r.stop)) for r in runs))
        # A sentence that was copied whole behind a lead-in, such as "As she put it,", was not edited.
        is_copied = any(run.source_first <= source_first and source_stop <= run.source_stop for run in runs)
        is_edited = is_best and link.score >= EDITED_SCORE and not is_copied
        stands_alone = is_edited if runs else is_best or link.is_mutual
        shared = document.stems_in(first, stop) & source.stems_in(source_first, source_stop)
        if stands_alone or len(shared - explained[first]) >= NEW_STEMS:
            kept.append(link)
            explained[first] |= shared
    return kept


def _weighed(document: Segmented, pieces: list[Piece]) -> Draft:
    """Each word is as much evidence as its strongest piece makes it."""
    whole = hull(pieces)
    worth = np.zeros(whole.words)
    for piece in pieces:
        score = piece.score + IN_STEP_BONUS * piece.is_in_step
        strength = min(1, (score - SAME_SUBJECT_SCORE) / (1 - SAME_SUBJECT_SCORE))
        # A long sentence owes a short one no more than its length.
        strength *= min(1, piece.stretch.source_words / piece.stretch.words)
        words = worth[piece.stretch.first - whole.first : piece.stretch.stop - whole.first]
        np.maximum(words, strength, out=words)
    return Draft(whole, pieces, float(worth @ document.weights[whole.first : whole.stop]))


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
        if not chains or not _follows(document, draft.stretch, chains[-1][-1].stretch):
            chains.append([])
        chains[-1].append(draft)
    return chains


def _as_one_if_a_summary(document: Segmented, chain: list[Draft], links: list[Piece]) -> list[Draft]:
    """A summary strings together short pieces from several places of its source, and draws a little on others."""
    whole = _weighed(document, [piece for draft in chain for piece in draft.pieces])
    if sum(draft.stretch.words <= SUMMARY_PIECE_WORDS for draft in chain) < 2 or not whole.is_sure:
        return chain
    first, stop = (bisect_left(links, word, key=lambda link: link.stretch.first) for word in whole.stretch.in_document)
    pieces = list(dict.fromkeys(whole.pieces + [link for link in links[first:stop] if link.score >= SUMMARY_SCORE]))
    return [Draft(hull(pieces), pieces, whole.evidence)]
