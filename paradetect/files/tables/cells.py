"""What a single cell means: its text, whether it is blank, and the label that it spells."""

import base64
import datetime
import json
import math
import re
import unicodedata
from decimal import Decimal
from typing import Any

import regex

from ...text.numbers import is_numeral

_SURROGATE = re.compile("[\ud800-\udfff]")
# Unicode files these as letters, marks or symbols, yet they draw nothing.
_BLANK_GLYPHS = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800]")

_POSITIVE_WORDS = ("paraphrase", "duplicate", "equivalent", "same", "similar", "match")
_LABELS = {
    **dict.fromkeys(("true", "t", "yes", "y", "positive", "pos", "label1"), 1),
    **dict.fromkeys(("false", "f", "no", "n", "negative", "neg", "label0", "different"), 0),
    # What Excel writes for TRUE and FALSE in German, French, Spanish, Italian, Portuguese and Dutch.
    **dict.fromkeys(("wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar"), 1),
    **dict.fromkeys(("falsch", "faux", "falso", "onwaar"), 0),
    **{
        prefix + word + plural: label
        for word in _POSITIVE_WORDS
        for prefix, label in {"": 1, "is": 1, "not": 0, "nota": 0, "non": 0, "no": 0}.items()
        for plural in ("", "s")
    },
}
_NUMERIC_LABEL = re.compile(r"\+?0*([01])([.,]0*)?([eE][+-]?0+)?")


class Uncalculated(str):
    """The empty text of a cell whose formula has no result yet."""


def as_text(value: Any) -> str:
    """A cell as a text format holds it."""
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool | list | tuple | dict):
        return as_json(value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, bytes):
        try:
            return value.decode()  # older Parquet writers store text as plain bytes
        except UnicodeDecodeError:
            return base64.b64encode(value).decode()
    return str(value)


def as_model_text(value: Any) -> str:
    """A cell as a tokenizer accepts it. JSON can hold half of an emoji, which no encoder takes.

    Args:
        value: A cell of any type.
    """
    return _SURROGATE.sub("\ufffd", as_text(value))


def encodable(text: str) -> str:
    """Text that UTF-8 can hold. Half of an emoji becomes its escape, which in JSON is the same value."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def as_json(value: Any) -> str:
    """Strict JSON: NaN becomes null, and what JSON has no type for becomes text."""
    return json.dumps(_json_ready(value), ensure_ascii=False)


def _json_ready(value: Any) -> Any:
    if isinstance(value, dict):
        return {as_text(key): _json_ready(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_ready(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else (as_text(value) or None)
    return value if value is None or isinstance(value, int | str) else as_text(value)


def is_blank(value: Any) -> bool:
    """Whether a cell shows nothing: it is missing, or holds only white space and invisible characters.

    Args:
        value: A cell of any type.
    """
    return all(
        character.isspace() or unicodedata.category(character) in ("Cc", "Cf") or _BLANK_GLYPHS.match(character)
        for character in as_text(value)
    )


def is_number(value: Any) -> bool:
    if isinstance(value, str):
        return is_numeral(value)
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def simplify(name: Any) -> str:
    """A name without case, spaces or punctuation, so that `Text A` equals `text_a`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", as_text(name)).casefold()))


def parse_label(value: Any) -> int | None:
    """1 for a paraphrase, 0 for none, and None for a value that is not a label."""
    text = unicodedata.normalize("NFKC", as_text(value)).strip().strip("'\"")
    if len(text) > 30:
        return None
    if number := _NUMERIC_LABEL.fullmatch(text):
        return int(number[1])
    return None if "?" in text or "/" in text else _LABELS.get(simplify(text))


def shown(value: Any, width: int = 40) -> str:
    """A cell quoted for a one-line message."""
    text = as_text(value)
    return repr(text if len(text) <= width else text[: width - 1] + "…")
