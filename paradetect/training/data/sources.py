"""Where a recipe's data comes from: files, data sets on the Hub, or memory. This module reads none of it."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

MRPC_TRAIN = "hf:nyu-mll/glue:mrpc:train+validation"
WMT14 = "hf:wmt/wmt14:fr-en"
GLOVE = "glove"

# What a caller may give: a path or a Hub name, a list of these, or the data itself.
Data = str | os.PathLike[str] | Iterable[Any]


@dataclass(frozen=True)
class InMemory:
    """Data that a caller gave in memory, once it has been checked."""

    name: str  # for the record and the card, so it holds none of the text
    content: Any = field(repr=False)
    digest: str

    def __str__(self) -> str:
        return self.name


Source = str | InMemory


def as_sources(data: Data) -> Any:
    """A tuple of sources, if `data` is one or a list of them. Data in memory is given back for its reader."""
    if isinstance(data, str | os.PathLike):
        data = [data]
    if isinstance(data, Iterator):
        data = list(data)
    if isinstance(data, list | tuple) and all(isinstance(item, str | os.PathLike | InMemory) for item in data):
        return tuple(item if isinstance(item, InMemory) else os.fspath(item) for item in data)
    return data


def split_count(source: Any) -> tuple[Any, int | None]:
    """`SOURCE@N` asks for N pairs: a sample of a larger corpus, or a smaller one repeated."""
    found = re.fullmatch(r"(.+)@([1-9]\d*)", str(source))
    return (found[1], int(found[2])) if found else (source, None)
