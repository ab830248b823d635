"""Text files, in whatever encoding they were saved."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

import chardet

from ..errors import InputError, option
from . import limits, source
from .source import LocalFile, Source, local_file

# What Windows, macOS and spreadsheets save. Among all that it knows, chardet reads "£5" or "café" as a DOS code page.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac_roman", "koi8_r"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5"),
)
# English with a few accents fits several code pages about as well, and far more files are Windows-1252.
_WEIGHTS: dict[str | None, float] = {"cp1252": 1.5}
_SAMPLE_BYTES = 200_000
_SAMPLE_LINES = 200
_SAVE_AS_TABLE = "Save it as text (CSV, TSV or JSON Lines, plain or gzipped); a table may also be xlsx or Parquet."


class TextFile:
    """A plain or gzipped file as text, streamed as often as it is asked for. `cure` says how to save a binary one."""

    def __init__(self, file: LocalFile, cure: str = _SAVE_AS_TABLE) -> None:
        encoding = file.encoding or _guess(file)
        if encoding is None:
            raise InputError(f"{file.name} is a binary file of a kind that cannot be read here. {cure}")
        self._file, self.name, self.encoding = file, file.name, encoding
        notice = f"{file.name} was read as {encoding}, a guess. If letters look wrong, give {option('encoding')}."
        self.notices = [] if file.encoding or encoding.startswith(("ascii", "utf")) else [notice]

    def blocks(self) -> Iterator[str]:
        return self._pieces(lambda stream: stream.read(source.BLOCK_BYTES))

    def lines(self) -> Iterator[str]:
        """The lines with their ends, which are CR, LF or CRLF."""
        for line in self._pieces(lambda stream: stream.readline(limits.MAX_LINE_CHARACTERS + 1)):
            if len(line) > limits.MAX_LINE_CHARACTERS:
                raise InputError(
                    f"{self.name} has a line of more than {limits.MAX_LINE_CHARACTERS:,} characters, the limit. "
                    "Put each row on a line of its own."
                )
            yield line

    def _pieces(self, read: Callable[[io.TextIOWrapper], str]) -> Iterator[str]:
        try:
            with self._file.open() as raw, io.TextIOWrapper(raw, self.encoding, newline="") as stream:
                piece = read(stream).removeprefix("\ufeff")
                while piece:
                    yield piece
                    piece = read(stream)
        except LookupError:
            raise InputError(f"{self.encoding!r} is no encoding. Name one such as utf-8 or windows-1252.") from None
        except UnicodeError as error:
            cure = f"or in another encoding. Give {option('encoding')}, or save it again as UTF-8."
            raise InputError(f"{self.name} is damaged or cut-off {self.encoding.upper()}, {cure}") from error


def read_lines(path: Source, encoding: str | None = None) -> Iterator[str]:
    """Stream the lines of a text file, without their line ends.

    Only CR, LF and CRLF end a line. Blank lines are kept, so parallel files stay aligned.

    Args:
        path: A plain or gzipped file of any size, or `-` for standard input.
        encoding: The file's encoding. By default it is guessed.
    """
    with local_file(path, encoding) as file:
        yield from (line.rstrip("\r\n") for line in TextFile(file).lines())


def _guess(file: LocalFile) -> str | None:
    """From the lines that show it: a long English table may have its only accent in its last row."""
    with file.open() as stream:
        sample = stream.read(_SAMPLE_BYTES)
        if b"\0" not in sample:  # UTF-16 and binary files have no lines to choose from
            stream.seek(0)
            lines = iter(partial(stream.readline, _SAMPLE_BYTES), b"")
            telling = b"".join(islice((line for line in lines if not line.isascii()), _SAMPLE_LINES))
            sample = (telling or sample).translate(None, b"\a\b\f\x1b")  # control codes mislead chardet
    guesses = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_ENCODINGS, compat_names=False)
    return max(guesses, key=lambda guess: guess["confidence"] * _WEIGHTS.get(guess["encoding"], 1))["encoding"]
