"""Turn drafts into passages: ask the pair model, name the kind, and give offsets in characters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..text.differences import align
from .align import MIN_WORDS, Draft, Piece, connected, hull
from .results import Kind, Match, Passage
from .runs import Stretch
from .segment import Segmented

# A passage with this share of its words in the source's order was edited, and not reworded.
EDITED_SHARE = 0.6
# A passage is excused when this much of it is quoted or in a reference list.
EXCUSED_SHARE = 0.8
# The pair model is asked about a change of meaning where two sentences line up this well and are of like length.
COMPARABLE_SCORE = 0.6
COMPARABLE_LENGTH = 0.6
MAX_JUDGED_WORDS = 120
# The pair model's mean score that makes a doubtful draft a passage. One sentence may agree by chance.
CONFIRMED_ALONE = 0.8
CONFIRMED_TOGETHER = 0.5
DOUBTFUL_TRIES = 2

# The probability of a paraphrase for each pair, or None where the model could not read all of it.
Judge = Callable[[list[tuple[str, str]]], list[float | None]]
Sourced = tuple[str, Segmented, Draft]
Excuse = Literal["quotation", "reference"]


@dataclass(frozen=True)
class _Unit:
    """A run, or the sentences that belong together: one for one, one for two, or two for one."""

    stretch: Stretch
    score: float
    is_run: bool


def make_passages(
    document: Segmented,
    drafts: Sequence[Sourced],
    excuses: dict[Excuse, np.ndarray],
    judge: Judge,
) -> list[Passage]:
    """Each draft comes with its source's name and text. `excuses` marks the document's words for each excuse."""
    drafts = _worth_asking(drafts, len(document.keys))
    units = [_units(draft.pieces) for _, _, draft in drafts]
    questions = {
        (index, unit): (document.readable(*unit.stretch[:2]), source.readable(*unit.stretch[2:]))
        for index, (_, source, draft) in enumerate(drafts)
        for unit in units[index]
        if _is_question(document, source, unit, draft.is_sure)
    }
    answers = dict(zip(questions, judge(list(questions.values())) if questions else [], strict=True))

    passages = []
    for index, (name, source, draft) in enumerate(drafts):
        scores = {unit: score for unit in units[index] if (score := answers.get((index, unit))) is not None}
        if not draft.is_sure and not _is_confirmed(list(scores.values())):
            continue
        matches = tuple(
            Match(*_characters(document, source, unit.stretch), _is_comparable(unit) and scores.get(unit, 1) < 0.5)
            for unit in units[index]
        )
        first, stop = draft.stretch[:2]
        likeness, in_order = np.zeros(stop - first), np.zeros(stop - first, bool)
        for unit in units[index]:
            own = likeness[unit.stretch.first - first : unit.stretch.stop - first]
            np.maximum(own, unit.score, out=own)
            in_order[[word - first for word, _ in aligned_words(document, source, unit.stretch)]] = True
        start, end, *in_source = _characters(document, source, draft.stretch)
        score = round(min(1.0, float(likeness[likeness > 0].mean())), 3)
        kind = _kind(document, source, draft.stretch, in_order)
        # The words that lead into a quotation are outside its marks, and are not the source's.
        borrowed = likeness > 0 if kind == "reworded" else in_order
        excuse = _excuse({name: words[first:stop][borrowed] for name, words in excuses.items()})
        passages.append(Passage(start, end, name, in_source[0], in_source[1], score, kind, excuse, matches))
    return sorted(passages, key=lambda passage: (passage.start, -passage.end, passage.source))


def _worth_asking(drafts: Sequence[Sourced], words: int) -> list[Sourced]:
    """The sure drafts, and the best doubtful ones for the words that those leave, however many sources there are."""
    tries, kept = np.zeros(words, int), []
    for sourced in sorted(drafts, key=lambda sourced: -sourced[2].evidence):
        draft = sourced[2]
        own = tries[draft.stretch.first : draft.stretch.stop]
        if draft.is_sure or own.mean() < DOUBTFUL_TRIES:
            own += DOUBTFUL_TRIES if draft.is_sure else 1
            kept.append(sourced)
    return kept


def _is_confirmed(scores: list[float]) -> bool:
    return bool(scores) and np.mean(scores).item() >= (CONFIRMED_ALONE if len(scores) == 1 else CONFIRMED_TOGETHER)


def aligned_words(document: Segmented, source: Segmented, stretch: Stretch) -> list[tuple[int, int]]:
    """The words that both sides of a stretch have in the same order."""
    places = align(document.keys[stretch.first : stretch.stop], source.keys[stretch.source_first : stretch.source_stop])
    return [(stretch.first + word, stretch.source_first + other) for word, other in places]


def _units(pieces: list[Piece]) -> list[_Unit]:
    def belong_together(one: Stretch, other: Stretch) -> bool:
        follow = one.source_first == other.source_stop or other.source_first == one.source_stop
        return one[2:] == other[2:] or (one[:2] == other[:2] and follow)

    units = [_Unit(piece.stretch, 1.0, True) for piece in pieces if piece.link is None]
    for group in connected([piece for piece in pieces if piece.link], belong_together, reach=0):
        units.append(_Unit(hull(piece.stretch for piece in group), max(piece.score for piece in group), False))
    return sorted(units, key=lambda unit: unit.stretch)


def _lengths(unit: _Unit) -> list[int]:
    return sorted([unit.stretch.stop - unit.stretch.first, unit.stretch.source_stop - unit.stretch.source_first])


def _is_comparable(unit: _Unit) -> bool:
    shorter, longer = _lengths(unit)
    return unit.score >= COMPARABLE_SCORE and shorter >= COMPARABLE_LENGTH * longer


def _is_question(document: Segmented, source: Segmented, unit: _Unit, is_sure: bool) -> bool:
    if unit.is_run or _lengths(unit)[1] > MAX_JUDGED_WORDS:
        return False
    return not is_sure or (_is_comparable(unit) and not _is_same(document, source, unit.stretch))


def _is_same(document: Segmented, source: Segmented, stretch: Stretch) -> bool:
    return document.keys[stretch.first : stretch.stop] == source.keys[stretch.source_first : stretch.source_stop]


def _kind(document: Segmented, source: Segmented, stretch: Stretch, in_order: np.ndarray) -> Kind:
    if _is_same(document, source, stretch):
        return "verbatim"
    return "edited" if in_order.mean() >= EDITED_SHARE else "reworded"


def _excuse(excused: dict[Excuse, np.ndarray]) -> Excuse | None:
    """A long quotation does not excuse a sentence that was copied after it."""
    rest = ~np.any(list(excused.values()), axis=0)
    if rest.sum() >= MIN_WORDS or rest.mean() > 1 - EXCUSED_SHARE:
        return None
    return max(excused, key=lambda name: excused[name].sum())


def _characters(document: Segmented, source: Segmented, stretch: Stretch) -> tuple[int, int, int, int]:
    return *document.span(*stretch[:2]), *source.span(*stretch[2:])
