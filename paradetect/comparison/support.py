"""The search for the sentences that support a statement, which only a free rewrite and a summary need."""

from collections.abc import Iterable

import numpy as np
from scipy.special import expit, logit

from ..judge.engine import FOREIGN
from ..judge.judge import Judge
from ..text.normalization import count_words
from ..text.values import Weight, find_values, unmatched, with_dates_in_words
from .edits import Edit, Finding, Support
from .pairing import Likeness
from .statements import Statement, Version, joined
from .structure import REFERS_BACK

MOST_SENTENCES = 5
# The model was trained on premises of up to about this length.
MAX_PREMISE_WORDS = 130
# Of the model's log-odds, of each word that the source lacks, of each such value, and a bias.
# Chosen with `python -m benchmarks.compare DATA summaries`.
SUMMARY_WEIGHTS = (0.25, -0.3, -1.0, 2.5)


def covering(
    statement: Statement, candidates: Iterable[Statement], chosen: list[Statement], least_words: int = 1
) -> list[Statement]:
    """`chosen`, and then each candidate that has the most of the statement's words that are still lacking."""
    chosen, candidates = list(chosen), [one for one in candidates if one.stems & statement.stems]
    while candidates and len(chosen) < MOST_SENTENCES:
        lacking = statement.stems.difference(*(one.stems for one in chosen))
        best = max(candidates, key=lambda one: (len(one.stems & lacking), len(one.stems & statement.stems)))
        if len(best.stems & lacking) < least_words or (
            chosen and count_words(joined([*chosen, best])) > MAX_PREMISE_WORDS
        ):
            break
        chosen.append(best)
    return sorted(chosen, key=lambda one: one.index)


def with_antecedent(chosen: list[Statement], version: Version) -> list[Statement]:
    """With the sentence before the first, if that has a pronoun."""
    has_one = chosen and chosen[0].index and REFERS_BACK.search(chosen[0].words)
    return [version.statements[chosen[0].index - 1], *chosen] if has_one else chosen


def check_summary(
    source: Version, summary: Version, judge: Judge, threshold: float
) -> tuple[list[Edit], list[Support]]:
    """Each statement of the summary against the few sentences of the source that are nearest and that cover its words."""
    by_key = {one.key: one for one in source.statements}
    asked = [one for one in summary.statements if one.key not in by_key and source.statements]
    premises = {one: [by_key[one.key]] for one in summary.statements if one.key in by_key}
    if asked:
        cosines = Likeness(asked + source.statements, judge, True).cosines(asked, source.statements)
        for one, row in zip(asked, cosines, strict=True):
            premises[one] = covering(one, source.statements, [source.statements[int(np.argmax(row))]])
    answers = dict(zip(asked, judge.answers([(joined(premises[one]), one.words) for one in asked]), strict=True))
    known = {stem for one in source.statements for stem in one.stems}
    values = find_values(with_dates_in_words(joined(source.statements))) if asked else ()

    edits: list[Edit] = []
    support = []
    for one in summary.statements:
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
            score = float(
                expit(
                    np.dot(
                        SUMMARY_WEIGHTS, (logit(np.clip(answer.score, 1e-4, 1 - 1e-4)), new_words, len(new_values), 1)
                    )
                )
            )
        support.append(Support(one.span, score, sources))
        nearest = max(premises.get(one, []), key=lambda it: len(it.stems & one.stems), default=None)
        if score < threshold:
            against = nearest.span if nearest and answer and answer.is_contradicted and not note else None
            reason = note or ("the source says otherwise" if against else "the source does not say this")
            edits.append(
                Finding(
                    "changed" if against else "added",
                    against,
                    one.span,
                    score,
                    note,
                    [(None, one.span)],
                    one.section,
                    reason,
                )
            )
        elif answer and nearest:
            edits.append(
                Edit("reworded", nearest.span, one.span, score, None, [], one.section, "the source supports this")
            )
    return edits, support
