"""The error and the warnings that the package raises for bad input, and how a message names its cure."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import groupby
from typing import Any


class InputError(ValueError):
    """A mistake that the user can mend. The message names the cause and the cure in one line."""


class LostWorkerError(InputError):
    """A chunk ends every worker that gets it. Whoever knows the rows of its `items` raises it again with them."""

    def __init__(self, items: Sequence[Any], rows: Iterable[int] = ()) -> None:
        self.items, self.rows = items, sorted(set(rows))
        named = f"the rows {_in_ranges(self.rows)}" if self.rows else f"one chunk of {len(items):,} items"
        super().__init__(
            f"Ray could not finish: each worker that got {named} died, perhaps for lack of memory. "
            f"Take the longest of them out, or lower {option('workers')}, and run the job again to go on."
        )


def _in_ranges(numbers: list[int], most: int = 20) -> str:
    """Sorted numbers as in "2 to 5, 9"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda item: item[1] - item[0])]
    listed = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:most])
    return f"{listed} and {sum(map(len, runs[most:])):,} more" if len(runs) > most else listed


class UnknownTextWarning(UserWarning):
    """A text is not in the model's language, or is mostly outside its vocabulary, so its verdict says little."""


class LongSentenceWarning(UserWarning):
    """A sentence is longer than the GRU translates well, so its translation is likely to lack parts of it."""


class SeveralSentencesWarning(UserWarning):
    """Texts of several sentences went to a model that judges only their gist. `compare` checks each fact."""


def is_full_disk(error: BaseException) -> bool:
    """safetensors and torch raise errors of their own for it, which only their words tell from others."""
    signs = ("No space left on device", "Disk quota exceeded", "not enough space on the disk", "file write failed")
    return any(sign in str(error) for sign in signs)


# Given an option's name in Python, and perhaps a value, it says how the user sets that option.
Wording = Callable[[str, object], str]


def as_argument(name: str, value: object) -> str:
    return f"{name}=" if value is None else f"{name}={value!r}"


_wording: ContextVar[Wording] = ContextVar("wording", default=as_argument)


def option(name: str, value: object = None) -> str:
    """An option as the present caller would set it: an argument in Python, a flag or a control of the demo.

    >>> option("device", "cpu")
    "device='cpu'"
    """
    return _wording.get()(name, value)


def use_multilingual() -> str:
    """The cure for a text that is not in English."""
    return f"use {option('model', 'multilingual')}, which reads other languages"


def not_english_notice(count: str) -> str:
    """What a job says once. `count` is such as "3 rows"."""
    return f"Found text that is not in English in {count}: {use_multilingual()}."


@contextmanager
def options_worded(wording: Wording) -> Iterator[None]:
    """The command and the demo call the library within this, so that its messages name their flags and controls."""
    token = _wording.set(wording)
    try:
        yield
    finally:
        _wording.reset(token)


NO_DECODER = (
    "This checkpoint is an encoder with no decoder, so it cannot translate: "
    "use the bundled gru, or train a whole model (`paradetect train gru`, or `train_gru` in Python)."
)
