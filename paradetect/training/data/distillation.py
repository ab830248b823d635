"""Pairs that no person labelled for a model of the gist: a teacher's, and rewordings with one fact changed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from ...defaults import ENCODER
from ...files import read_lines
from ...judge.encoder import load_encoder
from ...text.normalization import normalize
from .corpora import read_pairs, report, sample
from .edits import change_a_fact
from .markup import read_rewordings
from .mix import HELD_OUT_SEED
from .sources import split_count
from .teacher import SURE, Texts, opinions, short_positives

SENTENCES_PER_NEIGHBOUR = 10
# Farther sentences are plainly different, and nearer ones are copies.
NEIGHBOUR_COSINES = (0.7, 0.98)
MAX_NEIGHBOUR_CHARACTERS = 120


@dataclass
class SoftPairs:
    """Pairs, each with the probability that it is a paraphrase, and how many came from where."""

    teacher: str
    rng: Random
    pairs: list[Texts] = field(default_factory=list)
    targets: list[float] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)

    def _add(self, kind: str, text: str, other: str, target: float) -> None:
        self.pairs.append((text, other) if self.rng.random() < 0.5 else (other, text))
        self.targets.append(target)
        self.counts[kind] = self.counts.get(kind, 0) + 1

    def add_positives(self, sources: Sequence[str]) -> None:
        """A loose paraphrase passes unless the teacher sees a contradiction. A sound one gets a twin that has one."""
        for source, count in map(split_count, sources):
            pairs = [_longer_first(*pair) for pair in short_positives(read_pairs([source]))[:count]]
            for pair, opinion in zip(pairs, opinions(pairs, self.teacher), strict=True):
                self._add("taught_pairs", *pair, 1 - opinion.contradiction)
                text, other = self.rng.sample(pair, 2)
                if 1 - opinion.contradiction >= SURE and (changed := change_a_fact(text, other, self.rng)):
                    self._add("edited_pairs", changed, other, 0)

    def add_neighbours(self, sentence_files: Sequence[str], count: int) -> None:
        """Sentences that an encoder finds alike. One that only drops a detail of the other ends up near a half."""
        pairs = _mine(sentence_files, count)
        report(f"Mined {len(pairs):,} pairs of like sentences")
        forward = opinions(pairs, self.teacher)
        # The shorter text seldom entails the longer one where the longer does not entail it.
        asked = [(b, a) for (a, b), opinion in zip(pairs, forward, strict=True) if opinion.entailment > 1 - SURE]
        backward = {pair: found.entailment for pair, found in zip(asked, opinions(asked, self.teacher), strict=True)}
        for (a, b), opinion in zip(pairs, forward, strict=True):
            self._add("taught_pairs", a, b, (opinion.entailment + backward.get((b, a), 0)) / 2)

    def add_written(self, files: Sequence[str]) -> None:
        """Each marked-up rewording beside a twin with one fact changed. An added detail may pass, so none is used."""
        for first, second in (line for path in files for line in read_rewordings(path)):
            self._add("written_pairs", first.text, second.text, 1)
            twins = [
                (edit.text, other.text)
                for side, other in ((first, second), (second, first))
                for edit in side.edits
                if not edit.is_addition
            ]
            if twins:
                self._add("written_pairs", *self.rng.choice(twins), 0)


def _longer_first(text: str, other: str) -> Texts:
    return (text, other) if len(text) >= len(other) else (other, text)


def _mine(sentence_files: Sequence[str], count: int) -> list[Texts]:
    lines = (line for path in sentence_files for line in read_lines(path))
    distinct = dict.fromkeys(normalize(line.partition("\t")[0]) for line in lines)
    short = [text for text in distinct if 0 < len(text) <= MAX_NEIGHBOUR_CHARACTERS]
    sentences = sample(short, SENTENCES_PER_NEIGHBOUR * count, HELD_OUT_SEED)
    vectors = load_encoder(ENCODER).embed(sentences).astype(np.float32)
    least, most = NEIGHBOUR_COSINES
    pairs = []
    for row in range(1, len(sentences)):
        cosines = vectors[:row] @ vectors[row]
        if least <= cosines.max() <= most:
            pairs.append(_longer_first(sentences[row], sentences[cosines.argmax()]))
    return sample(pairs, count, HELD_OUT_SEED)
