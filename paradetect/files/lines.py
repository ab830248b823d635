"""Text files line by line."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from paradetect.errors import InputError
from paradetect.files import limits
from paradetect.files.encoding import decode_blocks
from paradetect.files.source import STANDARD_INPUT, Source, open_binary, unpacked_blocks


def read_lines(path: Source) -> Iterator[str]:
    """Stream the lines of a plain or gzipped text file of any size, without their line ends.

    Only CR, LF and CRLF end a line. Blank lines are kept, so parallel files stay aligned.
    """
    piped = os.fspath(path) == "-"
    name = STANDARD_INPUT if piped else os.fspath(path)
    with nullcontext(sys.stdin.buffer) if piped else open_binary(Path(name).expanduser(), name) as stream:
        for line in split_lines(decode_blocks(unpacked_blocks(stream, name, None), name), name):
            yield line.rstrip("\r\n")


def split_lines(texts: Iterable[str], name: str) -> Iterator[str]:
    """Lines with their ends. `str.splitlines` will not do: it also splits at U+2028 and its kin."""
    rest = ""
    for text in texts:
        lines = io.StringIO(rest + text, newline="").readlines()
        # A final CR waits too, since its LF may open the next block.
        rest = lines.pop() if lines and not lines[-1].endswith("\n") else ""
        if len(rest) > limits.MAX_LINE_CHARACTERS:
            raise InputError(
                f"{name} has a line of more than {limits.MAX_LINE_CHARACTERS:,} characters, the limit. "
                "Put each row on a line of its own."
            )
        yield from lines
    if rest:
        yield rest
