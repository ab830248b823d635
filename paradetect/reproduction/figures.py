"""Ferguson's Figures 4 to 8."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from ..checkpoints.loading import load
from ..extras import require
from ..files import atomic_write
from ..hub.cards import RECORD_NAME
from ..pipeline.projection import project
from ..training.data.word_vectors import ENCODER_PREFIX
from .context import Context
from .ferguson import TABLE_1, siamese_run
from .sections import Section

# Enough for trainable vectors to overfit.
EPOCHS = 10
DERIVED_WIDTHS = (25, 50, 100, 200)
_APPLES = ("There are 5 apples in the basket.", "There are 9 apples in the basket.")


@contextmanager
def _plot(context: Context, name: str, **labels: str) -> Iterator[Any]:
    figure = require("matplotlib.figure", "reproduce").Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.add_subplot(**labels)
    axes.grid(alpha=0.3)
    yield axes
    if axes.get_legend_handles_labels()[0]:
        axes.legend(fontsize=8)
    with atomic_write(context.output / name) as draft:
        figure.savefig(draft, dpi=100)


def _curves(folder: str) -> list[dict[str, float]]:
    return json.loads(Path(folder, RECORD_NAME).read_text(encoding="utf-8"))["curves"]


def _series(curves: list[dict[str, float]], name: str, scale: float = 1) -> tuple[list[float], list[float]]:
    entries = [entry for entry in curves if name in entry]
    return [entry["step"] for entry in entries], [scale * entry[name] for entry in entries]


def sentence_map(context: Context) -> list[Section]:
    pairs = list(TABLE_1)
    groups = [(pairs[0], "tab:green"), (pairs[1], "tab:green"), (_APPLES, "tab:red"), (pairs[5], "tab:blue")]
    points, variance = project(load(context.encoder), [text for pair, _ in groups for text in pair])
    with _plot(context, "figure-4.png", xlabel="first component", ylabel="second component") as axes:
        for (pair, colour), both in zip(groups, points.reshape(-1, 2, 2), strict=True):
            axes.plot(*both.T, "o-", color=colour)
            for index, (text, point) in enumerate(zip(pair, both, strict=True)):
                is_upper = index == both[:, 1].argmax()
                side = "right" if point[0] > points[:, 0].mean() else "left"
                axes.annotate(text, point, (0, 7 if is_upper else -13), textcoords="offset points", ha=side, size=8)
        axes.margins(0.1, 0.15)
    note = (
        "Green pairs are paraphrases, the red one differs in a number, and the blue one is unrelated. "
        f"The axes hold {variance:.0%} of the variance."
    )
    return [Section("Ferguson, Figure 4: PCA of context vectors", note, figure="figure-4.png")]


def siamese(context: Context) -> list[Section]:
    def run(vectors: str, width: int | None, **changes: Any) -> str:
        return siamese_run(context, vectors, width, epochs=EPOCHS, **changes)

    def f1_by_epoch(folder: str, name: str) -> list[float]:
        return _series(_curves(folder), name, 100)[1]

    glove = [one for one in context.glove if context.optional("GloVe", "glove", partial(run, *one))]
    derived = []
    if context.inputs.vectors.startswith(ENCODER_PREFIX):
        derived = [(context.inputs.vectors, width) for width in DERIVED_WIDTHS]
    chosen = glove[0] if glove else (context.inputs.vectors, None)
    with _plot(context, "figure-5.png", xlabel="epoch", ylabel="F1, %") as axes:
        for name, colour in (("frozen", "tab:blue"), ("trainable", "tab:orange")):
            folder = run(*chosen, train_vectors=name == "trainable")
            axes.plot(
                f1_by_epoch(folder, "eval_training_f1"), "--", color=colour, label=f"{name} vectors, training pairs"
            )
            axes.plot(f1_by_epoch(folder, "eval_f1"), color=colour, label=f"{name} vectors, held-out pairs")
    with _plot(context, "figure-6.png", xlabel="epoch", ylabel="F1 on held-out pairs, %") as axes:
        for one in (glove + derived) or [chosen]:
            folder = run(*one)
            width = json.loads(Path(folder, "config.json").read_text(encoding="utf-8"))["embedding_size"]
            kind, style = ("GloVe", "-") if one in glove else ("derived vectors", "--")
            axes.plot(f1_by_epoch(folder, "eval_f1"), style, label=f"{kind}, {width} wide")
    note = f"The Siamese network over {'GloVe' if glove else 'derived vectors'}. Held-out pairs are training pairs."
    return [
        Section("Ferguson, Figure 5: trainable against frozen word vectors", note, figure="figure-5.png"),
        Section("Ferguson, Figure 6: F1 by vector size", "The vectors are frozen.", figure="figure-6.png"),
    ]


def translation(context: Context) -> list[Section]:
    curves = _curves(context.encoder)
    with _plot(context, "figure-7.png", xlabel="step", ylabel="training loss, sampled softmax") as axes:
        axes.plot(*_series(curves, "loss"))
    with _plot(context, "figure-8.png", xlabel="step", ylabel="%") as axes:
        for name, label in (("f1", "F1"), ("accuracy", "accuracy")):
            axes.plot(*_series(curves, f"eval_pair_{name}", 100), "o-", label=label)
    origin = "From the encoder that this run trained." if context.full else "From the bundled encoder's logged run."
    note = "The cosine alone on MRPC's training pairs, whose labels set its threshold and never reach the weights."
    return [
        Section("Ferguson, Figure 7: the translation loss", origin, figure="figure-7.png"),
        Section("Ferguson, Figure 8: MRPC as translation training goes on", note, figure="figure-8.png"),
    ]
