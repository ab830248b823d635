"""Put the tabs together, and serve them."""

import warnings
from pathlib import Path
from typing import Any

import gradio as gr

from ..errors import SeveralSentencesWarning, UnknownTextWarning
from . import compare, documents, duplicates, limits, map, table
from .models import Models

TABS = (compare, table, documents, duplicates, map)
_SWEEP_SECONDS = 60


def build(models: Models) -> gr.Blocks:
    lifetime = (_SWEEP_SECONDS, 60 * limits.KEEP_FILES_MINUTES)
    with gr.Blocks(title="paradetect", analytics_enabled=False, delete_cache=lifetime) as app:
        gr.Markdown("# Do these two texts say the same thing?\nParaphrase detection for English, by paradetect.")
        with gr.Tabs():
            for tab in TABS:
                tab.add_tab(models)
    # With the API closed, no call skips the queue and its limit.
    return app.queue(max_size=limits.MAX_QUEUE, api_open=False)


def launch(models: Models, **options: Any) -> gr.Blocks:
    """Serve the demo until it is stopped. `options` go to Gradio's `launch`."""
    # The page shows this beside the pair that it concerns.
    warnings.simplefilter("ignore", UnknownTextWarning)
    # This is advice for whoever wrote a call, and the server's log never reaches a visitor.
    warnings.simplefilter("ignore", SeveralSentencesWarning)
    app = build(models)
    app.launch(
        # System fonts, so that the page asks no other server for anything.
        theme=gr.themes.Default(primary_hue="indigo", font=["system-ui", "sans-serif"], font_mono=["monospace"]).set(
            body_text_color_subdued="*neutral_500"
        ),
        css_paths=Path(__file__).with_name("style.css"),
        max_file_size=f"{limits.MAX_UPLOAD_MB}mb",
        footer_links=["api"],
        share=False,
        enable_monitoring=False,
        run_history=False,
        ssr_mode=False,
        **options,
    )
    return app
