"""Training data from the Hub or from files: labelled pairs, and sentences with their translations."""

import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self, TypeVar

from sklearn.model_selection import train_test_split

from ...errors import InputError
from ...extras import require
from ...files import read_labelled_pairs, read_lines
from ...files.tables.arrow_reader import HUB_PREFIX, hub_parts
from ...hub.failures import explained_hub_errors
from ...text.normalization import normalize

MRPC_TRAIN = "hf:nyu-mll/glue:mrpc:train+validation"
WMT14 = "hf:wmt/wmt14:fr-en"
MIN_PAIRS_PER_LABEL = 5

Item = TypeVar("Item")


@dataclass(frozen=True)
class PairSet:
    pairs: list[tuple[str, str]]
    labels: list[int]

    def __len__(self) -> int:
        return len(self.pairs)

    def __add__(self, other: Self) -> Self:
        return type(self)(self.pairs + other.pairs, self.labels + other.labels)

    def take(self, rows: Sequence[int]) -> Self:
        return type(self)([self.pairs[row] for row in rows], [self.labels[row] for row in rows])

    def split(self, held_out: float, seed: int) -> tuple[Self, Self]:
        """A part to train on and a part to hold out, each with its share of both labels."""
        size = max(2, round(held_out * len(self)))
        kept, held = train_test_split(range(len(self)), test_size=size, stratify=self.labels, random_state=seed)
        return self.take(kept), self.take(held)


def read_pairs(sources: Sequence[str], columns: Sequence[str] | None = None) -> PairSet:
    found = PairSet([], [])
    for source in sources:
        table = read_labelled_pairs(source, columns=columns)
        for notice in table.notices:
            report(f"{source}: {notice}")
        if table.skipped:
            row, reason = table.skipped[0]
            report(f"{source}: left out {len(table.skipped)} rows; the first is row {row}: {reason}")
        found += PairSet([(normalize(a), normalize(b)) for a, b in table.pairs], list(table.labels))
    return found


def read_training_pairs(sources: Sequence[str], columns: Sequence[str] | None = None) -> PairSet:
    found = read_pairs(sources, columns)
    paraphrases = sum(found.labels)
    if min(paraphrases, len(found) - paraphrases) < MIN_PAIRS_PER_LABEL:
        raise InputError(
            f"The data has {paraphrases} paraphrases and {len(found) - paraphrases} other pairs: "
            f"training needs at least {MIN_PAIRS_PER_LABEL} of each."
        )
    return found


def read_translations(
    source: str, languages: tuple[str, str], limit: int | None = None, seed: int = 0
) -> list[tuple[str, str]]:
    """Sentences beside their translations: all of them, or a sample of `limit`.

    A file has two tab-separated columns. `hf:NAME:CONFIG:SPLIT` has a `translation` column keyed by `languages`.
    """
    from_hub = source.startswith(HUB_PREFIX)
    rows = list(islice(_hub_rows(source, languages, seed), limit) if from_hub else _file_rows(source))
    whole = [(first, second) for first, second in rows if first.strip() and second.strip()]
    if len(whole) < len(rows):
        report(f"{source}: left out {len(rows) - len(whole)} rows with an empty side")
    if not whole:
        raise InputError(f"{source} holds no sentences: give lines of a sentence, a tab and its translation.")
    return sample(whole, limit, seed)


def _file_rows(path: str) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(read_lines(path), start=1):
        if not line.strip():
            continue
        first, tab, second = line.partition("\t")
        if not tab or "\t" in second.rstrip():
            raise InputError(f"Line {number} of {path} is not a sentence, a tab and its translation: mend that line.")
        yield first, second.rstrip()


def _hub_rows(source: str, languages: tuple[str, str], seed: int) -> Iterator[tuple[str, str]]:
    with explained_hub_errors(source, offline_cure="name local files"):
        name, config, split = hub_parts(source)
        rows = require("datasets", "train").load_dataset(name, config, split=split or "train", streaming=True)
        for row in rows.shuffle(seed=seed):
            texts = row.get("translation", row)
            if not set(languages) <= set(texts):
                raise InputError(f"{source} has {', '.join(texts)}, not {' and '.join(languages)}: set --languages.")
            yield texts[languages[0]] or "", texts[languages[1]] or ""


def sample(items: list[Item], limit: int | None, seed: int) -> list[Item]:
    return items if limit is None or len(items) <= limit else random.Random(seed).sample(items, limit)


def public_name(source: str) -> str:
    """A source as a saved file may name it: a Hub id whole, a local path by its last part."""
    prefix, colon, rest = source.partition(":")
    if colon and prefix in ("hf", "encoder"):
        name, colon, details = rest.partition(":")
        return f"{prefix}:{public_name(name)}{colon}{details}"
    return Path(source).resolve().name if Path(source).exists() or Path(source).is_absolute() else source


def report(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
