"""`paradetect serve`: JSON over HTTP."""

import os
import signal
import socket
from typing import Annotated

import typer

from ..errors import InputError
from . import terminal
from .terminal import check_device, say


def serve(
    model: Annotated[
        list[str] | None,
        typer.Option(help="A model that requests may name. Repeat it for several; the first is the default."),
    ] = None,
    matcher: Annotated[str | None, typer.Option(help="The folder of a saved matcher, for /v1/match.")] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any other needs PARADETECT_TOKEN.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free one.")] = 8000,
    backend: terminal.Backend = "auto",
    device: terminal.Device = None,
) -> None:
    """Answer /v1/score, /v1/compare, /v1/dedupe and /v1/match, until Ctrl-C or SIGTERM."""
    from ..server.guard import TOKEN_VARIABLE, is_loopback

    token = os.environ.get(TOKEN_VARIABLE, "").strip() or None
    if not token and not is_loopback(host):
        raise InputError(f"Other machines could use the server at {host}: set {TOKEN_VARIABLE} to a secret first.")
    with terminal.listening(host, port) as listener:
        import uvicorn

        from ..files.source import without_folders
        from ..matching.matcher import Matcher
        from ..server.app import make_app

        models = {
            without_folders(name): terminal.open_model(name, backend, device, None) for name in model or ["default"]
        }
        faq = Matcher.load(matcher, device=check_device(device), on_notice=say) if matcher else None
        address = f"[{host}]" if listener.family == socket.AF_INET6 else host
        url = f"http://{address}:{listener.getsockname()[1]}"
        say(f"Serving {', '.join(models)} at {url}, with its OpenAPI page at /docs.")
        # The access log would hold whatever a client puts in a URL.
        config = uvicorn.Config(make_app(models, faq, token), access_log=False, log_level="warning")
        # Once it has finished its requests, uvicorn sends the signal again, which would end the process as a failure.
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, lambda *_: None)
        uvicorn.Server(config).run([listener])
