"""`paradetect translate`: the paper's GRU as the translator that it was trained to be."""

import warnings
from typing import Annotated

import typer

from ..defaults import BEAMS
from ..errors import InputError, LongSentenceWarning, UnknownTextWarning
from .terminal import printable, say


def translate(
    texts: Annotated[list[str] | None, typer.Argument(metavar="[TEXT]...", help="Each text in quotes.")] = None,
    source: Annotated[
        str | None, typer.Option("--input", help="A text file with a text on each line; - for standard input.")
    ] = None,
    model: Annotated[str, typer.Option(help="gru, or the folder or Hub id of a GRU that you trained.")] = "gru",
    beams: Annotated[int, typer.Option(help="How many beginnings the search keeps. 1 is the fastest.")] = BEAMS,
) -> None:
    """Translate everyday English into French with the paper's GRU, and print a line for each text."""
    if bool(texts) == (source is not None):
        raise InputError('Give either texts, as in translate "Good morning.", or a file: translate --input FILE.')
    from ..files.decoding import read_lines
    from ..translation import translate as translate_texts

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UnknownTextWarning)
        warnings.simplefilter("always", LongSentenceWarning)
        translations = translate_texts(texts or list(read_lines(source or "-")), model=model, beams=beams)
    for translation in translations:
        print(printable(translation))
    for warning in caught:
        say(f"warning: {warning.message}")
