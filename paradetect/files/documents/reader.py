"""Documents, and folders of them, as text."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from ...errors import InputError
from .. import limits
from ..decoding import TextFile
from ..source import LocalFile, Source, extension, local_file
from ..tables.workbook import OLE_MAGIC, ZIP_MAGIC
from .formats import html_text, markdown_text, pdf_text
from .word import docx_text

_WEB_PAGE = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", re.IGNORECASE)
# What operating systems and open editors leave beside people's files.
_CLUTTER = re.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE)
_UNDECODED = re.compile("[\ufffd\ue000-\uf8ff\x00-\x08\x0e-\x1f]")
_FORMATS = ".txt, .md, .html, .docx or .pdf"


@dataclass(frozen=True)
class DocumentText:
    text: str
    notices: tuple[str, ...] = ()  # what was guessed or could not be read, to show to the user
    is_whole: bool = True


def read_document(path: Source, name: str | None = None, *, outline: bool = False) -> DocumentText:
    """A file's text, or an `InputError` that says why there is none. The content decides the format.

    Args:
        path: A .txt, .md, .html, .docx or .pdf file, or `-` for standard input.
        name: What messages call the file; by default, its path.
        outline: Whether to mark headings and list items as Markdown does, and to keep a table's row on one line.
    """
    notices: list[str] = []
    pictures: list[int] = []
    with local_file(path) as found:
        file = LocalFile(found.path, name or found.name)
        if file.path.stat().st_size > limits.MAX_DOCUMENT_BYTES:
            raise limits.document_too_large(file.name)
        start, suffix = file.start(1024), extension(file.path)
        if start.lstrip().startswith(b"%PDF-") or (start and suffix == ".pdf"):
            text, pictures = pdf_text(file)
            if pictures:
                pages = f"{'pages' if len(pictures) > 1 else 'page'} {', '.join(map(str, pictures))}"
                notices.append(f"{file.name} was read in part: {pages} may be scanned. Run OCR to check all of it.")
        elif start.startswith(OLE_MAGIC):
            raise InputError(f"{file.name} is encrypted, or an old Office file. Save it as .docx without a password.")
        elif start.startswith(ZIP_MAGIC) or (start and suffix == ".docx"):
            text = docx_text(file, outline)
        else:
            text = _marked_up_text(file, suffix, outline, notices)
    check_document_text(text, file.name)
    return DocumentText(text, tuple(notices), is_whole=not pictures)


def check_document_text(text: str, name: str) -> None:
    if len(text) > limits.MAX_DOCUMENT_CHARACTERS:
        raise limits.document_too_large(name)
    if not any(map(str.isalnum, text)):
        raise InputError(f"{name} has no text: it is empty, or holds only pictures.")
    if len(_UNDECODED.findall(text)) > len(text) / 3:
        raise InputError(f"{name} has text that cannot be decoded. Save it again, or run OCR on it.")


def _marked_up_text(file: LocalFile, suffix: str, outline: bool, notices: list[str]) -> str:
    file.check_unpacked_size()
    decoded = TextFile(file, f"Save it as {_FORMATS}.")
    notices += decoded.notices
    text, is_web_page = "", False
    for block in decoded.blocks():
        text += block
        is_web_page = suffix in (".html", ".htm", ".xhtml") or _WEB_PAGE.match(text[:1024]) is not None
        # Most of a web page is not its text.
        if len(text) > limits.MAX_DOCUMENT_CHARACTERS * (10 if is_web_page else 1):
            raise limits.document_too_large(file.name)
    if text.startswith("{\\rtf"):
        raise InputError(f"{file.name} is an RTF file. Save it as {_FORMATS}.")
    if is_web_page:
        return html_text(text, outline)
    return markdown_text(text, outline) if suffix in (".md", ".markdown") else text


def document_paths(path: Source) -> list[Path]:
    """The file itself, or the files in and below a folder, in the order of their names."""
    root = Path(os.path.expanduser(path))
    if not os.path.isdir(root):
        if os.fspath(path) != "-" and not os.path.exists(root):
            raise InputError(f"There is no file or folder {os.fspath(path)[:200]}. Check the path.")
        return [root]
    found: list[Path] = []
    seen = set()
    failures: list[OSError] = []
    for folder, folders, files in os.walk(root, onerror=failures.append, followlinks=True):
        seen.add(os.path.realpath(folder))
        folders[:] = [
            name
            for name in sorted(folders)
            if not _CLUTTER.fullmatch(name) and os.path.realpath(Path(folder, name)) not in seen
        ]
        paths = (Path(folder, name) for name in sorted(files) if not _CLUTTER.fullmatch(name))
        found += [path for path in paths if path.is_file() or not path.exists()]
    # A folder that cannot be listed is returned, so that it is named among the unread.
    found += [Path(failure.filename) for failure in failures]
    if not found:
        raise InputError(f"The folder {path} has no files. Put {_FORMATS} files in it.")
    return found
