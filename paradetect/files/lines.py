"""Text files line by line."""

import io
import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from ..errors import InputError
from . import limits
from .encoding import decode_blocks
from .source import Source, extension, local_file
from .tables.table import Row, Table, check_cells

# The `version` of a table that is a plain list.
LINES = "lines"


def read_lines(path: Source) -> Iterator[str]:
    """Stream the lines of a plain or gzipped text file of any size, without their line ends.

    Only CR, LF and CRLF end a line. Blank lines are kept, so parallel files stay aligned.
    """
    with local_file(path) as file:
        for line in split_lines(decode_blocks(file.blocks(limited=False), file.name), file.name):
            yield line.rstrip("\r\n")


def is_line_list(path: Source) -> bool:
    """Whether this is a .txt file with one item a line, and not a table with tabs."""
    if extension(path) != ".txt" or not os.path.isfile(os.path.expanduser(path)):
        return False
    filled = [line for line in islice(read_lines(path), 1000) if line.strip()]
    return 2 * sum("\t" in line.strip() for line in filled) <= len(filled)


def line_table(path: Source) -> Table:
    """A table of one column, with a row for every line. No line is a header, and no quote mark is special."""
    name = os.fspath(path)

    def rows() -> Iterator[Row]:
        for number, line in enumerate(read_lines(path), 1):
            check_cells([line], number, name)
            yield Row(number, [line])

    total = sum(1 for _ in rows())
    return Table(name, ["text"], total, rows, has_header=False, path=Path(path).expanduser(), version=LINES)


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
