"""Where the benchmarks find their data: one folder, laid out as docs/results.md describes."""

import argparse
import csv
import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch

from paradetect.files import atomic_write
from paradetect.pipeline.hardware import describe_hardware
from paradetect.reproduction.sections import markdown_table
from paradetect.training.data.corpora import PairSet, read_pairs, read_translations, sample

MRPC_TRAIN = "mrpc/msr_paraphrase_train.txt"
MRPC_TEST = "mrpc/msr_paraphrase_test.txt"
TWITTER = "pairs/twitter-dev.tsv.gz"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
_FILLERS = {"the", "a", "is", "to", "i", "in", "of", "on"}


def parser(description: str | None) -> argparse.ArgumentParser:
    found = argparse.ArgumentParser(description=description)
    found.add_argument("data", type=Path, help="the folder of corpora")
    return found


def pairs(data: Path, name: str) -> PairSet:
    return read_pairs([str(data / name)])


def twitter_topics(data: Path) -> dict[str, PairSet]:
    """The Twitter pairs in three parts that share no topic: for the default model, for adapting it, and to report.

    The file has no topic column, but it is sorted by topic, and both tweets of a pair name theirs. So a topic
    is a run of rows with a word in common. Runs of ten topics go to one part, since neighbours are often alike.
    """
    tweets = pairs(data, TWITTER)
    parts: dict[str, list[int]] = {"train": [], "adapt": [], "report": []}
    topic, common = -1, set()
    for row, pair in enumerate(tweets.pairs):
        first, second = (set(re.findall(r"\w+", text.lower())) for text in pair)
        shared = (first & second) - _FILLERS
        if shared and not shared & common:
            topic, common = topic + 1, shared
        common = common & shared or common
        parts[("train", "report", "train", "adapt", "train")[topic // 10 % 5]].append(row)
    return {name: tweets.take(rows) for name, rows in parts.items()}


def tatoeba_parts(data: Path, folder: Path) -> dict[str, Path]:
    """Files of Tatoeba's sentences to train on, to watch and to report. No other file has a held-out one's English."""

    def letters(english: str) -> str:
        return re.sub(r"\W", "", english.lower())

    files = {path.name: read_translations(str(path), ("en", "fr")) for path in sorted(data.glob("en-fr/train-*"))}
    uses = Counter(letters(english) for rows in files.values() for english, _ in rows)
    tatoeba = files["train-tatoeba.tsv.gz"]
    held_out = sample([row for row in tatoeba if uses[letters(row[0])] == 1], 1500, seed=0)
    unseen = set(held_out)
    parts = {"train": [row for row in tatoeba if row not in unseen], "dev": held_out[1000:], "test": held_out[:1000]}
    paths = {name: folder / f"{name}-tatoeba.tsv" for name in parts}
    for name, rows in parts.items():
        with atomic_write(paths[name]) as draft:
            draft.write_text("".join(f"{english}\t{french}\n" for english, french in rows), encoding="utf-8")
    return paths


def language_parts(data: Path, name: str) -> dict[str, PairSet]:
    """A training corpus of another language in two parts: one to train on, and a fifth to report."""
    kept, held = pairs(data, f"languages/{name}.tsv.gz").split(0.2, seed=0)
    unseen = set(map(frozenset, held.pairs))
    rows = [row for row, pair in enumerate(kept.pairs) if frozenset(pair) not in unseen]
    return {"train": kept.take(rows), "report": held}


def read_rows(path: Path) -> list[dict[str, str]]:
    """The rows of a tab-separated file with a header and no quoting."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def ntrex_parts(data: Path) -> dict[str, list[list[dict[str, str]]]]:
    """NTREX's articles, each a list of rows with a sentence in every language: to train on, to tune on, to report."""
    articles = defaultdict(list)
    for row in read_rows(data / "languages/ntrex.tsv.gz"):
        articles[row.pop("doc")].append(row)
    ordered = list(articles.values())
    return {"train": ordered[0::4] + ordered[1::4], "tuning": ordered[2::4], "report": ordered[3::4]}


def write_pairs(path: Path, data: PairSet) -> None:
    with atomic_write(path) as draft, draft.open("w", encoding="utf-8") as file:
        for (text, text_pair), label in zip(data.pairs, data.labels, strict=True):
            print(json.dumps({"text": text, "text_pair": text_pair, "label": label}), file=file)


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """A Markdown table, ready for docs/results.md."""
    print(markdown_table(header, rows))
    print(f"\nHardware: {describe_hardware(torch.device('cpu'))}\n", flush=True)
