"""The stretches of words in which two texts differ, and how to say that."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from .differences import align
from .function_words import FUNCTION_WORDS
from .stops import split_at_stops
from .tokens import Token, tokenize

Span = tuple[int, int]
_MOST_DESCRIBED = 3
_MOST_QUOTED_CHARACTERS = 60


class WordEdit(NamedTuple):
    old: Sequence[Token]
    new: Sequence[Token]

    @property
    def spans(self) -> tuple[Span | None, Span | None]:
        old, new = ((side[0].start, side[-1].end) if side else None for side in self)
        return old, new


def word_edits(old: Sequence[Token], new: Sequence[Token], exact: bool = False) -> list[WordEdit]:
    """What is left of each text beside the longest sequence of words that both have. Case counts only if `exact`."""
    keys = ([token.form if exact else token.form.lower() for token in side] for side in (old, new))
    edits = []
    after_old = after_new = 0
    for here, there in [*align(*keys), (len(old), len(new))]:
        if here > after_old or there > after_new:
            edits.append(WordEdit(old[after_old:here], new[after_new:there]))
        after_old, after_new = here + 1, there + 1
    return edits


@lru_cache(maxsize=2**12)
def words_of(text: str) -> tuple[Token, ...]:
    """Without punctuation."""
    return tuple(token for token in tokenize(text) if token.form not in ".,;:!?'\"()[]-–—…*_`。、，！？")


def stem(word: str) -> str:
    """Enough of a word to know it again with another ending."""
    return regex.sub(r"(?<=\w{3})(?:ing|ed|es|[esy])$|(?<=^\w[^\We]e)d$", "", word.lower())[:6]


def stems_of(text: str) -> frozenset[str]:
    """Of the words that carry content, or of all if none does."""
    words = [token.form.lower() for token in words_of(text) if token.form != "|"]
    return frozenset(map(stem, [word for word in words if word not in FUNCTION_WORDS] or words))


def _phrase_edits(first: str, second: str, exact: bool = False) -> list[tuple[Span | None, Span | None]]:
    """The differing words as a reader would mark them: a lone short word between two edits does not part them.

    >>> _phrase_edits("Pay in cash at the desk.", "Pay by card at a desk.")
    [((4, 18), (4, 16))]
    """
    old, new = (tokenize(text) if exact else words_of(text) for text in (first, second))
    joined: list[tuple[Span | None, Span | None]] = []
    for here, there in (edit.spans for edit in word_edits(old, new, exact)):
        before, its_before = joined[-1] if joined else (None, None)
        if here and there and before and its_before and len(first[before[1] : here[0]].strip()) <= len("the"):
            joined[-1] = (before[0], here[1]), (its_before[0], there[1])
        else:
            joined.append((here, there))
    return joined


def change_in_words(old: str | None, new: str | None, with_marks: bool = True) -> str:
    """Of one stretch.

    >>> change_in_words("£140", "£120", with_marks=False), change_in_words("only", None)
    ('£140 became £120', '“only” was dropped')
    """
    old, new = (words and quoted(words, with_marks) for words in (old, new))
    return f"{old} became {new}" if old and new else f"{old} was dropped" if old else f"{new} was added"


def describe(first: str, second: str) -> str | None:
    """All that differs, if it is little enough to be said in a line."""
    edits = _phrase_edits(first, second) or _phrase_edits(first, second, exact=True)
    if not 0 < len(edits) <= _MOST_DESCRIBED:
        return None
    return "; ".join(change_in_words(old and first[slice(*old)], new and second[slice(*new)]) for old, new in edits)


def quoted(words: str, with_marks: bool = True) -> str:
    words = " ".join(words.split())
    if len(words) > _MOST_QUOTED_CHARACTERS:
        words = f"{words[:_MOST_QUOTED_CHARACTERS].rpartition(' ')[0] or words[:_MOST_QUOTED_CHARACTERS]} …"
    return f"“{words}”" if with_marks else words


def differing_sentences(first: str, second: str) -> list[tuple[str, str]]:
    """Two normalised texts whole or, if most of their sentences are equal, each stretch between those.

    So a template cannot drown its slot. A stretch that only one text has comes with a sentence that both have.

    >>> differing_sentences("Plan a trip. Go to Lisbon. Keep it cheap.", "Plan a trip. Go to Porto. Keep it cheap.")
    [('Go to Lisbon.', 'Go to Porto.')]
    """
    old, new = split_at_stops(first), split_at_stops(second)
    equal = align(old, new)
    if 2 * sum(len(old[here]) for here, _ in equal) < min(len(first), len(second)):
        return [(first, second)]
    stretches = []
    for (here, there), (next_here, next_there) in pairwise([(-1, -1), *equal, (len(old), len(new))]):
        ours, theirs = old[here + 1 : next_here], new[there + 1 : next_there]
        if bool(ours) != bool(theirs):
            before, after = ([old[here]], []) if here >= 0 else ([], [old[next_here]])
            ours, theirs = before + ours + after, before + theirs + after
        if ours:
            stretches.append((" ".join(ours), " ".join(theirs)))
    return stretches or [(first, second)]
