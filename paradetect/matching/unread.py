"""The entries and queries that a matcher's model cannot judge, and what to say of them."""

from collections.abc import Iterable

from ..errors import use_multilingual
from ..pipeline.scorer import Scorer

UNREAD = "too long for the model or unknown to it"
FOREIGN = "not in English"


def why_unread(scorer: Scorer, texts: list[str]) -> list[str]:
    """For each text of a list: `FOREIGN`, `UNREAD`, or nothing where it is empty or the model can judge it."""

    def reason(text: str, is_foreign: bool) -> str:
        if is_foreign:
            return FOREIGN
        return UNREAD if scorer.is_too_long(text) or (not text.isascii() and scorer.cannot_read(text)) else ""

    return [text and reason(text, flag) for text, flag in zip(texts, scorer.foreign_among(texts), strict=True)]


def unread_notices(kind: str, texts: Iterable[str], reasons: Iterable[str]) -> list[str]:
    """One sentence for each reason, with its count. `kind` is "entries" or "queries"."""
    by_reason: dict[str, list[str]] = {}
    for text, reason in zip(texts, reasons, strict=True):
        if reason:
            by_reason.setdefault(reason, []).append(text)
    return [
        f"{len(unread):,} of the {kind}, the first starting {unread[0][:40]!r}, {'is' if len(unread) == 1 else 'are'} "
        f"{reason}, and may match only identical texts" + (f": {use_multilingual()}." if reason == FOREIGN else ".")
        for reason, unread in by_reason.items()
    ]
