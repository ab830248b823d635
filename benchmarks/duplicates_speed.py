"""The time of `--skip-crowds`: beside `paraphrase_mining`, as a table grows, and on rows of one template."""

import json
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from paradetect import find_duplicates, load
from paradetect.defaults import ENCODER
from paradetect.duplicates.results import CAPPED
from paradetect.files import read_lines
from paradetect.judge.encoder import load_encoder
from paradetect.training.data.corpora import sample

from . import corpora
from .duplicates import OURS, PEER, groups_of, precision_and_recall
from .processes import Child

RACES = {
    "peer": [(PEER, 100_000), (OURS, 100_000)],
    "growth": [(OURS, 40_000), (OURS, 400_000)],
    "template": [(OURS, 25_000), (OURS, 100_000)],
}
# A turn is the longer the more rows a run has, so that both runs span the same minutes.
TURN_SECONDS_A_ROW = 1e-4


def real_sentences(data: Path, count: int) -> list[str]:
    """A sample of Quora's questions and of the English side of the translation corpora."""
    texts = [
        text
        for split in ("train", "dev")
        for pair in corpora.pairs(data, f"pairs/qqp-{split}.tsv.gz").pairs
        for text in pair
    ]
    texts += [line.partition("\t")[0] for path in sorted(data.glob("en-fr/train-*")) for line in read_lines(path)]
    return sample(texts, count, seed=0)


def tickets(count: int) -> list[str]:
    return [f"Ticket {number} is still open" for number in range(count)]


def race(runs: list[tuple[str, int]], texts_of: Callable[[int], list[str]]) -> dict[str, int]:
    """Each run in a process of its own. They take turns, since a shared machine's speed drifts.

    Returns the group of each text in the last run.
    """
    tables = [texts_of(size) for _, size in runs]
    children = [Child("-m", "benchmarks.duplicates_speed", "--child", way) for way, _ in runs]
    for child, texts in zip(children, tables, strict=True):
        child.ask(texts)
    results: list[Any] = [None] * len(runs)
    while not all(results):
        for place, (child, texts) in enumerate(zip(children, tables, strict=True)):
            results[place] = results[place] or child.ask(len(texts) * TURN_SECONDS_A_ROW)

    rows = []
    for (way, _), texts, child, found in zip(runs, tables, children, results, strict=True):
        seconds = sum(found["stages"].values())
        times = [f"{seconds:,.0f}", f"{seconds / sum(results[0]['stages'].values()):.2f}×"]
        stages = "; ".join(f"{stage.lower()} {part:.0f}" for stage, part in found["stages"].items())
        counts = [""] * 3
        if way == OURS:
            counts = [f"{one:,}" for one in (found["verified"], len(texts) - len(set(found["groups"])), found["noted"])]
        rows.append([way, f"{len(texts):,}", *times, stages, *counts, f"{child.finish()[1]:,.0f}"])
    times = ["Seconds", "Against the first", "Seconds by stage"]
    corpora.print_table(["Way", "Rows", *times, "Pairs verified", "Rows merged", "Rows noted", "Peak MB"], rows)
    return dict(zip(tables[-1], results[-1]["groups"], strict=True))


def report_quality(data: Path, group_of: dict[str, int]) -> None:
    labelled = corpora.pairs(data, "pairs/qqp-dev.tsv.gz")
    labelled = labelled.take([row for row, pair in enumerate(labelled.pairs) if all(map(group_of.__contains__, pair))])
    if not any(labelled.labels):
        return
    precision, recall = precision_and_recall(labelled, group_of)
    print(f"The last table holds {len(labelled):,} QQP dev pairs: precision {precision:.3f}, recall {recall:.3f}.")


class Stopwatch:
    """Seconds by stage. It holds the work up whenever its turn is over, and does not count the wait."""

    def __init__(self) -> None:
        self.stages: Counter[str] = Counter()
        self._wait()

    def tick(self, stage: str, *_: object) -> None:
        now = time.perf_counter()
        self.stages[stage] += now - self._last
        self._last = now
        if now > self._turn_ends:
            self._wait()

    def _wait(self) -> None:
        print("null", flush=True)
        seconds = json.loads(input())
        self._last = time.perf_counter()
        self._turn_ends = self._last + seconds


def run_child(way: str) -> None:
    """The models are loaded before the clock starts. Ours writes its cache, as by default, into an empty folder."""
    texts = json.loads(input())
    result = {}
    if way == PEER:
        from sentence_transformers import SentenceTransformer, util

        model = SentenceTransformer(corpora.MINILM)
        watch = Stopwatch()
        model[0].register_forward_hook(lambda *_: watch.tick("Embedding"))
        util.paraphrase_mining(model, texts)
        watch.tick("Searching")
    else:
        detect = load()
        load_encoder(ENCODER, None)
        with tempfile.TemporaryDirectory() as folder:
            os.environ["PARADETECT_CACHE"] = folder
            watch = Stopwatch()
            found = find_duplicates(texts, model=detect, skip_crowds=True, on_progress=watch.tick)
            result = {"verified": len(found.verdicts), "noted": found.notes.count(CAPPED), "groups": groups_of(found)}
            watch.tick("Verifying")
    print(json.dumps(result | {"stages": watch.stages}), flush=True)


if __name__ == "__main__" and sys.argv[1:2] == ["--child"]:
    run_child(sys.argv[2])
elif __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("race", choices=list(RACES))
    options.add_argument("--scale", type=float, default=1, help="multiplies the numbers of rows")
    given = options.parse_args()
    scaled = [(way, round(size * given.scale)) for way, size in RACES[given.race]]
    groups = race(scaled, tickets if given.race == "template" else partial(real_sentences, given.data))
    if given.race != "template":
        report_quality(given.data, groups)
