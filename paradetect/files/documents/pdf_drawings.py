"""What identifies the charts and diagrams that a PDF's page draws, none of which is read."""

import ctypes

import pypdfium2 as pdfium
from pypdfium2 import raw

from .paragraphs import WHITE
from .pdf_lines import THIN, fill_of, on_page

# In points. A smaller shape is a bullet, or the frame of a check box.
_LEAST_SIDE = 16


def drawing_of(page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> bytes:
    """Each shape's size, colour and outline, but not its place, since a chart moves with the text around it.

    Rules, and the frames and shading around words, are form.
    """
    shapes = []
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        box = left, bottom, right, top = on_page(path)
        sides = round(right - left), round(top - bottom)
        if min(sides) <= THIN or max(sides) < _LEAST_SIDE:
            continue
        outline, fill = _outline(path), fill_of(path)
        is_a_frame = all({x, y} & {0, 1} for x, y in outline) and len(outline) > 3
        if not (is_a_frame and (fill == WHITE or text.get_text_bounded(*box).strip())):
            shapes.append((sides, fill, outline))
    return repr(shapes).encode() if shapes else b""


def _outline(path: pdfium.PdfObject) -> list[tuple[float, ...]]:
    """Its points, as shares of its width and its height."""
    points, x, y = [], ctypes.c_float(), ctypes.c_float()
    for index in range(raw.FPDFPath_CountSegments(path)):
        raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), x, y)
        points.append((x.value, y.value))
    axes = [(axis, min(axis), max(axis) - min(axis) or 1) for axis in zip(*points, strict=True)]
    return list(zip(*([round((one - low) / span, 2) for one in axis] for axis, low, span in axes), strict=True))
