"""`paradetect check`: documents against their sources."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from ..defaults import ENCODER
from . import terminal
from .terminal import check_device, print_json, printable, say

if TYPE_CHECKING:
    from ..documents.results import CheckResult, DocumentResult

_SOURCES_LISTED = 5


def check(
    documents: Annotated[
        list[str], typer.Argument(help="Files (.docx, .pdf, .odt, .rtf, .html, .md, .txt) or folders.")
    ],
    sources: Annotated[
        list[str] | None, typer.Option(help="A file or a folder; may be repeated. Without it, the other documents.")
    ] = None,
    report: Annotated[str | None, typer.Option(help="Write the passages beside their sources to this .html.")] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(help="A file of boilerplate to leave out; may be repeated.")
    ] = None,
    encoding: terminal.Encoding = None,
    cache: terminal.Cache = True,
    model: terminal.Model = "default",
    encoder: terminal.Encoder = ENCODER,
    device: terminal.Device = None,
    as_json: terminal.Json = False,
) -> None:
    """Find the passages of documents that are copied or reworded from sources."""
    from ..documents.check import check_documents
    from ..files.reports import check_report_path

    if report is not None:
        check_report_path(report)
    with terminal.Bars() as bars:
        result = check_documents(
            documents,
            sources,
            ignore=ignore,
            encoding=encoding,
            model=model,
            encoder=encoder,
            device=check_device(device),
            cache=cache,
            skip=[report] if report else [],
            on_progress=bars.show,
        )
    if report is not None:
        result.write_report(report)
    if as_json:
        print_json(result.to_dict())
    else:
        print("\n".join(map(printable, _summary(result))))
    for notice in result.notices:
        say(f"warning: {notice}")
    if as_json:  # the summary has listed them otherwise
        for file in result.unread:
            say(f"warning: {file.reason}")
    if report is not None:
        say(f"Wrote {report}.")
    elif not as_json and any(document.passages for document in result.documents):
        say("Add --report FILE.html to see the passages beside their sources.")


def _summary(result: "CheckResult") -> list[str]:
    lines = [line for document in result.documents for line in _document_lines(document)]
    return lines + [f"Not checked ({file.role}): {file.reason}" for file in result.unread]


def _document_lines(document: "DocumentResult") -> list[str]:
    from ..files.reports import percent
    from ..files.tables.table import count_of

    if not document.passages:
        return [f"{document.name}: no passage shared with {count_of(len(document.sources), 'source')}"]
    lines = [f"{document.name}: {percent(document.reused_share)} of its words are in shared passages"]
    for name, share in list(document.source_shares.items())[:_SOURCES_LISTED]:
        own = [passage for passage in document.passages if passage.source == name]
        kinds = Counter(passage.kind if passage.counted else f"{passage.excused} (not counted)" for passage in own)
        changed = sum(passage.meaning_changed for passage in own)
        details = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
        if changed:
            details += f"; {changed} with changed meaning"
        lines.append(f"  {percent(share):>8}  {name}: {details}")
    more = len(document.source_shares) - _SOURCES_LISTED
    if more > 0:
        lines.append(f"  and {count_of(more, 'more source')}")
    return lines
