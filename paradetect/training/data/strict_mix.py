"""The strict model's training data, and the labelled pairs that are held out of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from ...text.normalization import normalize
from .corpora import PairSet, public_name, read_pairs, read_translations, report, sample
from .edits import change_a_fact, drop_a_fact
from .inferences import (
    Inference,
    from_edit,
    from_labelled_pair,
    from_translation,
    from_true_rewording,
    from_written,
    read_edits,
    read_inferences,
)
from .markup import WRITTEN, Side, read_rewordings
from .mix import HELD_OUT, HELD_OUT_SEED
from .sources import split_count
from .teacher import Texts, short_positives, true_rewordings

WRITTEN_HELD_OUT = 0.04


@dataclass
class StrictMix:
    """Collects inferences to train on. Each `add_` method holds out up to `max_held_out` pairs of its own kind."""

    max_held_out: int
    rng: Random
    inferences: list[Inference] = field(default_factory=list)
    held_out: dict[str, PairSet] = field(default_factory=dict)
    written_pairs: int = 0
    edited_pairs: int = 0

    def add_labelled(self, name: str, corpus: PairSet, count: int | None) -> None:
        """Pairs labelled as the same or not. A `count` past the corpus's size repeats it."""
        _, held = corpus.split(min(HELD_OUT, self.max_held_out / len(corpus)), HELD_OUT_SEED)
        self.held_out[name] = held
        unseen = set(map(frozenset, held.pairs))
        rows = [row for row, pair in enumerate(corpus.pairs) if frozenset(pair) not in unseen]
        self.rng.shuffle(rows)
        for index in range(count or len(rows)):
            row = rows[index % len(rows)]
            self.inferences.append(from_labelled_pair(*corpus.pairs[row], corpus.labels[row], self.rng))

    def add_edits(self, sources: Sequence[str]) -> None:
        for source, count in map(split_count, sources):
            edits = read_edits(source)
            Random(HELD_OUT_SEED).shuffle(edits)
            held = edits[: min(self.max_held_out, int(HELD_OUT * len(edits)))]
            if held:
                labels = [int(relation == "same") for _, _, relation in held]
                self.held_out[public_name(source)] = PairSet([edit[:2] for edit in held], labels)
            self.inferences += [inference for edit in edits[len(held) :][:count] for inference in from_edit(*edit)]

    def add_entailment(self, sources: Sequence[str]) -> None:
        for source, count in map(split_count, sources):
            self.inferences += sample(read_inferences(source), count, HELD_OUT_SEED)

    def add_rewordings(self, sources: Sequence[str], teacher: str) -> None:
        """The pairs that the teacher finds to be true rewordings, each with twins that are edited by rule."""
        kept: list[Texts] = []
        for source, count in map(split_count, sources):
            candidates = short_positives(read_pairs([source]))[:count]
            passed = true_rewordings(candidates, teacher)
            report(f"{source}: the teacher kept {len(passed):,} of {len(candidates):,} rewordings")
            kept += passed
        Random(HELD_OUT_SEED).shuffle(kept)
        held = min(self.max_held_out // 2, int(HELD_OUT * len(kept)))
        if held:
            self.held_out["edited"] = _with_edited_twins(kept[:held])
        made = [inference for pair in kept[held:] for inference in from_true_rewording(pair, self.rng)]
        self.edited_pairs += len(made) - len(kept[held:])
        self.inferences += made

    def add_translations(self, sources: Sequence[str]) -> None:
        for source, count in map(split_count, sources):
            for english, translation in read_translations(source, ("en", "fr"), count, HELD_OUT_SEED):
                made = list(from_translation(normalize(english), normalize(translation), self.rng))
                self.edited_pairs += len(made) - 1
                self.inferences += made

    def add_written(self, count: int | None, files: Sequence[str] = ()) -> None:
        """Marked-up rewordings: all of them, or `count`. Without `files`, the English ones in the package."""
        paths = files or sorted(map(str, WRITTEN.glob("*.txt")))
        lines = [line for path in paths for line in read_rewordings(path)]
        Random(HELD_OUT_SEED).shuffle(lines)
        held = min(self.max_held_out // 2, int(WRITTEN_HELD_OUT * len(lines)))
        self.held_out["written"] = _with_written_twins(lines[:held])
        taught = lines[held:][:count]
        for sides in taught:
            unrelated = self.rng.choice(taught)[0].text
            made = list(from_written(sides, unrelated, self.rng))
            self.written_pairs += len(made)
            self.inferences += made


def _with_edited_twins(rewordings: list[Texts]) -> PairSet:
    rng = Random(HELD_OUT_SEED)
    twins = []
    for text, other in rewordings:
        edited = [result for edit in (change_a_fact, drop_a_fact) if (result := edit(text, other, rng))]
        if edited:
            twins.append((rng.choice(edited), other))
    return PairSet(rewordings + twins, [1] * len(rewordings) + [0] * len(twins))


def _with_written_twins(lines: list[tuple[Side, Side]]) -> PairSet:
    rng = Random(HELD_OUT_SEED)
    twins = []
    for first, second in lines:
        edited = [(edit.text, second.text) for edit in first.edits] + [(first.text, edit.text) for edit in second.edits]
        if edited:
            twins.append(rng.choice(edited))
    faithful = [(first.text, second.text) for first, second in lines]
    return PairSet(faithful + twins, [1] * len(faithful) + [0] * len(twins))
