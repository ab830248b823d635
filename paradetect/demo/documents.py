"""The Documents tab: an essay against its sources, with the report in the page and as a download."""

import shutil
import tempfile
from html import escape
from pathlib import Path

import gradio as gr

from ..documents.check import check_documents
from ..documents.inputs import Location
from ..errors import InputError
from .limits import KEEP_FILES_MINUTES, MAX_DOCUMENT_FILES, MAX_DOCUMENTS_CHARACTERS, checked_text, shown_errors
from .models import Models
from .uploads import UPLOADS

EXAMPLE = (
    "Bees fascinate me, and I have kept two hives since last spring. Inside the colony, a bee communicates the "
    "location of blossoms through a series of movements. How the movement is oriented indicates which way to go "
    "compared with the sun, while how long it lasts reveals how far.\n\nMy neighbour was nervous at first, but a jar "
    "of honey in August won her over, and now she plants lavender for them along our fence. A strong colony may visit "
    "two million flowers to make one pound of honey, and a single worker lives for about ten weeks in summer.",
    "Honeybees tell each other where flowers are by performing a dance inside the hive. The angle of the dance shows "
    "the direction relative to the sun, and its duration shows the distance.\n\nIn winter the workers cluster around "
    "the queen and shiver to keep her warm. A strong colony may visit two million flowers to make one pound of honey, "
    "and a single worker lives for about six weeks in summer.",
)


def add_tab(models: Models) -> None:
    def check(
        request: gr.Request,
        text: str | None = "",
        source_text: str | None = "",
        files: list[str] | None = None,
        source_files: list[str] | None = None,
        progress: gr.Progress = gr.Progress(),  # noqa: B008 (how Gradio asks for one)
    ) -> tuple[str, str, None, None]:
        """Find the passages of documents that come from their sources."""
        uploaded = [*(files or ()), *(source_files or ())]
        with shown_errors(), tempfile.TemporaryDirectory() as folder:
            report = Path(folder, "report.html")
            with UPLOADS.reading(uploaded, [document_box, source_box], request, report):
                if len(uploaded) > MAX_DOCUMENT_FILES:
                    raise InputError(
                        f"The demo takes up to {MAX_DOCUMENT_FILES} files: use `paradetect check` for more."
                    )
                documents = _named("Pasted document", text, files, folder)
                sources = _named("Pasted source", source_text, source_files, folder)
                if not documents or len(documents) + len(sources) < 2:
                    raise InputError("Give a document and a source, or several documents to compare with each other.")
                check_documents(
                    documents,
                    sources or None,
                    **models.search_options(),
                    max_characters=MAX_DOCUMENTS_CHARACTERS,
                    on_progress=lambda stage, done, total: progress((done, total), desc=stage),
                ).write_report(report)
            frame = f'<iframe title="Report" sandbox srcdoc="{escape(_for_frame(report))}"></iframe>'
            return f'<div class="pd">{frame}</div>', download.move_resource_to_block_cache(report), None, None

    with gr.Tab("Documents"):
        gr.Markdown(
            "Find copied and reworded passages. Paste texts, or upload documents in any usual format, of up to "
            f"{MAX_DOCUMENTS_CHARACTERS:,} characters in all. Without sources, documents are compared with each other. "
            f"Your files are deleted once they are read, and the report after {KEEP_FILES_MINUTES} minutes."
        )
        with gr.Row():
            with gr.Column(min_width=280):
                document = gr.Textbox("", label="Document", lines=6, max_lines=6)
                document_box = gr.File(label="Document files", file_count="multiple", height=150, elem_id="documents")
            with gr.Column(min_width=280):
                source = gr.Textbox("", label="Source", lines=6, max_lines=6)
                source_box = gr.File(label="Source files", file_count="multiple", height=150, elem_id="sources")
        with gr.Row():
            example, button = gr.Button("Fill in an example"), gr.Button("Find shared passages", variant="primary")
        download = gr.File(label="Report", interactive=False, height=90, elem_id="download-report")
        page = gr.HTML(elem_id="report", padding=False, min_height=60)
        UPLOADS.watch(document_box)
        UPLOADS.watch(source_box)
        example.click(lambda: EXAMPLE, None, [document, source], api_visibility="private")
        button.click(
            check,
            [document, source, document_box, source_box],
            [page, download, document_box, source_box],
            api_name="check",
            show_progress_on=download,
        )


def _named(title: str, text: str | None, files: list[str] | None, folder: str) -> dict[str, Location]:
    named: dict[str, Location] = {}
    if text and str(text).strip():
        named[title] = checked_text(text, title, MAX_DOCUMENTS_CHARACTERS)
    for number, path in enumerate(map(Path, files or ()), 1):
        # Gradio keeps equal uploads as one file, and a file is never matched with itself.
        copy = Path(shutil.copy(path, tempfile.mkdtemp(dir=folder)))
        named[f"{path.name} ({number})" if path.name in named else path.name] = copy
    return named


def _for_frame(report: Path) -> str:
    """Without a base, the report's links within itself would load the demo's page into the frame."""
    return report.read_text(encoding="utf-8").replace("<head>", '<head><base href="about:srcdoc">', 1)
