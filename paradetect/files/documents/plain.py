"""The blocks of a plain text, which stays as it was given."""

import re
from itertools import pairwise

from ...text.sentences import LINE
from ...text.words import FILLERS
from .blocks import Block, DocumentText, HiddenText, Kind
from .references import reference_lists

_BLANK_LINES = re.compile(r"\n[^\S\n]*+\n|\r\r|[\f\u2029]")
_ENDS_A_SENTENCE = re.compile(r"[.!?:][\"”’')\]]*\d{0,3}\s*$")
# No program wraps a line at more characters, so a longer line is a paragraph.
_LONGEST_WRAPPED_LINE = 160
_INDENTED = re.compile(r"(?: {4}|\t)[ \t]*(?![ \t]|[-*•]|\d+[.)])")


def plain_document(text: str) -> DocumentText:
    references = list(reference_lists(text))
    cuts = {0, len(text), *(blank.start() for blank in _BLANK_LINES.finditer(text)), *_paragraph_ends(text)}
    cuts.update(offset for span in references for offset in span)
    spans = [(start, end) for start, end in pairwise(sorted(cuts)) if text[start:end].strip()]
    lines = [[line for line in LINE.findall(text, start, end) if not line.isspace()] for start, end in spans]
    has_a_margin = any(len(line.split()) > 5 and not line[0].isspace() for own in lines for line in own)

    blocks, listed = [], iter(references)
    reference = next(listed, None)
    for (start, end), own in zip(spans, lines, strict=True):
        while reference and reference[1] <= start:
            reference = next(listed, None)
        kind: Kind = "body"
        if reference and reference[0] <= start:
            kind = "reference"
        elif _is_set_off(own, has_a_margin):
            kind = "quotation"
        piece = text[start:end]
        blocks.append(Block(kind, end - len(piece.lstrip()), start + len(piece.rstrip())))
    return DocumentText(text, blocks=tuple(blocks), hidden=fillers_in(text))


def fillers_in(text: str) -> tuple[HiddenText, ...]:
    return tuple(HiddenText("filler", found[0], found.start()) for found in FILLERS.finditer(text))


def _is_set_off(lines: list[str], has_a_margin: bool) -> bool:
    # One indented line is only the start of a paragraph.
    is_indented = has_a_margin and len(lines) > 1 and all(map(_INDENTED.match, lines))
    return is_indented or all(line.startswith(">") for line in lines)


def _paragraph_ends(text: str) -> list[int]:
    """Where a line ends a paragraph, although no blank line follows."""
    lines = list(LINE.finditer(text))
    lengths = sorted(len(line[0]) for line in lines)
    full_width = min(lengths[-1 - len(lengths) // 10], _LONGEST_WRAPPED_LINE) if lines else 0
    ends = []
    for line, following in pairwise(lines):
        first_word = following[0].split(maxsplit=1)[:1]
        has_room = len(line[0]) + len("".join(first_word)) < 0.8 * full_width
        is_whole = max(len(line[0]), len(following[0])) > _LONGEST_WRAPPED_LINE or has_room
        is_closed = _ENDS_A_SENTENCE.search(line[0][-12:]) or len(line[0]) > _LONGEST_WRAPPED_LINE
        if (is_whole and is_closed and not following[0][0].islower()) or (line[0][0] == ">") != (
            following[0][0] == ">"
        ):
            ends.append(line.end())
    return ends
