"""Documents, and folders of them, as text in blocks."""

import os
import re
from dataclasses import replace
from pathlib import Path

from ...errors import InputError
from .. import limits
from ..source import LocalFile, Source, local_file
from .blocks import DocumentText
from .formats import FORMATS, read_format
from .layout import lay_out
from .plain import plain_document

# What operating systems and open editors leave beside people's files.
_CLUTTER = re.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE)
_UNDECODED = re.compile("[\ufffd\ue000-\uf8ff\x00-\x08\x0e-\x1f]")


def read_document(
    path: Source,
    name: str | None = None,
    *,
    outline: bool = False,
    with_hidden: bool = False,
    encoding: str | None = None,
) -> DocumentText:
    """A file's text and blocks, or an `InputError` that says why there are none.

    Args:
        path: A .txt, .md, .html, .rtf, .odt, .docx or .pdf file, or `-` for standard input.
        name: What messages call the file; by default, its path.
        outline: Whether to mark headings and list items as Markdown does, and to keep a table's row on one line.
        with_hidden: Whether to read the paragraphs that are hidden as a whole, such as the folded parts of a page.
        encoding: That of a text or a web page, in place of the one that it declares or that is guessed.
    """
    notices: list[str] = []
    with local_file(path) as opened:
        file = LocalFile(opened.path, name or opened.name, encoding)
        if file.path.stat().st_size > limits.MAX_DOCUMENT_BYTES:
            raise limits.document_too_large(file.name)
        found = read_format(file, notices, outline=outline)
    if isinstance(found, str):
        check_document_text(found, file.name)
        return replace(plain_document(found), notices=tuple(notices))

    document = lay_out(found.paragraphs, outline=outline, with_hidden=with_hidden)
    if document.hidden and not any(map(str.isalnum, document.text)):
        raise InputError(
            f"{file.name} has no text but what is white, tiny or hidden. Make it visible, and save it again."
        )
    check_document_text(document.text, file.name)
    notices += (f"{file.name} was read in part: {gap}." for gap in dict.fromkeys(found.gaps))
    return replace(document, notices=tuple(notices), is_whole=not found.gaps)


def check_document_text(text: str, name: str) -> None:
    if len(text) > limits.MAX_DOCUMENT_CHARACTERS:
        raise limits.document_too_large(name)
    if not any(map(str.isalnum, text)):
        raise InputError(f"{name} has no text: it is empty, or holds only pictures.")
    if len(_UNDECODED.findall(text)) > len(text) / 3:
        raise InputError(f"{name} has text that cannot be decoded. Save it again, or run OCR on it.")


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
        raise InputError(f"The folder {path} has no files. Put {FORMATS} files in it.")
    return found
