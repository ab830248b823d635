"""Sentence pairs, labelled by construction, that teach which small edits change a meaning."""

from .generation import MinimalPair, generate

__all__ = ["MinimalPair", "generate"]
