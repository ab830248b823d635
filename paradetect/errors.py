"""The error and the warnings that the package raises for bad input, and how a message names its cure."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class InputError(ValueError):
    """A mistake that the user can mend. The message names the cause and the cure in one line."""


class UnknownTextWarning(UserWarning):
    """A text is mostly outside the model's vocabulary, so its verdict says little."""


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
