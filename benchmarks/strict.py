"""The strict model beside its untrained backbone and the default, on pairs that are labelled by their facts."""

import csv
from pathlib import Path

import numpy as np

from paradetect.scoring.metrics import measure
from paradetect.training.data.corpora import PairSet, sample

from . import corpora
from .accuracy import scores_of
from .kept import kept_pipeline

# Each pair costs two passes of a base-sized model, so this many pairs of each label are drawn.
SETS = {
    "Real edits": ("pairs/edits-dev.tsv.gz", 136),
    "Simplified by language models": ("pairs/llm-simplification-dev.tsv.gz", 109),
    "Devaraj's simplifications": ("pairs/simplification-factuality-dev.tsv.gz", 138),
    "DEMETR dev": ("pairs/demetr-dev.tsv.gz", 300),
    "PAWS dev": ("pairs/paws-dev.tsv.gz", 250),
    "arXivEdits test": ("pairs/arxivedits-test.tsv.gz", 200),
    "MRPC test": (corpora.MRPC_TEST, 100),
}


def read_set(data: Path, name: str) -> PairSet:
    path, count = SETS[name]
    corpus = corpora.pairs(data, path)
    rows_by_label = [[row for row, label in enumerate(corpus.labels) if label == wanted] for wanted in (0, 1)]
    return corpus.take([row for rows in rows_by_label for row in sample(rows, count, seed=0)])


def scores(model: str, test: PairSet) -> np.ndarray:
    if model == "default":
        return scores_of(model, test)
    return np.array([result["score"] for result in kept_pipeline(model)(test.pairs)])


def balanced_accuracy(test: PairSet, found: np.ndarray) -> str:
    """With its 95% interval, by the normal approximation, and the shares kept and rejected."""
    labels = np.array(test.labels, dtype=bool)
    right = [found[labels] >= 0.5, found[~labels] < 0.5]
    kept, rejected = (flags.mean() for flags in right)
    margin = 1.96 * np.sqrt(sum(flags.var() / len(flags) for flags in right)) / 2
    return f"{50 * (kept + rejected):.1f} ± {100 * margin:.1f} ({100 * kept:.0f}, {100 * rejected:.0f})"


def relation_accuracy(data: Path, model: str) -> str:
    with (data / "cases/small-changes.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    results = kept_pipeline(model)([(row["sentence1"], row["sentence2"]) for row in rows])
    right = sum(result["relation"] == row["relation"] for row, result in zip(rows, results, strict=True))
    return f"{100 * right / len(rows):.1f} ({right} of {len(rows)})"


def main(data: Path, models: list[str], sets: list[str]) -> None:
    tests = {name: read_set(data, name) for name in sets}
    rows = [
        [name, f"{len(test):,}", *(balanced_accuracy(test, scores(model, test)) for model in models)]
        for name, test in tests.items()
    ]
    relations = ["" if model == "default" else relation_accuracy(data, model) for model in models]
    corpora.print_table(["Set", "Pairs", *models], [*rows, ["Small changes: the relation", "", *relations]])
    errors = [
        [name, *(f"{measure(test.labels, scores(model, test)).calibration_error:.3f}" for model in models)]
        for name, test in tests.items()
    ]
    corpora.print_table(["Expected calibration error", *models], errors)


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("--models", nargs="+", default=["strict", "default"], help="bundled names or Hub ids")
    options.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS)[3:])
    main(**vars(options.parse_args()))
