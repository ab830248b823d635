"""Text files line by line."""

import io
from collections.abc import Iterable, Iterator

from paradetect.errors import InputError
from paradetect.files import limits
from paradetect.files.encoding import decode_blocks
from paradetect.files.source import Source, local_file


def read_lines(path: Source) -> Iterator[str]:
    """Stream the lines of a plain or gzipped text file of any size, without their line ends.

    Only CR, LF and CRLF end a line. Blank lines are kept, so parallel files stay aligned.
    """
    with local_file(path) as file:
        for line in split_lines(decode_blocks(file.blocks(limited=False), file.name), file.name):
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
