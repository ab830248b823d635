"""The words of a document that do not count as reuse: quotations, references, and text to be ignored."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ..files.documents.blocks import Kind
from .runs import MIN_RUN_WORDS, shared_runs
from .segment import Segmented
from .wording import Wording

# Past this, an opening mark has probably lost its partner, and must not excuse half a paragraph.
MAX_QUOTATION_CHARACTERS = 1500
# A sentence with this much of an ignored one's wording restates it.
RESTATED_WORDING = 0.7

_INSIDE = rf"(?:%s){{1,{MAX_QUOTATION_CHARACTERS}}}+"
# It may hold a short quotation, and have a footnote's number behind it.
_OPENED = r'(?<![\w.!?])["“„](?!\s)' + _INSIDE % '[^"“”„]|“[^“”\n]{1,80}”'
_QUOTATION = re.compile(
    "|".join(
        [
            _OPENED + r'(?:["”“](?![^\W\d])|(?P<unclosed>\Z))',
            "«" + _INSIDE % "[^«»]" + "»",
            # German may turn them round, and Chinese and Japanese put no space beside their marks.
            r"(?<!\S)»(?=\w)" + _INSIDE % "[^«»]" + "«",
            "「" + _INSIDE % "[^「」]" + "」",
            "『" + _INSIDE % "[^『』]" + "』",
            r"“(?=[\u3040-\u9fff])" + _INSIDE % "[^“”]" + "”",
            # These are apostrophes: it's, the '90s, 'til, the workers' pay.
            r"(?<![\w.,!?])['‘](?!\d|(?:til|em|tis|n)\b)(?=\w)"
            + _INSIDE % r"[^'‘’]|(?<=\w)['’](?=\w)|(?<=s)['’](?= [a-z])"
            + r"['’](?![^\W\d])",
        ]
    )
)


def quoted_words(document: Segmented) -> np.ndarray:
    return _inside(document, _in_quote_marks(document)) | _of_kind(document, "quotation")


def reference_words(document: Segmented) -> np.ndarray:
    return _of_kind(document, "reference")


def note_words(document: Segmented) -> np.ndarray:
    return _of_kind(document, "note")


def ignored_words(document: Segmented, boilerplate: Sequence[Segmented]) -> np.ndarray:
    ignored = _of_kind(document, "furniture")
    for text in boilerplate:
        for run in shared_runs(document.ids, text.ids, min(MIN_RUN_WORDS, len(text.ids))):
            ignored[run.first : run.stop] = True
        blocks = Wording(document, text).blocks(np.arange(document.sentences), np.arange(text.sentences))
        for sentences, wording in blocks:
            ignored |= np.isin(document.sentence_of, sentences[wording.max(axis=1) >= RESTATED_WORDING])
    return ignored


def _in_quote_marks(document: Segmented) -> Iterator[tuple[int, int]]:
    """A quotation ends with its block, unless the next block opens it again and so on to a closing mark."""
    unclosed: list[tuple[int, int]] = []
    for block in document.blocks:
        before, unclosed = unclosed, []
        for found in _QUOTATION.finditer(document.text, block.start, block.end):
            spans = [*before, found.span()] if found.start() == block.start else [found.span()]
            if found["unclosed"] is None:
                yield from spans
            else:
                unclosed = spans


def _of_kind(document: Segmented, kind: Kind) -> np.ndarray:
    return _inside(document, ((block.start, block.end) for block in document.blocks if block.kind == kind))


def _inside(document: Segmented, spans: Iterable[tuple[int, int]]) -> np.ndarray:
    marked = np.zeros(len(document.keys), bool)
    for span in spans:
        marked[slice(*document.words_between(*span))] = True
    return marked
