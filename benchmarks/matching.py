"""How well `Matcher` finds the entry that a query asks for, beside cosine alone, and how long a query takes."""

import csv
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from paradetect import Matcher
from paradetect.defaults import MATCH_THRESHOLD
from paradetect.judge.encoder import load_encoder
from paradetect.files import open_table
from paradetect.training.data.corpora import read_translations, sample

from . import corpora

BANKING_ENTRIES_AN_INTENT, BANKING_QUERIES, BANKING_UNLISTED_INTENTS = 10, 300, 15
SIZES, TIMED_QUERIES = (1000, 100_000), 60


class Task(NamedTuple):
    entries: list[tuple[str, str]]  # each text with the answer that it stands for
    queries: list[tuple[str, str | None]]  # None where no entry is right


class Best(NamedTuple):
    """For each query, its best entry's score, and whether that entry is the right one."""

    scores: np.ndarray
    is_right: np.ndarray


def rows_of(path: Path) -> list[list[str]]:
    with open_table(path) as table:
        return [list(row.values) for row in table]


def tuning_task(_: Path) -> Task:
    """Model-written and model-labelled. The weights and the threshold are chosen on it."""
    with Path(__file__).with_name("lists").joinpath("faq.tsv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    queries = [(query, row[1] if place < 2 else None) for row in rows for place, query in enumerate(row[2:])]
    return Task([(row[1], row[1]) for row in rows], queries)


def faq_task(data: Path) -> Task:
    queries = [
        (query, None if answer == "none" else answer) for answer, query in rows_of(data / "cases/faq-queries.tsv")
    ]
    return Task([(text, answer) for answer, text in rows_of(data / "cases/faq.tsv")], queries)


def banking_task(data: Path) -> Task:
    """Some intents are left out of the list, so that their queries have no answer."""
    rows = rows_of(next(data.glob("lists/banking77*")))
    intents = sorted({intent for intent, _, _ in rows})
    listed = intents.copy()
    for intent in sample(intents, BANKING_UNLISTED_INTENTS, seed=0):
        listed.remove(intent)
    entries = []
    for intent in listed:
        asked = [(text, intent) for group, text, split in rows if group == intent and split == "train"]
        entries += sample(asked, BANKING_ENTRIES_AN_INTENT, seed=0)
    queries = [(text, intent if intent in listed else None) for intent, text, split in rows if split == "test"]
    return Task(entries, sample(queries, BANKING_QUERIES, seed=0))


def quality(task: Task) -> None:
    texts, answers = zip(*task.entries, strict=True)
    queries, wanted = (list(column) for column in zip(*task.queries, strict=True))
    has_answer = np.array([answer is not None for answer in wanted])

    def best(places: list[int], scores: list[float]) -> Best:
        is_right = [answers[place] == answer for place, answer in zip(places, wanted, strict=True)]
        return Best(np.array(scores), np.array(is_right))

    ranked = [found[0] if found else None for found in Matcher(texts).rank(queries)]
    ours = best([found.id if found else 0 for found in ranked], [found.score if found else 0 for found in ranked])
    encoder = load_encoder(corpora.MINILM, None)
    cosines = encoder.embed(queries).astype(float) @ encoder.embed(texts).astype(float).T
    cosine = best(cosines.argmax(axis=1), cosines.max(axis=1))

    def figures(found: Best, threshold: float) -> list[float]:
        answered = found.scores >= threshold
        found_and_refused = (answered & found.is_right)[has_answer].mean(), (~answered)[~has_answer].mean()
        return [*found_and_refused, answered.mean(), found.is_right[answered].mean()]

    answered = int((ours.scores >= MATCH_THRESHOLD).sum())
    ways = {
        "`Matcher`": (ours, MATCH_THRESHOLD),
        "`Matcher`, a higher threshold": (ours, 0.5),
        "Cosine, at its best threshold": (cosine, max(cosine.scores, key=lambda at: sum(figures(cosine, at)[:2]))),
        "Cosine, answering as many": (cosine, np.sort(cosine.scores)[-answered]),
    }
    rows = [[name, f"{way[1]:.2f}", *(f"{100 * one:.1f}" for one in figures(*way))] for name, way in ways.items()]
    header = ["Way", "Threshold", "Answers found", "Others refused", "Answered", "Right, of those answered"]
    corpora.print_table(header, rows)
    print(f"{len(texts):,} entries and {len(queries):,} queries, of which {has_answer.sum():,} have an answer.")


def speed(data: Path) -> None:
    """The sizes take turns at each query, since a shared machine's speed drifts."""
    questions = [text for pair in corpora.pairs(data, "pairs/qqp-train.tsv.gz").pairs for text in pair]
    everyday = [english for english, _ in read_translations(str(data / "en-fr/train-tatoeba.tsv.gz"), ("en", "fr"))]
    texts = sorted({text for text in questions + everyday if text.strip()})
    # The shortest, which only makes building quicker: a search costs the same for any text.
    texts = sample(sorted(texts, key=len)[: max(SIZES) + 1], max(SIZES), seed=0)
    matchers = [Matcher(texts[:size]) for size in SIZES]
    queries = sample(
        [first for first, _ in corpora.pairs(data, "pairs/qqp-dev.tsv.gz").pairs], TIMED_QUERIES + 1, seed=0
    )
    seconds = np.zeros((len(SIZES), len(queries)))
    for column, query in enumerate(queries):
        for row, matcher in enumerate(matchers):
            start = time.perf_counter()
            matcher.match(query)
            seconds[row, column] = time.perf_counter() - start
    # The first query warms the models up.
    medians, tails = 1000 * np.quantile(seconds[:, 1:], [0.5, 0.95], axis=1)
    rows = [
        [f"{size:,}", f"{median:.0f}", f"{tail:.0f}", f"{median / medians[0]:.2f}×"]
        for size, median, tail in zip(SIZES, medians, tails, strict=True)
    ]
    corpora.print_table(["Entries", "Median ms", "95th percentile", "Median against the first"], rows)


if __name__ == "__main__":
    tasks = {"tuning": tuning_task, "faq": faq_task, "banking": banking_task}
    options = corpora.parser(__doc__)
    options.add_argument("part", choices=[*tasks, "speed"])
    given = options.parse_args()
    if given.part == "speed":
        speed(given.data)
    else:
        quality(tasks[given.part](given.data))
