"""`paradetect compare`: what a rewrite dropped, added or changed."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..defaults import COMPARE_THRESHOLD, ENCODER
from ..errors import InputError
from . import terminal
from .terminal import check_device, print_json, printable, say, split_names

if TYPE_CHECKING:
    from ..comparison.results import Comparison
    from ..comparison.table import ComparedTable

SAME, DIFFERENT, TROUBLE = 0, 1, 2


@contextmanager
def _crash_is_trouble() -> Iterator[None]:
    """Python exits with 1 after a crash, which a script would take for "different"."""
    try:
        yield
    except (InputError, OSError):
        raise
    except Exception as error:
        traceback.print_exc()
        raise typer.Exit(TROUBLE) from error


@_crash_is_trouble()
def compare(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ORIGINAL REWRITE]", help="Two files: .txt, .md, .html, .rtf, .odt, .docx or .pdf."),
    ] = None,
    report: Annotated[
        str | None, typer.Option(help="Write the redline to this .html, or as tracked changes to a .docx.")
    ] = None,
    show_all: Annotated[bool, typer.Option("--all", help="Also list the rewordings and the moves.")] = False,
    summary: Annotated[
        bool, typer.Option("--summary", help="The rewrite is a summary, and may leave things out.")
    ] = False,
    source: Annotated[str | None, typer.Option("--input", help="A table of originals and rewrites.")] = None,
    output: Annotated[str | None, typer.Option(help="Where the table goes; - for standard output.")] = None,
    columns: Annotated[str | None, typer.Option(help="ORIGINAL,REWRITE: names, or positions from 1.")] = None,
    escape: terminal.Escape = True,
    model: Annotated[str, typer.Option(help="strict, multilingual, or another entailment model.")] = "strict",
    threshold: Annotated[
        float, typer.Option(help="Raise it to miss fewer changes, and lower it for fewer false findings.")
    ] = COMPARE_THRESHOLD,
    encoder: terminal.Encoder = ENCODER,
    encoding: terminal.Encoding = None,
    device: terminal.Device = None,
    as_json: terminal.Json = False,
) -> int:
    """Find the edits that change the meaning. Exits with 0 if there is none, 1 if there is any, and 2 on trouble."""
    if source is None:
        if files is None or len(files) != 2 or output or columns:
            raise InputError("Give two files: compare ORIGINAL REWRITE; or a table: --input FILE --output FILE.")
        if files == ["-", "-"]:
            raise InputError("Standard input can hold only one of the two texts: give the other as a file.")
        from ..comparison.compare import compare as compare_documents
        from ..files.reports import check_report_path

        if report is not None:
            check_report_path(report, or_word=True)
        with terminal.Bars() as bars:
            result = compare_documents(
                Path(files[0]),
                Path(files[1]),
                model=model,
                threshold=threshold,
                encoder=encoder,
                device=check_device(device),
                on_progress=bars.show,
                summary=summary,
                encoding=encoding,
            )
        _show(result, report, as_json, show_all)
        return SAME if result.same else DIFFERENT

    if files or report:
        raise InputError("Files and --report are for one rewrite: leave them out when you give --input.")
    if output is None:
        raise InputError("A table needs a place for its findings: add --output FILE, or --output - to print them.")
    terminal.check_one_printer(as_json, output)
    from ..comparison.table import compare_table

    with terminal.Bars() as bars:
        counts = compare_table(
            source,
            output,
            columns=split_names(columns),
            model=model,
            threshold=threshold,
            encoder=encoder,
            device=check_device(device),
            summary=summary,
            encoding=encoding,
            escape=escape,
            on_progress=partial(bars.show, "Comparing rows"),
            on_notice=say,
        )
    _show_table(counts, as_json)
    if counts.not_compared:
        return TROUBLE
    return DIFFERENT if counts.different else SAME


def _show(result: "Comparison", report: str | None, as_json: bool, show_all: bool) -> None:
    if report is not None:
        result.write_report(report)
    if as_json:
        print_json(result.to_dict())
    else:
        print("\n".join(map(printable, result.to_text(show_all).split("\n"))))
    for notice in result.notices:
        say(f"warning: {notice}")
    if report is not None:
        say(f"Wrote {report}.")


def _show_table(summary: "ComparedTable", as_json: bool) -> None:
    if as_json:
        print_json(asdict(summary))
        return
    original, rewrite = summary.columns
    resumed = f" ({summary.resumed:,} by an earlier run)" if summary.resumed else ""
    say(f"Took the originals from {original!r} and the rewrites from {rewrite!r}.")
    say(f"{summary.rows:,} rows{resumed}: {summary.same:,} the same, {summary.different:,} different.")
    if summary.not_compared:
        say(f"error: {summary.not_compared:,} could not be compared. The column compare_note says why.")
