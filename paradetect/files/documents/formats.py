"""The text of a web page, a Markdown file, a Word file or a PDF.

Paragraphs are parted by a blank line, and a block quotation starts with "> ".
"""

import re
import textwrap
import threading
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from xml.etree import ElementTree

from ...errors import InputError
from .. import limits
from ..source import LocalFile

_UNSEEN = ["head", "script", "style", "template", "svg", "select", "iframe"]
_BLOCKS = (
    "p, div, li, dt, dd, td, th, pre, blockquote, h1, h2, h3, h4, h5, h6, hr, section, article, aside, header, "
    "footer, nav, main, figure, figcaption, caption, address, summary, center, form"
)
# Unicode keeps these for a program's own use.
_BREAK, _QUOTE, _UNQUOTE, _LINE_BREAK = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"

_WORD_PARTS = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_WORD_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\xad"}
# Formatting, the second copy of a text box, and the old place of text that was moved with tracking on.
_WORD_UNSEEN = ("pPr", "Fallback", "moveFrom")

# A page may be a scan if it has a picture and hardly a word, or is filled by one and has words enough for a stamp.
_FEW_WORDS = 12
_STAMP_WORDS = 60
_PDFIUM_LOCK = threading.Lock()


def html_text(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    page.strip_tags(_UNSEEN)
    for selector, before, after in (
        (_BLOCKS, _BREAK, _BREAK),
        ("blockquote", _QUOTE, _UNQUOTE),
        ("br", _LINE_BREAK, ""),
    ):
        for node in page.css(selector):
            node.insert_before(before)
            node.insert_after(after)
    paragraphs, depth = [], 0
    for piece in re.split(f"([{_BREAK}{_QUOTE}{_UNQUOTE}])", page.body.text() if page.body else ""):
        if piece == _QUOTE:
            depth += 1
        elif piece == _UNQUOTE:
            depth -= 1
        elif piece != _BREAK:
            lines = (" ".join(line.split()) for line in re.sub(r"(?<=\w)-\r?\n\s*", "-", piece).split(_LINE_BREAK))
            paragraphs.append(_paragraph("\n".join(lines), depth > 0))
    return "\n\n".join(filter(None, paragraphs))


def _paragraph(text: str, is_quoted: bool) -> str:
    return textwrap.indent(text.strip(), "> ") if is_quoted else text.strip()


def markdown_text(markdown: str) -> str:
    from markdown_it import MarkdownIt

    # Raw HTML stays text, since prose that merely mentions <style> would lose all that follows.
    return html_text(MarkdownIt("js-default").render(markdown))


def docx_text(file: LocalFile) -> str:
    """The body with its tables and text boxes, then the notes. Tracked changes count as accepted.

    python-docx leaves out text boxes, footnotes and whatever was inserted with tracking on.
    """
    try:
        with zipfile.ZipFile(file.path) as archive:
            parts = sorted(
                (entry for entry in archive.infolist() if _WORD_PARTS.fullmatch(entry.filename)),
                key=lambda entry: entry.filename,
            )
            if not parts:
                raise InputError(f"{file.name} is an archive or a format other than .docx. Save it as .docx or PDF.")
            if sum(entry.file_size for entry in parts) > limits.MAX_DOCUMENT_BYTES:
                raise limits.document_too_large(file.name)
            roots = [ElementTree.fromstring(archive.read(entry)) for entry in parts]
            paragraphs = "".join(piece for root in roots for piece in _word_pieces(root)).split(_BREAK)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ElementTree.ParseError, OSError) as error:
        raise InputError(f"{file.name} is a damaged Word file. Copy or save it again.") from error
    return "\n\n".join(filter(None, (_paragraph(one.removeprefix(_QUOTE), one[:1] == _QUOTE) for one in paragraphs)))


def _word_pieces(element: ElementTree.Element) -> Iterator[str]:
    tag = element.tag.rpartition("}")[2]
    if tag in _WORD_UNSEEN:
        return
    if tag == "p":
        style = element.find("{*}pPr/{*}pStyle")
        yield _BREAK
        if style is not None and "quot" in "".join(style.attrib.values()).lower():
            yield _QUOTE
    yield (element.text or "") if tag == "t" else _WORD_CHARACTERS.get(tag, "")
    for child in element:
        yield from _word_pieces(child)
    if tag == "p":
        yield _BREAK


def pdf_text(file: LocalFile) -> tuple[str, list[int]]:
    """The text, and the numbers of the pages that are pictures."""
    import pypdfium2 as pdfium

    pages, pictures, size = [], [], 0
    try:
        with _PDFIUM_LOCK, closing(pdfium.PdfDocument(file.path)) as pdf:
            for number, page in enumerate(pdf, 1):
                with closing(page), closing(page.get_textpage()) as text:
                    pages.append(text.get_text_bounded())
                    bounds = (image.get_bounds() for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
                    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
                    is_filled = covered > page.get_width() * page.get_height() / 2
                    if covered and len(pages[-1].split()) < (_STAMP_WORDS if is_filled else _FEW_WORDS):
                        pictures.append(number)
                size += len(pages[-1])
                if size > limits.MAX_DOCUMENT_CHARACTERS:
                    raise limits.document_too_large(file.name)
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{file.name} is encrypted. Save it again without its password.") from error
        raise InputError(f"{file.name} is a damaged PDF. Copy or save it again.") from error
    if len(pictures) == len(pages) and all(len(page.split()) < _FEW_WORDS for page in pages):
        raise InputError(f"{file.name} is scanned: its pages are pictures. Run OCR on it first.")
    # PDFium has a sign of its own for a hyphen that it took from a line's end.
    return re.sub("[\x02\ufffe]", "\xad", "\n".join(pages).replace("\r\n", "\n")), pictures
