"""The error and warning that the package raises for bad input."""


class InputError(ValueError):
    """A mistake that the user can mend. The message names the cause and the cure in one line."""


class UnknownTextWarning(UserWarning):
    """A text is mostly outside the model's vocabulary, so its verdict says little."""


NO_DECODER = (
    "This checkpoint is an encoder with no decoder, so it cannot translate: "
    "train a whole model with `paradetect train gru --output DIR` and load that folder."
)
