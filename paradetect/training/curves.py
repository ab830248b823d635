"""Plot what a training run logged."""

import math
from pathlib import Path

from ..extras import require


def plot_curves(curves: list[dict[str, float]], path: Path) -> None:
    """One panel for the training loss, and one for each figure of the validation."""
    logged = dict.fromkeys(name for entry in curves for name in entry if name.startswith("eval_"))
    names = ["loss", *logged]
    columns = min(len(names), 3)
    rows = math.ceil(len(names) / columns)
    figure = require("matplotlib.figure", "train").Figure(figsize=(3.6 * columns, 2.8 * rows), layout="constrained")
    for index, name in enumerate(names, start=1):
        points = [(entry["step"], entry[name]) for entry in curves if name in entry]
        axes = figure.add_subplot(rows, columns, index)
        axes.plot([step for step, _ in points], [value for _, value in points], marker=".")
        axes.set(title="training loss" if name == "loss" else name.removeprefix("eval_").replace("_", " "))
        axes.set(xlabel="step", yscale="log" if "perplexity" in name else "linear")
        axes.grid(alpha=0.3)
    figure.savefig(path, dpi=80)
