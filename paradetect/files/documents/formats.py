"""Choose a file's reader. The content decides, since an extension can be wrong."""

import binascii
import email
import email.policy
import re
import tempfile
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import ParseError

import webencodings

from ...errors import InputError
from .. import limits
from ..decoding import TextFile
from ..source import LocalFile, extension
from ..tables.workbook import OLE_MAGIC, ZIP_MAGIC
from .odt import is_open_document, read_flat_odt, read_odt
from .office_xml import Archive
from .paragraphs import Paragraph, Piece, Reading
from .pdf import read_pdf
from .rtf import read_rtf
from .web import read_html, read_markdown
from .word import is_word_file, read_word

FORMATS = ".txt, .md, .html, .rtf, .odt, .fodt, .docx or .pdf"
_DECLARED = re.compile(rb"""(?is)\s*<(?:.*?<)?meta\s[^>]*charset\s*=\s*["']?([\w-]+)""")
_WEB_PAGE = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", re.IGNORECASE)


def read_format(
    file: LocalFile, notices: list[str], *, outline: bool = False, is_embedded: bool = False
) -> Reading | str:
    """A file's paragraphs, or the text of a plain one. What was guessed of its encoding is added to `notices`."""
    start, suffix = file.start(1024), extension(file.path)
    if start.lstrip().startswith(b"%PDF-") or (start and suffix == ".pdf"):
        return read_pdf(file, outline)
    if start.startswith(OLE_MAGIC):
        raise InputError(f"{file.name} is encrypted, or an old Office file. Save it as .docx without a password.")
    if start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{\\rtf"):
        return read_rtf(file.path.read_bytes().removeprefix(b"\xef\xbb\xbf"), file.name)
    if start.startswith(ZIP_MAGIC) or (start and suffix in (".docx", ".odt")):
        return _read_archive(file, suffix, is_embedded)
    if suffix == ".fodt" or b"<office:document" in start:
        try:
            return read_flat_odt(file.path.read_bytes())
        except (ParseError, ValueError) as error:
            raise InputError(f"{file.name} is a damaged OpenDocument file. Copy or save it again.") from error
    return _read_text(file, suffix, notices)


def _read_archive(file: LocalFile, suffix: str, is_embedded: bool) -> Reading:
    try:
        with zipfile.ZipFile(file.path) as opened:
            archive = Archive(opened, file.name)
            if is_word_file(archive):
                return read_word(archive, _refuse_embedded if is_embedded else _read_embedded)
            if is_open_document(archive):
                return read_odt(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ParseError, OSError, binascii.Error) as error:
        kind = "OpenDocument" if suffix == ".odt" else "Word"
        raise InputError(f"{file.name} is a damaged {kind} file. Copy or save it again.") from error
    raise InputError(
        f"{file.name} is an archive or a format other than .docx and .odt. Save it as one of those, or PDF."
    )


def _read_text(file: LocalFile, suffix: str, notices: list[str]) -> Reading | str:
    file.check_unpacked_size()
    # As in a browser, a page's own word on its encoding wins, unless it starts with a byte-order mark.
    declared = _DECLARED.match(file.start(4096)) if suffix not in (".txt", ".md") and not file.encoding else None
    if declared and (encoding := webencodings.lookup(declared[1].decode())) and not encoding.name.startswith("utf-16"):
        file = replace(file, encoding=encoding.codec_info.name)
    decoded = TextFile(file, f"Save it as {FORMATS}.")
    notices += decoded.notices
    text, is_web_page = "", False
    for block in decoded.blocks():
        text += block
        is_web_page = suffix in (".html", ".htm", ".xhtml") or _WEB_PAGE.match(text[:1024]) is not None
        # Most of a web page is not its text.
        if len(text) > limits.MAX_DOCUMENT_CHARACTERS * (10 if is_web_page else 1):
            raise limits.document_too_large(file.name)
    if is_web_page:
        return read_html(text, file.name, file.path.parent)
    if text.startswith("{\\rtf"):
        raise InputError(f"{file.name} is an RTF file that was saved again as text. Save it as {FORMATS}.")
    return read_markdown(text, file.name, file.path.parent) if suffix in (".md", ".markdown") else text


def _read_embedded(data: bytes, name: str) -> Reading:
    if name.lower().endswith((".mht", ".mhtml")):
        page = email.message_from_bytes(data, policy=email.policy.default).get_body(("html",))
        if page is None:
            raise InputError(f"{name} holds no web page.")
        return read_html(page.get_content(), name)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"embedded{extension(name)}")
        path.write_bytes(data)
        found = read_format(LocalFile(path, name), [], is_embedded=True)
    return Reading([Paragraph([Piece(line)]) for line in found.splitlines()]) if isinstance(found, str) else found


def _refuse_embedded(data: bytes, name: str) -> Reading:
    raise InputError(f"{name} is embedded in a file that is itself embedded.")
