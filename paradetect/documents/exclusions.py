"""The words of a document that do not count as reuse: quotations, reference lists, and text to be ignored."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ..text.sentences import LINE
from .runs import MIN_RUN_WORDS, shared_runs
from .segment import Segmented
from .wording import Wording

# Past this, an opening mark has probably lost its partner, and must not excuse half an essay.
MAX_QUOTATION_CHARACTERS = 1500
# A sentence with this much of an ignored one's wording restates it.
RESTATED_WORDING = 0.7

_INSIDE = rf"(?:(?!\n\s*\n)(?:%s)){{1,{MAX_QUOTATION_CHARACTERS}}}+"
_QUOTATION = re.compile(
    "|".join(
        [
            # It may hold a short quotation, have a footnote's number behind it, or go on in the next paragraph.
            r'(?<![\w.!?])["“„](?!\s)' + _INSIDE % '[^"“”„]|“[^“”\n]{1,80}”' + r'(?:["”“](?![^\W\d])|(?=\n\s*["“]))',
            "«" + _INSIDE % "[^«»]" + "»",
            # These are apostrophes: it's, the '90s, 'til, the workers' pay.
            r"(?<![\w.,!?])['‘](?!\d|(?:til|em|tis|n)\b)(?=\w)"
            + _INSIDE % r"[^'‘’]|(?<=\w)['’](?=\w)|(?<=s)['’](?= [a-z])"
            + r"['’](?![^\W\d])",
            r"^>.*",
        ]
    ),
    re.MULTILINE,
)
_REFERENCES_HEADING = re.compile(
    r"[ \t#*_]{0,9}(?:\d{1,2}\.? +)?(?:references?(?: list)?|list of references|bibliography|(?:works|literature) "
    r"(?:cited|consulted)|sources)[ \t:*_]{0,9}",
    re.IGNORECASE,
)
_ENTRY_MARK = re.compile(r"\(\d{4}[a-z]?\)|\(n\.d\.\)|https?://|\bdoi\b|\bISBN\b|^\W*\w+,? [A-Z]\.[, ]")
_NEXT_PART = re.compile(r"\W*(?:appendi[xc]|annex)", re.IGNORECASE)
# An entry is mostly names, titles and numbers. Prose is not, even where it gives years.
_NAMES_AND_NUMBERS = 0.45
_LONGEST_ENTRY = 600
# Between two entries: a wrapped title, or an entry of another shape.
_LONGEST_GAP = 200


def quoted_words(document: Segmented) -> np.ndarray:
    return _inside(document, (found.span() for found in _QUOTATION.finditer(document.text)))


def reference_words(document: Segmented) -> np.ndarray:
    return _inside(document, _reference_lists(document.text))


def _reference_lists(text: str) -> Iterator[tuple[int, int]]:
    """Each runs from its heading to the last entry before prose begins again."""
    end = None
    for line in LINE.finditer(text):
        if _REFERENCES_HEADING.fullmatch(line[0]):
            end = line.start()
        elif end is None or line.start() - end > _LONGEST_GAP or _NEXT_PART.match(line[0]):
            end = None
            continue
        elif not _is_entry(line[0]):
            continue
        yield end, line.end()
        end = line.end()


def _is_entry(line: str) -> bool:
    words = re.findall(r"\w+", line[:_LONGEST_ENTRY])
    if len(line) > _LONGEST_ENTRY or len(words) < 3:
        return False
    names_and_numbers = sum(not word.islower() for word in words)
    return _ENTRY_MARK.search(line) is not None or names_and_numbers >= _NAMES_AND_NUMBERS * len(words)


def ignored_words(document: Segmented, boilerplate: Sequence[Segmented]) -> np.ndarray:
    ignored = np.zeros(len(document.keys), bool)
    for text in boilerplate:
        for run in shared_runs(document.ids, text.ids, min(MIN_RUN_WORDS, len(text.ids))):
            ignored[run.first : run.stop] = True
        blocks = Wording(document, text).blocks(np.arange(document.sentences), np.arange(text.sentences))
        for sentences, wording in blocks:
            ignored |= np.isin(document.sentence_of, sentences[wording.max(axis=1) >= RESTATED_WORDING])
    return ignored


def _inside(document: Segmented, spans: Iterable[tuple[int, int]]) -> np.ndarray:
    marked = np.zeros(len(document.keys), bool)
    for span in spans:
        marked[slice(*document.words_between(*span))] = True
    return marked
