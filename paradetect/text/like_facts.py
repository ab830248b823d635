"""Two sentences with their numbers and negations made alike, to ask whether the rest says the same."""

import re

from .numbers import find_numbers

_NEGATION = re.compile(r"(?i)\b(?:not|never)\b ?|(?<=\bcan)not\b|(?<=[a-z]{2})(?<!\bca)(?<!\bwo)n['’]t\b")


def with_like_facts(text: str, source: str) -> tuple[str, str]:
    """Each number that the source lacks becomes one that the text lacks, and a negation on one side alone goes.

    >>> with_like_facts("We do not pay in ten days.", "Payment takes five days.")
    ('We do pay in five days.', 'Payment takes five days.')
    """
    own, others = list(find_numbers(text)), list(find_numbers(source))
    changed = [span for span in own if span[2] not in {value for _, _, value in others}]
    missing = [source[start:end] for start, end, value in others if value not in {value for _, _, value in own}]
    for (start, end, _), written in reversed(list(zip(changed, missing, strict=False))):
        text = text[:start] + written + text[end:]
    if bool(_NEGATION.search(text)) != bool(_NEGATION.search(source)):
        return _NEGATION.sub("", text) or text, _NEGATION.sub("", source) or source
    return text, source
