"""Text files, in whatever encoding they were saved."""

import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

import chardet

from ..errors import InputError
from . import limits, source
from .source import LocalFile

# What Windows, macOS and spreadsheets save. Among all that it knows, chardet reads "£5" or "café" as a DOS code page.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac_roman", "cp1250", "cp1251", "koi8_r", "cp1253", "cp1255", "cp1256"),
    *("cp932", "gb18030", "cp949", "big5"),
)
# In English text with a few accents, chardet finds several code pages about as likely: "naïve" may be Mac Roman, and
# "après" Central European. Far more files are Windows-1252, so it wins such a close call.
_WEIGHTS: dict[str | None, float] = {"cp1252": 3}
_SAMPLE_BYTES = 200_000
_SAMPLE_LINES = 200
# UTF-8's accents and quote marks as Windows-1252 shows them. chardet gives one encoding for two files that were joined.
_GARBLED = re.compile("Ã[\xa0-\xbf]|â€[˜™œ“”¦]")
_SAVE_AS_TABLE = "Save it as text (CSV, TSV or JSON Lines, plain or gzipped); a table may also be xlsx or Parquet."


class TextFile:
    """A plain or gzipped file as text, streamed as often as it is asked for. `cure` says how to save a binary one."""

    def __init__(self, file: LocalFile, cure: str = _SAVE_AS_TABLE) -> None:
        guesses = chardet.detect_all(
            _sample(file), ignore_threshold=True, include_encodings=_ENCODINGS, compat_names=False
        )
        encoding = max(guesses, key=lambda guess: guess["confidence"] * _WEIGHTS.get(guess["encoding"], 1))["encoding"]
        if encoding is None:
            raise InputError(f"{file.name} is a binary file of a kind that cannot be read here. {cure}")
        self._file, self.name, self.encoding = file, file.name, encoding
        self.notices: list[str] = []
        if not str(guesses[0]["encoding"]).startswith(("ascii", "utf", "cp1252")):
            self.notices.append(
                f"{file.name} was read as {encoding}, a guess. If letters look wrong, save it as UTF-8."
            )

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
                while piece := read(stream):
                    if self.encoding == "cp1252" and _GARBLED.search(piece):
                        raise UnicodeError
                    yield piece
        except UnicodeError as error:
            raise InputError(
                f"{self.name} mixes encodings, or is damaged or cut-off {self.encoding.upper()}. "
                "Save all of it again as UTF-8."
            ) from error


def _sample(file: LocalFile) -> bytes:
    """The lines that show a file's encoding. A long English table may have its only accent in its last row."""
    with file.open() as stream:
        start = stream.read(_SAMPLE_BYTES)
        if b"\0" in start:  # UTF-16 and binary files have no lines to choose from
            return start
        stream.seek(0)
        lines = iter(partial(stream.readline, _SAMPLE_BYTES), b"")
        return b"".join(islice((line for line in lines if not line.isascii()), _SAMPLE_LINES)) or start
