"""Read the shapes in which callers give pairs, and refuse the unclear ones."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ..errors import InputError
from ..text.normalization import normalize

MAX_CHARACTERS = 1_000_000
_KEYS = (("text", "text_pair"), ("sentence1", "sentence2"), ("question1", "question2"))
_SHAPES = 'give (a, b) or {"text": a, "text_pair": b}'


@dataclass(frozen=True, slots=True)
class Pair:
    text: str
    text_pair: str
    # The normalised texts in sorted order, so that both orders of a pair are one input to the model.
    key: tuple[str, str]
    # Whether sorting put `text_pair` first.
    is_swapped: bool = False


def check_threshold(threshold: Any) -> float:
    if isinstance(threshold, bool) or not isinstance(threshold, Real) or not 0 <= float(threshold) <= 1:
        raise InputError(f"The threshold is a number from 0 to 1, not {threshold!r}.")
    return float(threshold)


def is_one_pair(inputs: Any) -> bool:
    if isinstance(inputs, tuple):
        return bool(inputs) and not any(isinstance(item, tuple | list | Mapping) for item in inputs)
    return isinstance(inputs, Mapping)


def is_list_of_texts(value: Any) -> bool:
    """Whether a side of `detect(a, b)` holds many texts, as a list, an array or a table's column does."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def read_two_lists(texts: Any, other_texts: Any) -> list[Pair]:
    """The pairs that two lists make, position by position."""
    for name, side in (("first", texts), ("second", other_texts)):
        if not is_list_of_texts(side):
            raise InputError(
                f"The {name} argument is {_kind(side)}, and the other a list: give two lists, or two texts."
            )
        if isinstance(side, Mapping | Set) or getattr(side, "ndim", 1) > 1:
            raise InputError(f"The {name} argument is {_kind(side)}, not one column of texts in order: give a list.")
    texts, other_texts = list(texts), list(other_texts)
    if len(texts) != len(other_texts):
        raise InputError(f"The lists hold {len(texts):,} and {len(other_texts):,} texts: give two of the same length.")
    return list(read_pairs(zip(texts, other_texts, strict=True)))


def read_pairs(inputs: Any) -> Iterator[Pair]:
    """The pairs of a collection or an iterator. The collection is checked now, and its items as they are read."""
    if isinstance(inputs, str | bytes):
        raise InputError("One text is not a pair: call detect(a, b).")
    if hasattr(inputs, "itertuples"):
        raise InputError("A data frame's columns are unclear: call detect(frame[a], frame[b]).")
    if isinstance(inputs, Set):
        raise InputError("A set has no order for the results to follow: give a list of pairs.")
    if not isinstance(inputs, Iterable) and not (hasattr(inputs, "__getitem__") and hasattr(inputs, "__len__")):
        raise InputError(f"The input is {_kind(inputs)}, not pairs: {_SHAPES}, or a list of those.")
    items = inputs if isinstance(inputs, Iterable) else (inputs[index] for index in range(len(inputs)))
    return (read_pair(item, f"Item {index}") for index, item in enumerate(items))


def read_pair(item: Any, name: str = "The pair") -> Pair:
    if isinstance(item, Mapping):
        keys = next((keys for keys in _KEYS if all(key in item for key in keys)), None)
        if keys is None:
            raise InputError(f"{name} has the keys {list(item)}: it needs 'text' and 'text_pair'.")
        item = [item[key] for key in keys]
    elif isinstance(item, str):
        raise InputError(f"{name} is one text, not a pair: call detect(a, b), or detect([(a, b), (c, d)]).")
    elif isinstance(item, bytes) or not (isinstance(item, Sequence) or (isinstance(item, np.ndarray) and item.ndim)):
        raise InputError(f"{name} is {_kind(item)}, not a pair: {_SHAPES}.")
    elif len(item) != 2:
        raise InputError(f"{name} has {len(item)} parts, not 2: {_SHAPES}.")
    text, text_pair = item
    first, second = _clean(text, f"{name}'s first text"), _clean(text_pair, f"{name}'s second text")
    return Pair(text, text_pair, (min(first, second), max(first, second)), is_swapped=second < first)


def _clean(text: Any, name: str) -> str:
    if not isinstance(text, str):
        cure = "for many pairs, call detect(texts, other_texts)" if isinstance(text, list) else "give a str"
        raise InputError(f"{name} is {_kind(text)}, not a string: {cure}.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{name} has {len(text):,} characters, past the limit of {MAX_CHARACTERS:,}: split it up.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(f"{name} holds half of a surrogate pair: decode its source with the right encoding.") from None
    clean = normalize(text)
    if not clean:
        raise InputError(f"{name} is empty: there is nothing to compare.")
    return clean


def _kind(value: Any) -> str:
    return "None" if value is None else f"of type {type(value).__name__}"
