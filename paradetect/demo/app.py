"""Put the tabs together, and serve them."""

import asyncio
import atexit
import os
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import gradio as gr
from gradio.utils import get_upload_folder
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ..errors import LongSentenceWarning, SeveralSentencesWarning, UnknownTextWarning
from . import api, compare, documents, duplicates, limits, map, match, rewrite, table
from .jobs import Page
from .models import Models
from .storage import Storage

TABS = (compare, rewrite, duplicates, match, documents, table, map)
_SWEEP_SECONDS = 30
_FOLDER_NAME = "paradetect-demo"
_HERE = Path(__file__).parent


def build(models: Models, storage: Storage | None = None) -> gr.Blocks:
    page = Page(models, storage or Storage(Path(get_upload_folder())))
    # With this, Gradio forgets old uploads too, and deletes those that were never used when the server stops.
    lifetime = (_SWEEP_SECONDS, 60 * limits.KEEP_FILES_MINUTES)
    with gr.Blocks(title="paradetect", analytics_enabled=False, delete_cache=lifetime) as app:
        gr.Markdown("# Do these texts say the same thing?\nParaphrase detection, by paradetect.")
        with gr.Tabs(overflow_behavior="wrap"):
            for tab in TABS:
                tab.add_tab(page)
        gr.Markdown(
            "Your uploads and results are deleted when you replace them, when you leave the page, "
            f"or {limits.KEEP_FILES_MINUTES} minutes after their last use.",
            elem_classes="pd-note",
        )
        api.add_routes(page)

        def leave(request: gr.Request) -> None:
            # A browser may only have lost its connection for a moment, and says itself when its page closes.
            if not request.headers.get("user-agent", "").startswith("Mozilla"):
                page.storage.leave(request.session_hash)

        app.unload(leave)
    # With the API closed, no call skips the queue and its limit.
    return app.queue(max_size=limits.MAX_QUEUE, api_open=False)


def launch(models: Models, **options: Any) -> gr.Blocks:
    """Serve the demo until it is stopped. `options` go to Gradio's `launch`."""
    # The page says what concerns a visitor. The server's log never reaches one, and must not quote their texts.
    for category in (UnknownTextWarning, SeveralSentencesWarning, LongSentenceWarning):
        warnings.simplefilter("ignore", category)
    storage = Storage(_own_upload_folder())
    # After Ctrl-C, Gradio gives up on an orderly stop if a page is still connected.
    atexit.register(storage.close)
    app = build(models, storage)
    app.launch(
        # System fonts, so that the page asks no other server for anything.
        theme=gr.themes.Default(primary_hue="indigo", font=["system-ui", "sans-serif"], font_mono=["monospace"]).set(
            body_text_color_subdued="*neutral_500"
        ),
        css_paths=[_HERE / "style.css", _HERE.parent / "comparison" / "report.css"],
        head=f"<script>{(_HERE / 'page.js').read_text(encoding='utf-8')}</script>",
        max_file_size=f"{limits.MAX_UPLOAD_MB}mb",
        footer_links=["api"],
        share=False,
        enable_monitoring=False,
        run_history=False,
        ssr_mode=False,
        app_kwargs={
            "lifespan": partial(_sweeping, storage),
            "routes": [Route("/leave", partial(_leave, storage), methods=["POST"])],
        },
        **options,
    )
    return app


async def _leave(storage: Storage, request: Request) -> Response:
    storage.leave((await anext(request.stream())).decode(errors="replace"))
    return Response(status_code=204)


def _own_upload_folder() -> Path:
    """Point Gradio at a folder that no other app uses, since everything in it is swept."""
    folder = Path(get_upload_folder()).absolute()
    if folder.name != _FOLDER_NAME:
        folder /= _FOLDER_NAME
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.environ["GRADIO_TEMP_DIR"] = str(folder)
    return folder


@asynccontextmanager
async def _sweeping(storage: Storage, _server: Any) -> AsyncIterator[None]:
    """Around the server's life."""

    async def sweep() -> None:
        while True:
            await asyncio.to_thread(storage.sweep)
            await asyncio.sleep(_SWEEP_SECONDS)

    task = asyncio.create_task(sweep())
    try:
        yield
    finally:
        task.cancel()
        storage.close()
