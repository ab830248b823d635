"""The default model beside embedding cosine and the paper's ensemble, and their reliability plot."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sentence_transformers import SentenceTransformer

import paradetect
from paradetect.cache.folders import content_key
from paradetect.files import atomic_write
from paradetect.judge.engine import fingerprint
from paradetect.scoring.evaluation import score_with_progress
from paradetect.scoring.metrics import Metrics, fit_cosine, measure, percent, reliability
from paradetect.training.data.corpora import PairSet, read_pairs, sample

from . import corpora

TEST_SETS = {
    "MRPC test": corpora.MRPC_TEST,
    "PAWS dev": "pairs/paws-dev.tsv.gz",
    "QQP dev": "pairs/qqp-dev.tsv.gz",
    "PAN test": "pairs/pan-test.tsv.gz",
}
TRAINING_SETS = (corpora.MRPC_TRAIN, "pairs/paws-train.tsv.gz", "pairs/qqp-train.tsv.gz", "pairs/pan-train.tsv.gz")
EVERYDAY = Path(__file__).with_name("everyday.tsv")
SAVED_SCORES = Path("runs/scores")
COSINE = "all-MiniLM-L6-v2 cosine"


def scores_of(model: str, data: PairSet) -> np.ndarray:
    """A model's scores, or the raw cosines of `COSINE`. They are saved, so that a stopped run goes on."""
    identity = corpora.MINILM if model == COSINE else fingerprint(_pipeline(model))
    path = SAVED_SCORES / f"{content_key([identity, json.dumps(data.pairs)])}.json"
    if not path.exists():
        if model == COSINE:
            texts = [text for pair in data.pairs for text in pair]
            vectors = _encoder().encode(texts, normalize_embeddings=True)
            scores = (vectors[0::2] * vectors[1::2]).sum(axis=1).tolist()
        else:
            scores = [result["score"] for result in score_with_progress(_pipeline(model), data.pairs)]
        with atomic_write(path) as draft:
            draft.write_text(json.dumps(scores))
    return np.array(json.loads(path.read_text()))


_pipeline = cache(paradetect.load)


@cache
def _encoder() -> SentenceTransformer:
    return SentenceTransformer(corpora.MINILM)


def fitted_cosine(data: Path) -> tuple[float, float]:
    """The cosine gets what the default has: one threshold and one slope, fitted on the training corpora."""
    fitting = PairSet([], [])
    for path in TRAINING_SETS:
        corpus = corpora.pairs(data, path)
        fitting += corpus.take(sample(list(range(len(corpus))), 400, seed=0))
    return fit_cosine(fitting.labels, scores_of(COSINE, fitting))


def main(data: Path, plot: Path, models: list[str]) -> None:
    tests = {name: corpora.pairs(data, path) for name, path in TEST_SETS.items()}
    tests["Tweets, unseen topics"] = corpora.twitter_topics(data)["report"]
    tests["Everyday changes"] = read_pairs([str(EVERYDAY)])
    tests["Meaning probes"] = corpora.pairs(data, "meaning-probes.tsv")

    scores = {(model, name): scores_of(model, test) for model in models for name, test in tests.items()}
    if COSINE in models:
        threshold, scale = fitted_cosine(data)
        print(f"The cosine's threshold is {threshold:.3f}.")
        for name in tests:
            scores[COSINE, name] = 1 / (1 + np.exp(-scale * (scores[COSINE, name] - threshold)))
    found = {(model, name): measure(tests[name].labels, values) for (model, name), values in scores.items()}

    def table(cell: Callable[[Metrics], str]) -> None:
        rows = [
            [name, f"{len(test):,}", *(cell(found[model, name]) for model in models)] for name, test in tests.items()
        ]
        corpora.print_table(["Set", "Pairs", *models], rows)

    print("Accuracy / F1")
    table(lambda metrics: f"{percent(metrics.accuracy, metrics.accuracy_interval)} / {100 * metrics.f1:.1f}")
    print("Expected calibration error")
    table(lambda metrics: f"{metrics.calibration_error:.3f}")

    figure = Figure(figsize=(10, 3.6), layout="constrained")
    for axes, name in zip(figure.subplots(1, 3, sharey=True), TEST_SETS, strict=False):
        axes.plot([0, 1], [0, 1], color="0.7", linestyle="--", label="perfect")
        for model in models:
            sizes, mean_score, share = reliability(tests[name].labels, scores[model, name])
            axes.plot(mean_score[sizes >= 20], share[sizes >= 20], marker="o", label=model)
        axes.set(title=name, xlabel="score")
    figure.axes[0].set(ylabel="share that are paraphrases")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(plot, dpi=100)


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("--plot", type=Path, default=Path("docs/images/reliability.png"))
    options.add_argument("--models", nargs="+", default=["default", COSINE, "ensemble"], help="the columns to measure")
    main(**vars(options.parse_args()))
