"""Let a large entailment model pick the true rewordings out of a corpus of loose ones."""

from collections.abc import Iterator
from functools import cache

from tqdm.auto import tqdm

from ...cache.memo import CacheMemo
from ...checkpoints.loading import load
from ...errors import InputError

Texts = tuple[str, str]
SCORES_FILE = "teacher-scores.sqlite"
# A pair is kept where the teacher is at least this sure that each text entails the other.
SURE = 0.9
_PAIRS_PER_CHUNK = 256


def true_rewordings(pairs: list[Texts], teacher: str) -> list[Texts]:
    """The pairs whose texts entail each other. The teacher's scores are cached, since they take minutes."""
    load_teacher = cache(lambda: load(teacher))

    def compute(missing: list[Texts]) -> Iterator[tuple[list[Texts], list[list[float]]]]:
        if not load_teacher().is_entailment_model:
            raise InputError(f"The teacher {teacher} is no entailment model: choose one that was trained on NLI.")
        for start in tqdm(range(0, len(missing), _PAIRS_PER_CHUNK), desc="Asking the teacher"):
            chunk = missing[start : start + _PAIRS_PER_CHUNK]
            yield chunk, [[judgement.score] for judgement in load_teacher().scorer.entailment(chunk, SURE)]

    def entailed(questions: list[Texts]) -> list[Texts]:
        scores = CacheMemo(SCORES_FILE, teacher).get(questions, compute)
        return [question for question, (score,) in zip(questions, scores, strict=True) if score >= SURE]

    # Most loose pairs fail with the shorter text as the premise, which saves asking the other way.
    shorter_first = [(a, b) if len(a) <= len(b) else (b, a) for a, b in pairs]
    return entailed([(longer, shorter) for shorter, longer in entailed(shorter_first)])
