"""The routes. Each checks its fields, waits for its turn, and calls the library."""

import logging
from dataclasses import asdict
from functools import partial
from traceback import format_tb
from typing import Any

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from pydantic import BaseModel, Field, StrictBool, StrictInt
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from .. import __version__
from ..comparison.compare import compare
from ..duplicates.find import find_duplicates
from ..errors import InputError, options_worded
from ..judge.texts import checked_texts
from ..matching.matcher import Matcher
from ..pipeline.inputs import read_pairs
from ..pipeline.task import ParaphraseDetectionPipeline
from .batching import Queue
from .guard import Guard, as_json

MAX_ITEMS, MAX_TEXTS, MAX_COMPARED_CHARACTERS = 1000, 10_000, 500_000
_log = logging.getLogger("paradetect.server")


class _Fields(BaseModel, extra="forbid"):
    pass


class Score(_Fields):
    pairs: list[tuple[str, str]] = Field(max_length=MAX_ITEMS)
    model: str | None = None
    threshold: float | None = Field(None, ge=0, le=1, strict=True)


class Compare(_Fields):
    original: str = Field(max_length=MAX_COMPARED_CHARACTERS)
    rewrite: str = Field(max_length=MAX_COMPARED_CHARACTERS)
    summary: StrictBool = False


class Dedupe(_Fields):
    texts: list[str | None] = Field(max_length=MAX_TEXTS)
    keys: list[str | StrictInt | None] | None = None


class Queries(_Fields):
    queries: list[str] = Field(max_length=MAX_ITEMS)


def make_app(
    models: dict[str, ParaphraseDetectionPipeline], matcher: Matcher | None = None, token: str | None = None
) -> FastAPI:
    """The first model is the default. `compare` takes the first that judges entailment, and else the strict one."""
    main = next(iter(models.values()))
    strict = next((detect for detect in models.values() if detect.is_entailment_model), "strict")
    device = str(main.model.device)
    # A long comparison must not hold up the short requests.
    short, long = Queue(), Queue()
    app = FastAPI(title="paradetect", version=__version__, redoc_url=None)
    app.add_middleware(Guard, token=token)
    # This only gives the OpenAPI page its field for the token.
    route: dict[str, Any] = {"dependencies": [Depends(HTTPBearer(auto_error=False))] if token else []}

    @app.get("/health")
    async def health() -> Response:
        return as_json({"status": "ok", "version": __version__, "models": list(models), "matcher": matcher is not None})

    @app.post("/v1/score", **route)
    async def score(asked: Score) -> Response:
        """The pipeline's result for each pair."""
        if asked.model is not None and asked.model not in models:
            raise InputError(f"model: this server has only {', '.join(models)}.")
        detect = main if asked.model is None else models[asked.model]
        list(read_pairs(asked.pairs))  # a bad pair is refused here, so that it cannot fail its whole batch
        kind = asked.model, asked.threshold
        return as_json(
            {"results": await short.together(kind, asked.pairs, lambda all_: detect.verdicts(all_, kind[1]))}
        )

    @app.post("/v1/compare", **route)
    async def compare_texts(asked: Compare) -> Response:
        """Every edit between two texts, and those that change the meaning."""
        run = partial(compare, asked.original, asked.rewrite, model=strict, device=device, summary=asked.summary)
        return as_json(await long.alone(lambda: run().to_dict()))

    @app.post("/v1/dedupe", **route)
    async def dedupe(asked: Dedupe) -> Response:
        """The groups of texts that say the same. Rows count from 0."""

        def find() -> dict[str, Any]:
            found = find_duplicates(asked.texts, keys=asked.keys, model=main, device=device, cache=False)
            return {
                name: getattr(found, name) for name in ("groups", "kept", "duplicate_of", "scores", "notes", "reasons")
            }

        return as_json(await long.alone(find))

    @app.post("/v1/match", **route)
    async def match(asked: Queries) -> Response:
        """For each query, the entry that it asks for, or null."""
        if matcher is None:
            raise HTTPException(404, "This server has no list to match against: start it with --matcher FOLDER.")
        queries = checked_texts(asked.queries, "queries")
        ranked = await short.together("match", queries, lambda all_: matcher.rank(all_, 1, warn=False))
        return as_json(
            {"matches": [asdict(best[0]) if best and best[0].score >= matcher.threshold else None for best in ranked]}
        )

    for kind in (InputError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refusal)
    app.add_middleware(_Worded)
    return app


async def _refusal(_: Request, error: Exception) -> Response:
    """One sentence that names the field, and none of the user's text."""
    if isinstance(error, HTTPException):
        return as_json({"error": error.detail}, error.status_code, error.headers)
    if not isinstance(error, RequestValidationError):
        return as_json({"error": str(error)}, 422)
    first = error.errors()[0]
    if first["type"] == "json_invalid" or len(first["loc"]) == 1:
        return as_json({"error": "The body is no JSON object: send one, with Content-Type: application/json."}, 400)
    return as_json({"error": f"{'.'.join(map(str, first['loc'][1:]))}: {first['msg']}."}, 422)


class _Worded:
    """The library's messages name what a client can change. A crash's message may quote a text, so it is not logged."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            with options_worded(lambda name, value: f"a server that was started with --{name} {value or ''}".strip()):
                await self._app(scope, receive, send)
        except Exception as error:
            _log.error("%s in %s\n%s", type(error).__name__, scope["path"], "".join(format_tb(error.__traceback__)))
            await as_json({"error": "The server failed. Its log says where."}, 500)(scope, receive, send)
