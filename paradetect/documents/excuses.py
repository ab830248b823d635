"""Part a draft where a quotation or a reference list begins or ends, so that each part is judged for itself."""

from itertools import groupby
from typing import Literal

import numpy as np

from .align import MIN_WORDS, Draft, Piece
from .runs import Stretch
from .segment import Segmented

Excuse = Literal["quotation", "reference"]
# A passage is excused when this much of it is quoted or in a reference list.
EXCUSED_SHARE = 0.8
# A shorter quotation is a phrase within the passage.
_LEAST_QUOTED_WORDS = 8
_QUOTE_MARKS = set("\"“„«‘'")


def excuse_of(excused: dict[Excuse, np.ndarray]) -> Excuse | None:
    """Given which of a passage's borrowed words each excuse covers."""
    rest = ~np.any(list(excused.values()), axis=0)
    if rest.sum() >= MIN_WORDS or rest.mean() > 1 - EXCUSED_SHARE:
        return None
    return max(excused, key=lambda name: excused[name].sum())


def parted(source: Segmented, draft: Draft, excuses: dict[Excuse, np.ndarray]) -> list[Draft]:
    """The parts share the draft's evidence. One that is only a few words beside a quotation is left out."""
    first, stop = draft.stretch.in_document
    is_apart = excuses["reference"][first:stop].copy()
    for start, end, is_quoted in _stretches(excuses["quotation"][first:stop]):
        if is_quoted and _is_own_quotation(source, draft, first + start, first + end):
            is_apart[start:end] = True
    if is_apart.all() or not is_apart.any():
        return [draft]

    parts = []
    for start, end, is_excused in _stretches(is_apart):
        pieces = [cut for piece in draft.pieces if (cut := _within(piece, first + start, first + end))]
        part = Draft(pieces, draft.evidence)
        if pieces and (is_excused or part.words >= MIN_WORDS):
            parts.append(part)
    return parts or [draft]


def _stretches(marks: np.ndarray) -> list[tuple[int, int, bool]]:
    groups = ((list(places), mark) for mark, places in groupby(range(len(marks)), lambda place: bool(marks[place])))
    return [(places[0], places[-1] + 1, mark) for places, mark in groups]


def _is_own_quotation(source: Segmented, draft: Draft, first: int, stop: int) -> bool:
    """Whether it gives the source's words, and its marks were not copied along with them."""
    runs = [part.stretch for piece in draft.pieces if piece.link is None and (part := _within(piece, first, stop))]
    if stop - first < _LEAST_QUOTED_WORDS or sum(run.words for run in runs) < EXCUSED_SHARE * (stop - first):
        return False
    start, _ = source.span(*min(runs).in_source)
    return source.text[start] not in _QUOTE_MARKS


def _within(piece: Piece, first: int, stop: int) -> Piece | None:
    """A run is cut to these words. A sentence goes with most of its words."""
    own = piece.stretch
    start, end = max(first, own.first), min(stop, own.stop)
    if piece.link is not None:
        return piece._replace(stretch=own._replace(first=start, stop=end)) if 2 * (end - start) > own.words else None
    shift = own.source_first - own.first
    return Piece(Stretch(start, end, start + shift, end + shift)) if start < end else None
