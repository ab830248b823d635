"""Ask a large entailment model about pairs that are only loosely labelled, or not at all."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from scipy.special import softmax
from tqdm.auto import tqdm

from ...cache.memo import CacheMemo
from ...checkpoints.loading import load
from ...errors import InputError
from .corpora import PairSet
from .mix import HELD_OUT_SEED

Texts = tuple[str, str]
SCORES_FILE = "teacher-scores.sqlite"
# A pair is kept where the teacher is at least this sure that each text entails the other.
SURE = 0.9
# Longer rewordings cost more to filter and to learn from than they teach.
MAX_REWORDING_CHARACTERS = 360
_PAIRS_PER_CHUNK = 256


class Opinion(NamedTuple):
    """Two probabilities. A teacher without a label for contradiction gives it all that is not entailment."""

    entailment: float
    contradiction: float


def opinions(questions: list[Texts], teacher: str) -> list[Opinion]:
    """On each `(premise, hypothesis)`. They are cached, since they take minutes."""
    load_teacher = cache(lambda: load(teacher))

    def compute(missing: list[Texts]) -> Iterator[tuple[list[Texts], list[Opinion]]]:
        if not load_teacher().is_entailment_model:
            raise InputError(f"The teacher {teacher} is no entailment model: choose one that was trained on NLI.")
        labels = {name.lower(): index for index, name in load_teacher().model.config.id2label.items()}
        for start in tqdm(range(0, len(missing), _PAIRS_PER_CHUNK), desc="Asking the teacher"):
            chunk, found = missing[start : start + _PAIRS_PER_CHUNK], []
            for judgement in load_teacher().scorer.entailment(chunk):
                contradiction = 1 - judgement.score
                if "contradiction" in labels and judgement.outputs:
                    contradiction = softmax(judgement.outputs["logits"])[labels["contradiction"]]
                found.append(Opinion(judgement.score, contradiction))
            yield chunk, found

    kept = CacheMemo(SCORES_FILE, f"opinions of {teacher}").get(questions, compute)
    return [Opinion(*values.tolist()) for values in kept]


def true_rewordings(pairs: list[Texts], teacher: str) -> list[Texts]:
    """The pairs whose texts entail each other."""

    def entailed(questions: list[Texts]) -> list[Texts]:
        found = opinions(questions, teacher)
        return [question for question, opinion in zip(questions, found, strict=True) if opinion.entailment >= SURE]

    # Most loose pairs fail with the shorter text as the premise, which saves asking the other way.
    shorter_first = [(a, b) if len(a) <= len(b) else (b, a) for a, b in pairs]
    return entailed([(longer, shorter) for shorter, longer in entailed(shorter_first)])


def short_positives(corpus: PairSet) -> list[Texts]:
    """The paraphrases that are worth asking about, shuffled."""
    positives = dict.fromkeys(pair for pair, label in zip(corpus.pairs, corpus.labels, strict=True) if label)
    pairs = [(a, b) for a, b in positives if a != b and len(a) + len(b) <= MAX_REWORDING_CHARACTERS]
    Random(HELD_OUT_SEED).shuffle(pairs)
    return pairs
