"""`paradetect match`: the entry of a list that answers each query."""

import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from . import terminal
from .terminal import print_json, say


def match(
    against: Annotated[str, typer.Option(help="The list: such a file, or the folder of a saved matcher.")],
    source: Annotated[
        str | None, typer.Argument(metavar="QUERIES", help="A table, or a .txt with one query a line.")
    ] = None,
    output: Annotated[
        str | None, typer.Option(help="Where the queries go, with their matches; - for standard output.")
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(help="The queries' column, by name or position from 1. Repeat it for several.")
    ] = None,
    against_column: Annotated[list[str] | None, typer.Option(help="The column of the list's texts.")] = None,
    id_column: Annotated[str | None, typer.Option(help="The list's ids. By default `id`, or the row numbers.")] = None,
    runners_up: Annotated[int, typer.Option(min=0, help="Also write this many further entries for each query.")] = 0,
    calibrate: Annotated[
        str | None, typer.Option(help="Set the threshold from this table of real queries and their right ids.")
    ] = None,
    max_wrong: Annotated[float, typer.Option(help="With --calibrate: the share that may be answered wrongly.")] = 0.02,
    save: Annotated[str | None, typer.Option(help="Save the matcher to this folder, for --against.")] = None,
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, help="The lowest score of a match: 0.2, or 0.55 with --both-ways.")
    ] = None,
    both_ways: Annotated[
        bool | None, typer.Option("--both-ways/--one-way", help="Whether a query may not say more than its entry.")
    ] = None,
    candidates: Annotated[int | None, typer.Option(min=1, help="How many near entries are verified: 3.")] = None,
    model: Annotated[str | None, typer.Option(help="matching, strict, multilingual, a folder or a Hub id.")] = None,
    encoder: Annotated[str | None, typer.Option(help="The sentence encoder: a folder or a Hub id.")] = None,
    strip_mail: Annotated[
        bool | None, typer.Option("--strip-mail/--no-strip-mail", help="Leave greetings and signatures out.")
    ] = None,
    cache: terminal.Cache = True,
    encoding: terminal.Encoding = None,
    escape: terminal.Escape = True,
    device: terminal.Device = None,
    as_json: terminal.Json = False,
) -> None:
    """Find the entry of a list, such as an FAQ, that answers each query, or say that none does."""
    if calibrate is None and not (source and output):
        raise InputError("Give the queries and a place for their matches: match QUERIES --against LIST --output FILE.")
    terminal.check_one_printer(as_json, output or "")
    from ..files.tables.table import count_of
    from ..matching.table import match_table

    # What is not given stays as it is in a saved matcher.
    settings = {"threshold": threshold, "both_ways": both_ways, "candidates": candidates, "strip_mail": strip_mail}
    settings |= {"model": model, "encoder": encoder}  # type: ignore[dict-item]
    with terminal.Bars() as bars, tempfile.TemporaryDirectory() as scratch:
        summary = match_table(
            source or str(calibrate),
            output or Path(scratch, "matches.jsonl"),
            against,
            column=column,
            against_column=against_column,
            id_column=id_column,
            runners_up=runners_up,
            calibrate=calibrate,
            max_wrong=max_wrong,
            save=save,
            encoding=encoding,
            escape=escape,
            on_progress=bars.show,
            on_notice=say,
            cache=cache,
            device=terminal.check_device(device),
            **{name: value for name, value in settings.items() if value is not None},
        )
    if as_json:
        print_json(asdict(summary))
    else:
        say(
            f"{count_of(summary.rows, 'row')} of {summary.column!r}, against a list of {summary.entries:,}: "
            f"{summary.matched:,} with a match, and {summary.rows - summary.matched:,} with none."
        )
