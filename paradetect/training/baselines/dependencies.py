"""Dependency pairs, each a word with the word that it depends on, from spaCy's small English parser."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ...errors import InputError
from ...extras import require

PARSER = "en_core_web_sm"
# A cross-validation asks for the same texts in every fold.
_parsed: dict[str, list[str]] = {}


def dependency_pairs(texts: Sequence[str]) -> list[list[str]]:
    """For each text, its pairs as "head>dependent", without the names of their relations."""
    new = [text for text in dict.fromkeys(texts) if text not in _parsed]
    for text, parse in zip(new, load_parser().pipe(new), strict=True):
        linked = [token for token in parse if token.head != token and not token.is_punct]
        _parsed[text] = [f"{token.head.lower_}>{token.lower_}" for token in linked]
    return [_parsed[text] for text in texts]


@cache
def load_parser() -> Any:
    spacy = require("spacy", "reproduce")
    if not spacy.util.is_package(PARSER):
        raise InputError(f"Dependency pairs need spaCy's English parser: run `python -m spacy download {PARSER}`.")
    return spacy.load(PARSER, exclude=["tagger", "attribute_ruler", "lemmatizer", "ner"])
