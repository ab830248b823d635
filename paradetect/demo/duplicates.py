"""The Duplicates tab: a list or a table in, its groups out."""

import tempfile
from html import escape
from pathlib import Path

import gradio as gr

from ..defaults import DUPLICATE_THRESHOLD
from ..duplicates.table import DedupeSummary, TextColumn, dedupe_table
from ..errors import InputError
from ..files.tables.table import count_of
from ..files.tables.texts import open_texts
from .limits import KEEP_FILES_MINUTES, MAX_ROWS, MAX_TABLE_CHARACTERS, checked_text, shown_errors
from .models import Models
from .uploads import FORMATS, UPLOADS, check_table_size, output_path, without_folders

GROUPS_SHOWN = 50
EXAMPLE = """How do I lock my card?
How do I unlock my card?
How can I lock my card?
What does a transfer abroad cost?
How much does it cost to transfer money abroad?
Order 1042 has not arrived.
Order 1043 has not arrived.
How do I lock my card?"""


def add_tab(models: Models) -> None:
    def dedupe(
        request: gr.Request,
        lines: str | None = "",
        file: str | None = None,
        column: str | None = "",
        threshold: float = DUPLICATE_THRESHOLD,
        drop: bool = False,
        output_format: str = "xlsx",
        progress: gr.Progress = gr.Progress(),  # noqa: B008 (how Gradio asks for one)
    ) -> tuple[str, str, None]:
        """Group the lines, or the rows of an uploaded table, that say the same thing."""
        with shown_errors(), tempfile.TemporaryDirectory() as folder:
            source = TextColumn(file, (column or "").strip() or None) if file else _pasted(lines, folder)
            output = output_path(folder, str(source.source), f"deduplicated.{output_format or FORMATS[0]}")
            with UPLOADS.reading([str(source.source)], [upload], request, output):
                with open_texts(source.source, source.column) as (table, _):
                    check_table_size(table, "dedupe")
                summary = dedupe_table(
                    source,
                    output,
                    drop=bool(drop),
                    threshold=threshold,
                    largest_groups=GROUPS_SHOWN,
                    **models.search_options(),
                    on_progress=lambda stage, done, total: progress((done, total), desc=stage),
                )
            return _render(summary, str(source.source)), download.move_resource_to_block_cache(output), None

    with gr.Tab("Duplicates"):
        gr.Markdown(
            f"Paste one item a line, or upload a table of up to {MAX_ROWS:,} rows, which is then read in its place. "
            f"Your file is deleted once it is read, and the result after {KEEP_FILES_MINUTES} minutes."
        )
        with gr.Row():
            pasted = gr.Textbox(EXAMPLE, label="Items", lines=9, max_lines=9, min_width=280)
            upload = gr.File(label="Table or list", height=255, min_width=280, elem_id="upload-rows")
        with gr.Row():
            column = gr.Textbox("", label="Column", placeholder="Found by name")
            threshold = gr.Slider(0, 1, DUPLICATE_THRESHOLD, step=0.01, label="Threshold")
            output_format = gr.Radio(FORMATS, value=FORMATS[0], label="Download as", min_width=280)
            drop = gr.Checkbox(label="Only the kept rows")
        button = gr.Button("Find duplicates", variant="primary")
        download = gr.File(label="Rows with their groups", interactive=False, height=90, elem_id="download-groups")
        groups = gr.HTML(elem_id="groups", padding=False, min_height=60)
        UPLOADS.watch(upload)
        button.click(
            dedupe,
            [pasted, upload, column, threshold, drop, output_format],
            [groups, download, upload],
            api_name="dedupe",
            show_progress_on=download,
        )


def _pasted(lines: str | None, folder: str) -> TextColumn:
    if not lines:
        raise InputError("There is nothing to de-duplicate: paste one item a line, or upload a table.")
    path = Path(folder, "items.txt")
    path.write_text(checked_text(lines, "The list", MAX_TABLE_CHARACTERS), encoding="utf-8", errors="replace")
    return TextColumn(path)


def _render(summary: DedupeSummary, source: str) -> str:
    duplicates, groups = count_of(summary.duplicates, "duplicate"), count_of(summary.groups, "group")
    lines = [f"{duplicates} in {groups}; {summary.kept:,} of {count_of(summary.rows, 'row')} kept."]
    lines += [f"{count:,} × {note}." for note, count in summary.notes.items()]
    lines += [without_folders(notice, [source]) for notice in summary.notices]
    if summary.groups > GROUPS_SHOWN:
        lines.append(f"The {GROUPS_SHOWN} largest groups are below; the download has all.")
    body = "".join(
        f"<tr><td>{len(group.duplicates) + 1:,} rows</td>"
        f"<td>{escape(group.text)}</td><td>{escape(group.example)}</td></tr>"
        for group in summary.largest_groups
    )
    table = f"<table><tr><th>Group</th><th>Kept</th><th>Its least certain duplicate</th></tr>{body}</table>"
    return f'<div class="pd pd-groups"><p>{"<br>".join(map(escape, lines))}</p>{table if body else ""}</div>'
