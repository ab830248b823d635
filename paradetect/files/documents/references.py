"""Reference lists and citations, which few files mark as such."""

import re
from collections.abc import Iterator

from ...text.sentences import LINE

_TITLE = (
    r"(?:(?:select(?:ed)?|annotated|primary|secondary|further|cited|list of|table of) )?"
    r"(?:references?|bibliography|sources|works|literature|readings?|citations|(?:end|foot)?notes"
    r"|(?:literatur|quellen)verzeichnis|quellen|références|referencias|referências|bibliogra(?:phie|f[ií][ae])"
    r"|literatuurlijst|lähteet|kaynakça|список литературы|参考文献|참고 ?문헌)"
    r"(?: (?:list|cited|consulted|used|referenced))?"
)
_HEADING = re.compile(
    rf"[ \t#*_]{{0,9}}(?:(?:\d{{1,2}}|[IVX]{{1,4}})\.?[ \t]+)?{_TITLE}(?: ?(?:and|&|/) ?{_TITLE})?[ \t:*_]{{0,9}}",
    re.IGNORECASE,
)
# Alone, these also head a part of an essay.
_UNCLEAR_HEADING = re.compile(r"[\W\d]*(?:works|literature|readings?)\W*", re.IGNORECASE)
_ENTRY_MARK = re.compile(r"\(\d{4}[a-z]?\)|\(n\.d\.\)|https?://|\bdoi\b|\bISBN\b|^\W*\w+,? [A-Z]\.[, ]")
_CITATION_MARK = re.compile(r"\b(?:1[5-9]|20)\d\d\b|https?://|\b(?:doi|ibid|op\. cit|pp?\. ?\d)", re.IGNORECASE)
_NEXT_PART = re.compile(r"\W*(?:appendi[xc]|annex)", re.IGNORECASE)
# An entry is mostly names, titles and numbers. Prose is not, even where it gives years.
_NAMES_AND_NUMBERS = 0.45
_LONGEST_ENTRY = 600
# Between two entries: a wrapped title, or an entry of another shape.
_LONGEST_GAP = 200
_AUTHOR = re.compile(r"(?:(?i:see|see also|cf\.) )?(?:[\w'’-]+(?: [\w'’-]+)?, [A-Z]|(?:[A-Z]\. ?)+\w|http)")


def reference_lists(text: str) -> Iterator[tuple[int, int]]:
    """The stretches of each list, which runs from its heading to the last entry before prose begins again."""
    end = None
    for line in LINE.finditer(text):
        if _HEADING.fullmatch(line[0]) and not _UNCLEAR_HEADING.fullmatch(line[0]):
            end = line.start()
        elif end is None or line.start() - end > _LONGEST_GAP or _NEXT_PART.match(line[0]):
            end = None
            continue
        elif not _is_entry(line[0]):
            continue
        yield end, line.end()
        end = line.end()


def is_citation(note: str) -> bool:
    """Whether a footnote cites a work. One that argues in sentences is the writer's own text, or should be."""
    if len(note) > _LONGEST_ENTRY or not _CITATION_MARK.search(note):
        return False
    return _AUTHOR.match(note) is not None or _is_mostly_names(note)


def _is_entry(line: str) -> bool:
    if len(line) > _LONGEST_ENTRY or len(re.findall(r"\w+", line)) < 3:
        return False
    return _ENTRY_MARK.search(line) is not None or _is_mostly_names(line)


def _is_mostly_names(text: str) -> bool:
    words = re.findall(r"\w+", text)
    return sum(not word.islower() for word in words) >= _NAMES_AND_NUMBERS * len(words)
