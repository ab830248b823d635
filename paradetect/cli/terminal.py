"""What the commands share: their common options, and printing."""

import json
import re
import sys
from typing import Annotated, Any

import torch
import typer

from ..errors import InputError
from ..hub.loading import load
from ..pipeline.backends import BACKENDS
from ..pipeline.task import ParaphraseDetectionPipeline

Model = Annotated[str, typer.Option(help="default, ensemble, gru, siamese, a folder or a Hub id.")]
Backend = Annotated[str, typer.Option(help=f"How to run a transformer: {', '.join(BACKENDS)}.")]
Device = Annotated[str | None, typer.Option(help="cpu, cuda, cuda:1, mps. By default, the best at hand.")]
PositiveLabel = Annotated[str | None, typer.Option(help="Another publisher's label for a paraphrase.")]
Threshold = Annotated[float, typer.Option(min=0, max=1, help="The lowest score that counts as a paraphrase.")]
Columns = Annotated[str | None, typer.Option(help="Names or positions from 1, with commas: the texts, then any label.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]

TRUNCATED_ADVICE = (
    "the verdict may miss a difference. Score such texts a sentence at a time "
    "(`paradetect check`, for whole documents, is not in this release)"
)


def check_device(device: str | None) -> str | None:
    try:
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"There is no device {device!r} here: leave --device out, or give cpu.") from error
    return device


def open_model(model: str, backend: str, device: str | None, positive_label: str | None) -> ParaphraseDetectionPipeline:
    return load(model, backend=backend, device=check_device(device), positive_label=positive_label)


def split_names(names: str | None) -> list[str] | None:
    return None if names is None else [name.strip() for name in names.split(",") if name.strip()]


def printable(text: str) -> str:
    """`text` on one line and of the same length, without the control characters that would steer a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def say(message: str) -> None:
    """Tell the user something that is no result."""
    print(printable(message), file=sys.stderr)


def print_json(result: Any) -> None:
    print(json.dumps(result))
