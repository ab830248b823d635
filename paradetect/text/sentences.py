"""Split a text into sentences. Headings and list items are sentences of their own, and wrapped lines are not."""

from itertools import pairwise

import numpy as np
import regex
from sentencex import get_sentence_boundaries

from .language import is_foreign, language_of
from .normalization import INVISIBLE_PATTERN

LINE = regex.compile(r"[^\r\n]+")
# A line of this many characters is never taken for a heading just because other lines are longer.
_LONG_LINE = 80
# A text of more characters may open with a title page, or with an abstract in another language.
_PAGE = 3000

# Quote marks and brackets are hidden from sentencex, which would keep all that they enclose in one piece. So are
# bullets, after which it would keep a whole item, and all that follows the list, in one.
_HIDDEN = regex.compile(rf"[•▪◦‣·\s\"“”„«»‘「」『』（）()\[\]\p{{Cs}}]|(?<!\w)['’]|['’](?!\w)|{INVISIBLE_PATTERN}")
_ITEM_MARK = r"(?:[-*•▪–#]+|\d{1,2}[.)])"
_NEW_BLOCK = regex.compile(rf"(?:\r\n?+|[\n\f\u2029])[^\S\r\n]*+(?:[\r\n]|{_ITEM_MARK}\s)")
_MARKDOWN_HEADING = regex.compile(r"^#{1,6} [^\r\n]*", regex.MULTILINE)
_LONE_ITEM_MARK = regex.compile(rf"\s*+{_ITEM_MARK}[^\S\r\n]++")
# It is matched backwards, from where a sentence's first word begins.
_OPENING_MARKS = regex.compile(r"""(?<=\s)["'“‘„«(\[]+|[“‘„«「『（(\[]*""", regex.REVERSE)


def sentence_spans(text: str, language: str | None = None) -> list[tuple[int, int]]:
    """The start and end of each sentence. They hold every character but the white space between the sentences.

    >>> text = 'Dr. Lee came. "Sit down," she said.'
    >>> [text[start:end] for start, end in sentence_spans(text)]
    ['Dr. Lee came.', '"Sit down," she said.']
    """
    spans = []
    start = 0
    for end in [*sentence_breaks(text, language), len(text)]:
        piece = text[start:end]
        # The stop in "1. Lock the gate" ends nothing: the mark stays with its item.
        if end < len(text) and _LONE_ITEM_MARK.fullmatch(piece):
            continue
        if sentence := piece.strip():
            first = start + piece.index(sentence)
            spans.append((first, first + len(sentence)))
        start = end
    return spans


def sentence_breaks(text: str, language: str | None = None) -> list[int]:
    """The offsets at which to cut a text, in order. Some of the pieces hold no word."""
    breaks = set(_layout_breaks(text))
    body = text[len(text) // 3 :] if len(text) > _PAGE else text
    language = language or (language_of(body) if is_foreign(body) else "en")
    for boundary in get_sentence_boundaries(language, _HIDDEN.sub(" ", text)):
        marks = _OPENING_MARKS.match(text, endpos=boundary["start_index"])
        breaks.add(marks.start())
    return sorted(breaks)


def _layout_breaks(text: str) -> list[int]:
    breaks = [block.start() for block in _NEW_BLOCK.finditer(text)]
    breaks += [heading.end() for heading in _MARKDOWN_HEADING.finditer(text)]
    lines = list(LINE.finditer(text))
    # A line that stops far short of the others, before a capital, is a heading or an item and was not just wrapped.
    short = short_line_width(lines)
    return breaks + [line.end() for line, after in pairwise(lines) if len(line[0]) < short and after[0][0].isupper()]


def short_line_width(lines: list[regex.Match[str]]) -> float:
    return min(float(np.quantile([len(line[0]) for line in lines], 0.9)) / 2, _LONG_LINE) if lines else 0
