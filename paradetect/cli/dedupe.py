"""`paradetect dedupe`: the rows of a table that say the same thing."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from ..defaults import CANDIDATES, DUPLICATE_THRESHOLD, ENCODER
from . import terminal
from .terminal import open_model, print_json, say

if TYPE_CHECKING:
    from ..duplicates.table import DedupeSummary


def dedupe(
    source: Annotated[str, typer.Argument(metavar="FILE", help="A table, or a .txt with one item a line.")],
    output: Annotated[str, typer.Option(help="Where the rows go, with their groups; - for standard output.")],
    column: Annotated[
        list[str] | None, typer.Option(help="The texts' column, by name or position from 1. Repeat it for several.")
    ] = None,
    key: Annotated[list[str] | None, typer.Option(help="Merge only rows that are equal in this column.")] = None,
    drop: Annotated[bool, typer.Option("--drop", help="Write only the rows that are kept.")] = False,
    against: Annotated[str | None, typer.Option(help="Find the rows that repeat a row of this other table.")] = None,
    against_column: Annotated[list[str] | None, typer.Option(help="Its texts' column, if not --column.")] = None,
    strip_mail: terminal.StripMail = True,
    threshold: terminal.Threshold = DUPLICATE_THRESHOLD,
    candidates: Annotated[int, typer.Option(min=1, help="The most similar rows to verify a row against.")] = CANDIDATES,
    skip_crowds: Annotated[bool, typer.Option(help="Finish a large table sooner, and find fewer duplicates.")] = False,
    cache: terminal.Cache = True,
    encoding: terminal.Encoding = None,
    escape: terminal.Escape = True,
    engine: terminal.Engine = "local",
    ray_address: terminal.RayAddress = None,
    workers: terminal.Workers = None,
    model: terminal.Model = "default",
    encoder: terminal.Encoder = ENCODER,
    backend: terminal.Backend = "auto",
    device: terminal.Device = None,
    positive_label: terminal.PositiveLabel = None,
    as_json: terminal.Json = False,
) -> None:
    """Group the rows that say the same thing, with every merge verified by the pair model."""
    terminal.check_one_printer(as_json, output)
    from ..duplicates.table import dedupe_table
    from ..judge.ray_engine import make_engine

    runner = make_engine(engine, ray_address, workers)
    with terminal.Bars() as bars:
        summary = dedupe_table(
            source,
            output,
            column=column,
            key=key,
            strip_mail=strip_mail,
            against=against,
            against_column=against_column,
            drop=drop,
            encoding=encoding,
            escape=escape,
            on_notice=say,
            threshold=threshold,
            candidates=candidates,
            skip_crowds=skip_crowds,
            cache=cache,
            engine=runner,
            model=open_model(model, backend, device, positive_label),
            encoder=encoder,
            device=device,
            on_progress=bars.show,
        )
    if as_json:
        print_json(asdict(summary))
    else:
        _show(summary, against)


def _show(summary: "DedupeSummary", against: str | None) -> None:
    from ..duplicates.results import CAPPED
    from ..files.tables.cells import shown
    from ..files.tables.table import count_of

    repeats = f"a row of {against}" if against else f"another, in {count_of(summary.groups, 'group')}"
    say(
        f"{count_of(summary.rows, 'row')} of {summary.column!r}: {summary.duplicates:,} repeating {repeats}; "
        f"{summary.kept:,} kept. The model verified {count_of(summary.verified_pairs, 'pair')}."
    )
    for note, count in summary.notes.items():
        say(f"  {count:,} × {note}" + (": raise --candidates" if note == CAPPED else ""))
    if summary.largest_groups:
        say("The largest groups, each with its least certain duplicate:")
    for group in summary.largest_groups:
        say(f"  row {group.row}, {count_of(len(group.duplicates), 'duplicate')}: {shown(group.text, 90)}")
        say(f"    {shown(group.example, 90)}")
