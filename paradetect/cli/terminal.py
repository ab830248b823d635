"""What the commands share: their common options, and printing."""

import json
import re
import socket
import sys
from typing import TYPE_CHECKING, Annotated, Any, Self

import typer

from ..errors import InputError

if TYPE_CHECKING:
    from tqdm import tqdm

    from ..pipeline.task import ParaphraseDetectionPipeline

Model = Annotated[str, typer.Option(help="default, strict, multilingual, another name, a folder or a Hub id.")]
Backend = Annotated[str, typer.Option(help="How to run a transformer: auto, fp32, bf16, onnx, onnx-int8.")]
Device = Annotated[str | None, typer.Option(help="cpu, cuda, cuda:1, mps. By default, the best at hand.")]
PositiveLabel = Annotated[
    str | None, typer.Option(help="Another publisher's label for a paraphrase, or for entailment.")
]
Threshold = Annotated[float, typer.Option(min=0, max=1, help="The lowest score that counts as a paraphrase.")]
Columns = Annotated[str | None, typer.Option(help="Names or positions from 1, with commas: the texts, then any label.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Encoder = Annotated[str, typer.Option(help="The sentence encoder that finds candidates: a folder or a Hub id.")]
Cache = Annotated[bool, typer.Option(help="Keep what the models computed, so that a later or stopped run is quick.")]
Engine = Annotated[str, typer.Option(help="Where the models run: local or ray.")]
RayAddress = Annotated[str | None, typer.Option(help="A running Ray cluster. Without it, one is started here.")]
Workers = Annotated[int | None, typer.Option(min=1, help="How many models run at once on Ray.")]
StripMail = Annotated[bool, typer.Option(help="Leave greetings, signatures and quoted replies out of the comparison.")]
Encoding = Annotated[
    str | None, typer.Option(help="The encoding of a text file, such as windows-1254, if the guess is wrong.")
]
Escape = Annotated[bool, typer.Option(help="Keep CSV cells from being read as formulas.")]

TRUNCATED_ADVICE = "the verdict may miss a difference. Compare long texts with `paradetect compare`"


class Bars:
    """A progress bar for each stage of a job. It starts at the first count, so that resumed work does not skew it."""

    def __init__(self) -> None:
        self.stage = ""
        self.bar: tqdm | None = None

    def __enter__(self) -> Self:
        return self

    def show(self, stage: str, done: int, total: int) -> None:
        from tqdm import tqdm

        if self.bar is None or stage != self.stage:
            self.__exit__()
            self.stage = stage
            self.bar = tqdm(desc=stage, initial=done, total=total, unit="", delay=1, smoothing=0.1)
        self.bar.total = total
        self.bar.update(done - self.bar.n)

    def __exit__(self, *_: object) -> None:
        if self.bar is not None:
            self.bar.close()


def check_device(device: str | None) -> str | None:
    import torch

    try:
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"There is no device {device!r} here: leave --device out, or give cpu.") from error
    return device


def listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"Cannot listen there ({error.strerror}): choose another --port or --host.") from error


def check_one_printer(as_json: bool, output: str) -> None:
    if as_json and output == "-":
        raise InputError("--json and --output - would both print: give --output a file name.")


def open_model(
    model: str, backend: str, device: str | None, positive_label: str | None
) -> "ParaphraseDetectionPipeline":
    from ..checkpoints.loading import load

    return load(model, backend=backend, device=check_device(device), positive_label=positive_label)


def split_names(names: str | None) -> list[str] | None:
    """The names in a flag's value, such as `--columns question,answer`."""
    from ..files.tables import columns

    return columns.split_names(names)


def printable(text: str) -> str:
    """`text` on one line and of the same length, without the control characters that would steer a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def say(message: str) -> None:
    """Tell the user something that is no result."""
    print(printable(message), file=sys.stderr)


def print_json(result: Any) -> None:
    print(json.dumps(result))
