"""Paths among other names, on any system. On Windows a colon may follow a drive's letter, and separate nothing."""

import re
from pathlib import Path, PureWindowsPath

_UP_TO_A_COLON = re.compile(r"((?:[A-Za-z]:[\\/])?[^:]*)(:?)(.*)", re.DOTALL)


def partition_at_colon(text: str) -> tuple[str, str, str]:
    """As `text.partition(":")`, past a drive's letter.

    >>> partition_at_colon("D:/data/pairs:train")
    ('D:/data/pairs', ':', 'train')
    """
    found = _UP_TO_A_COLON.fullmatch(text)
    assert found is not None
    return found[1], found[2], found[3]


def without_folders(name: str) -> str:
    """A local path by its last part, and anything else, such as a Hub id, whole."""
    if name and Path(name).exists():
        return Path(name).resolve().name
    # It is read as on Windows, which takes both slashes. No Hub id has a backslash.
    path = PureWindowsPath(name)
    return path.name if path.anchor or "\\" in name else name
