"""The Table tab: upload pairs, see them scored, download the result."""

import tempfile
from collections.abc import Callable
from html import escape
from itertools import islice
from pathlib import Path
from typing import Any

import gradio as gr

from ..errors import InputError
from ..files import Summary, as_model_text, open_table
from ..files.tables.annotate import ADDED_COLUMNS
from ..files.tables.columns import split_names
from ..pipeline.task import ParaphraseDetectionPipeline
from ..scoring.table import score_table
from .limits import KEEP_FILES_MINUTES, MAX_ROWS, MAX_UPLOAD_MB, shown_errors
from .models import Models
from .uploads import FORMATS, UPLOADS, check_table_size, output_path, without_folders
from .verdict_view import percent

PREVIEW_ROWS = 100


def add_tab(models: Models) -> None:
    def score_upload(
        request: gr.Request,
        file: str | None,
        columns: str = "",
        threshold: float = 0.5,
        output_format: str = "xlsx",
        progress: gr.Progress = gr.Progress(),  # noqa: B008 (how Gradio asks for one)
    ) -> tuple[str, str, None]:
        """Score every row of an uploaded table of pairs."""
        with shown_errors(), tempfile.TemporaryDirectory() as folder:
            if not file:
                raise InputError("There is no file to score: upload one. Each upload is deleted once it is read.")
            output = output_path(folder, file, f"scored.{output_format or FORMATS[0]}")
            with UPLOADS.reading([file], [upload], request, output):
                page = _score(models.get(models.main), Path(file), output, split_names(columns), threshold, progress)
            return page, download.move_resource_to_block_cache(output), None

    with gr.Tab("Table"):
        gr.Markdown(
            "Upload a spreadsheet, CSV, JSON or Parquet file with two columns of text, of up to "
            f"{MAX_ROWS:,} rows and {MAX_UPLOAD_MB} MB. Your file is deleted once it is read, "
            f"and the result after {KEEP_FILES_MINUTES} minutes."
        )
        with gr.Row():
            upload = gr.File(label="Pairs", height=230, min_width=280, elem_id="upload")
            with gr.Column(min_width=280):
                columns = gr.Textbox("", label="Columns", placeholder="Found by name, or type two: old, new")
                threshold = gr.Slider(0, 1, 0.5, step=0.01, label="Threshold")
                output_format = gr.Radio(FORMATS, value=FORMATS[0], label="Download as")
        button = gr.Button("Score the rows", variant="primary")
        download = gr.File(label="Scored table", interactive=False, height=90, elem_id="download")
        rows = gr.HTML(elem_id="rows", padding=False, min_height=60)
        UPLOADS.watch(upload)
        button.click(
            score_upload,
            [upload, columns, threshold, output_format],
            [rows, download, upload],
            api_name="score_table",
            show_progress_on=download,
        )


def _score(
    detect: ParaphraseDetectionPipeline,
    source: Path,
    output: Path,
    columns: list[str] | None,
    threshold: float,
    progress: Callable[..., Any],
) -> str:
    with open_table(source, columns=columns) as table:
        check_table_size(table, "score")
    summary = score_table(
        detect,
        source,
        output,
        columns=columns,
        threshold=threshold,
        on_progress=lambda done, total: progress((done, total), desc="Scoring", unit="rows"),
    )
    return _render(summary, output, source)


def _render(summary: Summary, output: Path, source: Path) -> str:
    lines = [f"Paraphrases: {summary.paraphrases:,} of {summary.scored:,} scored rows."]
    lines += [f"{count:,} × {note}." for note, count in summary.notes.items()]
    lines += [without_folders(notice, [source]) for notice in summary.notices]
    if summary.rows > PREVIEW_ROWS:
        lines.append(f"The first {PREVIEW_ROWS} rows are below; the download has all {summary.rows:,}.")
    body = []
    with open_table(output) as table:
        # A CSV's header may have got the prefix that guards against formulas.
        places = {name.removeprefix("'"): index for index, name in enumerate(table.columns)}
        wanted = [places[name.removeprefix("'")] for name in [*summary.columns, *ADDED_COLUMNS]]
        for row in islice(table, PREVIEW_ROWS):
            text, text_pair, label, score, note = (escape(as_model_text(row.values[index])) for index in wanted)
            tone, word = ("yes", "same") if label == "paraphrase" else ("no", "different")
            verdict = f'<span class="pd-badge pd-{tone}">{word}, {percent(float(score))}</span> ' if label else ""
            body.append(f"<tr><td>{text}</td><td>{text_pair}</td><td>{verdict}{note}</td></tr>")
    about = "<br>".join(map(escape, lines))
    header = "".join(f"<th>{escape(name)}</th>" for name in [*summary.columns, "Verdict"])
    return f'<div class="pd"><p>{about}</p><table><tr>{header}</tr>{"".join(body)}</table></div>'
