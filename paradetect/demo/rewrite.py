"""The Rewrite tab: the redline of two texts or two files, in the page and as downloads."""

from dataclasses import replace
from pathlib import Path

import gradio as gr

from ..comparison.compare import compare
from ..comparison.results import Comparison
from ..defaults import COMPARE_THRESHOLD
from ..files.documents.formats import FORMATS
from ..files.documents.reader import read_document
from . import controls, views
from .jobs import Job, Page
from .limits import MAX_REWRITE_CHARACTERS, checked_text
from .storage import without_folders

ORIGINAL = (
    "The pool opens at 7 am on weekdays. A yearly pass costs £120. Children under eight must swim with an adult. "
    "Lockers take a one-pound coin."
)
REWRITE = (
    "On weekdays the pool opens at 07:00. A yearly pass costs £210. Children under eight should swim with an adult. "
    "The café serves breakfast."
)


def add_tab(page: Page) -> None:
    def check(job: Job) -> str:
        given = [
            _given(job[box], job[file], f"The {box.label.lower()}") for box, file in zip(boxes, files, strict=True)
        ]
        name = job.model(model)
        options = {"threshold": job[threshold], "summary": job[summary], **page.models.search_options(name)}
        result = compare(given[0], given[1], on_progress=job.report, **options)
        uploads = [one for one in given if isinstance(one, Path)]
        names = tuple(without_folders(one, uploads) for one in result.names)
        result = replace(
            result, names=(names[0], names[1]), notices=tuple(without_folders(one, uploads) for one in result.notices)
        )
        reports = [job.result_path(f"changes.{ending}") for ending in ("html", "docx")]
        for report in reports:
            result.write_report(report)
        return _verdict(result, controls.used(name, job[threshold])) + views.download(*reports) + str(result.to_html())

    with gr.Tab("Rewrite"):
        gr.Markdown(
            f"Which edits change the meaning? Give two texts or two files ({FORMATS}), "
            f"each of up to {MAX_REWRITE_CHARACTERS:,} characters."
        )
        boxes, files = [], []
        with gr.Row():
            for label, text in {"Original": ORIGINAL, "Rewrite": REWRITE}.items():
                with gr.Column(min_width=280):
                    boxes.append(gr.Textbox(text, label=label, lines=6, max_lines=14))
                    files.append(page.upload_box(f"{label.lower()}-file", f"Or the {label.lower()} as a file"))
                controls.hide_while_there_is_a_file(boxes[-1], files[-1])
        summary = gr.Checkbox(label="The rewrite is a summary", info="Leaving things out is then no finding.")
        with gr.Row():
            model = controls.model_choice(page.models, entailment_only=True)
            threshold = controls.threshold(COMPARE_THRESHOLD, "Raise it to miss fewer changes.", lowest=0.01)
        button = gr.Button("Find the changes", variant="primary")
        page.answer("changes", check, [*boxes, *files, summary, model, threshold], [button.click])


def _given(text: str | None, file: str | None, name: str) -> str | Path:
    if not file:
        return checked_text(text, name, MAX_REWRITE_CHARACTERS)
    checked_text(read_document(file, outline=True).text, name, MAX_REWRITE_CHARACTERS)
    return Path(file)


def _verdict(result: Comparison, used: str) -> str:
    tone = "yes" if result.same else "doubt" if all(finding.note for finding in result.findings) else "no"
    return views.headline(tone, result.headline, used) + views.notices(result.notices)
