"""A text as the encoder reads it. Without its function words it has about half the tokens, and is retrieved as well."""

import re
from collections.abc import Iterable

from .function_words import FUNCTION_WORDS


def gist(words: Iterable[str]) -> str:
    """Join words in lower case, leaving out the function words."""
    return " ".join(word for word in words if word not in FUNCTION_WORDS)


def gist_of(text: str) -> str:
    """A text that is all function words or signs, such as "So do I!", stays as it is."""
    return gist(re.findall(r"\w+", text.lower())) or text
