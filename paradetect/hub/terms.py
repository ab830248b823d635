"""Who made each corpus and model that the recipes know, and on what terms."""

import re
from pathlib import Path

from ..text.function_words import read_table

UNKNOWN = "not known to paradetect: ask whoever supplied it"


def credit(source: str) -> tuple[str, str]:
    """The makers and the terms of a source, going by its name."""
    for known in read_table("terms", Path(__file__).parent)["sources"]:
        if re.search(known["pattern"], source):
            return known["makers"], known["terms"]
    return "", UNKNOWN
