"""`paradetect score`: one pair, or a table of pairs."""

from dataclasses import asdict
from functools import partial
from typing import Annotated, Any

import typer

from ..errors import InputError
from . import terminal
from .terminal import TRUNCATED_ADVICE, open_model, print_json, printable, say, split_names

_STYLES = {"number": "cyan", "negation": "red", "name": "magenta", "word_order": "blue", "wording": "yellow"}
_RELATIONS = {
    "same": "each text follows from the other",
    "drops": "the second text says less than the first",
    "adds": "the second text says more than the first",
    "differs": "neither text follows from the other",
}


def score(
    texts: Annotated[list[str] | None, typer.Argument(metavar="[A B]", help="The two texts, each in quotes.")] = None,
    source: Annotated[str | None, typer.Option("--input", help="A table of pairs; - for standard input.")] = None,
    output: Annotated[str | None, typer.Option(help="Where the scored table goes; - for standard output.")] = None,
    columns: terminal.Columns = None,
    encoding: terminal.Encoding = None,
    escape: terminal.Escape = True,
    explain: Annotated[bool, typer.Option("--explain", help="For one pair, also list what differs.")] = False,
    model: terminal.Model = "default",
    threshold: terminal.Threshold = 0.5,
    backend: terminal.Backend = "auto",
    device: terminal.Device = None,
    positive_label: terminal.PositiveLabel = None,
    engine: terminal.Engine = "local",
    ray_address: terminal.RayAddress = None,
    workers: terminal.Workers = None,
    as_json: terminal.Json = False,
) -> None:
    """Judge one pair of texts, or every row of a table."""
    if source is None:
        if len(texts or ()) != 2 or output or columns:
            raise InputError('Give two texts, each in quotes: score "A" "B"; or a table: --input FILE --output FILE.')
        if (engine, ray_address, workers) != ("local", None, None):
            raise InputError("--engine, --ray-address and --workers are for a table: leave them out for one pair.")
        from ..pipeline.inputs import read_pair

        pair = read_pair(texts)
        detect = open_model(model, backend, device, positive_label)
        if advice := detect.advice([pair.key]):
            say(f"warning: {advice}")
        result = detect(pair.text, pair.text_pair, threshold=threshold, explain=explain)
        if result["truncated"]:
            say(f"warning: truncated: the pair is over the model's {detect.max_tokens} tokens, so {TRUNCATED_ADVICE}.")
        if "warning" in result:
            say(f"warning: {result['warning']}")
        if as_json:
            print_json(result)
        else:
            _show_pair(pair.text, pair.text_pair, result)
        return

    if texts or explain:
        raise InputError("Texts and --explain are for one pair: leave them out when you give --input.")
    if output is None:
        raise InputError("A table needs a place for its scores: add --output FILE, or --output - to print them.")
    terminal.check_one_printer(as_json, output)
    from ..judge.ray_engine import make_engine
    from ..scoring.table import TRUNCATED_NOTE, score_table

    runner = make_engine(engine, ray_address, workers)
    detect = open_model(model, backend, device, positive_label)
    with terminal.Bars() as bars:
        summary = score_table(
            detect,
            source,
            output,
            columns=split_names(columns),
            threshold=threshold,
            encoding=encoding,
            escape=escape,
            on_progress=partial(bars.show, "Scoring rows"),
            on_notice=say,
            engine=runner,
        )
    if as_json:
        print_json(asdict(summary))
        return
    resumed = f" ({summary.resumed:,} by an earlier run)" if summary.resumed else ""
    say(f"Compared {' with '.join(map(repr, summary.columns))}.")
    say(
        f"{summary.rows:,} rows: {summary.scored:,} scored{resumed}, {summary.paraphrases:,} of them paraphrases; "
        f"{summary.unscored:,} unscored."
    )
    if summary.relations:
        say(f"Relations: {', '.join(f'{count:,} {relation}' for relation, count in summary.relations.items())}.")
    for note, count in summary.notes.items():
        say(f"  {count:,} × {note}" + (f": {TRUNCATED_ADVICE}" if note == TRUNCATED_NOTE else ""))


def _show_pair(text: str, text_pair: str, result: dict[str, Any]) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    style = "bold green" if result["label"] == "paraphrase" else "bold red"
    console.print(Text.assemble((result["label"], style), f"  {result['score']:.3f}"))
    if "relation" in result:
        console.print(f"relation: {result['relation']} ({_RELATIONS[result['relation']]})")
    if "differences" not in result:
        return

    sides = {"text": Text(printable(text)), "text_pair": Text(printable(text_pair))}
    lines = []
    for difference in result["differences"]:
        style = f"bold {_STYLES[difference['kind']]}"
        parts = []
        for side, marked in sides.items():
            if difference[side]:
                start, end = difference[side]
                marked.stylize(style, start, end)
                parts.append(f'"{marked.plain[start:end]}" [{start}:{end}]')
            else:
                parts.append("nothing")
        lines.append(Text.assemble((f"  {difference['kind']:<11}", style), " -> ".join(parts)))
    console.print(Text.assemble("\nA: ", sides["text"], "\nB: ", sides["text_pair"]))
    console.print("\nWhat differs (a comparison of the words, not the model's reasoning):")
    console.print(Text("\n").join(lines) if lines else "  nothing")

    if "similarity" in result:
        console.print(f"\nCosine similarity: {result['similarity']:.4f}")
    if "members" in result:
        console.print("\nThe ensemble's inputs, and what each adds to the log-odds:")
        for name, value in (result["members"] | result["features"]).items():
            console.print(f"  {name:<22}{value:>8.4f}{result['contributions'][name]:>+8.2f}")
