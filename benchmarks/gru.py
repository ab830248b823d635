"""The bundled GRU: how it translates, whether it sees word order, and what translation did for its encoder."""

from pathlib import Path
from random import Random

import numpy as np
from sklearn.metrics import roc_auc_score

import paradetect
from paradetect.defaults import BEAMS
from paradetect.training import gru
from paradetect.training.cosine import model_outputs
from paradetect.training.data.corpora import PairSet, read_translations, sample
from paradetect.training.ensemble import Member, load_member
from paradetect.training.translation_metrics import bleu

from . import corpora
from .bundle import RUNS, gru_settings

TEST_SETS = {"MRPC test": corpora.MRPC_TEST, "PAWS dev": "pairs/paws-dev.tsv.gz", "QQP dev": "pairs/qqp-dev.tsv.gz"}
SAMPLES = 6
RESAMPLES = 500


def translation(data: Path) -> None:
    folder = paradetect.checkpoint("gru")
    model = paradetect.GruTranslationModel.from_pretrained(folder)
    tokenizer = paradetect.GruTokenizer.from_pretrained(folder)
    tatoeba = read_translations(str(corpora.tatoeba_parts(data, RUNS)["test"]), ("en", "fr"))
    news = read_translations(str(data / "en-fr/test-newstest2014.tsv.gz"), ("en", "fr"))
    ways = [("Held-out Tatoeba", tatoeba, 1), ("Held-out Tatoeba", tatoeba, BEAMS), ("newstest2014", news, 1)]
    rows = [[name, f"{len(test):,}", beams, f"{bleu(model, tokenizer, test, beams):.1f}"] for name, test, beams in ways]
    corpora.print_table(["Test set", "Sentences", "Beams", "BLEU"], rows)

    drawn = sample(tatoeba, SAMPLES, seed=0) + sample(news, 1, seed=0)
    rows = [[english, paradetect.translate(english), french] for english, french in drawn]
    corpora.print_table(["English", "The GRU", "The reference"], rows)


def cosines(member: Member, pairs: list[tuple[str, str]]) -> np.ndarray:
    return model_outputs(*member, PairSet(pairs, [0] * len(pairs)), "similarity")


def share_that_sees_order(member: Member, corpus: PairSet) -> float:
    """Of the paraphrases, those whose first text is less like its shuffled words than the median pair is alike."""
    rng = Random(0)
    paraphrases = [pair for pair, label in zip(corpus.pairs, corpus.labels, strict=True) if label]
    shuffled = [(text, " ".join(rng.sample(text.split(), len(text.split())))) for text, _ in paraphrases]
    return float(np.mean(cosines(member, shuffled) < np.median(cosines(member, paraphrases))))


def with_interval(values: np.ndarray, sign: str = "") -> str:
    """The first value is the figure, and the others are its resamples."""
    low, high = 100 * np.quantile(values[1:], [0.025, 0.975])
    return f"{100 * values[0]:{sign}.1f} ({low:{sign}.1f} to {high:{sign}.1f})"


def encoder(data: Path) -> None:
    training = corpora.pairs(data, corpora.MRPC_TRAIN)
    members = [gru.untrained_encoder(gru_settings(data), training), load_member("gru", paradetect.checkpoint("gru"))]
    rows = []
    for name, path in TEST_SETS.items():
        test = corpora.pairs(data, path)
        labels, rng = np.array(test.labels), np.random.default_rng(0)
        # Both encoders get the same draws, so that the interval of their difference is a paired one.
        draws = [np.arange(len(test)), *rng.integers(len(test), size=(RESAMPLES, len(test)))]
        before, after = (
            np.array([roc_auc_score(labels[draw], found[draw]) for draw in draws])
            for found in (cosines(member, test.pairs) for member in members)
        )
        rows.append([f"AUC on {name}", with_interval(before), with_interval(after), with_interval(after - before, "+")])
    mrpc = corpora.pairs(data, corpora.MRPC_TEST)
    rows.append(["Sees word order", *(f"{100 * share_that_sees_order(member, mrpc):.1f}" for member in members), ""])
    corpora.print_table(["Measure", "Untrained", "Trained", "Difference"], rows)


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("part", choices=["translation", "encoder"])
    arguments = options.parse_args()
    {"translation": translation, "encoder": encoder}[arguments.part](arguments.data)
