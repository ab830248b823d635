"""The report: one HTML file with no script, which asks no server for anything."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup
from scipy.cluster.hierarchy import DisjointSet

from ..files.documents.blocks import HiddenText
from ..files.reports import Mark, marked, percent, report_templates
from .passages import Passage, aligned_words
from .runs import Stretch
from .segment import Segmented, segment

# Beside one stretch of the document. Further sources are named with their places, without their text.
SOURCES_SHOWN = 3
HIDDEN_SHOWN = 5
# A longer stretch of the source that no match touches is left out, with a sign.
MAX_UNMATCHED_CHARACTERS = 160
# A line break within a sentence, as in a PDF, would leave the narrow columns ragged.
_WRAP = re.compile(r"(?<=[^\s.!?:”\"])[ \t]*\r?\n(?![ \t]*[\r\n*•-])")
# Two texts that share a passage, with the larger of their shares in each other.
Arcs = dict[tuple[str, str], float]


class Row(NamedTuple):
    """A stretch of the document, and the passages that cover it, each with its source's words."""

    text: str
    shown: list[tuple[Passage, Markup]]
    others: list[Passage]


def render_report(result: Any) -> str:
    """The page of a `CheckResult`, which itself calls this."""

    @cache
    def segmented(text: str) -> Segmented:
        return replace(segment(text), text=_WRAP.sub(lambda found: " " * len(found[0]), text))

    def rows(document: Any) -> Iterator[Row]:
        """A whole document from top to bottom: its own text and its passages in turn."""
        text, position = segmented(document.text), 0
        for end, group in _overlapping(document.passages):
            yield Row(text.text[position : group[0].start].strip(), [], [])
            yield _passage_row(text, {one.source: segmented(document.sources[one.source]) for one in group}, group)
            position = end
        yield Row(text.text[position:].strip(), [], [])

    templates = report_templates(Path(__file__).parent)
    templates.filters["percent"] = percent
    templates.globals |= {"rows": rows, "hidden_samples": _hidden_samples}
    names = [*result.sources, *(document.name for document in result.documents)]
    folder = os.path.commonprefix(names).rpartition(os.sep)[0] + os.sep  # noqa: RUF071 (a name need not be a path)
    return templates.get_template("report.html").render(result=result, groups=_linked_groups(result), folder=folder)


def _linked_groups(result: Any) -> list[tuple[list[str], Arcs]]:
    """The names of texts that share passages, directly or through others. The largest share comes first."""
    shares = [(share, one.name, name) for one in result.documents for name, share in one.source_shares.items()]
    arcs: Arcs = {}
    for share, *pair in sorted(shares, key=lambda found: -found[0]):
        if share and pair[0] != pair[1]:
            arcs.setdefault((min(pair), max(pair)), share)
    linked = DisjointSet(name for ends in arcs for name in ends)
    for ends in arcs:
        linked.merge(*ends)
    return [
        ([name for name in linked if name in group], {ends: share for ends, share in arcs.items() if ends[0] in group})
        for group in linked.subsets()
    ]


def _hidden_samples(hidden: tuple[HiddenText, ...]) -> list[HiddenText]:
    """The first of each kind, and the longest."""
    firsts = {found.kind: found for found in reversed(hidden)}
    chosen = {*firsts.values(), *sorted(hidden, key=lambda found: -len(found.text))[:HIDDEN_SHOWN]}
    return sorted(chosen, key=lambda found: (found.position, found.text))


def _overlapping(passages: list[Passage]) -> list[tuple[int, list[Passage]]]:
    """Groups of passages that overlap, each with its end."""
    groups: list[tuple[int, list[Passage]]] = []
    for passage in passages:
        end, group = groups.pop() if groups and passage.start < groups[-1][0] else (0, [])
        groups.append((max(end, passage.end), [*group, passage]))
    return groups


def _passage_row(document: Segmented, sources: dict[str, Segmented], passages: list[Passage]) -> Row:
    start, end = passages[0].start, max(passage.end for passage in passages)
    covered = np.zeros(end - start, bool)
    shown: list[Passage] = []
    others: list[Passage] = []
    for passage in sorted(passages, key=lambda one: (one.counted, (one.end - one.start) * one.score), reverse=True):
        own = covered[passage.start - start : passage.end - start]
        # One that explains words of its own is always shown.
        (shown if len(shown) < SOURCES_SHOWN or own.mean() < 0.5 else others).append(passage)
        own[:] = True

    shared_words, cards = set(), []
    for passage in sorted(shown, key=lambda passage: passage.start):
        source, pairs = sources[passage.source], []
        for match in passage.matches:
            words = document.words_between(match.start, match.end)
            stretch = Stretch(*words, *source.words_between(match.source_start, match.source_end))
            pairs += aligned_words(document, source, stretch)
        shared_words |= {word for word, _ in pairs}
        cards.append((passage, _source_words(source, passage, {word for _, word in pairs})))
    changed = {(match.start, match.end) for passage in shown for match in passage.matches if match.meaning_changed}
    return Row(_with_marks(document, start, end, shared_words, changed), cards, others)


def _source_words(source: Segmented, passage: Passage, shared_words: set[int]) -> Markup:
    changed = {(match.source_start, match.source_end) for match in passage.matches if match.meaning_changed}
    parts, start, end = [], passage.source_start, passage.source_start
    for match in sorted(passage.matches, key=lambda match: match.source_start):
        if match.source_start - end > MAX_UNMATCHED_CHARACTERS:
            parts.append((start, end))
            start = match.source_start
        end = max(end, match.source_end)
    parts.append((start, passage.source_end))
    return Markup(" […] ").join(_with_marks(source, *part, shared_words, changed) for part in parts)


def _with_marks(text: Segmented, start: int, end: int, shared_words: set[int], changed: set[tuple[int, int]]) -> Markup:
    """The words that the other side lacks are marked, and the `changed` sentences are underlined."""
    marks = [Mark(*span, tag="u") for span in changed]
    for is_shared, group in groupby(range(*text.words_between(start, end)), shared_words.__contains__):
        if not is_shared:
            words = list(group)
            marks.append(Mark(text.starts[words[0]], text.ends[words[-1]]))
    return marked(text.text, marks, start, end)
