"""`paradetect reproduce`: both papers' tables and figures."""

from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from . import terminal
from .terminal import print_json, say, split_names
from .train import expand

_SYSTEMS = "ngram, doc2vec, bert, pooled, tfkld, ferguson, siamese, translation, transfer, joint"
Pairs = Annotated[str | None, Option(help="A file of this corpus's labelled pairs, to test on.")]


def reproduce(
    output: Annotated[Path, Option(help="A folder for the tables, the plots and the finished steps.")],
    only: Annotated[str | None, Option(help=f"Systems, with commas: {_SYSTEMS}.")] = None,
    full: Annotated[bool, Option("--full", help="Also retrain the encoder, and search joint training.")] = False,
    data: Annotated[Path | None, Option(help="A folder of all the corpora, laid out as in docs/results.md.")] = None,
    mrpc: Annotated[str | None, Option(help="The folder of MRPC's original release.")] = None,
    paws: Pairs = None,
    qqp: Pairs = None,
    pan: Pairs = None,
    twitter: Pairs = None,
    glove: Annotated[list[str] | None, Option(help="A GloVe text file or zip. Repeat it for more sizes.")] = None,
    translations: Annotated[list[str] | None, Option(help="Sentences with their translations. Repeatable.")] = None,
    languages: Annotated[tuple[str, str] | None, Option(help="The source and target keys of a Hub corpus.")] = None,
    bert: Annotated[str | None, Option(help="Another encoder than bert-large-uncased.")] = None,
    vectors: Annotated[str | None, Option(help="Other word vectors than the bundled models', as for train.")] = None,
    trials: Annotated[int | None, Option(min=1, help="How many settings the search tries.")] = None,
    steps: Annotated[int | None, Option(min=1, help="Steps of joint training; a cap on --full's encoder.")] = None,
    as_json: terminal.Json = False,
) -> None:
    """Measure every system of both papers beside its published figures. Repeat the command to go on."""
    from .. import reproduction
    from ..reproduction.sections import Section, markdown

    named: dict[str, Any] = {"mrpc": mrpc, "paws": paws, "qqp": qqp, "pan": pan, "twitter": twitter, "bert": bert}
    named |= {"vectors": vectors, "languages": languages}
    for name, sources in (("glove", glove), ("translations", translations)):
        named[name] = [path for source in sources or () for path in expand(source)]
    inputs = reproduction.Inputs(**{name: value for name, value in named.items() if value})
    rows = reproduction.reproduce(
        output,
        inputs.filled_from(data) if data else inputs,
        only=split_names(only),
        full=full,
        trials=trials or reproduction.TRIALS,
        steps=steps,
    )
    if as_json:
        print_json(rows)
    else:
        for title, own in groupby(rows, lambda row: row["table"]):
            print(markdown(Section(title, rows=list(own))), end="\n\n")
    say(f"Wrote {output / 'results.md'}.")
