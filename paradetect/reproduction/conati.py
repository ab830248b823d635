"""The tables of Conati, Pickens and Gohel, their future work, and the system that they review."""

from functools import partial
from typing import Any

from ..errors import InputError
from ..extras import require
from ..training import baselines
from .context import Context
from .sections import Row, Section, measured, row

# Accuracy, precision and F1, as the report prints them.
TABLE_1 = {
    1: (65.95, 80.28, 71.63),
    2: (63.69, 78.95, 69.37),
    3: (60.15, 77.22, 65.46),
    4: (58.41, 76.78, 63.17),
    5: (56.96, 76.51, 61.11),
}
TABLE_2 = {
    "Linear SVM": ("svm", (61.80, 70.68, 71.68)),
    "Logistic regression": ("logistic", (67.53, 69.84, 78.68)),
    "Extra trees": ("extra_trees", (68.34, 68.38, 80.38)),
    "Random forest": ("random_forest", (68.23, 67.78, 80.65)),
}
TABLE_3 = {
    "Logistic regression": ("logistic", False, (66.49, 66.49, 79.88)),
    "Random forest": ("random_forest", False, (68.17, 68.12, 80.37)),
    "Random forest + overlap": ("random_forest", True, (69.33, 69.99, 80.36)),
    "AdaBoost + overlap": ("adaboost", True, (69.97, 71.98, 79.91)),
    "Gradient boosting + overlap": ("gradient_boosting", True, (68.93, 69.98, 79.97)),
}


def _row(context: Context, name: str, estimator: Any, published: tuple[float, ...] = (), *depends_on: Any) -> Row:
    def compute() -> Row:
        estimator.fit(context.training.pairs, context.training.labels)
        return measured(context.test.labels, estimator.predict(context.test.pairs))

    found = context.step(name, compute, *depends_on)
    return row(name, found, **dict(zip(("accuracy", "precision", "f1"), published, strict=False)))


def ngram(context: Context) -> list[Section]:
    rows = [
        _row(context, f"{n}-gram, mean of {reading}", baselines.NgramOverlapClassifier(n, mean_of), published)
        for mean_of, reading in (("all", "all pairs"), ("paraphrases", "paraphrases"))
        for n, published in TABLE_1.items()
    ]
    note = "The report sets the threshold at the mean overlap of the training paraphrases. Both readings are here."
    return [Section("Conati et al., Table 1: n-gram overlap", note, rows)]


def doc2vec(context: Context) -> list[Section]:
    try:
        require("gensim", "reproduce")
    except InputError as error:
        context.leave_out(f"doc2vec. {error}")
        return []
    rows = [
        _row(context, f"doc2vec: {name}", baselines.doc2vec_system(kind), published)
        for name, (kind, published) in TABLE_2.items()
    ]
    return [Section("Conati et al., Table 2: doc2vec", "", rows)]


def bert(context: Context) -> list[Section]:
    model = context.inputs.bert
    system = partial(baselines.bert_system, model=model, cache=context.work / "bert.sqlite")
    rows = [
        _row(context, f"BERT: {name}", system(kind, with_overlap), published, model)
        for name, (kind, with_overlap, published) in TABLE_3.items()
    ]
    return [Section("Conati et al., Table 3: BERT, one number a token", f"The model is `{model}`.", rows)]


def pooled(context: Context) -> list[Section]:
    model = context.inputs.bert
    system = partial(baselines.pooled_bert_system, model=model, cache=context.work / "bert.sqlite")
    names = {"Pooled BERT": False, "Pooled BERT + overlap": True}
    rows = [_row(context, name, system(with_overlap), (), model) for name, with_overlap in names.items()]
    return [Section("Conati et al., future work: pooled contextual vectors", f"The model is `{model}`.", rows)]


def tfkld(context: Context) -> list[Section]:
    rows = []
    for setting, unlabelled in (("inductive", ()), ("transductive", context.test.pairs)):
        rows.append(_row(context, f"TF-KLD, {setting}", baselines.tfkld_system(False, unlabelled)))
        rows.append(_row(context, f"TF-KLD + lexical features, {setting}", baselines.tfkld_system(True, unlabelled)))
    rows[-1] = row(rows[-1]["name"], rows[-1], accuracy=80.4, f1=85.9)
    note = "In the transductive setting the test texts, without their labels, take part in the factorisation."
    return [Section("Ji and Eisenstein: TF-KLD", note, rows)]
