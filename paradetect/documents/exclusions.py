"""The words of a document that do not count as reuse: quotations, reference lists, and text to be ignored."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from .runs import MIN_RUN_WORDS, shared_runs
from .segment import Segmented
from .wording import Wording

# Past this, an opening mark has probably lost its partner, and must not excuse half an essay.
MAX_QUOTATION_CHARACTERS = 1500
# A sentence with this much of an ignored one's wording restates it.
RESTATED_WORDING = 0.7

_INSIDE = rf"(?:(?!\n\s*\n)%s){{1,{MAX_QUOTATION_CHARACTERS}}}+"
_QUOTATION = re.compile(
    "|".join(
        [
            r'(?<![\w.,!?])["“„](?!\s)' + _INSIDE % '[^"“”„]' + r'["”“](?!\w)',
            "«" + _INSIDE % "[^«»]" + "»",
            # Between two letters, the mark is an apostrophe.
            r"(?<![\w.,!?])['‘](?=\w)" + _INSIDE % r"(?:[^'‘’]|(?<=\w)['’](?=\w))" + r"['’](?!\w)",
            r"^>.*",
        ]
    ),
    re.MULTILINE,
)
_REFERENCES_HEADING = re.compile(
    r"^[ \t#*_]{0,9}(?:\d{1,2}\.? +)?(?:references?(?: list)?|list of references|bibliography|(?:works|literature) "
    r"(?:cited|consulted)|sources)[ \t:*_]{0,9}\r?$",
    re.IGNORECASE | re.MULTILINE,
)
_CITATION_MARK = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\s?[).,;:]|\bn\.d\.|https?://|www\.|\bdoi\b|\bISBN\b|\bpp\.")
_ENTRY_START = re.compile(r"\s*(?:\[\d+\]|\d+[.)]\s|[-*•]\s)")
_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*+")
# An entry has a year or an address about this often at least. Prose seldom does.
_CHARACTERS_PER_CITATION = 400


def quoted_words(document: Segmented) -> np.ndarray:
    return _inside(document, (found.span() for found in _QUOTATION.finditer(document.text)))


def reference_words(document: Segmented) -> np.ndarray:
    return _inside(document, _reference_lists(document.text))


def _reference_lists(text: str) -> Iterator[tuple[int, int]]:
    """Each runs from its heading to the first paragraph that is no entry, so that an appendix is checked again."""
    end = 0
    for heading in _REFERENCES_HEADING.finditer(text):
        if heading.start() < end:
            continue
        end = heading.end()
        for paragraph in _PARAGRAPH.finditer(text, end):
            entries_end = _end_of_entries(text, *paragraph.span())
            end = max(end, entries_end)
            if entries_end < paragraph.end():
                break
        yield heading.start(), end


def _end_of_entries(text: str, start: int, end: int) -> int:
    """How far a paragraph reads like entries. Without blank lines, as in a PDF, it may hold a whole list."""
    last = start if _ENTRY_START.match(text, start) else 0
    for mark in _CITATION_MARK.finditer(text, start, end):
        if mark.start() - max(last, start) > _CHARACTERS_PER_CITATION:
            break
        last = mark.end()
    if not last:
        return 0
    return end if end - last <= _CHARACTERS_PER_CITATION else text.find("\n", last, end)


def ignored_words(document: Segmented, boilerplate: Sequence[Segmented]) -> np.ndarray:
    ignored = np.zeros(len(document.keys), bool)
    for text in boilerplate:
        for run in shared_runs(document.ids, text.ids, min(MIN_RUN_WORDS, len(text.ids))):
            ignored[run.first : run.stop] = True
        for sentences, wording in Wording(document, text).blocks(
            np.arange(document.sentences), np.arange(text.sentences)
        ):
            ignored |= np.isin(document.sentence_of, sentences[wording.max(axis=1) >= RESTATED_WORDING])
    return ignored


def _inside(document: Segmented, spans: Iterable[tuple[int, int]]) -> np.ndarray:
    marked = np.zeros(len(document.keys), bool)
    for span in spans:
        marked[slice(*document.words_between(*span))] = True
    return marked
