"""Collapse the equal rows, retrieve the neighbours of the others, and let the judge verify each merge."""

from dataclasses import dataclass

import numpy as np

from ..errors import InputError, LostWorkerError
from ..judge import engine
from ..judge.judge import Judge, Policy, Verdict
from ..judge.neighbours import find_neighbours
from ..pipeline.inputs import check_threshold
from ..text.function_words import gist_of
from . import results
from .grouping import Pair, assign
from .results import Evidence
from .rows import NO_KEYS, Item, Items

# Two rows of several cells that score less than this as wholes differ, whatever their longest cells say.
_VETO = 0.2
_NOTES = {engine.TOO_LONG: results.TOO_LONG, engine.UNREADABLE: results.UNREADABLE, engine.FOREIGN: results.FOREIGN}


@dataclass(frozen=True)
class Search:
    """The judge and the options of one run."""

    judge: Judge
    threshold: float
    candidates: int
    skip_crowds: bool

    def __post_init__(self) -> None:
        check_threshold(self.threshold)
        if not isinstance(self.candidates, int) or self.candidates < 1:
            raise InputError(f"The number of candidates is a whole number from 1 up, not {self.candidates!r}.")

    def run(self, own: Items, other: Items | None) -> Evidence:
        """The distinct items of `other` come first, and are then the only neighbours."""
        firsts = _firsts(other) if other else {}
        references = len(firsts) if other else None
        for item, first in _firsts(own).items():
            firsts.setdefault(item, first)
        items, places = list(firsts), {item: place for place, item in enumerate(firsts)}
        evidence = Evidence(
            text_of=[places.get(item) for item in own.items],
            first_rows=[row for row, _ in firsts.values()],
            references=references,
            neighbours=[[] for _ in items],
            keyless={row for row, item in enumerate(own.items) if item.row.text and item.key is None},
            variants={
                row
                for row, (item, given) in enumerate(zip(*own, strict=True))
                if item in firsts and firsts[item][1] != given
            },
        )
        if len(items) < 2 or references in (0, len(items)):
            return evidence
        try:
            with self.judge.engine:
                self._retrieve(items, evidence)
                assign(evidence.neighbours, self.threshold, lambda pairs: self._verify(pairs, items, evidence))
        except LostWorkerError as error:
            # The chunk holds pairs of texts, or the texts that were to be embedded.
            lost = {gist_of(text) for one in error.items for text in ([one] if isinstance(one, str) else one)}
            texts = ({gist_of(item.row.text), gist_of(item.longest_cell)} for item in own.items)
            raise LostWorkerError(error.items, [row for row, its in enumerate(texts) if its & lost]) from error
        return evidence

    def _retrieve(self, items: list[Item], evidence: Evidence) -> None:
        judge, texts, split = self.judge, [item.row.text for item in items], evidence.references or 0
        # Each table has its own language. What the model cannot read would only take the places of other neighbours.
        notes = judge.unread(texts[:split]) + judge.unread(texts[split:])
        evidence.notes.update((place, _NOTES[note]) for place, note in enumerate(notes) if note)
        readable = [place for place, note in enumerate(notes) if not note]
        found = find_neighbours(
            judge.vectors([judge.encoder.shortened(texts[place]) for place in readable]),
            [texts[place] for place in readable],
            self.candidates,
            None if evidence.references is None else int(np.searchsorted(readable, split)),
            lambda done: judge.report("Searching", done, len(readable)),
            None if items[0].key == NO_KEYS else [items[place].key for place in readable],
            judge.encoder.calibrate,
            self.skip_crowds,
        )
        for place, near in zip(readable, found.nearest, strict=True):
            evidence.neighbours[place] = [readable[other] for other in near]
        evidence.notes.update((readable[place], results.CAPPED) for place in found.incomplete)

    def _verify(self, pairs: list[Pair], items: list[Item], evidence: Evidence) -> list[float | None]:
        policy = Policy(self.threshold, of_one_sender=items[0].key != NO_KEYS)
        rows = [(items[kept].row, items[later].row) for later, kept in pairs]
        verdicts: dict[Pair, Verdict] = dict(zip(pairs, self.judge.verdicts_on_rows(rows, policy), strict=True))
        # A subject line sways the model more than it should, so the longest cells decide where they differ.
        longest = {
            (later, kept): cells
            for (later, kept), verdict in verdicts.items()
            if verdict.score >= _VETO and (cells := _longest_cells(items[kept], items[later]))
        }
        verdicts |= zip(longest, self.judge.verdicts(list(longest.values()), policy), strict=True)
        evidence.scored.update(verdicts)
        for pair, verdict in verdicts.items():
            if verdict.note:
                note = results.TOO_LONG if verdict.note == engine.TOO_LONG else results.UNREADABLE_DIFFERENCE
                evidence.notes.update(dict.fromkeys(pair, note))
        return list(map(evidence.usable_score, pairs))


def _firsts(rows: Items) -> dict[Item, tuple[int, str]]:
    """Each item that has its text and its key, with the row where it first stands and that row's whole text."""
    firsts: dict[Item, tuple[int, str]] = {}
    for row, (item, given) in enumerate(zip(*rows, strict=True)):
        if item.row.text and item.key is not None:
            firsts.setdefault(item, (row, given))
    return firsts


def _longest_cells(item: Item, other: Item) -> tuple[str, str] | None:
    """None if both rows have one cell, or if the longest cells are equal and the others must decide."""
    cells = item.longest_cell or item.row.text, other.longest_cell or other.row.text
    is_whole = cells == (item.row.text, other.row.text) or item.row.thread != other.row.thread
    return None if cells[0] == cells[1] or is_whole else cells
