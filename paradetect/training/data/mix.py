"""The pairs that a cross-encoder trains on: shares of several corpora, and pairs made by rule."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle, islice, pairwise

from ...files import read_lines
from ...text.normalization import normalize
from .corpora import PairSet, public_name, read_training_pairs, report, sample
from .minimal_pairs import generate
from .sources import Source, split_count

GENERATED = "generated"
HELD_OUT = 0.2
# One part is held out whatever the run's seed, so that runs can be compared, and one can go on from another.
HELD_OUT_SEED = 0
SENTENCES_PER_FILE = 70_000
_GENDERED = re.compile(r"\b(?:he|she|him|his|her|hers)\b", re.IGNORECASE)


def build_mix(
    data: Sequence[Source],
    columns: Sequence[str | int] | None,
    sentence_files: Sequence[str],
    minimal_pairs: int,
    max_held_out: int,
    seed: int,
) -> tuple[PairSet, dict[str, PairSet]]:
    """The training pairs, each in a random order, and a held-out part of each corpus by its name."""
    rng = random.Random(seed)
    corpora = []
    held_out: dict[str, PairSet] = {}
    for source, count in map(split_count, data):
        corpus = read_training_pairs([source], columns)
        _, held = corpus.split(min(HELD_OUT, max_held_out / len(corpus)), HELD_OUT_SEED)
        name = public_name(source)
        # In the order in which the pipeline will give them to the model.
        held = PairSet([(min(pair), max(pair)) for pair in held.pairs], held.labels)
        if name in held_out:
            name = f"{name} ({len(held_out) + 1})"
        held_out[name] = held
        corpora.append((corpus, count))

    # A pair that stands twice, in either order or in two corpora, must not be both held out and trained on.
    unseen = {frozenset(pair) for held in held_out.values() for pair in held.pairs}
    training, material = PairSet([], []), PairSet([], [])
    for corpus, count in corpora:
        rows = [row for row, pair in enumerate(corpus.pairs) if frozenset(pair) not in unseen]
        rng.shuffle(rows)
        material += corpus.take(rows)
        training += corpus.take(list(islice(cycle(rows), count or len(rows))))

    if minimal_pairs:
        generated = _generate(material, sentence_files, minimal_pairs, seed)
        report(f"Generated {len(generated):,} minimal pairs")
        if len(generated) >= 10 * max_held_out:
            generated, held_out[GENERATED] = generated.split(max_held_out / len(generated), seed)
        training += generated
    pairs = [(second, first) if rng.random() < 0.5 else (first, second) for first, second in training.pairs]
    return PairSet(pairs, training.labels), held_out


def _generate(material: PairSet, sentence_files: Sequence[str], count: int, seed: int) -> PairSet:
    sentences = [text for pair in material.pairs for text in pair]
    paraphrases = [pair for pair, label in zip(material.pairs, material.labels, strict=True) if label]
    same_translation = []
    for path in sentence_files:
        by_translation = defaultdict(list)
        lines = list(read_lines(path))
        if len(lines) > SENTENCES_PER_FILE:
            report(f"{path}: took a sample of {SENTENCES_PER_FILE:,} of its {len(lines):,} lines")
        for line in sample(lines, SENTENCES_PER_FILE, seed):
            sentence, _, translation = map(normalize, line.partition("\t"))
            sentences.append(sentence)
            by_translation[translation].append(sentence)
        by_translation.pop("", None)
        same_translation += [pair for group in by_translation.values() for pair in pairwise(dict.fromkeys(group))]
    # Ferguson's premise: two sentences with one translation mean the same, but for what the translation leaves open.
    same_translation = [(a, b) for a, b in same_translation if _GENDERED.findall(a) == _GENDERED.findall(b)]
    same_translation = sample(same_translation, count // 10, seed)
    pairs = generate(sentences, paraphrases + same_translation, count - len(same_translation), seed)
    made = PairSet([(pair.text, pair.text_pair) for pair in pairs], [pair.label for pair in pairs])
    return made + PairSet(same_translation, [1] * len(same_translation))
