"""The column names that people use, in the form that `cells.simplify` gives them."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from .cells import as_text, simplify

TEXT_NAMES = ("text", "sentence", "question", "string", "phrase", "sent", "utterance", "query")
_OTHER_TEXT_WORDS = (
    *("answer", "description", "draft", "message", "original", "paraphrase", "prompt", "reply", "response", "revised"),
    *("reworded", "rewording", "rewrite", "rewritten", "statement", "summary", "translation", "version", "wording"),
)
_NUMBERINGS = ("{}1 {}2", "{}a {}b", "1{} 2{}", "{}one {}two", "first{} second{}", "{}left {}right")


def _pairs(*spellings: str) -> list[tuple[str, str]]:
    return [(first, second) for first, second in map(str.split, spellings)]


USUAL_PAIRS = _pairs(
    "text textpair", *(numbering.format(name, name) for name in TEXT_NAMES for numbering in _NUMBERINGS)
)
# These words have other uses (a `source` may be a web site), so they count only without a usual pair.
LOOSE_PAIRS = _pairs(
    "s1 s2", "q1 q2", "a b", "first second", "left right", "source target", "src tgt", "premise hypothesis",
    "reference candidate", "original paraphrase", "original rewrite", "text paraphrase",
    "sentence paraphrase",
)  # fmt: skip
# A text and what was made of it. These count only without any of the above.
EDIT_PAIRS = _pairs("source summary", "before after")

# A name in an earlier group wins over one in a later group.
LABEL_NAMES = (
    ("label", "labels", "goldlabel"),
    ("isduplicate", "isparaphrase", "quality", "gold"),
    ("duplicate", "paraphrase", "class", "target", "same", "match", "y"),
)
# Our own verdicts are never taken for the texts or for the truth, unless the user names them.
_OUR_COLUMN = re.compile(
    r"(previous)?(paraphrase(label|score|note)|duplicate(group|of|oftext|reason)|match(id|text|score|note|runnersup|reason)"
    r"|compare(same|changed|dropped|added|findings|note))\d*"
)
_ID_NAME = re.compile(r"\d*(pair|row|test|q|s|text|sentence|question|uu|gu)?(id|idx|index)[\dab]?|no|nr|row")
_ID_ENDING = re.compile(r"[\W_](id|Id|ID)$|[a-z](Id|ID)$")
_KNOWN = {
    *TEXT_NAMES,
    *(name for pair in USUAL_PAIRS + LOOSE_PAIRS for name in pair),
    *(name for group in LABEL_NAMES for name in group),
}


def is_word_for_a_text(word: str) -> bool:
    return word.lower().removesuffix("s") in (*TEXT_NAMES, *_OTHER_TEXT_WORDS)


def is_id_name(name: Any) -> bool:
    return bool(_ID_NAME.fullmatch(simplify(name)) or _ID_ENDING.search(as_text(name)))


def is_our_column(name: Any) -> bool:
    return _OUR_COLUMN.fullmatch(simplify(name)) is not None


def is_known_name(name: Any) -> bool:
    text = as_text(name)
    if len(text) > 40 or text.endswith((".", "?", "!")):
        return False
    return simplify(text) in _KNOWN or is_our_column(text) or _ID_NAME.fullmatch(simplify(text)) is not None


def has_usual_pair(cells: Iterable[Any]) -> bool:
    found = {simplify(cell) for cell in cells if is_known_name(cell)}
    return any(first in found and second in found for first, second in USUAL_PAIRS)


def unique_names(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """Names fit to be keys: a blank one becomes `column_3`, a repeated one `name_2`."""
    used, originals, result = set(taken), set(names), []
    for position, name in enumerate(names, 1):
        base = name if name.strip() else f"column_{position}"
        candidate, count = base, 1
        while candidate in used or (candidate != name and candidate in originals):
            count += 1
            candidate = f"{base}_{count}"
        used.add(candidate)
        result.append(candidate)
    return result
