"""The multilingual model in each language, beside multilingual cosine."""

from pathlib import Path

import numpy as np

from paradetect.defaults import MULTILINGUAL_ENCODER
from paradetect.judge.encoder import load_encoder
from paradetect.scoring.metrics import fit_cosine
from paradetect.training.data.corpora import PairSet, sample

from . import corpora
from .kept import kept_pipeline
from .strict import balanced_accuracy

COSINE = "cosine"
PAWSX = {"de": "German", "es": "Spanish", "fr": "French", "ja": "Japanese", "zh": "Chinese", "ko": "Korean"}
# A pair costs two passes of a base-sized model, so at most this many of each label are drawn.
PER_LABEL = {"pawsx": 125, "other": 250}


def _as_pairs(rows: list[dict[str, str]]) -> PairSet:
    return PairSet([(row["sentence1"], row["sentence2"]) for row in rows], [int(row["label"]) for row in rows])


def _balanced(corpus: PairSet, per_label: int, seed: int = 0) -> PairSet:
    by_label = [[row for row, label in enumerate(corpus.labels) if label == wanted] for wanted in (0, 1)]
    return corpus.take([row for rows in by_label for row in sample(rows, per_label, seed)])


def read_sets(data: Path) -> dict[str, PairSet]:
    rows = corpora.read_rows(data / "languages/pawsx-dev.tsv.gz")
    by_language = {code: [row for row in rows if row["lang"] == code] for code in [*PAWSX, "en"]}
    # Each language gets a sample of its own, since the languages are translations of the same pairs.
    sets = {
        f"PAWS-X, {name}": _balanced(_as_pairs(by_language[code]), PER_LABEL["pawsx"], seed)
        for seed, (code, name) in enumerate(PAWSX.items())
    }
    sets["PAWS-X, those six"] = sum(sets.values(), PairSet([], []))
    sets["PAWS-X, English"] = _balanced(_as_pairs(by_language["en"]), PER_LABEL["pawsx"])
    english = {row["id"]: row["sentence1"] for row in by_language["en"]}
    across = [row | {"sentence1": english[row["id"]]} for row in rows if row["lang"] != "en" and row["id"] in english]
    sets["PAWS-X, English against those six"] = _balanced(_as_pairs(across), PER_LABEL["pawsx"])
    sets["Everyday cases"] = _as_pairs(corpora.read_rows(data / "cases/languages.tsv"))
    others = {
        "REFreSD, English against French": corpora.pairs(data, "languages/refresd.tsv.gz"),
        "ParaPhraser, Russian": corpora.language_parts(data, "paraphraser-train")["report"],
        "Turku, Finnish": corpora.language_parts(data, "turku-train")["report"],
        "ASSIN test, Portuguese": corpora.pairs(data, "languages/assin-test.tsv.gz"),
    }
    return sets | {name: _balanced(corpus, PER_LABEL["other"]) for name, corpus in others.items()}


def cosines(test: PairSet) -> np.ndarray:
    vectors = load_encoder(MULTILINGUAL_ENCODER, None).embed([text for pair in test.pairs for text in pair])
    return (vectors[0::2].astype(np.float32) * vectors[1::2]).sum(axis=1)


def cosine_threshold(data: Path) -> float:
    """Fitted on the other languages' corpora that the model was trained on."""
    names = ("paraphraser-train", "turku-train", "assin-train")
    fitting = sum((_balanced(corpora.language_parts(data, name)["train"], 150) for name in names), PairSet([], []))
    return fit_cosine(fitting.labels, cosines(fitting))[0]


def scores(model: str, test: PairSet) -> np.ndarray:
    return np.array([result["score"] for result in kept_pipeline(model).verdicts(test.pairs)])


def main(data: Path, models: list[str]) -> None:
    shift = 0.5 - cosine_threshold(data)  # `balanced_accuracy` cuts at 0.5
    print(f"The cosine's threshold is {0.5 - shift:.3f}.")
    rows = []
    for name, test in read_sets(data).items():
        found = [cosines(test) + shift if model == COSINE else scores(model, test) for model in models]
        rows.append([name, f"{len(test):,}", *(balanced_accuracy(test, each) for each in found)])
    corpora.print_table(["Set", "Pairs", *models], rows)


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("--models", nargs="+", default=["multilingual", COSINE], help="bundled names or Hub ids")
    main(**vars(options.parse_args()))
