"""Ferguson's two tables, and his models on other corpora."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from ..checkpoints.catalog import checkpoint
from ..checkpoints.loading import load
from ..errors import option
from ..pipeline.task import ParaphraseDetectionPipeline
from ..scoring.evaluation import score_with_progress
from ..scoring.metrics import measure
from ..training import baselines, gru
from ..training.data.corpora import PairSet, public_name, read_pairs, sample
from ..training.ensemble import STEM_LENGTH, Member, fit_ensemble, load_member
from ..training.siamese import SiameseSettings, train_siamese
from .context import HUB, Context
from .sections import Row, Section, measured, row

# The paper's pairs, and its cosines in percent.
TABLE_1 = {
    ("The man had a white dog.", "The man had a dog that was white."): 97,
    ("I'm never going to forget this day.", "I am not going to forget this in my life."): 81,
    ("Only she told me that she loved me.", "She told me that she loved only me."): 45,
    ("They're in the garden.", "There in the garden."): 41,
    ("Two people in the car.", "Too many people in the car."): 23,
    ("She was very cold.", "The climb was long and difficult."): 18,
}
TABLE_2 = {
    "Siamese, GloVe": {"accuracy": 71.0, "f1": 80.1},
    "Siamese, GloVe + features": {"accuracy": 73.4, "f1": 81.9},
    "GRU": {"accuracy": 72.0, "f1": 81.6},
    "GRU + features": {"accuracy": 75.3, "f1": 82.7},
    "Ensemble, GloVe": {"accuracy": 76.3, "f1": 83.2},
}
OTHER_CORPORA = {"PAWS": "paws", "QQP": "qqp", "PAN": "pan", "Twitter": "twitter"}
PAIRS_PER_CORPUS = 2000


def scores_of(system: tuple, data: PairSet) -> list[float]:
    """Through the pipeline, of a model and its tokenizer."""
    return [result["score"] for result in score_with_progress(ParaphraseDetectionPipeline(*system), data.pairs)]


def siamese_run(context: Context, vectors: str, width: int | None, **changes: Any) -> str:
    settings = SiameseSettings(context.inputs.mrpc_sources[:1], vectors=vectors, embedding_size=width, **changes)
    return context.trained("siamese", train_siamese, settings)


def with_features(context: Context, **members: Any) -> tuple:
    return fit_ensemble(context.training, stem_length=STEM_LENGTH, **members)[:2]


def _ensemble(context: Context) -> tuple:
    if context.full:
        members = {"gru": context.encoder, "siamese": checkpoint("siamese")}
        return with_features(context, **{name: load_member(name, folder) for name, folder in members.items()})
    bundled = load("ensemble")
    return bundled.model, bundled.tokenizer


def tables(context: Context) -> list[Section]:
    return [_table_1(context), _table_2(context)]


def _table_1(context: Context) -> Section:
    results = load(context.encoder)(list(TABLE_1), explain=True)
    rows = [
        row(" / ".join(pair), {"similarity": result["similarity"], "score": result["score"]}, similarity=published)
        for (pair, published), result in zip(TABLE_1.items(), results, strict=True)
    ]
    note = "Each encoder has its own range of cosines, so compare their order."
    return Section("Ferguson, Table 1: cosines of context vectors", note, rows)


def _table_2(context: Context) -> Section:
    @cache
    def untrained(vectors: str | None) -> Member:
        return gru.untrained_encoder(context.gru_settings("translator", vectors=vectors), context.training)

    def measure_row(name: str, build: Callable[[], tuple]) -> Row:
        def compute() -> Row:
            return measured(context.test.labels, scores_of(build(), context.test))

        depends_on = context.encoder, checkpoint("siamese"), context.inputs.vectors, context.glove[0]
        return row(name, context.step(name, compute, *depends_on), **TABLE_2.get(name, {}))

    def alone_and_with_features(name: str, kind: str, member: Callable[[], Member]) -> list[Row]:
        return [
            measure_row(name, member),
            measure_row(f"{name} + features", lambda: with_features(context, **{kind: member()})),
        ]

    encoder = partial(load_member, "gru", context.encoder)
    siamese = partial(load_member, "siamese", checkpoint("siamese"))
    rows = [row('Always "paraphrase"', measured(context.test.labels, [1] * len(context.test)))]
    rows.append(measure_row("Six features alone", partial(with_features, context)))
    rows += alone_and_with_features("Siamese, bundled vectors", "siamese", siamese)
    glove_run = context.optional("GloVe", "glove", partial(siamese_run, context, *context.glove[0]))
    glove = partial(load_member, "siamese", glove_run)
    if glove_run:
        rows += alone_and_with_features("Siamese, GloVe", "siamese", glove)
    rows += alone_and_with_features("GRU, untrained, random", "gru", partial(untrained, None))
    rows += alone_and_with_features("GRU, untrained, warm start", "gru", partial(untrained, context.inputs.vectors))
    rows += alone_and_with_features("GRU", "gru", encoder)
    rows.append(measure_row("Ensemble, bundled vectors", partial(_ensemble, context)))
    if glove_run:
        rows.append(measure_row("Ensemble, GloVe", lambda: with_features(context, gru=encoder(), siamese=glove())))
    return Section("Ferguson, Table 2: MRPC", "", rows)


def transfer(context: Context) -> list[Section]:
    """Each model as it was fitted on MRPC, threshold included."""

    def ours(build: Callable[[], tuple]) -> Callable[[PairSet], Row]:
        build = cache(build)

        def run(data: PairSet) -> Row:
            scores = scores_of(build(), data)
            return measured(data.labels, scores) | {"auc": measure(data.labels, scores).auc}

        return run

    def theirs(estimator: Any) -> Callable[[PairSet], Row]:
        fitted = cache(lambda: estimator.fit(context.training.pairs, context.training.labels))

        def run(data: PairSet) -> Row:
            margins = fitted().decision_function(data.pairs)
            # AUC needs only the margins' order, and `measure` needs them between 0 and 1.
            scores = 0.5 + margins / (2 + 2 * abs(margins))
            return measured(data.labels, margins > 0) | {"auc": measure(data.labels, scores).auc}

        return run

    models = {
        "1-gram overlap": theirs(baselines.NgramOverlapClassifier(1, "all")),
        "doc2vec, logistic regression": theirs(baselines.doc2vec_system("logistic")),
        "TF-KLD + lexical features": theirs(baselines.tfkld_system()),
        "Siamese": ours(partial(load_member, "siamese", checkpoint("siamese"))),
        "GRU": ours(partial(load_member, "gru", context.encoder)),
        "Ensemble": ours(partial(_ensemble, context)),
    }
    if context.full:
        pooled = baselines.pooled_bert_system(True, context.inputs.bert, context.work / "bert.sqlite")
        models["Pooled BERT + overlap"] = theirs(pooled)

    sections = []
    for corpus, input_name in OTHER_CORPORA.items():
        source = getattr(context.inputs, input_name) or HUB.get(input_name)
        if not source:
            context.leave_out(f"{corpus}: it is not on the Hub, so name its file with {option(input_name)}.")
            continue
        whole = context.optional(corpus, input_name, partial(read_pairs, source))
        if whole is None:
            continue
        data = whole.take(sample(list(range(len(whole))), PAIRS_PER_CORPUS, seed=0))
        depends_on = source, context.encoder, checkpoint("siamese"), context.inputs.bert
        rows = [
            row(name, context.step(f"{name} on {corpus}", partial(run, data), *depends_on))
            for name, run in models.items()
        ]
        note = f"{len(data):,} of the {len(whole):,} pairs of `{public_name(str(source))}`."
        sections.append(Section(f"Trained on MRPC, tested on {corpus}", note, rows))
    return sections
