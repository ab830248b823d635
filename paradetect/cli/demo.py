"""`paradetect demo` and `paradetect space`."""

from pathlib import Path
from typing import Annotated

import typer

from . import terminal
from .hub import Private
from .terminal import check_device, print_json, say


def demo(
    model: terminal.Model = "default",
    host: Annotated[str, typer.Option(help="The address to listen on. The demo has no login.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default, the first free from 7860.")] = None,
    backend: terminal.Backend = "auto",
    device: terminal.Device = None,
    positive_label: terminal.PositiveLabel = None,
) -> None:
    """Serve the demo in a browser, until Ctrl-C."""
    from ..demo.app import launch
    from ..demo.models import Models

    terminal.listening(host, port or 0).close()
    models = Models.load(model, backend=backend, device=check_device(device), positive_label=positive_label)
    launch(models, server_name=host, server_port=port)


def space(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder for the Space.")],
    push: Annotated[str | None, typer.Option(metavar="REPO_ID", help="Also upload it as USER/NAME.")] = None,
    hardware: Annotated[
        str | None, typer.Option(help="cpu, the default, which needs a paid plan, or zerogpu (untested).")
    ] = None,
    private: Private = False,
    as_json: terminal.Json = False,
) -> None:
    """Write the demo as a Hugging Face Space."""
    from ..hub.space import push_space, write_space

    write_space(folder, hardware or "cpu")
    if hardware == "zerogpu":
        say("warning: the ZeroGPU set-up follows the Hub's documentation, and is untested on the real service.")
    url = str(push_space(folder, push, hardware, private)) if push else None
    if as_json:
        print_json({"folder": str(folder), "url": url})
    else:
        print(url or folder)
