"""The Documents tab: essays against their sources, with the report in the page and as a download."""

import json
import shutil
import tempfile
from pathlib import Path

import gradio as gr

from ..documents.check import check_documents
from ..documents.inputs import Location
from ..errors import InputError
from ..files import is_blank
from . import controls, views
from .jobs import Job, Page
from .limits import MAX_DOCUMENT_FILES, MAX_DOCUMENTS_CHARACTERS, check_file_count, checked_text

EXAMPLE_DOCUMENTS, EXAMPLE_SOURCES = ("essay-ana.txt", "essay-ben.txt"), ("bees.txt",)
EXAMPLE_PROMPT = (
    "Describe how an animal of your choice shares what it knows with others of its kind, in your own words."
)
# Some pasted text, and some files.
Given = tuple[str | None, list[str] | None]


def add_tab(page: Page) -> None:
    def check(job: Job) -> str:
        given = (job[document], job[document_files]), (job[source], job[source_files])
        documents, sources = named_documents(*given, job.scratch)
        ignore = None if is_blank(job[prompt]) else {"The prompt": checked_text(job[prompt], "The prompt")}
        report = job.result_path("report.html")
        check_documents(
            documents,
            sources,
            ignore=ignore,
            max_characters=MAX_DOCUMENTS_CHARACTERS,
            cache=False,
            on_progress=job.report,
            **page.models.search_options(job.model(model)),
        ).write_report(report)
        return views.download(report) + views.framed(report)

    def example() -> tuple[list[str], list[str], str, str, str]:
        documents, sources = (list(map(page.storage.example, names)) for names in (EXAMPLE_DOCUMENTS, EXAMPLE_SOURCES))
        return documents, sources, EXAMPLE_PROMPT, "", ""

    with gr.Tab("Documents"):
        gr.Markdown(
            "Was this copied or reworded from those sources? Without sources, documents are compared with each other."
        )
        with gr.Row():
            with gr.Column(min_width=280):
                document = gr.Textbox("", label="Document", lines=5, max_lines=5)
                document_files = page.upload_box("document-files", "Document files", file_count="multiple")
            with gr.Column(min_width=280):
                source = gr.Textbox("", label="Source", lines=5, max_lines=5)
                source_files = page.upload_box("source-files", "Source files", file_count="multiple")
        with gr.Row(elem_classes="pd-aside"):
            example_button = gr.Button("Use example files", size="sm", scale=0, min_width=170)
            gr.Markdown(
                f"Up to {MAX_DOCUMENT_FILES} Word, PDF, web or text files, "
                f"with {MAX_DOCUMENTS_CHARACTERS:,} characters in all."
            )
        prompt = gr.Textbox("", label="Assignment's prompt", info="Optional. Its words do not count as reuse.", lines=2)
        model = controls.model_choice(page.models)
        button = gr.Button("Find shared passages", variant="primary")
        inputs = [document, source, document_files, source_files, prompt, model]
        page.answer("report", check, inputs, [button.click])

        filled = [document_files, source_files, prompt]
        page.offer_example(example_button, [*filled, document, source], example, EXAMPLE_PROMPT)
        # The example gives way to anything of the visitor's own.
        gr.on(
            [document.input, source.input, document_files.upload, source_files.upload],
            None,
            filled,
            filled,
            js=f"(a, b, prompt) => paradetect.withoutExample([a, b], prompt, {json.dumps(EXAMPLE_PROMPT)})",
        )


def named_documents(
    documents: Given, sources: Given, scratch: Path
) -> tuple[dict[str, Location], dict[str, Location] | None]:
    """The documents and the sources as `check_documents` takes them."""
    check_file_count([*(documents[1] or ()), *(sources[1] or ())])
    # Gradio keeps equal uploads as one file, and a file is never matched with itself. So each document gets a copy of
    # its own, which a source that is the same upload shares.
    copies = [(path, shutil.copy(path, tempfile.mkdtemp(dir=scratch))) for path in documents[1] or ()]
    checked = _named("Pasted document", documents[0], [copy for _, copy in copies])
    against = _named("Pasted source", sources[0], [dict(copies).get(path, path) for path in sources[1] or ()])
    if not checked or len(checked) + len(against) < 2:
        raise InputError("Give a document and a source, or several documents to compare with each other.")
    return checked, against or None


def _named(title: str, text: str | None, files: list[str]) -> dict[str, Location]:
    named: dict[str, Location] = {}
    if text and str(text).strip():
        named[title] = checked_text(text, title, MAX_DOCUMENTS_CHARACTERS)
    for number, path in enumerate(map(Path, files), 1):
        named[f"{path.name} ({number})" if path.name in named else path.name] = path
    return named
