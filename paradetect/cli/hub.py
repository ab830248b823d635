"""`paradetect publish`: a model to the Hub."""

from typing import Annotated

import typer

from . import terminal
from .terminal import print_json

Private = Annotated[bool, typer.Option("--private", help="Make a new repo private.")]


def publish(
    folder: Annotated[str, typer.Argument(help="A model folder, or default, strict, ensemble, gru or siamese.")],
    repo_id: Annotated[str, typer.Argument(help="USER/NAME on the Hub.")],
    private: Private = False,
    positive_label: terminal.PositiveLabel = None,
    as_json: terminal.Json = False,
) -> None:
    """Upload a model as a complete repo, with its tokenizer, code and model card."""
    from ..checkpoints.publish import publish as publish_folder

    url = str(publish_folder(folder, repo_id, private=private, positive_label=positive_label))
    if as_json:
        print_json({"url": url})
    else:
        print(url)
