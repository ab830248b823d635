"""Words that carry grammar rather than content, and the reader of the tables that list such words."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any


@cache
def read_table(name: str, package: Path = Path(__file__).parent) -> dict[str, Any]:
    return tomllib.loads((package / "tables" / f"{name}.toml").read_text(encoding="utf-8"))


def word_set(*lines: str) -> frozenset[str]:
    return frozenset(" ".join(lines).split())


COMMONEST_WORDS = word_set(read_table("words")["commonest"])
FUNCTION_WORDS = COMMONEST_WORDS | word_set(read_table("words")["function"])
STOP_WORDS = word_set(read_table("words")["stop"])
# By language.
NEGATIONS = {language: word_set(words) for language, words in read_table("words")["negations"].items()}


def gist(words: Iterable[str]) -> str:
    """A text as the encoder reads it. Without function words it has about half the tokens, and is found as well."""
    return " ".join(word for word in words if word not in FUNCTION_WORDS)


def gist_of(text: str) -> str:
    """A text that is all function words or signs, such as "So do I!", stays as it is."""
    return gist(re.findall(r"\w+", text.lower())) or text
