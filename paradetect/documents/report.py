"""The report: one HTML file with no script, which asks no server for anything."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..files.atomic import atomic_write, cannot_write, prepare_target
from .passages import aligned_words
from .results import CheckResult, DocumentResult, Match, Passage
from .runs import Stretch
from .segment import Segmented, segment

# Beside one stretch of the document. Further sources are named with their offsets, without their text.
SOURCES_SHOWN = 3
# A longer stretch of the source that no match touches is left out, with a sign.
MAX_UNMATCHED_CHARACTERS = 160
_SUFFIXES = (".html", ".htm")
_SIGNATURE = '<meta name="generator" content="paradetect">'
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


def check_report_path(path: str | os.PathLike[str]) -> None:
    """Raise now what would stop `write_report`. A saved web page may be someone's essay, and is never replaced."""
    if Path(path).suffix.lower() not in _SUFFIXES:
        raise InputError(f"The report is a web page: end the name {path} in .html.")
    target = prepare_target(path)
    if not os.access(target.parent, os.W_OK):
        raise cannot_write(path, PermissionError("its folder is read-only"))
    if target.exists() and target.stat().st_size and not is_report(target):
        raise InputError(f"{path} exists, and is not an earlier report: choose another name.")


def is_report(path: Path) -> bool:
    if path.suffix.lower() not in _SUFFIXES or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return _SIGNATURE.encode() in file.read(1024)


def write_report(result: CheckResult, path: str | os.PathLike[str]) -> None:
    check_report_path(path)
    page = render_report(result)
    with atomic_write(path) as draft:
        try:
            draft.write_text(page, encoding="utf-8", errors="replace")
        except OSError as error:
            raise cannot_write(path, error) from error


def render_report(result: CheckResult) -> str:
    import jinja2

    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    templates = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined)
    templates.filters["percent"] = percent
    segmented = cache(segment)

    def rows(document: DocumentResult) -> Iterator[Row]:
        position = 0
        for passages in _overlapping(document.passages):
            start, end = passages[0].start, max(passage.end for passage in passages)
            yield from _plain_row(document.text[position:start])
            sources = {passage.source: segmented(document.sources[passage.source]) for passage in passages}
            yield _passage_row(segmented(document.text), sources, passages, start, end)
            position = end
        yield from _plain_row(document.text[position:])

    users: dict[str, list] = {name: [] for name in result.sources}
    for number, document in enumerate(result.documents, 1):
        for name, share in document.source_shares.items():
            users[name].append((number, document.name, share))
    mutual = [document.name for document in result.documents] == list(result.sources) and len(result.sources) > 1
    unused = [name for name, documents in users.items() if not documents]
    return templates.get_template("report.html").render(
        result=result, rows=rows, users=users, unused=unused, mutual=mutual
    )


def percent(share: float) -> str:
    """Never 0% for a little, or 100% for nearly all."""
    return "under 1%" if 0 < share < 0.005 else "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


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
    ranked = sorted(passages, key=lambda passage: (-passage.counted, (passage.start - passage.end) * passage.score))
    # One that explains words of its own is always shown.
    covered = np.zeros(end - start, bool)
    shown: list[Passage] = []
    others: list[Passage] = []
    for passage in ranked:
        own = covered[passage.start - start : passage.end - start]
        (shown if len(shown) < SOURCES_SHOWN or own.mean() < 0.5 else others).append(passage)
        own[:] = True

    shared_words, changed, cards = set(), [], []
    for passage in sorted(shown, key=lambda passage: passage.start):
        source = sources[passage.source]
        pairs = [pair for match in passage.matches for pair in _aligned(document, source, match)]
        shared_words |= {word for word, _ in pairs}
        changed += [(match.start, match.end) for match in passage.matches if match.meaning_changed]
        cards.append((passage, _source_spans(source, passage, {word for _, word in pairs})))
    return Row(_spans(document.text[start:end], _marks(document, start, end, shared_words, changed)), cards, others)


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
    for shared, group in groupby(range(*text.words_between(start, end)), shared_words.__contains__):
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
