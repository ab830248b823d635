"""Training data from the Hub or from files: labelled pairs, and sentences with their translations."""

import heapq
import random
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Self, TypeVar

from sklearn.model_selection import train_test_split

from ...errors import InputError, option
from ...extras import require
from ...files import read_labelled_pairs, read_lines
from ...files.source import partition_at_colon, without_folders
from ...files.tables.arrow_reader import HUB_PREFIX, hub_parts
from ...hub.failures import explained_hub_errors
from ...text.normalization import normalize
from .sources import MRPC_TRAIN as MRPC_TRAIN
from .sources import WMT14 as WMT14
from .sources import Data, InMemory, Source, as_sources

MIN_PAIRS_PER_LABEL = 5
# A sample of a streamed data set is drawn from this many rows of every shard, or from as many as it is to hold.
# To read every shard to its end would download gigabytes for a small run.
ROWS_PER_SHARD = 50_000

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


def read_pairs(sources: Data, columns: Sequence[str | int] | None = None) -> PairSet:
    found = PairSet([], [])
    for source in as_sources(sources):
        table = source.content if isinstance(source, InMemory) else read_labelled_pairs(source, columns=columns)
        for notice in table.notices:
            report(f"{source}: {notice}")
        if table.skipped:
            row, reason = table.skipped[0]
            report(f"{source}: left out {len(table.skipped)} rows; the first is row {row}: {reason}")
        found += PairSet([(normalize(a), normalize(b)) for a, b in table.pairs], list(table.labels))
    return found


def read_training_pairs(sources: Data, columns: Sequence[str | int] | None = None) -> PairSet:
    found = read_pairs(sources, columns)
    paraphrases = sum(found.labels)
    if min(paraphrases, len(found) - paraphrases) < MIN_PAIRS_PER_LABEL:
        raise InputError(
            f"The data has {paraphrases} paraphrases and {len(found) - paraphrases} other pairs: "
            f"training needs at least {MIN_PAIRS_PER_LABEL} of each."
        )
    return found


def read_translations(
    source: Any, languages: tuple[str, str], limit: int | None = None, seed: int = 0
) -> list[tuple[str, str]]:
    """Sentences beside their translations: all of them, or a sample of `limit`.

    A file has two tab-separated columns. `hf:NAME:CONFIG:SPLIT` has a `translation` column keyed by `languages`.
    """
    if isinstance(source, InMemory):
        rows = source.content
    elif str(source).startswith(HUB_PREFIX):
        rows = _hub_sample(source, languages, limit, seed)
    else:
        rows = list(_file_rows(source))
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


def _hub_sample(source: str, languages: tuple[str, str], limit: int | None, seed: int) -> list[tuple[str, str]]:
    with explained_hub_errors(source, offline_cure="name local files"):
        rows = _hub_rows(source, limit, seed)
        translations = (translation_of(row, languages, source) for row in rows)
        if limit is None:
            return list(translations)
        # Each row draws a lot and the lowest are kept, so that no more than the sample is ever in memory.
        lots = random.Random(seed)
        return heapq.nsmallest(limit, translations, key=lambda _: lots.random())


def _hub_rows(source: str, limit: int | None, seed: int) -> Iterable[Mapping[str, Any]]:
    """The rows from which a sample of `limit` is drawn. They are streamed wherever the split allows it."""
    datasets = require("datasets", "train")
    name, config, split = hub_parts(source)
    streamable = re.fullmatch(r"(?P<split>[\w.]+)(?:\[(?P<start>\d*):(?P<stop>\d*)\])?", split or "train")
    if not streamable:  # such as train[:10%] or train+validation, which need the splits' sizes
        return datasets.load_dataset(name, config, split=split)

    rows = datasets.load_dataset(name, config, split=streamable["split"], streaming=True)
    start, stop = streamable["start"], streamable["stop"]
    if start or stop:
        return islice(rows, int(start or 0), int(stop) if stop else None)
    if limit is None:
        return rows
    shards = (rows.shard(rows.num_shards, index) for index in range(rows.num_shards))
    return chain.from_iterable(islice(shard, max(limit, ROWS_PER_SHARD)) for shard in shards)


def translation_of(row: Mapping[str, Any], languages: tuple[str, str], name: str) -> tuple[str, str]:
    """The two texts of a data set's row. They are keyed by language, in the row itself or in its `translation`."""
    texts = row["translation"] if isinstance(row.get("translation"), Mapping) else row
    if not set(languages) <= set(texts):
        raise InputError(f"{name} has {', '.join(texts)}, not {' and '.join(languages)}: set {option('languages')}.")
    first, second = languages
    return texts[first] or "", texts[second] or ""


def sample(items: list[Item], limit: int | None, seed: int) -> list[Item]:
    return items if limit is None or len(items) <= limit else random.Random(seed).sample(items, limit)


def public_name(source: Source) -> str:
    """A source as a saved file may name it: a Hub id whole, a local path by its last part."""
    if isinstance(source, InMemory):
        return source.name
    prefix, colon, rest = source.partition(":")
    if colon and prefix in ("hf", "encoder"):
        name, colon, details = partition_at_colon(rest)
        return f"{prefix}:{public_name(name)}{colon}{details}"
    return without_folders(source)


def report(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
