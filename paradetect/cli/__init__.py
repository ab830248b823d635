"""The `paradetect` command: parse, call the library, show.

Each command imports the library inside its function, so that help and a mistyped flag wait for no import of torch.
"""

import io
import os
import sys
import warnings
from collections.abc import Sequence

import typer

from .. import __version__
from ..errors import InputError, UnknownTextWarning, is_full_disk
from .base import Command
from .cache import cache
from .check import check
from .compare import compare
from .dedupe import dedupe
from .demo import demo, space
from .evaluate import evaluate
from .hub import publish
from .match import match
from .reproduce import reproduce
from .score import score
from .serve import serve
from .terminal import say
from .train import train
from .translate import translate

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    score,
    compare,
    evaluate,
    check,
    dedupe,
    match,
    translate,
    reproduce,
    serve,
    demo,
    publish,
    space,
    cache,
):
    app.command(cls=Command)(command)
app.add_typer(train, name="train")


# Typer's own --help option imports pydantic even when it is not given, which doubles the time of a quick answer.
@app.callback(invoke_without_command=True, add_help_option=False)
def _root(
    context: typer.Context,
    version: bool = typer.Option(False, "--version", help="Print the version."),
    wants_help: bool = typer.Option(False, "--help", help="Show this message and exit."),
) -> None:
    """Do these two texts say the same thing?"""
    if wants_help or context.invoked_subcommand is None:
        print(__version__ if version else context.get_help())
        raise typer.Exit


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status: 2, with one line, for a mistake that the user can mend."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A character that the console's encoding lacks is shown as its code, as it is on standard error.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            # The commands say this in their own words, beside the pair that it concerns.
            warnings.simplefilter("ignore", UnknownTextWarning)
            # On Windows, Click would otherwise expand *, ~ and %NAME% in a user's texts.
            return app(arguments, prog_name="paradetect", standalone_mode=False, windows_expand_args=False) or 0
    except InputError as error:
        say(f"error: {error}")
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        say(f"error: {error.format_message()} See `{context.command_path if context else 'paradetect'} --help`.")
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would otherwise complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        say(f"error: {error}")
    except Exception as error:
        if not is_full_disk(error):
            raise
        say("error: The disk is full: free some space, and repeat the command.")
    return 2
