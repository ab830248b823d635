"""What a request must pass before its body is parsed: the token, the host's name and the size."""

import ipaddress
import json
import secrets
from contextlib import suppress
from typing import Any

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

TOKEN_VARIABLE = "PARADETECT_TOKEN"
MAX_BODY_BYTES = 2_000_000
_TOO_LARGE = f"The body is past the limit of {MAX_BODY_BYTES:,} bytes: send less at once."
_OPEN_PATHS = ("/health", "/docs", "/openapi.json")


def as_json(content: Any, status: int = 200, headers: Any = None) -> Response:
    """In ASCII, which can also hold half a character that a client sent."""
    return Response(json.dumps(content), status, headers, "application/json")


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.lower() == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def within_the_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        refusal = self._refusal(Headers(scope=scope), scope["path"]) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, within_the_limit, send)

    def _refusal(self, headers: Headers, path: str) -> Response | None:
        host, length = headers.get("host", "localhost"), headers.get("content-length", "")
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        # A web page can point a name of its own at 127.0.0.1, and so reach a server that has no token.
        if not self._token and not is_loopback(name):
            return as_json({"error": f"Call this server as 127.0.0.1, or start it with {TOKEN_VARIABLE} set."}, 403)
        given, wanted = headers.get("authorization", "").encode("latin-1"), f"Bearer {self._token}".encode()
        if self._token and path not in _OPEN_PATHS and not secrets.compare_digest(given, wanted):
            cure = "The token is missing or wrong: send the header Authorization: Bearer TOKEN."
            return as_json({"error": cure}, 401, {"WWW-Authenticate": "Bearer"})
        return as_json({"error": _TOO_LARGE}, 413) if length.isdecimal() and int(length) > MAX_BODY_BYTES else None
