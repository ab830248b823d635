"""Bytes to text, in one pass, without being told the encoding."""

import codecs
import re
from collections.abc import Callable, Iterator
from itertools import chain

from ..errors import InputError

# UTF-32 comes first: its little-endian mark starts with that of UTF-16.
_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_BINARY_STARTS = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"PK\x03\x04", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
_SAVE_AS_TABLE = "Save it as text (CSV, TSV or JSON Lines, plain or gzipped); a table may also be xlsx or Parquet."
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")

# Windows gives its five unassigned bytes the code points of the same number; Python's codec refuses them.
_WINDOWS_1252 = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)}
_ESCAPED_TO_WINDOWS_1252 = {0xDC00 + byte: character for byte, character in _WINDOWS_1252.items()}
# An accent before punctuation in Windows-1252, as in CAFÉ’S or « café », can be valid UTF-8. It then gives a
# letter of a rare block, or a lone character of another script at the end of a Latin word.
_ACCIDENTAL_UTF8 = re.compile(
    r"[\u0180-\u02ff\u0500-\u058f\u0700-\u07ff]|(?<=[A-Za-z])[\u0370-\u1dff\u2800-\ufdff](?![^\x00-\x7f])"
)
_TELLTALE_UTF8 = re.compile(rb"\xe2\x80[\x90-\xa6]|\xc3[\xa0-\xbf]")

_LATIN_ENCODINGS = ("cp1252", "mac_roman", "cp1250", "cp850")  # the likeliest first
_OTHER_ENCODINGS = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5"]
_HIGH_RUN = re.compile(rb"[\x80-\xff]{4,}")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_NON_ASCII_AFTER_LETTER = re.compile(r"(?<=[a-z])([^\x00-\x7f])(?=([a-z]?))")
_MAY_JOIN_LETTERS = "’‘´–—…·\xa0\xad"


def decode_blocks(
    blocks: Iterator[bytes], name: str, notify: Callable[[str], None] | None = None, cure: str = _SAVE_AS_TABLE
) -> Iterator[str]:
    """Decode a file block by block. `notify` hears of an encoding that was only a guess."""
    first = next(blocks, b"")
    wide = _wide_encoding(first)
    preview = first[:8192].decode(wide or "latin-1", "replace")
    # One random byte in twelve is a control character. Text has few, though a short file may have its share.
    tolerated = max(min(16, len(preview) // 4), len(preview) // 30)
    if first.startswith(_BINARY_STARTS) or len(_CONTROL.findall(preview)) > tolerated:
        raise InputError(f"{name} is a binary file of a kind that cannot be read here. {cure}")
    blocks = chain([first], blocks)
    texts = _decode_wide(blocks, wide, name) if wide else _decode_narrow(blocks, name, notify)
    yield next(texts, "").lstrip("\ufeff")
    yield from texts


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _WIDE_MARKS.items():
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte of spaces, digits and Latin letters.
    sample = start[:4096]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(2, len(sample) // 16) and min(even, odd) * 10 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_wide(blocks: Iterator[bytes], encoding: str, name: str) -> Iterator[str]:
    try:
        yield from codecs.iterdecode(blocks, encoding)
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is damaged or cut-off {encoding.upper()}. Save it again as UTF-8.") from error


def _decode_narrow(blocks: Iterator[bytes], name: str, notify: Callable[[str], None] | None) -> Iterator[str]:
    """UTF-8 wherever it is valid, so that a late accent or an appended file needs no second pass."""
    legacy = None
    for block in _whole_characters(blocks):
        try:
            text = block.decode()
        except UnicodeDecodeError:
            text = None
        if text is None or legacy:
            lines = block.splitlines(keepends=True)
            if legacy is None:
                legacy = _guess_legacy(b"".join(line for line in lines if _as_utf8(line) is None))
                if notify and legacy != "cp1252":
                    notify(f"{name} was read as {legacy}, a guess. If letters look wrong, save it as UTF-8.")
            text = "".join(_decode_line(line, legacy, name) for line in lines)
        yield text


def _whole_characters(blocks: Iterator[bytes]) -> Iterator[bytes]:
    rest = b""
    for block in blocks:
        block = rest + block
        cut = (
            max(block.rfind(b"\n"), block.rfind(b"\r")) + 1
            or block.rfind(b" ") + 1
            or codecs.utf_8_decode(block, "surrogateescape", False)[1]
        )
        rest = block[cut:]
        yield block[:cut]
    yield rest


def _as_utf8(line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return None


def _decode_line(line: bytes, legacy: str, name: str) -> str:
    text = _as_utf8(line)
    if text is not None and (text.isascii() or not _ACCIDENTAL_UTF8.sub("", text).isascii()):
        return text
    if legacy == "cp1252":
        if _TELLTALE_UTF8.search(line):
            return line.decode(errors="surrogateescape").translate(_ESCAPED_TO_WINDOWS_1252)
        return line.decode("latin-1").translate(_WINDOWS_1252)
    try:
        return line.decode(legacy)
    except UnicodeDecodeError as error:
        raise InputError(f"Cannot tell the encoding of {name}. Save it as UTF-8.") from error


def _guess_legacy(sample: bytes) -> str:
    """Windows-1252, unless the text reads badly in it. Detectors alone often mistake it for a neighbour."""
    if _TELLTALE_UTF8.search(sample) and len(sample.decode(errors="ignore").encode()) > 0.98 * len(sample):
        return "cp1252"  # UTF-8 with a few stray bytes
    if 2 * sum(map(len, _HIGH_RUN.findall(sample))) > max(24, len(_HIGH_BYTE.findall(sample))):
        from charset_normalizer import from_bytes

        if best := from_bytes(sample, cp_isolation=_OTHER_ENCODINGS).best():
            return best.encoding
    oddities = {encoding: _oddities(sample.decode(encoding, "replace")) for encoding in _LATIN_ENCODINGS}
    best_latin = min(oddities, key=oddities.__getitem__)
    odd = oddities["cp1252"]
    clearly_better = odd >= max(2, 3 * oddities[best_latin], len(_HIGH_BYTE.findall(sample)) / 10)
    return best_latin if clearly_better else "cp1252"


def _oddities(text: str) -> int:
    """Count what a wrong encoding makes of accents: capitals and symbols inside lower-case words."""
    return text.count("\ufffd") + sum(
        character.isupper() or bool(after and not character.islower() and character not in _MAY_JOIN_LETTERS)
        for character, after in _NON_ASCII_AFTER_LETTER.findall(text)
    )
