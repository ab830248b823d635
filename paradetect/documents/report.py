"""The report: one HTML file with no script, which asks no server for anything."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import jinja2
import numpy as np

from ..files.documents.blocks import HiddenText
from ..files.reports import report_templates
from . import class_picture
from .passages import Match, Passage, aligned_words
from .runs import Stretch
from .segment import Segmented, segment

# Beside one stretch of the document. Further sources are named with their offsets, without their text.
SOURCES_SHOWN = 3
HIDDEN_SHOWN = 5
# A longer stretch of the source that no match touches is left out, with a sign.
MAX_UNMATCHED_CHARACTERS = 160
# A line break within a sentence, as in a PDF, would leave the narrow columns ragged.
_WRAP = re.compile(r"(?<=[^\s.!?:”\"])[ \t]*\r?\n(?![ \t]*[\r\n*•-])")
_DIFFERS, _CHANGED, _LEFT_OUT = 1, 2, 4


class Span(NamedTuple):
    text: str
    differs: bool
    changed: bool


@dataclass(frozen=True)
class Row:
    """A stretch of the document, and the passages that cover it, each with its source's words."""

    spans: list[Span]
    shown: list[tuple[Passage, list[Span]]]
    others: list[Passage]


def report_template() -> jinja2.Template:
    """The page, to be rendered with a `result`, the `users` of each of its sources, and its `groups`."""
    templates = report_templates(Path(__file__).parent)
    templates.filters |= {"percent": percent, "place": place}
    templates.globals |= {"picture": class_picture, "hidden_samples": _hidden_samples}
    # A source is segmented once, however many documents draw on it.
    return templates.get_template("report.html", globals={"rows": partial(_rows, segmented=cache(segment))})


def percent(share: float) -> str:
    """Never 0% for a little, or 100% for nearly all."""
    if 0 < share < 0.005:
        return "under 1%"
    if 0.995 <= share < 1:
        return "over 99%"
    return f"{share:.0%}"


def place(passage: Passage) -> str:
    """Where a passage starts in its source."""
    return f"page {passage.source_page}" if passage.source_page else f"character {passage.source_start:,}"


def _hidden_samples(text: str, hidden: tuple[HiddenText, ...]) -> list[tuple[HiddenText, str, str]]:
    """The first of each kind and the longest, each with the words before and after it."""
    firsts = {found.kind: found for found in reversed(hidden)}
    chosen = {*firsts.values(), *sorted(hidden, key=lambda found: -len(found.text))[:HIDDEN_SHOWN]}
    return [
        (found, text[max(0, found.position - 40) : found.position], text[found.position : found.position + 40])
        for found in sorted(chosen, key=lambda found: (found.position, found.text))
    ]


def _rows(
    text: str, passages: list[Passage], sources: dict[str, str], segmented: Callable[[str], Segmented]
) -> Iterator[Row]:
    """A whole document from top to bottom: its own text and its passages in turn."""
    position = 0
    for group in _overlapping(passages):
        start, end = group[0].start, max(passage.end for passage in group)
        yield from _plain_row(text[position:start])
        used = {passage.source: segmented(sources[passage.source]) for passage in group}
        yield _passage_row(segmented(text), used, group, start, end)
        position = end
    yield from _plain_row(text[position:])


def _overlapping(passages: list[Passage]) -> list[list[Passage]]:
    groups: list[list[Passage]] = []
    end = 0
    for passage in passages:
        if passage.start >= end:
            groups.append([])
        groups[-1].append(passage)
        end = max(end, passage.end)
    return groups


def _plain_row(text: str) -> list[Row]:
    return [Row([Span(_unwrapped(text.strip()), False, False)], [], [])] if text.strip() else []


def _passage_row(
    document: Segmented, sources: dict[str, Segmented], passages: list[Passage], start: int, end: int
) -> Row:
    ranked = sorted(passages, key=_importance, reverse=True)
    # One that explains words of its own is always shown.
    covered = np.zeros(end - start, bool)
    shown: list[Passage] = []
    others: list[Passage] = []
    for passage in ranked:
        own = covered[passage.start - start : passage.end - start]
        if len(shown) < SOURCES_SHOWN or own.mean() < 0.5:
            shown.append(passage)
        else:
            others.append(passage)
        own[:] = True

    shared_words, changed, cards = set(), [], []
    for passage in sorted(shown, key=lambda passage: passage.start):
        source = sources[passage.source]
        pairs = [pair for match in passage.matches for pair in _aligned(document, source, match)]
        shared_words |= {word for word, _ in pairs}
        changed += [(match.start, match.end) for match in passage.matches if match.meaning_changed]
        cards.append((passage, _source_spans(source, passage, {word for _, word in pairs})))
    return Row(_spans(document.text[start:end], _marks(document, start, end, shared_words, changed)), cards, others)


def _importance(passage: Passage) -> tuple[bool, float]:
    return passage.counted, (passage.end - passage.start) * passage.score


def _aligned(document: Segmented, source: Segmented, match: Match) -> list[tuple[int, int]]:
    words = document.words_between(match.start, match.end) + source.words_between(match.source_start, match.source_end)
    return aligned_words(document, source, Stretch(*words))


def _source_spans(source: Segmented, passage: Passage, shared_words: set[int]) -> list[Span]:
    start, end = passage.source_start, passage.source_end
    changed = [(match.source_start, match.source_end) for match in passage.matches if match.meaning_changed]
    marks = _marks(source, start, end, shared_words, changed)
    position = start
    for match in sorted(passage.matches, key=lambda match: match.source_start):
        if match.source_start - position > MAX_UNMATCHED_CHARACTERS:
            marks[position - start : match.source_start - start] = _LEFT_OUT
        position = max(position, match.source_end)
    return _spans(source.text[start:end], marks)


def _marks(text: Segmented, start: int, end: int, shared_words: set[int], changed: list[tuple[int, int]]) -> np.ndarray:
    """Flags for each character from `start` to `end`."""
    marks = np.zeros(end - start, np.uint8)
    for shared, group in groupby(range(*text.words_between(start, end)), lambda word: word in shared_words):
        if not shared:
            words = list(group)
            marks[text.starts[words[0]] - start : text.ends[words[-1]] - start] = _DIFFERS
    for first, last in changed:
        marks[first - start : last - start] |= _CHANGED
    return marks


def _unwrapped(text: str) -> str:
    return _WRAP.sub(lambda found: " " * len(found[0]), text)


def _spans(text: str, marks: np.ndarray) -> list[Span]:
    text = _unwrapped(text)
    starts = [0, *(np.flatnonzero(np.diff(marks)) + 1).tolist()]
    return [
        Span(" […] " if mark == _LEFT_OUT else text[start:end], bool(mark & _DIFFERS), bool(mark & _CHANGED))
        for start, end, mark in zip(starts, [*starts[1:], len(text)], marks[starts].tolist(), strict=True)
    ]
