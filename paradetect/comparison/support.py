"""The search for the sentences that support a statement, which only a free rewrite and a summary need."""

from collections.abc import Iterable
from functools import cached_property
from itertools import dropwhile

import numpy as np
import regex
from scipy.special import expit, logit

from ..judge.engine import FOREIGN
from ..judge.judge import Judge, Pair
from ..text.normalization import count_words
from ..text.values import Weight, find_values, unmatched, with_dates_in_words
from .edits import Edit, Finding, Kind, Support
from .pairing import Group, Likeness
from .statements import Statement, Version, joined
from .structure import REFERS_BACK

# Two sides that share this much of their words are an edit of each other, and nothing else has a say in their verdict.
CLOSE_EDIT = 0.8
MOST_SENTENCES, _NEAREST = 5, 2
# The model was trained on premises of up to about this length.
MAX_PREMISE_WORDS = 130
# What a language model says before its summary is no statement of it.
_OPENING = regex.compile(
    r"(?i)(?:sure|certainly|of course|okay)[!.,]?|(?:\w+[,!] )?(?:here|below)\b.{0,20}\bsummary\b.{0,60}:|summary:?"
)
# Of the model's log-odds, of each word that the source lacks, of each such value, and a bias.
# Chosen with `python -m benchmarks.compare DATA summaries`.
SUMMARY_WEIGHTS = (0.5, -0.25, -1.0, 2.75)


class Context:
    """What else of the other text a group's statements are judged against."""

    def __init__(self, old: Version, new: Version, groups: list[Group], judge: Judge) -> None:
        self._versions, self._judge = {"drops": new, "adds": old}, judge
        loose = list(filter(self.is_loose, groups))
        self._pools = {
            "drops": [one for group in loose for one in group.new],
            "adds": [one for group in loose for one in group.old],
        }
        # It is a free rewrite if most of both texts, in several sentences, is neither unchanged nor a close edit.
        self.is_free = len(loose) > 1 and all(
            2 * len(joined(self._pools[side])) > len(joined(version.statements))
            for side, version in self._versions.items()
        )
        if self.is_free:
            self._pools = {side: version.statements for side, version in self._versions.items()}

    @staticmethod
    def is_loose(group: Group) -> bool:
        return not group.is_equal and group.shared_words < CLOSE_EDIT

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self._pools["drops"] + self._pools["adds"], self._judge, True)

    def questions(self, group: Group, relation: str) -> list[Pair]:
        """Each statement of one side under its premise, if there is more to give than its partners."""
        claims, partners = (group.old, group.new) if relation == "drops" else (group.new, group.old)
        pool = self._pools[relation] if self.is_loose(group) else []
        premises = []
        for claim in claims:
            premise = covering(claim, pool, partners)
            if self.is_free and pool:
                nearest = np.argsort(-self._likeness.cosines([claim], pool)[0], kind="stable")[:_NEAREST]
                premise = _within_limit([*premise, *(pool[place] for place in nearest)])
            elif not partners and 2 * len(claim.stems.difference(*(one.stems for one in premise))) >= len(claim.stems):
                return []
            premises.append(with_antecedent(claim, premise, self._versions[relation]))
        is_new = (self.is_free and pool) or any(premise != partners for premise in premises)
        return [(joined(premise), claim.words) for premise, claim in zip(premises, claims, strict=True) if is_new]


def _within_limit(wanted: list[Statement]) -> list[Statement]:
    """As many as a premise has room for, in their order. The first is always taken."""
    chosen: list[Statement] = []
    for one in dict.fromkeys(wanted):
        if not chosen or count_words(joined([*chosen, one])) <= MAX_PREMISE_WORDS:
            chosen.append(one)
    return sorted(chosen, key=lambda one: one.index)


def covering(statement: Statement, candidates: Iterable[Statement], chosen: list[Statement]) -> list[Statement]:
    """`chosen`, and then each candidate that has the most of the statement's words that are still lacking."""
    chosen, candidates = list(chosen), [one for one in candidates if one.stems & statement.stems]
    while candidates and len(chosen) < MOST_SENTENCES:
        lacking = statement.stems.difference(*(one.stems for one in chosen))
        best = max(candidates, key=lambda one: (len(one.stems & lacking), len(one.stems & statement.stems)))
        if not best.stems & lacking or (chosen and count_words(joined([*chosen, best])) > MAX_PREMISE_WORDS):
            break
        chosen.append(best)
    return sorted(chosen, key=lambda one: one.index)


def with_antecedent(statement: Statement, chosen: list[Statement], version: Version) -> list[Statement]:
    """If the first of `chosen` has a pronoun, with the earlier sentence that has the most of the lacking words."""
    if not chosen or not REFERS_BACK.search(chosen[0].words):
        return chosen
    first, lacking = chosen[0], statement.stems.difference(*(one.stems for one in chosen))
    earlier = [*reversed(version.statements[max(0, first.index - 2) : first.index]), *first.ancestors[:1]]
    best = max(earlier, key=lambda one: len(one.stems & lacking), default=None)
    return [best, *chosen] if best and best.stems & lacking else chosen


def check_summary(
    source: Version, summary: Version, judge: Judge, threshold: float
) -> tuple[list[Edit], list[Support]]:
    """Each statement of the summary against the source's nearest sentence and the few that cover its words."""
    by_key = {one.key: one for one in source.statements}
    statements = list(dropwhile(lambda one: _OPENING.fullmatch(one.words), summary.statements))
    asked = [one for one in statements if one.key not in by_key and source.statements]
    premises = {one: [by_key[one.key]] for one in statements if one.key in by_key}
    if asked:
        cosines = Likeness(asked + source.statements, judge, True).cosines(asked, source.statements)
        for one, row in zip(asked, cosines, strict=True):
            premises[one] = covering(one, source.statements, [source.statements[int(np.argmax(row))]])
    answers = dict(zip(asked, judge.answers([(joined(premises[one]), one.words) for one in asked]), strict=True))
    known = {stem for one in source.statements for stem in one.stems}
    values = find_values(with_dates_in_words(joined(source.statements))) if asked else ()

    edits: list[Edit] = []
    support = []
    for one in statements:
        sources = [it.span for it in premises.get(one, [])]
        answer, score = answers.get(one), float(one.key in by_key)
        note = answer.note if answer else None
        if answer and judge.detect.scorer.language == "en" and {source.language, summary.language} != {"en"}:
            note = FOREIGN
        new_values = [
            it for it in unmatched(find_values(with_dates_in_words(one.words)), values) if it.weight == Weight.FULL
        ]
        if answer and not note:
            new_words = len(one.stems.difference(known)) * (source.language == summary.language)
            evidence = logit(np.clip(answer.score, 1e-4, 1 - 1e-4)), new_words, len(new_values), 1
            score = float(expit(np.dot(SUMMARY_WEIGHTS, evidence)))
        support.append(Support(one.span, score, sources))
        nearest = max(premises.get(one, []), key=lambda it: len(it.stems & one.stems), default=None)
        if score < threshold:
            against = nearest.span if nearest and answer and answer.is_contradicted and not note else None
            reason = note or ("the source says otherwise" if against else "the source does not say this")
            kind: Kind = "changed" if against else "added"
            edits.append(Finding(kind, against, one.span, score, note, [(None, one.span)], one.section, reason))
        elif answer and nearest:
            edits.append(
                Edit("reworded", nearest.span, one.span, score, None, [], one.section, "the source supports this")
            )
    return edits, support
