"""The paragraphs of a PDF, which itself holds only letters and their places."""

import io
import re
import threading
from contextlib import closing

import pypdfium2 as pdfium
from pypdfium2 import raw

from ...errors import InputError
from .. import limits
from ..source import LocalFile
from .paragraphs import Paragraph, Piece, Reading, unread
from .pdf_drawings import drawing_of
from .pdf_furniture import NOTE_MARK, body_size, is_page_number, remove_line_numbers, take_footnotes, take_running_heads
from .pdf_lines import Line, Page, fields_of, links_of
from .pdf_paragraphs import paragraphs_of, with_tables

# A page may be a scan if it has a picture and hardly a word, or is filled by one and has words enough for a stamp.
_FEW_WORDS = 12
_STAMP_WORDS = 60
_PDFIUM_LOCK = threading.Lock()


def read_pdf(file: LocalFile, outline: bool) -> Reading:
    """Only an outline has the tables' columns and the pictures."""
    pages, pictures = _pages(file, outline)
    gaps = _scanned_pages(pages, file.name)
    size = body_size(pages)
    remove_line_numbers(pages)
    for page in pages:
        page.join_numbers_again()
    heads = take_running_heads(pages, size)
    notes: list[Line] = []
    for page in pages:
        may_go_on = bool(notes) and notes[-1].page == page.number - 1 and not notes[-1].text.endswith(".")
        notes += take_footnotes(page, size, may_go_on)
    marks = frozenset(mark[0] for line in notes if (mark := NOTE_MARK.match(line.text)))

    lines = [line for page in pages for line in page.lines]
    body = with_tables(lines, size, marks) if outline else paragraphs_of(lines, size, marks=marks)
    distinct = {
        re.sub(rf"^{line.page}\s|\s{line.page}$", "", line.text): line.page
        for line in reversed(heads)
        if not is_page_number(line)
    }
    furniture = [Paragraph([Piece(text, None, page)], "furniture") for text, page in reversed(distinct.items())]
    unread_ones = [unread(data, is_picture=True) for data in dict.fromkeys(pictures) if data]
    return Reading([*body, *unread_ones, *paragraphs_of(notes, size, "note"), *furniture], gaps)


def _pages(file: LocalFile, outline: bool) -> tuple[list[Page], list[bytes]]:
    pictures: list[bytes] = []
    pages, characters = [], 0
    try:
        with _PDFIUM_LOCK, closing(pdfium.PdfDocument(file.path)) as pdf:
            pdf.init_forms()
            for number, page in enumerate(pdf, 1):
                links, fields = links_of(page), fields_of(page)
                # What a form's fields and other annotations show becomes part of the page.
                has_more = raw.FPDFPage_GetAnnotCount(page) > len(links)
                if has_more and raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS:
                    page.close()
                    page = pdf[number - 1]
                with closing(page), closing(page.get_textpage()) as text:
                    characters += text.count_chars()
                    if characters > limits.MAX_DOCUMENT_CHARACTERS:
                        raise limits.document_too_large(file.name)
                    pages.append(Page(page, text, number, links, fields))
                    if outline:
                        pictures += [
                            *map(_bytes_of, page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])),
                            drawing_of(page, text),
                        ]
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{file.name} is encrypted. Save it again without its password.") from error
        raise InputError(f"{file.name} is a damaged PDF. Copy or save it again.") from error
    return pages, pictures


def _bytes_of(picture: pdfium.PdfImage) -> bytes:
    try:
        picture.extract(saved := io.BytesIO())
    except (pdfium.PdfiumError, OSError, ValueError):
        return bytes(picture.get_data())
    return saved.getvalue()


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
