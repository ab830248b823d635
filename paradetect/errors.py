"""The error and warning that the package raises for bad input."""


class InputError(ValueError):
    """A mistake that the user can mend. The message names the cause and the cure in one line."""


class UnknownTextWarning(UserWarning):
    """A text is mostly outside the model's vocabulary, so its verdict says little."""
