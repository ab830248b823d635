"""A text as the encoder reads it. Without its filler it has about half the tokens, and is retrieved as well."""

import re
from collections.abc import Iterable

_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an the of to in on at by for from with and or but that this these those it its is are was were be been "
        "being has have had do does did as which who whom whose will would can could may might there their they he "
        "she his her we our you your i so than then also into such very",
    )
)


def gist(words: Iterable[str]) -> str:
    """From words in lower case."""
    return " ".join(word for word in words if word not in _FILLER)


def gist_of(text: str) -> str:
    """A text that is all filler or signs, such as "So do I!", stays as it is."""
    return gist(re.findall(r"\w+", text.lower())) or text
