"""The text of a web page, a Markdown file or a PDF."""

import re
import threading
from contextlib import closing

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...errors import InputError
from .. import limits
from ..source import LocalFile
from .paragraphs import BREAK, BULLET, INDENT, QUOTE, UNQUOTE, heading, mark, paragraphs, table_row

_UNSEEN = ["head", "script", "style", "template", "svg", "select", "iframe"]
_BLOCKS = (
    "p, div, li, dt, dd, td, th, pre, blockquote, h1, h2, h3, h4, h5, h6, hr, section, article, aside, header, "
    "footer, nav, main, figure, figcaption, caption, address, summary, center, form"
)
# Like the other signs, a character that Unicode keeps for a program's own use.
_LINE_BREAK = "\ufdd3"

# A page may be a scan if it has a picture and hardly a word, or is filled by one and has words enough for a stamp.
_FEW_WORDS = 12
_STAMP_WORDS = 60
_PDFIUM_LOCK = threading.Lock()


def html_text(html: str, outline: bool = False) -> str:
    page = LexborHTMLParser(html)
    page.strip_tags(_UNSEEN)
    for selector, before, after in ((_BLOCKS, BREAK, BREAK), ("blockquote", QUOTE, UNQUOTE), ("br", _LINE_BREAK, "")):
        for node in page.css(selector):
            node.insert_before(before)
            node.insert_after(after)
    if outline:
        _mark_structure(page)
    # A line break in the source is a space, and only a <br> breaks a line.
    text = re.sub(r"(?<=\w)-\r?\n\s*", "-", page.body.text() if page.body else "")
    return paragraphs(re.sub(f" ?{_LINE_BREAK} ?", "\n", " ".join(text.split())), outline)


def _mark_structure(page: LexborHTMLParser) -> None:
    marked = [(node, heading(int(str(node.tag)[1]))) for node in page.css("h1, h2, h3, h4, h5, h6")]
    for owner in page.css("ul, ol"):
        items = [child for child in owner.iter() if child.tag == "li"]
        start = owner.attributes.get("start") or ""
        indent = INDENT * _depth_in_lists(owner)
        for number, item in enumerate(items, int(start) if start.isdecimal() else 1):
            marked.append((item, indent + (f"{number}. " if owner.tag == "ol" else BULLET)))
    for node, opening in marked:
        node.insert_before(mark(opening))
        node.insert_after(mark(""))
    # The inner rows of nested tables come first.
    for row in reversed(page.css("tr")):
        cells = [cell.text().replace(_LINE_BREAK, " ") for cell in row.iter() if cell.tag in ("td", "th")]
        row.replace_with(table_row(cells))


def _depth_in_lists(node: LexborNode) -> int:
    depth = 0
    while node.parent is not None:
        node = node.parent
        depth += node.tag in ("ul", "ol")
    return depth


def markdown_text(markdown: str, outline: bool = False) -> str:
    from markdown_it import MarkdownIt

    # Raw HTML stays text, since prose that merely mentions <style> would lose all that follows.
    return html_text(MarkdownIt("js-default").render(markdown), outline)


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
