"""Turn drafts into passages: ask the pair model, name the kind, and give offsets in characters."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import numpy as np

from ..text.differences import align
from ..text.like_facts import with_like_facts
from .align import Draft, Piece, connected, hull
from .excuses import Excuse, excuse_of, parted
from .runs import Stretch
from .segment import Segmented

# A passage with this share of its words in the source's order was edited, and not reworded.
EDITED_SHARE = 0.6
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
Kind = Literal["verbatim", "edited", "reworded"]


@dataclass(frozen=True)
class Match:
    """One piece of a passage's evidence: a run of copied words, or a sentence or two beside their source."""

    start: int
    end: int
    source_start: int
    source_end: int
    meaning_changed: bool = False


@dataclass(frozen=True)
class Passage:
    """A stretch of a document that comes from a source.

    Attributes:
        start: The offset of its first character in the document's text.
        end: The offset just past its last character.
        source: The source's name.
        source_start: Where it starts in the source's text.
        source_end: Where it ends there.
        score: How alike the two are, from 0 to 1. It is no probability.
        kind: "verbatim", "edited" or "reworded".
        excused: "quotation" or "reference" for a passage that is shown and not counted, and otherwise None.
        matches: The runs of words and the sentences behind it, each with its own offsets and `meaning_changed`.
        page: The page on which it starts, if the document is a PDF.
        source_page: The same in the source.
    """

    start: int
    end: int
    source: str
    source_start: int
    source_end: int
    score: float
    kind: Kind
    excused: Excuse | None = None
    matches: tuple[Match, ...] = field(default=(), repr=False)
    page: int | None = field(default=None, repr=False)
    source_page: int | None = field(default=None, repr=False)

    @property
    def counted(self) -> bool:
        """Whether it counts as reuse."""
        return self.excused is None

    @property
    def meaning_changed(self) -> bool:
        """Whether the pair model finds that one of its sentences no longer says what the source says."""
        return any(match.meaning_changed for match in self.matches)

    def to_dict(self) -> dict[str, Any]:
        """Its fields and properties, as plain values for JSON."""
        return asdict(self) | {"counted": self.counted, "meaning_changed": self.meaning_changed}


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
    questions = [
        {
            unit: (document.readable(*unit.stretch.in_document), source.readable(*unit.stretch.in_source))
            for unit in _units(draft.pieces)
            if _is_question(document, source, unit, draft.is_sure)
        }
        for _, source, draft in drafts
    ]
    asked = [pair for own in questions for pair in own.values()]
    # Reuse is reuse whether or not the meaning was kept, so a doubtful pair is also asked about without its changes.
    doubtful = (own for own, (_, _, draft) in zip(questions, drafts, strict=True) if not draft.is_sure)
    asked = list(dict.fromkeys(asked + [with_like_facts(*pair) for own in doubtful for pair in own.values()]))
    answers = dict(zip(asked, judge(asked) if asked else [], strict=True))

    passages = []
    for (name, source, draft), own in zip(drafts, questions, strict=True):
        scores = {unit: score for unit, pair in own.items() if (score := answers[pair]) is not None}
        lenient = {unit: max(score, answers.get(with_like_facts(*own[unit])) or 0) for unit, score in scores.items()}
        if draft.is_sure or _is_confirmed(list(lenient.values())):
            changed = {
                unit for unit, score in scores.items() if score < 0.5 and (_is_comparable(unit) or lenient[unit] >= 0.5)
            }
            for part in parted(source, draft, excuses):
                passages.append(_passage(document, (name, source, part), changed, excuses))
    return sorted(passages, key=lambda passage: (passage.start, -passage.end, passage.source))


def _passage(document: Segmented, sourced: Sourced, changed: set[_Unit], excuses: dict[Excuse, np.ndarray]) -> Passage:
    """`changed` are the units whose meaning the pair model finds changed."""
    name, source, draft = sourced
    first, stop = draft.stretch.in_document
    likeness, in_order = np.zeros(stop - first), np.zeros(stop - first, bool)
    matches = []
    for unit in _units(draft.pieces):
        matches.append(Match(*_characters(document, source, unit.stretch), unit in changed))
        own = likeness[unit.stretch.first - first : unit.stretch.stop - first]
        np.maximum(own, unit.score, out=own)
        in_order[[word - first for word, _ in aligned_words(document, source, unit.stretch)]] = True
    start, end, source_start, source_end = _characters(document, source, draft.stretch)
    score = round(min(1.0, float(likeness[likeness > 0].mean())), 3)
    kind = _kind(document, source, draft.stretch, in_order)
    # The words that lead into a quotation are outside its marks, and are not the source's.
    borrowed = likeness > 0 if kind == "reworded" else in_order
    excuse = excuse_of({excuse: words[first:stop][borrowed] for excuse, words in excuses.items()})
    return Passage(start, end, name, source_start, source_end, score, kind, excuse, tuple(matches))


def _worth_asking(drafts: Sequence[Sourced], words: int) -> list[Sourced]:
    """The sure drafts, and the best doubtful ones for the words that those leave, however many sources there are."""
    tries, kept = np.zeros(words, int), []
    for name, source, draft in sorted(drafts, key=lambda sourced: -sourced[2].evidence):
        own = tries[draft.stretch.first : draft.stretch.stop]
        if draft.is_sure or own.mean() < DOUBTFUL_TRIES:
            own += DOUBTFUL_TRIES if draft.is_sure else 1
            kept.append((name, source, draft))
    return kept


def _is_confirmed(scores: list[float]) -> bool:
    needed = CONFIRMED_ALONE if len(scores) == 1 else CONFIRMED_TOGETHER
    # Among three or more, one sentence with another name or the opposite word does not clear the rest.
    scores = sorted(scores)[1:] if len(scores) > 2 else scores
    return bool(scores) and np.mean(scores).item() >= needed


def aligned_words(document: Segmented, source: Segmented, stretch: Stretch) -> list[tuple[int, int]]:
    """The words that both sides of a stretch have in the same order."""
    places = align(document.keys[stretch.first : stretch.stop], source.keys[stretch.source_first : stretch.source_stop])
    return [(stretch.first + word, stretch.source_first + other) for word, other in places]


def _units(pieces: list[Piece]) -> list[_Unit]:
    def belong_together(one: Stretch, other: Stretch) -> bool:
        follow = one.source_first == other.source_stop or other.source_first == one.source_stop
        return one.in_source == other.in_source or (one.in_document == other.in_document and follow)

    units = [_Unit(piece.stretch, 1.0, True) for piece in pieces if piece.link is None]
    for group in connected([piece for piece in pieces if piece.link], belong_together, reach=0):
        units.append(_Unit(hull(piece.stretch for piece in group), max(piece.score for piece in group), False))
    return sorted(units, key=lambda unit: unit.stretch)


def _is_comparable(unit: _Unit) -> bool:
    shorter, longer = sorted([unit.stretch.words, unit.stretch.source_words])
    return unit.score >= COMPARABLE_SCORE and shorter >= COMPARABLE_LENGTH * longer


def _is_question(document: Segmented, source: Segmented, unit: _Unit, is_sure: bool) -> bool:
    if unit.is_run or max(unit.stretch.words, unit.stretch.source_words) > MAX_JUDGED_WORDS:
        return False
    return not is_sure or (_is_comparable(unit) and not _is_same(document, source, unit.stretch))


def _is_same(document: Segmented, source: Segmented, stretch: Stretch) -> bool:
    return document.keys[stretch.first : stretch.stop] == source.keys[stretch.source_first : stretch.source_stop]


def _kind(document: Segmented, source: Segmented, stretch: Stretch, in_order: np.ndarray) -> Kind:
    if _is_same(document, source, stretch):
        return "verbatim"
    return "edited" if in_order.mean() >= EDITED_SHARE else "reworded"


def _characters(document: Segmented, source: Segmented, stretch: Stretch) -> tuple[int, int, int, int]:
    return *document.span(*stretch.in_document), *source.span(*stretch.in_source)
