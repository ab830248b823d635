"""The Table tab: upload pairs, see them scored, download the result."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import gradio as gr

from ..files import PairVerdict, Summary, pair_columns
from ..files.tables.table import count_of
from ..scoring.table import score_table
from . import controls, views
from .jobs import Job, Page
from .table_box import Picker, TableBox
from .tables import Rows, text_of

ROWS_SHOWN = 100
PICKERS = (
    Picker("First text", lambda table: pair_columns(table)[0]),
    Picker("Second text", lambda table: pair_columns(table)[1]),
)


def add_tab(page: Page) -> None:
    def score(job: Job) -> str:
        rows, ([first], [second]) = upload.read(job)
        name = job.model(model)
        output = job.table_output(rows.table.name, f"scored.{job[output_format]}")
        summary = score_table(
            page.models.get(name),
            rows.source,
            output,
            columns=[first + 1, second + 1],
            threshold=job[threshold],
            on_progress=lambda done, total: job.report("Scoring", done, total),
        )
        about = _summary(summary, controls.used(name, job[threshold]))
        return about + views.download(Path(output)) + _verdicts(rows, first, second, output.added)

    with gr.Tab("Table"):
        gr.Markdown("Score many pairs at once: upload a table with two columns of text.")
        upload = TableBox(page, "score", "Pairs", "pairs.csv", PICKERS)
        with gr.Row():
            model = controls.model_choice(page.models)
            threshold = controls.threshold(0.5, "Raise it to accept only sure matches.")
        output_format = controls.output_format()
        button = gr.Button("Score the rows", variant="primary")
        page.answer("rows", score, [*upload.controls, model, threshold, output_format], [button.click])


def verdict_cell(verdict: PairVerdict) -> str:
    if verdict.score is None:
        return escape(verdict.note)
    tone, relation = ("yes", "same") if verdict.label == "paraphrase" else ("no", "differs")
    text = f"{views.RELATIONS[verdict.relation or relation]}, {views.percent(verdict.score)}"
    return f"{views.badge(tone, text)} {escape(verdict.note)}"


def _summary(summary: Summary, used: str) -> str:
    title = f"{count_of(summary.paraphrases, 'paraphrase')} in {count_of(summary.scored, 'scored row')}"
    lines = [*views.counted(summary.notes), *summary.notices]
    if summary.rows > ROWS_SHOWN:
        lines.append(f"The first {ROWS_SHOWN} rows are below, and the download has all {summary.rows:,}.")
    return views.headline("plain", title, used) + views.notices(lines)


def _verdicts(rows: Rows, first: int, second: int, added: list[Sequence[Any]]) -> str:
    body = [
        [
            str(row.number),
            views.cell(text_of(row, [first])),
            views.cell(text_of(row, [second])),
            verdict_cell(PairVerdict(*values)),
        ]
        for row, values in zip(rows.table, added[:ROWS_SHOWN], strict=False)
    ]
    names = [views.shortened(rows.table.columns[index]) for index in (first, second)]
    return views.table(["Row", *names, "Verdict"], body, "pairs")
