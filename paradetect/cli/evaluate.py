"""`paradetect evaluate`: how well a model does on labelled pairs."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from . import terminal
from .terminal import TRUNCATED_ADVICE, open_model, print_json, printable, say, split_names

if TYPE_CHECKING:
    from ..scoring.evaluation import Evaluation


def evaluate(
    file: Annotated[str, typer.Argument(help="A table of pairs and labels; - for standard input.")],
    columns: terminal.Columns = None,
    precision: Annotated[float, typer.Option(help="Suggest a threshold that reaches this precision.")] = 0.95,
    mistakes: Annotated[int, typer.Option(min=0, help="How many of the worst mistakes to show.")] = 5,
    model: terminal.Model = "default",
    threshold: terminal.Threshold = 0.5,
    backend: terminal.Backend = "auto",
    device: terminal.Device = None,
    positive_label: terminal.PositiveLabel = None,
    as_json: terminal.Json = False,
) -> None:
    """Measure a model on labelled pairs, and suggest a threshold."""
    from ..files import read_labelled_pairs
    from ..scoring import evaluation

    data = read_labelled_pairs(file, columns=split_names(columns))
    for notice in data.notices:
        say(notice)
    if data.skipped:
        rows = "; ".join(f"row {row}: {reason}" for row, reason in data.skipped[:3])
        if len(data.skipped) > 3:
            rows += "; ..."
        say(f"warning: left out {len(data.skipped):,} rows ({rows})")
    found = evaluation.evaluate(
        open_model(model, backend, device, positive_label), data, threshold, precision, mistakes
    )
    if found.truncated:
        say(f"warning: {found.truncated:,} pairs were truncated, so {TRUNCATED_ADVICE}.")
    if found.unreadable:
        say(f"warning: {found.unreadable:,} pairs are mostly unknown to the model's vocabulary, and were scored low.")
    if as_json:
        report = asdict(found)
        print_json(report.pop("metrics") | report | {"skipped": len(data.skipped)})
    else:
        _show(found)


def _show(found: "Evaluation") -> None:
    from ..scoring.metrics import percent

    metrics = found.metrics
    lines = {
        "pairs": f"{metrics.pairs:,}",
        "accuracy": percent(metrics.accuracy, metrics.accuracy_interval),
        "precision": f"{100 * metrics.precision:.1f}",
        "recall": f"{100 * metrics.recall:.1f}",
        "F1": percent(metrics.f1, metrics.f1_interval),
        "AUC": "none: all pairs have one label" if metrics.auc is None else f"{metrics.auc:.3f}",
        "calibration error": f"{metrics.calibration_error:.3f}",
    }
    for name, value in lines.items():
        print(f"{name:<19}{value}")
    print(f"\nAt threshold {found.threshold:g}, with 95% intervals in brackets.")
    if cut := found.suggestion:
        print(
            f"For a precision of {100 * found.wanted_precision:g}, use --threshold {cut.threshold}: "
            f"precision {100 * cut.precision:.1f} and recall {100 * cut.recall:.1f} on these pairs."
        )
    else:
        print(f"No threshold reaches a precision of {100 * found.wanted_precision:g} on these pairs.")
    if found.mistakes:
        print("\nWorst mistakes:")
    for mistake in found.mistakes:
        truth = "paraphrase" if mistake.is_paraphrase else "not_paraphrase"
        print(f"  row {mistake.row}: labelled {truth}, scored {mistake.score:.3f}")
        print(f"    {printable(mistake.text)}\n    {printable(mistake.text_pair)}")
