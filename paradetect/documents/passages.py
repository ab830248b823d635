"""Turn drafts into passages: ask the pair model, name the kind, and give offsets in characters."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from ..text.differences import align
from ..text.like_facts import with_like_facts
from .align import Draft, connected
from .excuses import Excuse, excuse_of, parted
from .runs import Piece, Stretch, hull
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
Kind = Literal["verbatim", "edited", "reworded"]


@dataclass(frozen=True)
class Match:
    """One piece of a passage's evidence: a run of copied words, or a sentence or two beside their source."""

    start: int
    end: int
    source_start: int
    source_end: int
    meaning_changed: bool = False
    reason: str = ""  # why the meaning is taken to have changed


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
        matches: The runs of words and the sentences behind it, each with its offsets, `meaning_changed` and `reason`.
        page: The page on which it starts, if the document is a PDF.
        source_page: The same in the source.
        source_paragraph: The paragraph in which it starts in the source, from 1. Headings are not counted.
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
    source_paragraph: int = field(default=1, repr=False)

    @property
    def counted(self) -> bool:
        """Whether it counts as reuse."""
        return self.excused is None

    @property
    def meaning_changed(self) -> bool:
        """Whether the pair model finds that one of its sentences no longer says what the source says."""
        return any(match.meaning_changed for match in self.matches)

    @property
    def reasons(self) -> list[str]:
        """What changed the meaning, such as "4 million became 9 million"."""
        return list(dict.fromkeys(match.reason for match in self.matches if match.reason))

    def to_dict(self) -> dict[str, Any]:
        """Its fields and properties, as plain values for JSON."""
        return asdict(self) | {"counted": self.counted, "meaning_changed": self.meaning_changed}


class Found(NamedTuple):
    """A draft, with the name and the text of its source."""

    name: str
    source: Segmented
    draft: Draft


def make_passages(
    document: Segmented, drafts: list[Found], excuses: dict[Excuse, np.ndarray], judge: Judge
) -> list[Passage]:
    """`excuses` marks the document's words for each excuse."""
    drafts = _worth_asking(drafts, len(document.keys))
    questions = [_questions(document, found) for found in drafts]
    asked = [pair for own in questions for pair in own.values()]
    # Reuse is reuse whether or not the meaning was kept, so a doubtful pair is also asked about without its changes.
    doubtful = (own for own, found in zip(questions, drafts, strict=True) if not found.draft.is_sure)
    asked = list(dict.fromkeys(asked + [with_like_facts(*pair) for own in doubtful for pair in own.values()]))
    answers = dict(zip(asked, judge(asked) if asked else [], strict=True))

    passages = []
    for found, own in zip(drafts, questions, strict=True):
        scores = {unit: score for unit, pair in own.items() if (score := answers[pair]) is not None}
        lenient = {unit: max(score, answers.get(with_like_facts(*own[unit])) or 0) for unit, score in scores.items()}
        if found.draft.is_sure or _is_confirmed(list(lenient.values())):
            changed = {
                unit: ""
                for unit, score in scores.items()
                if score < 0.5 and (_is_comparable(unit) or lenient[unit] >= 0.5)
            }
            for part in parted(found.source, found.draft, excuses):
                passages.append(_passage(document, found._replace(draft=part), changed, excuses))
    return sorted(passages, key=lambda passage: (passage.start, -passage.end, passage.source))


def _worth_asking(drafts: list[Found], words: int) -> list[Found]:
    """The sure drafts, and the best doubtful ones for the words that those leave, however many sources there are."""
    tries, kept = np.zeros(words, int), []
    for found in sorted(drafts, key=lambda found: -found.draft.evidence):
        own = tries[slice(*found.draft.stretch.in_document)]
        if found.draft.is_sure or own.mean() < DOUBTFUL_TRIES:
            own += DOUBTFUL_TRIES if found.draft.is_sure else 1
            kept.append(found)
    return kept


def _units(draft: Draft) -> list[Piece]:
    """Each run, and the sentences that belong together: one for one, one for two, or two for one."""

    def belong_together(one: Stretch, other: Stretch) -> bool:
        return one.in_source == other.in_source or (one.in_document == other.in_document and one.source_gap(other) == 0)

    units = [piece for piece in draft.pieces if piece.is_run]
    for links in connected([piece for piece in draft.pieces if not piece.is_run], belong_together, reach=0):
        units.append(Piece(hull(links), False, max(link.score for link in links)))
    return sorted(units, key=lambda unit: unit.stretch)


def _questions(document: Segmented, found: Found) -> dict[Piece, tuple[str, str]]:
    """All sentences of a doubtful draft, and those of a sure one whose meaning may have changed."""
    return {
        unit: (document.readable(*unit.stretch.in_document), found.source.readable(*unit.stretch.in_source))
        for unit in _units(found.draft)
        if not unit.is_run and max(unit.stretch.words, unit.stretch.source_words) <= MAX_JUDGED_WORDS
        if not found.draft.is_sure or (_is_comparable(unit) and not _is_same(document, found.source, unit.stretch))
    }


def _is_comparable(unit: Piece) -> bool:
    return unit.score >= COMPARABLE_SCORE and unit.stretch.length_ratio >= COMPARABLE_LENGTH


def _is_same(document: Segmented, source: Segmented, stretch: Stretch) -> bool:
    return document.keys[slice(*stretch.in_document)] == source.keys[slice(*stretch.in_source)]


def _is_confirmed(scores: list[float]) -> bool:
    needed = CONFIRMED_ALONE if len(scores) == 1 else CONFIRMED_TOGETHER
    # Among three or more, one sentence with another name or the opposite word does not clear the rest.
    scores = sorted(scores)[1:] if len(scores) > 2 else scores
    return bool(scores) and np.mean(scores).item() >= needed


def _passage(
    document: Segmented, found: Found, changed: dict[Piece, str], excuses: dict[Excuse, np.ndarray]
) -> Passage:
    """`changed` has the reason for each unit whose meaning changed."""
    name, source, draft = found
    first, stop = draft.stretch.in_document
    likeness, in_order = np.zeros(stop - first), np.zeros(stop - first, bool)
    matches = []
    for unit in _units(draft):
        spans = *document.span(*unit.stretch.in_document), *source.span(*unit.stretch.in_source)
        matches.append(Match(*spans, unit in changed, changed.get(unit, "")))
        own = likeness[unit.stretch.first - first : unit.stretch.stop - first]
        np.maximum(own, unit.score, out=own)
        in_order[[word - first for word, _ in aligned_words(document, source, unit.stretch)]] = True
    kind: Kind = "edited" if in_order.mean() >= EDITED_SHARE else "reworded"
    kind = "verbatim" if _is_same(document, source, draft.stretch) else kind
    # The words that lead into a quotation are outside its marks, and are not the source's.
    borrowed = likeness > 0 if kind == "reworded" else in_order
    excuse = excuse_of({excuse: words[first:stop][borrowed] for excuse, words in excuses.items()})
    score = round(min(1.0, float(likeness[likeness > 0].mean())), 3)
    return Passage(
        *document.span(first, stop), name, *source.span(*draft.stretch.in_source), score, kind, excuse, tuple(matches)
    )


def aligned_words(document: Segmented, source: Segmented, stretch: Stretch) -> list[tuple[int, int]]:
    """The words that both sides of a stretch have in the same order."""
    places = align(document.keys[slice(*stretch.in_document)], source.keys[slice(*stretch.in_source)])
    return [(stretch.first + word, stretch.source_first + other) for word, other in places]
