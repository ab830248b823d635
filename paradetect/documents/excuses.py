"""The words of a document that do not count as reuse: quotations, references, and text to be ignored."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal

import numpy as np

from ..files.documents.blocks import Kind
from .align import MIN_WORDS, Draft
from .links import shared_wording
from .runs import MIN_RUN_WORDS, Piece, Stretch, hull, shared_runs
from .segment import Segmented

Excuse = Literal["quotation", "reference"]
# A passage is excused when this much of it is quoted or in a reference list.
EXCUSED_SHARE = 0.8
# A sentence with this much of an ignored one's wording restates it.
RESTATED_WORDING = 0.7
# Past this, an opening mark has probably lost its partner, and must not excuse half a paragraph.
MAX_QUOTATION_CHARACTERS = 1500
# A shorter quotation is a phrase within the passage.
_LEAST_QUOTED_WORDS = 8

_INSIDE = rf"(?:%s){{1,{MAX_QUOTATION_CHARACTERS}}}+"
# It may hold a short quotation.
_DOUBLE = r'(?<![\w.!?])["“„](?!\s)' + _INSIDE % '[^"“”„]|“[^“”\n]{1,80}”'
# These are apostrophes: the '90s, 'til; and within a quotation: it's, the workers' pay.
_STARTS_A_WORD = r"(?!\d|(?:til|em|tis|n)\b)(?=\w)"
_APOSTROPHE = r"(?<=\w)['’](?=\w)|(?<=s)['’](?= [a-z])"
# A footnote's number may stand behind a closing mark.
_ENDS_A_WORD = r"(?![^\W\d])"
_QUOTATIONS = [
    rf'{_DOUBLE}(?:["”“]{_ENDS_A_WORD}|(?<=[.!?])["”])',
    rf"(?<![\w.,!?])['‘]{_STARTS_A_WORD}" + _INSIDE % f"[^'‘’]|{_APOSTROPHE}" + f"['’]{_ENDS_A_WORD}",
    # Pasting and autocorrection leave marks that are no pair.
    rf"(?<![\w.,!?])[“”‘]{_STARTS_A_WORD}" + _INSIDE % f"[^\"“”'‘’]|{_APOSTROPHE}" + f"[\"”']{_ENDS_A_WORD}",
    "«" + _INSIDE % "[^«»]" + "»",
    # German may turn them round, and Chinese and Japanese put no space beside their marks.
    r"(?<!\S)»(?=\w)" + _INSIDE % "[^«»]" + "«",
    "「" + _INSIDE % "[^「」]" + "」",
    "『" + _INSIDE % "[^『』]" + "』",
    r"“(?=[\u3040-\u9fff])" + _INSIDE % "[^“”]" + "”",
    rf"{_DOUBLE}(?P<unclosed>\Z)",
]
_QUOTATION = re.compile("|".join(_QUOTATIONS))


def excused_words(document: Segmented) -> dict[Excuse, np.ndarray]:
    quoted = _inside(document, _in_quote_marks(document)) | words_of_kind(document, "quotation")
    return {"reference": words_of_kind(document, "reference"), "quotation": quoted}


def ignored_words(document: Segmented, boilerplate: Sequence[Segmented]) -> np.ndarray:
    ignored = words_of_kind(document, "furniture")
    for text in boilerplate:
        for run in shared_runs(document.ids, text.ids, min(MIN_RUN_WORDS, len(text.ids))):
            ignored[run.first : run.stop] = True
        for own, wording in shared_wording(document, text, np.arange(document.sentences), np.arange(text.sentences)):
            ignored |= np.isin(document.sentence_of, own[wording.max(axis=1) >= RESTATED_WORDING])
    return ignored


def words_of_kind(document: Segmented, kind: Kind) -> np.ndarray:
    return _inside(document, ((block.start, block.end) for block in document.blocks if block.kind == kind))


def _inside(document: Segmented, spans: Iterable[tuple[int, int]]) -> np.ndarray:
    marked = np.zeros(len(document.keys), bool)
    for span in spans:
        marked[slice(*document.words_between(*span))] = True
    return marked


def _in_quote_marks(document: Segmented) -> Iterator[tuple[int, int]]:
    """A quotation ends with its block, unless the next block opens it again and so on to a closing mark."""
    unclosed: list[tuple[int, int]] = []
    for block in document.blocks:
        before, unclosed = unclosed, []
        for found in _QUOTATION.finditer(document.text, block.start, block.end):
            spans = [*before, found.span()] if found.start() == block.start else [found.span()]
            if found["unclosed"] is None:
                yield from spans
            else:
                unclosed = spans


def excuse_of(excused: dict[Excuse, np.ndarray]) -> Excuse | None:
    """Given which of a passage's borrowed words each excuse covers."""
    rest = ~np.any(list(excused.values()), axis=0)
    if rest.sum() >= MIN_WORDS or rest.mean() > 1 - EXCUSED_SHARE:
        return None
    return max(excused, key=lambda name: excused[name].sum())


def parted(source: Segmented, draft: Draft, excuses: dict[Excuse, np.ndarray]) -> list[Draft]:
    """The draft, cut where a quotation or a reference list begins or ends. A few words beside one are left out."""
    first, stop = draft.stretch.in_document
    is_apart = excuses["reference"][first:stop].copy()
    for start, end, is_quoted in _stretches(excuses["quotation"][first:stop], first):
        if is_quoted and _is_own_quotation(source, draft, start, end):
            is_apart[start - first : end - first] = True
    if is_apart.all() or not is_apart.any():
        return [draft]
    parts = []
    for start, end, is_excused in _stretches(is_apart, first):
        pieces = [cut for piece in draft.pieces if (cut := _within(piece, start, end))]
        if pieces and (is_excused or hull(pieces).words >= MIN_WORDS):
            parts.append(Draft(hull(pieces), pieces, draft.evidence))
    return parts or [draft]


def _stretches(marks: np.ndarray, first: int) -> list[tuple[int, int, bool]]:
    """Each stretch of equal marks, for the words from `first` on."""
    cuts = [0, *(np.flatnonzero(np.diff(marks)) + 1).tolist(), len(marks)]
    return [(first + start, first + end, marks[start]) for start, end in pairwise(cuts)]


def _is_own_quotation(source: Segmented, draft: Draft, first: int, stop: int) -> bool:
    """Whether it gives the source's words, and its marks were not copied along with them."""
    runs = [part.stretch for piece in draft.pieces if piece.is_run and (part := _within(piece, first, stop))]
    if stop - first < _LEAST_QUOTED_WORDS or sum(run.words for run in runs) < EXCUSED_SHARE * (stop - first):
        return False
    start, _ = source.span(*min(runs).in_source)
    return source.text[start] not in "\"“„«‘'"


def _within(piece: Piece, first: int, stop: int) -> Piece | None:
    """A run is cut to these words. A sentence goes with most of its words."""
    own = piece.stretch
    start, end = max(first, own.first), min(stop, own.stop)
    if not piece.is_run:
        return piece._replace(stretch=own._replace(first=start, stop=end)) if 2 * (end - start) > own.words else None
    shift = own.source_first - own.first
    return Piece(Stretch(start, end, start + shift, end + shift)) if start < end else None
