"""`paradetect evaluate`: how well a model does on labelled pairs."""

from typing import Annotated

import typer

from . import terminal
from .terminal import open_model, print_json, say, split_names


def evaluate(
    file: Annotated[str, typer.Argument(help="A table of pairs and labels; - for standard input.")],
    columns: terminal.Columns = None,
    precision: Annotated[float, typer.Option(help="Suggest a threshold that reaches this precision.")] = 0.95,
    mistakes: Annotated[int, typer.Option(min=0, help="How many of the worst mistakes to show.")] = 5,
    encoding: terminal.Encoding = None,
    model: terminal.Model = "default",
    threshold: terminal.Threshold = 0.5,
    backend: terminal.Backend = "auto",
    device: terminal.Device = None,
    positive_label: terminal.PositiveLabel = None,
    as_json: terminal.Json = False,
) -> None:
    """Measure a model on labelled pairs, and suggest a threshold."""
    from ..files import read_labelled_pairs
    from ..scoring.evaluation import check_settings, evaluate_pipeline

    check_settings(threshold, precision, mistakes)
    data = read_labelled_pairs(file, columns=split_names(columns), encoding=encoding)
    for notice in data.notices:
        say(notice)
    detect = open_model(model, backend, device, positive_label)
    found = evaluate_pipeline(detect, data, threshold, precision, mistakes)
    for caution in found.cautions():
        say(f"warning: {caution}")
    if advice := detect.advice(data.pairs):
        say(f"warning: {advice}")
    if as_json:
        print_json(found.to_dict())
    else:
        print(found)
