"""Colours and lengths as CSS and the office formats write them."""

import re

from PIL import ImageColor

from .paragraphs import Colour

_POINTS = {"pt": 1.0, "px": 0.75, "pc": 12.0, "in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4, "rem": 12.0, "": 1.0}
_LENGTH = re.compile(r"(-?\d*\.?\d+)(pt|px|pc|in|cm|mm|rem|em|%|)")


def colour_of(written: str) -> Colour | None:
    """None for "auto", "transparent" and whatever else names no colour."""
    try:
        red, green, blue = ImageColor.getrgb(written.strip())[:3]
    except ValueError:
        return None
    return red, green, blue


def points_of(written: str, whole: float = 12.0) -> float | None:
    """`whole` is what 1em or 100% is. None for what is no length."""
    found = _LENGTH.fullmatch(written.strip().lower())
    if found is None:
        return None
    return float(found[1]) * (_POINTS | {"em": whole, "%": whole / 100})[found[2]]


def shift_of(written: str | None, around: int) -> int:
    """1 for text that is raised, as by "super" or "33% 58%", and -1 for text that is lowered."""
    if not written or not written.split():
        return around
    position = written.split()[0]
    height = {"super": 1, "sub": -1}.get(position) or points_of(position) or 0
    return (height > 0) - (height < 0)
