"""Text files line by line."""

from collections.abc import Iterator

from .decoding import TextFile
from .source import Source, local_file


def read_lines(path: Source) -> Iterator[str]:
    """Stream the lines of a text file, without their line ends.

    Only CR, LF and CRLF end a line. Blank lines are kept, so parallel files stay aligned.

    Args:
        path: A plain or gzipped file of any size, or `-` for standard input.
    """
    with local_file(path) as file:
        for line in TextFile(file).lines():
            yield line.rstrip("\r\n")
