"""The paragraphs of a PDF, which itself holds only letters and their places."""

import re
import threading
from contextlib import closing

import pypdfium2 as pdfium

from ...errors import InputError
from .. import limits
from ..source import LocalFile
from .paragraphs import Paragraph, Piece, Reading
from .pdf_furniture import NOTE_MARK, body_size, is_page_number, remove_line_numbers, take_footnotes, take_running_heads
from .pdf_lines import Line, Page
from .pdf_paragraphs import paragraphs_of

# A page may be a scan if it has a picture and hardly a word, or is filled by one and has words enough for a stamp.
_FEW_WORDS = 12
_STAMP_WORDS = 60
_PDFIUM_LOCK = threading.Lock()


def read_pdf(file: LocalFile, guess_heads: bool) -> Reading:
    """With `guess_heads`, a lone page's first and last lines may be taken for its header and footer."""
    pages = _pages(file)
    gaps = _scanned_pages(pages, file.name)
    size = body_size(pages)
    remove_line_numbers(pages)
    for page in pages:
        page.join_numbers_again()
    heads = take_running_heads(pages, size, guess_heads)
    notes: list[Line] = []
    for page in pages:
        may_go_on = bool(notes) and notes[-1].page == page.number - 1 and not notes[-1].text.endswith(".")
        notes += take_footnotes(page, size, may_go_on)
    marks = frozenset(mark[0] for line in notes if (mark := NOTE_MARK.match(line.text)))

    body = paragraphs_of([line for page in pages for line in page.lines], size, marks=marks)
    distinct = {re.sub(r"\d+", "", line.text): line for line in reversed(heads) if not is_page_number(line)}
    furniture = [Paragraph([Piece(line.text, None, line.page)], "furniture") for line in reversed(distinct.values())]
    return Reading([*body, *paragraphs_of(notes, size, "note"), *furniture], gaps)


def _pages(file: LocalFile) -> list[Page]:
    pages, characters = [], 0
    try:
        with _PDFIUM_LOCK, closing(pdfium.PdfDocument(file.path)) as pdf:
            for number, page in enumerate(pdf, 1):
                with closing(page), closing(page.get_textpage()) as text:
                    characters += text.count_chars()
                    if characters > limits.MAX_DOCUMENT_CHARACTERS:
                        raise limits.document_too_large(file.name)
                    pages.append(Page(page, text, number))
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{file.name} is encrypted. Save it again without its password.") from error
        raise InputError(f"{file.name} is a damaged PDF. Copy or save it again.") from error
    return pages


def _scanned_pages(pages: list[Page], name: str) -> list[str]:
    words = [sum(len(line.text.split()) for line in page.lines) for page in pages]
    scanned = [
        str(page.number)
        for page, count in zip(pages, words, strict=True)
        if page.pictured_share and count < (_STAMP_WORDS if page.pictured_share > 0.5 else _FEW_WORDS)
    ]
    if len(scanned) == len(pages) and max(words, default=0) < _FEW_WORDS:
        raise InputError(f"{name} is scanned: its pages are pictures. Run OCR on it first.")
    listed = f"{'pages' if len(scanned) > 1 else 'page'} {', '.join(scanned)}"
    return [f"{listed} may be scanned. Run OCR to check all of it"] if scanned else []
