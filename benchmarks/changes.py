"""Whether the default sees a changed fact in a rewording, and how it does on corpora that it was never trained on."""

from collections import defaultdict
from pathlib import Path
from random import Random

from paradetect.training.data.corpora import PairSet

from . import corpora
from .accuracy import COSINE, fitted_cosine, scores_of
from .strict import balanced_accuracy

# DEMETR's other errors add or drop a detail, which a model of the gist may pass.
CONTRADICTIONS = ("antonym", "negation", "gender", "ne_replaced", "numbers_replaced")
BANKING_PAIRS = 600


def _pairs_of(rows: list[dict[str, str]], column: str, same: str, different: tuple[str, ...]) -> PairSet:
    rows = [row for row in rows if row[column] == same or row[column] in different]
    return PairSet([(row["sentence1"], row["sentence2"]) for row in rows], [int(row[column] == same) for row in rows])


def demetr(data: Path) -> PairSet:
    return _pairs_of(corpora.read_rows(data / "pairs/demetr-dev.tsv.gz"), "kind", "clean", CONTRADICTIONS)


def small_changes(data: Path) -> PairSet:
    return _pairs_of(corpora.read_rows(data / "cases/small-changes.tsv"), "relation", "same", ("differs",))


def banking(data: Path) -> PairSet:
    """Each question beside the one that shares the most words with it: of its own intent, or of another."""
    rng, by_intent = Random(0), defaultdict(list)
    for row in corpora.read_rows(data / "lists/banking77.tsv.gz"):
        if row["split"] == "test":
            by_intent[row["group"]].append(row["text"])
    questions = [(intent, text, set(text.lower().split())) for intent, texts in by_intent.items() for text in texts]
    pairs = []
    labels = [place % 2 for place in range(BANKING_PAIRS)]
    for (intent, text, words), label in zip(rng.sample(questions, BANKING_PAIRS), labels, strict=True):
        others = (other for other in questions if (other[0] == intent) == bool(label) and other[2] != words)
        pairs.append((text, max(others, key=lambda other: len(words & other[2]) / len(words | other[2]))[1]))
    return PairSet(pairs, labels)


def main(data: Path, models: list[str]) -> None:
    tests = {
        "DEMETR dev": demetr(data),
        "Small changes": small_changes(data),
        "arXivEdits test": corpora.pairs(data, "pairs/arxivedits-test.tsv.gz"),
        "Banking77 pairs": banking(data),
    }
    # `balanced_accuracy` cuts at 0.5.
    shift = 0.5 - fitted_cosine(data)[0] if COSINE in models else 0
    rows = []
    for name, test in tests.items():
        scores = [scores_of(model, test) + (shift if model == COSINE else 0) for model in models]
        rows.append([name, f"{len(test):,}", *(balanced_accuracy(test, found) for found in scores)])
    corpora.print_table(["Set", "Pairs", *models], rows)


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("--models", nargs="+", default=["default", "default-0.1", COSINE])
    main(**vars(options.parse_args()))
