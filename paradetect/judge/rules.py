"""What can be said of two texts without a model. Each rule names the differences of one kind."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import Literal as Choice
from typing import NamedTuple

import regex

from ..text import careful_words
from ..text.function_words import read_table, word_set
from ..text.literals import Literal, find_literals, places_of, straightened
from ..text.normalization import normalize
from ..text.tokens import Token, tokenize
from ..text.values import Value, Weight, find_values, unmatched, with_dates_in_words
from ..text.word_edits import WordEdit, change_in_words, word_edits, words_of

# What the second text does to the first.
Relation = Choice["same", "drops", "adds", "differs"]
_BOUND_HINTS = word_set(read_table("units")["hints"]["bound"])
_STAND_IN = "\ufffc"
_SMALL_DIGITS = regex.compile(r"[²³¹⁰-₉]")
_ONLY_LISTS = regex.compile(rf"(?:[\s,;&/(){_STAND_IN}]|\band\b|\bor\b)*")


class Difference(NamedTuple):
    relation: Relation
    reason: str


class _Item(NamedTuple):
    """A literal or a value, in a side's `text`."""

    start: int
    end: int
    content: str | Value

    def equals(self, other: "_Item") -> bool:
        if isinstance(self.content, Value) and isinstance(other.content, Value):
            return self.content.equals(other.content)
        return self.content == other.content


class Side:
    """One text of a pair. The literals of both texts are hidden from the reader of values."""

    def __init__(self, given: str, names: Sequence[Literal]) -> None:
        self.text = with_dates_in_words(straightened(normalize(given)))
        self.words = words_of(self.text)
        masked, self.literals = self.text, []
        for name in names:
            for start, end in places_of(name._replace(text=normalize(name.text)), masked):
                masked = masked[:start] + _STAND_IN * (end - start) + masked[end:]
                self.literals.append(_Item(start, end, name.text))
        self.values = find_values(masked)

    @cached_property
    def items(self) -> list[_Item]:
        values = (_Item(value.start, value.end, value) for value in self.values if value.weight)
        return sorted([*self.literals, *values], key=lambda item: item.start)

    @cached_property
    def gaps(self) -> list[str]:
        """The text before, between and after the items."""
        edges = [0, *(edge for item in self.items for edge in item[:2]), len(self.text)]
        return [self.text[start:end].strip().lower() for start, end in zip(edges[::2], edges[1::2], strict=True)]

    def quote(self, part: "Value | _Item | Sequence[Token] | None") -> str | None:
        if isinstance(part, Value | _Item):
            return self.text[part.start : part.end]
        return self.text[part[0].start : part[-1].end] if part else None


class Texts:
    """Two texts as the rules read them. Where one is not in English, its units and its words go unread."""

    def __init__(self, first: str, second: str, in_english: bool) -> None:
        self.given, self.in_english = (first, second), in_english
        self.literals = find_literals(first), find_literals(second)
        names = {one.text: one for side in self.literals for one in side if one.kind != "string"}
        longest_first = sorted(names.values(), key=lambda one: -len(one.text))
        self.sides = Side(first, longest_first), Side(second, longest_first)

    @cached_property
    def with_equal_spellings(self) -> tuple[str, str]:
        """The second text gets the first one's spelling of each equal value, since a model cannot do sums."""
        first, second = self.sides
        text = second.text
        for value in reversed(second.values):
            equal = [one for one in first.values if one.meanings & value.meanings and one.bound == value.bound]
            spellings = [str(first.quote(one)) for one in equal if min(one.weight, value.weight) == Weight.FULL]
            if self.in_english and spellings and second.quote(value) not in spellings:
                text = text[: value.start] + spellings[0] + text[value.end :]
        return first.text, text

    @cached_property
    def differ_in_form_alone(self) -> bool:
        first, second = map(form_of, self.with_equal_spellings)
        return first == second

    @cached_property
    def edits(self) -> list[WordEdit]:
        return word_edits(self.sides[0].words, self.sides[1].words) if self.in_english else []


def form_of(text: str) -> list[str]:
    """What stays of a text without its spacing, its last stop, and its capitals apart from those of US or WHO."""
    words = [token.form for token in tokenize(text.rstrip(". "))]
    return [word if word.isupper() and word[1:] and not text.isupper() else word.lower() for word in words]


def literals(texts: Texts) -> Iterator[Difference]:
    """Each must stand in the other text too. Quote marks may come and go, so a string counts only against another."""
    lost: tuple[list[Literal], list[Literal]] = [], []
    for side, other in ((0, 1), (1, 0)):
        counts = Counter(one.text for one in texts.literals[side])
        for one in texts.literals[side]:
            needed = counts[one.text] if one.kind == "placeholder" else 1
            is_read = texts.in_english or one.kind != "string"
            if is_read and len(places_of(one, texts.given[other])) < needed:
                lost[side].append(one)
    for is_string in (False, True):
        old, new = ([one.text for one in side if (one.kind == "string") == is_string] for side in lost)
        for was, now in zip(old, new, strict=False) if is_string else zip_longest(old, new):
            yield _difference(was, now)


def values(texts: Texts) -> Iterator[Difference]:
    """Each must have its equal in the other text, with the same bound."""
    first, second = texts.sides
    old, new = unmatched(first.values, second.values), unmatched(second.values, first.values)
    if not texts.in_english:
        old, new = (_without_their_number(own, other) for own, other in ((old, second.values), (new, first.values)))
    for one in list(old):
        rivals = [
            other for other in new if one.kinds & other.kinds and (one.kinds != {""} or one.weight == other.weight)
        ]
        rivals = rivals or [each for each in new if each.weight == one.weight == Weight.FULL]
        # A year was likelier replaced by a year than by a day.
        if other := min(rivals, key=lambda each: abs(each.end - each.start - (one.end - one.start)), default=None):
            old.remove(one)
            new.remove(other)
            yield _difference(first.quote(one), second.quote(other), with_marks=False)
    yield from (_difference(first.quote(one), None, with_marks=False) for one in old if one.weight == Weight.FULL)
    yield from (_difference(None, second.quote(one), with_marks=False) for one in new if one.weight == Weight.FULL)
    if texts.in_english:
        yield from _bounds(first, second)


def literals_and_values(texts: Texts) -> Iterator[Difference]:
    """Asked together, since an address that takes a number's place is no mere addition."""
    yield from literals(texts)
    yield from values(texts)


def _without_their_number(own: list[Value], others: Sequence[Value]) -> list[Value]:
    numbers = {number for other in others for number in other.numbers}
    return [value for value in own if value.numbers and not value.numbers & numbers]


def _bounds(first: Side, second: Side) -> Iterator[Difference]:
    for one in first.values:
        equal = [other for other in second.values if one.equals(other)]
        if one.weight == Weight.FULL and equal and all(other.bound != one.bound for other in equal):
            # "Up to 5" may have become "the limit is 5", which is the model's to judge.
            unbound = [side for side, value in ((first, one), (second, equal[0])) if value.bound in ("", "=")]
            is_hinted = any(token.form.lower() in _BOUND_HINTS for side in unbound for token in side.words)
            if len(unbound) < 2 and not is_hinted:
                yield _difference(first.quote(one), second.quote(equal[0]), with_marks=False)


def places(texts: Texts) -> Iterator[Difference]:
    """Literals and values must keep their places among the same words. The items of a list may change places."""
    first, second = texts.sides
    pairs = zip(first.items, second.items, strict=True) if first.gaps == second.gaps else ()
    if moved := [place for place, (one, other) in enumerate(pairs) if not one.equals(other)]:
        between = " ".join(first.gaps[moved[0] + 1 : moved[-1] + 1])
        if len(moved) == 1 or not (between.strip() and _ONLY_LISTS.fullmatch(between)):
            yield _difference(
                first.quote(first.items[moved[0]]), second.quote(second.items[moved[0]]), with_marks=False
            )
            return
    theirs = dict(zip(second.gaps[1:], pairwise(second.items), strict=False))
    for gap, (one, other) in zip(first.gaps[1:], pairwise(first.items), strict=False):
        is_swapped = gap in theirs and one.equals(theirs[gap][1]) and other.equals(theirs[gap][0])
        if is_swapped and not one.equals(other) and not _ONLY_LISTS.fullmatch(gap):
            yield Difference("differs", f"{first.quote(one)} and {first.quote(other)} changed places")


def replaced_words(texts: Texts) -> Iterator[Difference]:
    """One word in the place of another, where a model would see a synonym: a duty, a tense or a name."""
    first, second = texts.sides
    # "If it does not rain" says what "unless it rains" does.
    has_equal_signs = careful_words.negations(first.words) == careful_words.negations(second.words)
    for edit in texts.edits:
        is_careful = has_equal_signs and careful_words.replaces_a_careful_word(edit, first.text.endswith("?"))
        is_tense = len(texts.edits) == 1 and careful_words.changes_the_time(edit)
        is_name = len(texts.edits) <= 2 and careful_words.replaces_a_name(edit, first.words, second.words)
        # As x² is to x³, and H₂O to H₂O₂.
        old, new = ("".join(token.form for token in side) for side in edit)
        is_index = _SMALL_DIGITS.sub("", old) == _SMALL_DIGITS.sub("", new) != "" and old != new
        if is_careful or is_tense or is_name or is_index:
            yield _difference(first.quote(edit.old), second.quote(edit.new))


def scopes(texts: Texts) -> Iterator[Difference]:
    """A text that is the other one but for a phrase such as "for residents", or for such a word as "only"."""
    first, second = texts.sides
    for edit in texts.edits:
        if edit.old and edit.new:
            continue
        words, own, other = (edit.old, first.words, second.words) if edit.old else (edit.new, second.words, first.words)
        difference = _difference(first.quote(edit.old), second.quote(edit.new))
        if careful_words.drops_a_careful_word(words, own, other) and not careful_words.new_content(other, own):
            yield difference._replace(relation="differs")
        elif careful_words.drops_a_name(words, own, other) or (
            len(texts.edits) == 1 and careful_words.is_a_scope(words, other)
        ):
            yield difference


def limits(texts: Texts) -> Iterator[Difference]:
    """Such a word as "only" that is gone from a text whose other words were at most rearranged."""
    first, second = (side.words if texts.in_english else () for side in texts.sides)
    if word := careful_words.lost_limit(first, second):
        yield _difference(word, None)
    elif word := careful_words.lost_limit(second, first):
        yield _difference(None, word)


def _difference(old: str | None, new: str | None, with_marks: bool = True) -> Difference:
    return Difference("differs" if old and new else "drops" if old else "adds", change_in_words(old, new, with_marks))


# In the order in which they are asked. The first difference that a door does not allow is the verdict's reason.
RULES = (literals_and_values, places, replaced_words, limits, scopes)
