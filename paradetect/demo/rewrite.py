"""The Rewrite tab: the facts that a rewrite dropped, added or changed, marked in both texts."""

from html import escape

import gradio as gr

from ..comparison.compare import compare
from ..comparison.findings import count_findings
from ..comparison.results import Comparison
from ..defaults import COMPARE_THRESHOLD
from . import controls, views
from .jobs import Job, Page
from .limits import MAX_REWRITE_CHARACTERS, checked_text

ORIGINAL = (
    "The pool opens at 7 am on weekdays. A yearly pass costs £120. Children under eight must swim with an adult. "
    "Lockers take a one-pound coin."
)
REWRITE = (
    "On weekdays you can swim from 7 am. A pass for the year is £210. An adult must swim with any child under eight. "
    "The café serves breakfast."
)


def add_tab(page: Page) -> None:
    def check(job: Job) -> str:
        texts = [checked_text(job[box], f"The {box.label.lower()}", MAX_REWRITE_CHARACTERS) for box in boxes]
        name = job.model(model)
        options = page.models.search_options(name)
        result = compare(texts[0], texts[1], threshold=job[threshold], on_progress=job.report, **options)
        report = job.result_path("changes.html")
        result.write_report(report)
        return _verdict(result, controls.used(name, job[threshold])) + _findings(result) + views.download(report)

    with gr.Tab("Rewrite"):
        gr.Markdown(f"Did a rewrite keep every fact? Each text may have up to {MAX_REWRITE_CHARACTERS:,} characters.")
        with gr.Row():
            boxes = [
                gr.Textbox(text, label=label, lines=6, max_lines=14, min_width=280)
                for label, text in {"Original": ORIGINAL, "Rewrite": REWRITE}.items()
            ]
        with gr.Row():
            model = controls.model_choice(page.models, entailment_only=True)
            threshold = controls.threshold(COMPARE_THRESHOLD, "Raise it to miss fewer changes.", lowest=0.01)
        button = gr.Button("Find the changes", variant="primary")
        page.answer("changes", check, [*boxes, model, threshold], [button.click])


def _verdict(result: Comparison, used: str) -> str:
    caveat = "The model can miss a small change, and can doubt a free rewording, so read what matters yourself."
    if result.same:
        box = views.headline("yes", "The same facts", caveat, used)
    elif all(finding.note for finding in result.findings):
        box = views.headline("doubt", "This model cannot check the places that differ", used)
    else:
        box = views.headline("no", f"Not the same: {count_findings(result.findings)}", caveat, used)
    return box + views.notices(result.notices)


def _findings(result: Comparison) -> str:
    numbered = list(enumerate(result.findings, 1))
    sides = []
    for role, text in {"original": result.original, "rewrite": result.rewrite}.items():
        marks = [(span, found.kind, str(number)) for number, found in numbered if (span := getattr(found, role))]
        sides.append(f"<section><h3>{role.capitalize()}</h3>{views.marked(text, marks)}</section>")
    rows = [
        [
            f'<mark class="pd-{found.kind}" data-label="{number}">{found.kind}</mark> {escape(found.note or "")}',
            *(views.note("Not there.") if words is None else views.cell(words) for words in result.quotes(found)),
        ]
        for number, found in numbered
    ]
    listed = views.table(["Finding", "In the original", "In the rewrite"], rows, "findings") if rows else ""
    return f'<div class="pd-columns">{"".join(sides)}</div>{listed}'
