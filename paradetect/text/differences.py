"""What differs between two texts. This compares their words; it is not any model's reasoning."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

import regex

from .difference_words import Word, read_words
from .function_words import COMMONEST_WORDS

# When words of two kinds replace each other, the earlier kind names the difference.
_PRECEDENCE = ("negation", "number", "name", "wording")
# These are more often a pronoun, an adverb or a unit, so they are numbers only against another number.
_DOUBTFUL_NUMBERS = ("one", "first", "second")
_NEGATIVE_PREFIX = regex.compile(
    r"(?:un(?!less|til|ion|it)|non|dis(?!play|cover|count|close|solve|ease|miss|charge|patch|pos|tr[aei]))(\w{3,})"
    r"|i[nmlr](?!valuable|flammable|different|tent|former)(\w*(?:ble|al|ate|[ae]nt|ive|ect|ete|id|lar|ure|ite))"
)
_MOST_ALIGNED = 16_000  # words a side in one alignment, which then takes about 32 MB
_NEARBY = 40  # words. One or two words that turn up further away are a coincidence, not a move.

_Difference = tuple[str, list[Word], list[Word]]


@dataclass
class _Side:
    """One text's part in a comparison. Gaps are the stretches between words that both texts have in place."""

    words: list[Word]
    gaps: dict[int, int] = field(default_factory=dict)  # the place of each unmatched word, and its gap
    restyled: set[int] = field(default_factory=set)  # places of words that line up but are written differently


def find_differences(text: str, text_pair: str) -> list[dict[str, Any]]:
    """List the differences in reading order, with character offsets into both texts.

    >>> find_differences("Ann has 12 cats.", "Ann has 13 cats.")
    [{'kind': 'number', 'text': [8, 10], 'text_pair': [8, 10]}]

    The kinds are "number", "negation", "name", "word_order" and "wording". A side that lacks the words has
    None. White space, invisible characters, Unicode forms and a sentence's opening capital are no difference.
    Punctuation is listed only if nothing else differs, and emoji only if both texts have some.
    """
    if text == text_pair:
        return []
    first, second = read_words(text, text_pair)
    if not all(any(word.is_emoji for word in words) for words in (first, second)):
        first, second = ([word for word in words if not word.is_emoji] for words in (first, second))
    # Ties in the alignment must fall the same way whichever text comes first.
    mirrored = [word.form for word in first] > [word.form for word in second]
    if mirrored:
        first, second = second, first

    unpunctuated = ([word for word in words if not word.is_punctuation] for words in (first, second))
    differences = _compare(*unpunctuated) or _compare(first, second)
    return [
        {
            "kind": kind,
            "text": _span(right if mirrored else left),
            "text_pair": _span(left if mirrored else right),
        }
        for kind, left, right in differences
    ]


def _span(words: list[Word]) -> list[int] | None:
    return [words[0].start, words[-1].end] if words else None


def _compare(first: list[Word], second: list[Word]) -> list[_Difference]:
    left, right = _Side(first), _Side(second)
    gap = after_left = after_right = 0
    matches = align([word.key for word in first], [word.key for word in second])
    for i, j in [*matches, (len(first), len(second))]:
        if i < len(first) and not _written_alike(first[i], second[j]):
            left.restyled.add(i)
            right.restyled.add(j)
            if first[i].kind != "name" and second[j].kind != "name":
                first[i].kind = second[j].kind = "wording"  # "twelve" for "12", "don't" for "not"
            continue
        left.gaps.update(dict.fromkeys(range(after_left, i), gap))
        right.gaps.update(dict.fromkeys(range(after_right, j), gap))
        gap, after_left, after_right = gap + 1, i + 1, j + 1

    found = _take_moves(left, right)
    _mark_negations(left, right)
    _mark_negations(right, left)
    _demote_to_wording(left, right)
    left_runs, right_runs = _runs_by_gap(left), _runs_by_gap(right)
    for gap in left_runs.keys() | right_runs.keys():
        found += [(gap, difference) for difference in _pair_runs(left_runs[gap], right_runs[gap])]
    found.sort(key=lambda item: (item[0], min(words[0].start for words in item[1][1:] if words)))
    return [difference for _, difference in found]


def _written_alike(word: Word, other: Word) -> bool:
    return word.form == other.form or any(
        opener.opens_sentence and plain.form.islower() and opener.form == plain.form.capitalize()
        for opener, plain in ((word, other), (other, word))
    )


def align(first: list[str], second: list[str]) -> list[tuple[int, int]]:
    """The places of a longest common subsequence; nearly the longest for texts of many pages."""
    shorter = min(len(first), len(second))
    head = next((i for i in range(shorter) if first[i] != second[i]), shorter)
    tail = next((i for i in range(shorter - head) if first[-1 - i] != second[-1 - i]), shorter - head)
    end, other_end = len(first) - tail, len(second) - tail
    left, right = first[head:end], second[head:other_end]
    if left and right and max(len(left), len(right)) > _MOST_ALIGNED:
        cut, other_cut = len(left) // 2, len(right) // 2
        middle = align(left[:cut], right[:other_cut])
        middle += [(cut + i, other_cut + j) for i, j in align(left[cut:], right[other_cut:])]
    else:
        middle = _common_subsequence(left, right)
    return [
        *((i, i) for i in range(head)),
        *((head + i, head + j) for i, j in middle),
        *((end + i, other_end + i) for i in range(tail)),
    ]


def _common_subsequence(first: list[str], second: list[str]) -> list[tuple[int, int]]:
    """The usual table, with each row held in the bits of one integer.

    Unlike difflib, it is no slower on repetitive text. The zeros among the lowest j bits of row i count the
    longest common subsequence of first[:i] and second[:j].
    """
    if not first or not second:
        return []
    places: dict[str, int] = defaultdict(int)
    for j, key in enumerate(second):
        places[key] |= 1 << j
    rows = [(1 << len(second)) - 1]
    for key in first:
        matched = rows[-1] & places.get(key, 0)
        rows.append(((rows[-1] + matched) | (rows[-1] - matched)) & rows[0])

    matches = []
    i, j = len(first), len(second)
    while i and j:
        if first[i - 1] == second[j - 1]:
            i, j = i - 1, j - 1
            matches.append((i, j))
        elif not rows[i] >> (j - 1) & 1:
            i -= 1
        else:
            # Where either word can go, keep to the diagonal, so "paid" stays put in "A paid B", "B paid A".
            low = (1 << j) - 1
            if i > j and (rows[i] & low).bit_count() == (rows[i - 1] & low).bit_count():
                i -= 1
            else:
                j -= 1
    return matches[::-1]


def _take_moves(left: _Side, right: _Side) -> list[tuple[int, _Difference]]:
    """Remove from the gaps the phrases that both texts have, in different places."""
    free_left, free_right = left.gaps.keys() - left.restyled, right.gaps.keys() - right.restyled
    places = defaultdict(list)
    for j in sorted(free_right):
        places[right.words[j].key].append(j)

    def reach(i: int, j: int, step: int) -> int:
        length = 0
        while i in free_left and j in free_right and left.words[i].key == right.words[j].key:
            i, j, length = i + step, j + step, length + 1
        return length

    moves = []
    for i in sorted(free_left):
        candidates = places.get(left.words[i].key)
        if i not in free_left or not candidates:
            continue
        nearest = bisect_left(candidates, i)
        j = max(candidates[max(0, nearest - 4) : nearest + 4], key=lambda j: (reach(i, j, 1), -abs(i - j)))
        if j not in free_right:
            continue
        offsets = range(1 - reach(i, j, -1), reach(i, j, 1))
        here, there = [left.words[i + k] for k in offsets], [right.words[j + k] for k in offsets]
        is_slight = all(word.key in COMMONEST_WORDS or word.is_punctuation for word in here)
        if len(offsets) < 3 and (is_slight or abs(left.gaps[i] - right.gaps[j]) > _NEARBY):
            continue
        # "Have no" against "don't have" is one negation in other words.
        is_reworded = all(a.key == "not" and a.form != b.form for a, b in zip(here, there, strict=True))
        gap = min(left.gaps[i], right.gaps[j])
        moves.append((gap, ("wording" if is_reworded else "word_order", here, there)))
        for k in offsets:
            free_left.remove(i + k)
            free_right.remove(j + k)
            del left.gaps[i + k], right.gaps[j + k]
    return moves


def _mark_negations(side: _Side, other: _Side) -> None:
    """Count "unhappy" as a negation where the other text has "happy", and the "do" of an added "do not"."""
    other_keys = {word.key for word in other.words}
    for place in side.gaps:
        word = side.words[place]
        prefixed = _NEGATIVE_PREFIX.fullmatch(word.key)
        supports = word.key in ("do", "does", "did") and place + 1 in side.gaps
        if (prefixed and (prefixed[1] or prefixed[2]) in other_keys and word.key not in other_keys) or (
            supports and side.words[place + 1].kind == "negation"
        ):
            word.kind = "negation"


def _demote_to_wording(left: _Side, right: _Side) -> None:
    """Negations that answer each other ("not happy", "unhappy") are wording, as is a lone doubtful number."""
    in_left, in_right = (
        Counter((gap, side.words[place].kind) for place, gap in side.gaps.items()) for side in (left, right)
    )
    for side, opposite in ((left, in_right), (right, in_left)):
        for place, gap in side.gaps.items():
            word = side.words[place]
            is_answered = opposite[gap, word.kind] > 0
            is_doubtful = word.form.lower() in _DOUBTFUL_NUMBERS and not is_answered
            if is_doubtful or (word.kind == "negation" and is_answered):
                word.kind = "wording"


def _runs_by_gap(side: _Side) -> dict[int, list[list[Word]]]:
    """Each gap's words, in runs of neighbours of one kind. Every number is a run of its own."""
    runs: dict[int, list[list[Word]]] = defaultdict(list)
    for place, gap in side.gaps.items():
        word = side.words[place]
        if place - 1 in side.gaps and side.words[place - 1].kind == word.kind != "number":
            runs[gap][-1].append(word)
        else:
            runs[gap].append([word])
    return runs


def _pair_runs(left: list[list[Word]], right: list[list[Word]]) -> Iterator[_Difference]:
    """Set the runs of one gap against each other, kind by kind."""
    pairs: list[_Difference] = []
    for kind in _PRECEDENCE:
        ours, theirs = ([run for run in runs if run[0].kind == kind] for runs in (left, right))
        pairs += [(kind, here or [], there or []) for here, there in zip_longest(ours, theirs)]
    if len(left) == len(right) == 1 and len(pairs) == 2:  # "never" for "always", "12" for "many"
        yield pairs[0][0], left[0], right[0]
    else:
        yield from pairs
