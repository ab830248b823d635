"""How well `Matcher` finds the entry that a query asks for, beside cosine alone, and how long a query takes."""

import time
from pathlib import Path

import numpy as np

from paradetect import Matcher
from paradetect.matching.calibration import calibrated
from paradetect.training.data.corpora import read_translations, sample

from . import corpora, intents
from .intents import Task

SIZES, TIMED_QUERIES = (1000, 100_000), 60
LISTS, RESAMPLES, EXAMPLES, MAX_WRONG = 3, 1000, 300, 0.05


def faq_task(data: Path) -> Task:
    queries = [(row["query"], row["id"]) for row in corpora.read_rows(data / "cases/faq-queries.tsv")]
    entries = {row["id"]: [row["question"]] for row in corpora.read_rows(data / "cases/faq.tsv")}
    return Task(entries, [(query, None if answer == "none" else answer) for query, answer in queries])


def best_of(task: Task) -> tuple[dict[str, tuple[np.ndarray, np.ndarray]], np.ndarray]:
    """For each way, each query's best score and whether that entry is right. And which queries have an answer."""
    queries, wanted = (list(column) for column in zip(*task.queries, strict=True))
    ours = [found[0] if found else None for found in Matcher(task.entries).rank(queries, 1, warn=False)]
    means = np.array([intents.embedded(wordings).mean(axis=0) for wordings in task.entries.values()])
    cosines = intents.embedded(queries) @ (means / np.linalg.norm(means, axis=1, keepdims=True)).T
    ways = {
        "`Matcher`": ([one.score if one else 0 for one in ours], [one.id if one else "" for one in ours]),
        "Cosine": (cosines.max(axis=1), np.array(list(task.entries))[cosines.argmax(axis=1)]),
    }
    found = {
        name: (np.array(scores), np.array(ids, object) == np.array(wanted)) for name, (scores, ids) in ways.items()
    }
    return found, np.array([one is not None for one in wanted])


def figures(task: Task) -> list[float]:
    """The answers that each way finds where it refuses 90% of the rest. Then found and refused by default."""
    ways, has_answer = best_of(task)
    found = [
        (is_right & (scores > np.quantile(scores[~has_answer], 0.9)))[has_answer].mean()
        for scores, is_right in ways.values()
    ]
    scores, is_right = ways["`Matcher`"]
    answered = scores >= Matcher().threshold
    return [*found, (answered & is_right)[has_answer].mean(), (~answered)[~has_answer].mean()]


def quality(data: Path, part: str) -> None:
    rows = []
    for corpus, wordings, lists in [(corpus, *way) for corpus in intents.CORPORA for way in ((1, LISTS), (5, 1))]:
        means = np.mean(
            [figures(intents.unseen_task(data, corpus, part, wordings, seed)) for seed in range(lists)], axis=0
        )
        rows.append([corpus, wordings, *(f"{100 * mean:.1f}" for mean in means)])
    rows.append(["Near misses", 1, *(f"{100 * figure:.1f}" for figure in figures(faq_task(data)))])
    corpora.print_table(["Queries", "Wordings", "`Matcher`", "Cosine", "Found by default", "Refused by default"], rows)


def promise(data: Path) -> None:
    """Calibrate on samples of real queries, and count how often all of them then get too many wrong answers."""
    rng, rows = np.random.default_rng(0), []
    for corpus in intents.CORPORA:
        ways, has_answer = best_of(intents.unseen_task(data, corpus, "report"))
        scores, is_right = ways["`Matcher`"]
        samples = rng.integers(len(scores), size=(RESAMPLES, EXAMPLES))
        results = [calibrated(scores[some], is_right[some], has_answer[some].sum(), MAX_WRONG) for some in samples]
        kept = np.mean([np.mean((scores >= result.threshold) & ~is_right) <= MAX_WRONG for result in results])
        rows.append([corpus, f"{100 * kept:.1f}", f"{100 * np.mean([result.found for result in results]):.1f}"])
    corpora.print_table(["Queries", "Promise kept, % of samples", "Answers found, %"], rows)


def speed(data: Path) -> None:
    """The ways take turns at each query, since a shared machine's speed drifts."""
    questions = [text for pair in corpora.pairs(data, "pairs/qqp-train.tsv.gz").pairs for text in pair]
    everyday = [english for english, _ in read_translations(str(data / "en-fr/train-tatoeba.tsv.gz"), ("en", "fr"))]
    texts = sorted({text for text in questions + everyday if text.strip()})
    # The shortest, which only makes building quicker: a search costs the same for any text.
    texts = sample(sorted(texts, key=len)[: max(SIZES) + 1], max(SIZES), seed=0)
    ways = [(max(SIZES), "strict"), *((size, "matching") for size in reversed(SIZES))]
    matchers = [Matcher(texts[:size], model=model) for size, model in ways]
    queries = sample(
        [first for first, _ in corpora.pairs(data, "pairs/qqp-dev.tsv.gz").pairs], TIMED_QUERIES + 1, seed=0
    )
    seconds = np.zeros((len(ways), len(queries)))
    for column, query in enumerate(queries):
        for row, matcher in enumerate(matchers):
            start = time.perf_counter()
            matcher.match(query)
            seconds[row, column] = time.perf_counter() - start
    # The first query warms the models up.
    medians, tails = 1000 * np.quantile(seconds[:, 1:], [0.5, 0.95], axis=1)
    rows = [
        [model, f"{size:,}", f"{median:.0f}", f"{tail:.0f}", f"{median / medians[0]:.2f}×"]
        for (size, model), median, tail in zip(ways, medians, tails, strict=True)
    ]
    corpora.print_table(["Model", "Entries", "Median ms", "95th percentile", "Median against the first"], rows)


if __name__ == "__main__":
    parts = {"promise": promise, "speed": speed}
    options = corpora.parser(__doc__)
    options.add_argument("part", choices=["tuning", "report", *parts])
    given = options.parse_args()
    parts.get(given.part, lambda data: quality(data, given.part))(given.data)
