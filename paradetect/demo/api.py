"""The routes for programs. Their arguments and results are released, so they do not follow the page's controls."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from itertools import islice
from pathlib import Path
from typing import Any

import gradio as gr

from ..defaults import DUPLICATE_THRESHOLD
from ..documents.check import check_documents
from ..duplicates.table import DedupeSummary, TextColumn, dedupe_table
from ..errors import InputError, options_worded
from ..files import PairVerdict, Summary, as_model_text, open_table
from ..files.tables.annotate import ADDED_COLUMNS
from ..files.tables.columns import split_names
from ..files.tables.table import count_of
from ..files.tables.texts import open_texts
from ..scoring.table import score_table
from . import views
from .controls import FORMATS, output_format
from .documents import named_documents
from .duplicates import EXAMPLE, GROUPS_SHOWN
from .jobs import Page
from .limits import MAX_DOCUMENTS_CHARACTERS, MAX_TABLE_CHARACTERS, check_table_size, checked_text
from .storage import result_name, without_folders
from .table import ROWS_SHOWN, verdict_cell
from .wording import as_route_argument


def add_routes(page: Page) -> None:
    models, storage = page.models, page.storage

    @contextmanager
    def serving(request: gr.Request, uploads: list[str], output: Path) -> Iterator[Path]:
        """Around a job on a client's uploads, which are kept until the client closes. It gives a scratch folder."""
        for upload in uploads:
            storage.keep(request.session_hash, upload, [upload])
        with storage.scratch() as scratch, _raised_to_the_client([*uploads, output, Path(scratch, "items.txt")]):
            storage.use(uploads)
            yield Path(scratch)
        # A client may pass the result's address on and close, so only time or the server's end deletes it.
        storage.keep(None, str(output), [str(output)])

    def detect(text: str, text_pair: str, threshold: float = 0.5, model: str = models.main) -> dict:
        """Whether two texts mean the same: the label, the probability of a paraphrase, and what differs."""
        with _raised_to_the_client([]):
            pair = checked_text(text, "The first text"), checked_text(text_pair, "The second text")
            return models.get(model)(*pair, threshold=threshold, explain=True)

    def score(
        request: gr.Request, file: str | None, columns: str = "", threshold: float = 0.5, output_format: str = "xlsx"
    ) -> tuple[str, str, None]:
        """Score every row of an uploaded table of pairs."""
        if not file:
            raise gr.Error("There is no file to score: upload one.", print_exception=False)
        output = storage.new_path(result_name(file, f"scored.{output_format or FORMATS[0]}"))
        with serving(request, [file], output):
            names = split_names(columns)
            with open_table(file, columns=names) as table:
                check_table_size(table, "score")
            summary = score_table(models.get(models.main), file, output, columns=names, threshold=threshold)
            return _scored_rows(summary, output, file), str(output), None

    def check(
        request: gr.Request,
        text: str | None = "",
        source_text: str | None = "",
        files: list[str] | None = None,
        source_files: list[str] | None = None,
    ) -> tuple[str, str, None, None]:
        """Find the passages of documents that come from their sources."""
        report = storage.new_path("report.html")
        with serving(request, [*(files or ()), *(source_files or ())], report) as scratch:
            documents, sources = named_documents((text, files), (source_text, source_files), scratch)
            options = models.search_options(models.main)
            result = check_documents(
                documents, sources, max_characters=MAX_DOCUMENTS_CHARACTERS, cache=False, **options
            )
            result.write_report(report)
        return f'<div class="pd">{views.framed(report)}</div>', str(report), None, None

    def dedupe(
        request: gr.Request,
        lines: str | None = "",
        file: str | None = None,
        column: str | None = "",
        threshold: float = DUPLICATE_THRESHOLD,
        drop: bool = False,
        output_format: str = "xlsx",
    ) -> tuple[str, str, None]:
        """Group the lines, or the rows of an uploaded table, that say the same thing."""
        output = storage.new_path(result_name(file or "items", f"deduplicated.{output_format or FORMATS[0]}"))
        with serving(request, [file] if file else [], output) as scratch:
            source = TextColumn(file, (column or "").strip() or None) if file else _pasted(lines, scratch)
            with open_texts(source.source, source.column) as (table, _):
                check_table_size(table, "dedupe")
            options = models.search_options(models.main)
            summary = dedupe_table(
                source,
                output,
                drop=bool(drop),
                threshold=threshold,
                largest_groups=GROUPS_SHOWN,
                cache=False,
                **options,
            )
        return _largest_groups(summary, str(source.source)), str(output), None

    gr.api(detect, api_name="detect")
    # A route takes its arguments' types and defaults from controls, which the page does not show.
    with gr.Column(visible=False):
        file, many = gr.File(), [gr.File(file_count="multiple") for _ in range(2)]
        _add("score_table", score, [file, gr.Textbox(""), gr.Slider(0, 1, 0.5), output_format()], [file])
        _add("check", check, [gr.Textbox(""), gr.Textbox(""), *many], many)
        threshold = gr.Slider(0, 1, DUPLICATE_THRESHOLD)
        inputs = [gr.Textbox(EXAMPLE), file, gr.Textbox(""), threshold, gr.Checkbox(), output_format()]
        _add("dedupe", dedupe, inputs, [file])


def _add(name: str, function: Callable[..., Any], inputs: list[gr.Component], uploads: list[gr.File]) -> None:
    """A route that returns HTML, a file, and None for each argument that takes uploads."""
    gr.Button().click(function, inputs, [gr.HTML(), gr.File(), *uploads], api_name=name)


@contextmanager
def _raised_to_the_client(files: list[str | Path]) -> Iterator[None]:
    try:
        with options_worded(as_route_argument):
            yield
    except InputError as error:
        # Gradio's clients may render the message as HTML, and ours quote users' text.
        message = escape(without_folders(str(error), files), quote=False)
        raise gr.Error(message, title="Please check", print_exception=False) from error


def _pasted(lines: str | None, scratch: Path) -> TextColumn:
    if not lines:
        raise InputError("There is nothing to de-duplicate: paste one item a line, or upload a table.")
    path = scratch / "items.txt"
    path.write_text(checked_text(lines, "The list", MAX_TABLE_CHARACTERS), encoding="utf-8", errors="replace")
    return TextColumn(path)


def _about(first: str, summary: Summary | DedupeSummary, source: str, *last: str) -> str:
    notices = [without_folders(notice, [source]) for notice in summary.notices]
    return f"<p>{'<br>'.join(map(escape, [first, *views.counted(summary.notes), *notices, *last]))}</p>"


def _scored_rows(summary: Summary, output: Path, source: str) -> str:
    counts = f"Paraphrases: {summary.paraphrases:,} of {summary.scored:,} scored rows."
    more = [f"The first {ROWS_SHOWN} rows are below; the download has all {summary.rows:,}."]
    about = _about(counts, summary, source, *(more if summary.rows > ROWS_SHOWN else ()))
    body = []
    with open_table(output) as table:
        # A CSV's header may have got the prefix that guards against formulas.
        places = {name.removeprefix("'"): index for index, name in enumerate(table.columns)}
        wanted = [places[name.removeprefix("'")] for name in [*summary.columns, *ADDED_COLUMNS]]
        for row in islice(table, ROWS_SHOWN):
            text, text_pair, label, score, note = (as_model_text(row.values[index]) for index in wanted)
            verdict = PairVerdict(label, float(score) if label else None, note)
            body.append([escape(text), escape(text_pair), verdict_cell(verdict)])
    return f'<div class="pd">{about}{views.table([*summary.columns, "Verdict"], body)}</div>'


def _largest_groups(summary: DedupeSummary, source: str) -> str:
    duplicates, groups = count_of(summary.duplicates, "duplicate"), count_of(summary.groups, "group")
    counts = f"{duplicates} in {groups}; {summary.kept:,} of {count_of(summary.rows, 'row')} kept."
    more = [f"The {GROUPS_SHOWN} largest groups are below; the download has all."]
    about = _about(counts, summary, source, *(more if summary.groups > GROUPS_SHOWN else ()))
    body = [
        [f"{len(group.duplicates) + 1:,} rows", escape(group.text), escape(group.example)]
        for group in summary.largest_groups
    ]
    table = views.table(["Group", "Kept", "Its least certain duplicate"], body) if body else ""
    return f'<div class="pd pd-groups">{about}{table}</div>'
