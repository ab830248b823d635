"""The Duplicates tab: a list or a table in, its groups out."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gradio as gr

from ..defaults import DUPLICATE_THRESHOLD
from ..duplicates.table import ADDED_COLUMNS, DedupeSummary, dedupe_table
from ..files import text_column
from ..files.tables.reader import OpenedTable
from ..files.tables.table import count_of
from . import controls, views
from .jobs import Job, Page
from .list_box import ListBox
from .table_box import Picker
from .tables import Rows, text_of

GROUPS_SHOWN, MEMBERS_SHOWN = 50, 20
EXAMPLE = """How do I lock my card?
How do I unlock my card?
How can I lock my card?
What does a transfer abroad cost?
How much does it cost to transfer money abroad?
Order 1042 has not arrived.
Order 1043 has not arrived.
How do I lock my card?"""
PICKERS = (Picker("Text columns", text_column, takes_several=True), Picker("Key", is_optional=True))
_DUPLICATE_OF, _SCORE = (list(ADDED_COLUMNS).index(name) for name in ("duplicate_of", "paraphrase_score"))


def add_tab(page: Page) -> None:
    def dedupe(job: Job) -> str:
        rows, (columns, key) = items.read(job)
        numbered, name = rows.numbered(), job.model(model)
        output = job.table_output(rows.table.name, f"deduplicated.{job[output_format]}")
        summary = dedupe_table(
            OpenedTable(numbered),
            output,
            # Positions count from 1, and the numbers have taken the first.
            column=[index + 2 for index in columns],
            key=[index + 2 for index in key],
            drop=job[drop],
            threshold=job[threshold],
            cache=False,
            on_progress=job.report,
            **page.models.search_options(name),
        )
        return (
            _summary(summary, rows.unit, _compared(rows, columns, key) + controls.used(name, job[threshold]))
            + views.download(Path(output))
            + views.note(f"In the download, duplicate_of holds a number from the column “{numbered.header[0]}”.")
            + _groups(rows, columns, output.added)
        )

    with gr.Tab("Duplicates"):
        gr.Markdown(
            "Which items of a list say the same? Of each group, the first is kept. "
            "In a table you can choose a key, such as the customer: only rows with the same key are then merged."
        )
        items = ListBox(page, "dedupe", "Items, one a line", EXAMPLE, "tickets.csv", PICKERS)
        with gr.Row():
            model = controls.model_choice(page.models)
            threshold = controls.threshold(DUPLICATE_THRESHOLD, "Raise it to merge only sure duplicates.")
        with gr.Row():
            output_format = controls.output_format()
            drop = gr.Radio(
                [("All", False), ("Only the kept", True)], value=False, label="Rows to download", min_width=240
            )
        button = gr.Button("Find duplicates", variant="primary")
        page.answer("groups", dedupe, [*items.controls, model, threshold, output_format, drop], [button.click])


def _compared(rows: Rows, columns: list[int], key: list[int]) -> str:
    texts, keys = (" and ".join(f"“{rows.table.columns[index]}”" for index in chosen) for chosen in (columns, key))
    return f"Text columns: {texts}. Key: {keys or 'none'}. " if rows.unit == "row" else ""


def _summary(summary: DedupeSummary, unit: str, used: str) -> str:
    title = f"{count_of(summary.duplicates, 'duplicate')} in {count_of(summary.groups, 'group')}"
    kept = f"Kept: {summary.kept:,} of {count_of(summary.rows, unit)}."
    lines = [*views.counted(summary.notes), *summary.notices]
    if summary.groups > GROUPS_SHOWN:
        lines.append(f"The {GROUPS_SHOWN} largest groups are below, and the download has all.")
    return views.headline("plain", title if summary.groups else "No duplicates", kept, used) + views.notices(lines)


def _groups(rows: Rows, columns: list[int], added: list[Sequence[Any]]) -> str:
    texts = {row.number: text_of(row, columns) for row in rows.table}
    groups: dict[int, dict[int, float]] = defaultdict(dict)
    for number, values in zip(texts, added, strict=True):
        if values[_DUPLICATE_OF] is not None:
            groups[values[_DUPLICATE_OF]][number] = values[_SCORE]

    def shown(kept: int) -> str:
        body = [[str(kept), views.cell(texts[kept]), views.badge("yes", "kept")]]
        members = list(groups[kept].items())
        body += [[str(row), views.cell(texts[row]), views.percent(score)] for row, score in members[:MEMBERS_SHOWN]]
        if len(members) > MEMBERS_SHOWN:
            body.append(["", views.note(f"The download has {len(members) - MEMBERS_SHOWN:,} more."), ""])
        header = [rows.unit.capitalize(), f"A group of {len(members) + 1:,}", "Score"]
        return views.table(header, body, "scores")

    return "".join(map(shown, sorted(groups, key=lambda kept: -len(groups[kept]))[:GROUPS_SHOWN]))
