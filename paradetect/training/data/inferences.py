"""What the strict model learns from: premises, each with a hypothesis that it does or does not entail."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from random import Random

from ...errors import InputError
from ...files import as_model_text, open_table, pair_columns
from ...text.normalization import normalize
from ...text.sentences import sentence_spans
from .edits import change_a_fact, drop_a_fact
from .markup import Edit, Side

# How often a premise gets an unrelated text beside it. `compare` gives the model more than it needs, too.
PADDED_SHARE = 0.12
# How often a premise says more than its hypothesis in any case, so that the lengths give no label away.
LONGER_PREMISE_SHARE = 0.25
# How often the hypothesis is a whole passage, as it may be in the pipeline.
WHOLE_PASSAGE_SHARE = 0.25
# How often an edit is set against its own side, and not against the rewording.
UNREWORDED_SHARE = 0.08
# How often the changed fact stands in the premise, and not in the hypothesis.
EDITED_PREMISE_SHARE = 0.45
CLEARLY_LONGER = 1.1


class Answer(IntEnum):
    ENTAILMENT = 0
    NEUTRAL = 1
    CONTRADICTION = 2
    NOT_ENTAILMENT = 3  # either of the two before it


# Whether the text before an edit entails the one after it, and the other way round.
_ANSWERS = {
    "same": (Answer.ENTAILMENT, Answer.ENTAILMENT),
    "drops": (Answer.ENTAILMENT, Answer.NEUTRAL),
    "adds": (Answer.NEUTRAL, Answer.ENTAILMENT),
    "differs": (Answer.NOT_ENTAILMENT, Answer.NOT_ENTAILMENT),
}


@dataclass(frozen=True)
class Inference:
    premise: str
    hypothesis: str
    answer: Answer


def from_labelled_pair(text: str, other: str, label: int, rng: Random) -> Inference:
    """A pair's label, in one direction."""
    premise, hypothesis = rng.sample((text, other), 2)
    if label:
        return Inference(premise, hypothesis, Answer.ENTAILMENT)
    # A clearly longer text may well entail the shorter one. It is the shorter that is sure to lack something.
    if len(premise) > CLEARLY_LONGER * len(hypothesis):
        premise, hypothesis = hypothesis, premise
    return Inference(premise, hypothesis, Answer.NOT_ENTAILMENT)


def from_edit(before: str, after: str, relation: str) -> list[Inference]:
    """A real edit, in each direction for which its relation settles the answer."""
    forward, backward = _ANSWERS[relation]
    both = [Inference(before, after, forward), Inference(after, before, backward)]
    if relation != "differs":
        return both
    return [one for one in both if len(one.premise) <= CLEARLY_LONGER * len(one.hypothesis)]


def from_true_rewording(pair: tuple[str, str], rng: Random) -> Iterator[Inference]:
    """The rewording itself, beside twins of it with a fact changed and a fact dropped by rule."""
    text, other = rng.sample(pair, 2)
    yield Inference(text, other, Answer.ENTAILMENT)
    if changed := change_a_fact(text, other, rng):
        premise, hypothesis = rng.sample((changed, other), 2)
        yield Inference(premise, hypothesis, Answer.CONTRADICTION)
    if shorter := drop_a_fact(text, other, rng):
        yield Inference(shorter, other, Answer.NEUTRAL)
        yield Inference(other, shorter, Answer.ENTAILMENT)


def from_translation(english: str, translation: str, rng: Random) -> Iterator[Inference]:
    """A translation, beside a twin whose English has a fact changed or dropped. The rules know English alone."""
    premise, hypothesis = rng.sample((english, translation), 2)
    yield Inference(premise, hypothesis, Answer.ENTAILMENT)
    if rng.random() < 0.5 and (shorter := drop_a_fact(english, english, rng)):
        yield Inference(shorter, translation, Answer.NEUTRAL)
    elif changed := change_a_fact(english, english, rng):
        premise, hypothesis = rng.sample((changed, translation), 2)
        yield Inference(premise, hypothesis, Answer.CONTRADICTION)


def from_written(sides: tuple[Side, Side], unrelated: str, rng: Random) -> Iterator[Inference]:
    """The variants of a marked-up rewording. In a passage the hypothesis is mostly one sentence, as in `compare`."""

    def padded(text: str) -> str:
        return " ".join(rng.sample((text, unrelated), 2)) if rng.random() < PADDED_SHARE else text

    def as_premise(side: Side) -> str:
        additions = [edit.text for edit in side.edits if edit.is_addition]
        return padded(rng.choice(additions) if additions and rng.random() < LONGER_PREMISE_SHARE else side.text)

    for side, other in (sides, sides[::-1]):
        sentences = [side.text[start:end] for start, end in sentence_spans(side.text)]
        yield Inference(as_premise(other), rng.choice(sentences), Answer.ENTAILMENT)
        if len(sentences) > 1 and rng.random() < WHOLE_PASSAGE_SHARE:
            yield Inference(other.text, side.text, Answer.ENTAILMENT)
        for edit in side.edits:
            against = side if rng.random() < UNREWORDED_SHARE else other
            edited = edit.text if rng.random() < WHOLE_PASSAGE_SHARE else _edited_sentence(edit)
            if edit.is_addition:
                yield Inference(padded(against.text), edited, Answer.NEUTRAL)
                if len(sentences) == 1:
                    yield Inference(edit.text, against.text, Answer.ENTAILMENT)
            elif rng.random() < EDITED_PREMISE_SHARE:
                yield Inference(edit.text, against.text, Answer.CONTRADICTION)
            else:
                yield Inference(as_premise(against), edited, Answer.CONTRADICTION)


def _edited_sentence(edit: Edit) -> str:
    touched = [(start, end) for start, end in sentence_spans(edit.text) if start < edit.span[1] and end > edit.span[0]]
    return edit.text[touched[0][0] : touched[-1][1]] if touched else edit.text


def read_inferences(source: str) -> list[Inference]:
    """A table of premises and hypotheses, whose `label` column says entailment, neutral or contradiction."""
    rows = _read_answers(source, "label", ("entailment", "neutral", "contradiction"))
    return [Inference(premise, hypothesis, Answer[label.upper()]) for premise, hypothesis, label in rows]


def read_edits(source: str) -> list[tuple[str, str, str]]:
    """A table of sentences before and after an edit, whose `relation` column says same, drops, adds or differs."""
    return list(_read_answers(source, "relation", tuple(_ANSWERS)))


def _read_answers(source: str, column: str, answers: tuple[str, ...]) -> Iterator[tuple[str, str, str]]:
    choice = f"{', '.join(answers[:-1])} or {answers[-1]}"
    with open_table(source) as table:
        if column not in table.columns:
            raise InputError(f"{source} has no column named {column}: give {choice} there.")
        texts, answer_column = pair_columns(table), table.columns.index(column)
        for row in table:
            answer = as_model_text(row.values[answer_column]).strip().lower()
            if answer not in answers:
                raise InputError(f"Row {row.number} of {source} is not labelled {choice}.")
            first, second = (normalize(as_model_text(row.values[index])) for index in texts)
            yield first, second, answer
