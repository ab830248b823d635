"""De-duplicating beside `sentence_transformers.util.paraphrase_mining`: what each finds, and how long it takes."""

import json
import random
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from paradetect import find_duplicates
from paradetect.duplicates import find, neighbours
from paradetect.duplicates.results import CAPPED
from paradetect.files import read_lines
from paradetect.retrieval.encoder import load_encoder
from paradetect.retrieval.gist import gist_of
from paradetect.training.corpora import PairSet, sample

from . import corpora
from .processes import measured

POOL = {"qqp": 3000, "paws": 1500}
PEER, OURS = "`paraphrase_mining`", "`find_duplicates`"


def pool(data: Path, split: str) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The shuffled distinct sentences of some labelled pairs, the two rows of each pair, and its label."""
    labelled = PairSet([], [])
    for name, count in POOL.items():
        corpus = corpora.pairs(data, f"pairs/{name}-{split}.tsv.gz")
        labelled += corpus.take(sample(list(range(len(corpus))), count, seed=0))
    texts = list(dict.fromkeys(text for pair in labelled.pairs for text in pair))
    random.Random(0).shuffle(texts)
    row = {text: index for index, text in enumerate(texts)}
    return texts, np.array([[row[a], row[b]] for a, b in labelled.pairs]), np.array(labelled.labels, bool)


def quality(data: Path, split: str) -> None:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from sentence_transformers import SentenceTransformer, util

    texts, pairs, labels = pool(data, split)

    def row(name: str, group_of: np.ndarray) -> list[str]:
        together = group_of[pairs[:, 0]] == group_of[pairs[:, 1]]
        return [name, f"{labels[together].mean():.3f}", f"{together[labels].mean():.3f}"]

    found = find_duplicates(texts)
    rows = []
    for threshold in (find.THRESHOLD, 0.7):
        repeated = found.with_threshold(threshold).duplicate_of
        leaders = np.array([own if kept is None else kept for own, kept in enumerate(repeated)])
        rows.append(row(f"{OURS}, threshold {threshold}", leaders))

    encoder = load_encoder(corpora.MINILM, None)
    vectors = find.Options().vectors(encoder, list(map(gist_of, texts)), lambda chunks: map(encoder.embed, chunks))
    mined = np.array(util.paraphrase_mining(SentenceTransformer(corpora.MINILM), texts))
    for cosine in (0.8, 0.9, 0.95):
        edges = mined[mined[:, 0] >= cosine, 1:].astype(int)
        graph = coo_array((np.ones(len(edges)), tuple(edges.T)), (len(texts), len(texts)))
        rows.append(row(f"{PEER}, cosine {cosine}", connected_components(graph, directed=False)[1]))
    corpora.print_table(["Way", "Precision", "Recall"], rows)

    numbers = [neighbours.numbers_in(text) for text in texts]
    near = neighbours.find_neighbours(vectors, numbers, find.CANDIDATES, None, lambda done: None)
    retrieved = np.mean([first == second or first in near[second] for first, second in np.sort(pairs[labels])])
    print(f"Retrieval alone finds {retrieved:.3f} of the {labels.sum():,} paraphrases among {len(texts):,} sentences.")
    print(f"{len(found.verdicts):,} pairs were verified; {found.notes.count(CAPPED):,} rows had more candidates.")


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


def speed(data: Path, sizes: list[int]) -> None:
    """Ours at every size, and the peer at the first."""
    race([(PEER, sizes[0]), *((OURS, size) for size in sizes)], partial(real_sentences, data))


def template(sizes: list[int]) -> None:
    """Rows that are all near each other, and of which none may be merged."""
    race([(OURS, size) for size in sizes], lambda size: [f"Ticket {number} is still open" for number in range(size)])


def race(runs: list[tuple[str, int]], texts_of: Callable[[int], list[str]]) -> None:
    """Each way and size in a process of its own. A run can take an hour, so each row is shown as it ends."""
    rows, first_pace = [], 0.0
    for way, size in runs:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "texts.json")
            path.write_text(json.dumps(texts_of(size)))
            found, megabytes = measured("-m", "benchmarks.duplicates", "--child", way, path)
        pace = found["seconds"] / size
        first_pace = first_pace or pace
        stages = "; ".join(f"{stage.lower()} {seconds:.0f}" for stage, seconds in found["stages"].items())
        times = [f"{found['seconds']:.0f}", f"{pace / first_pace:.2f}×", stages]
        rows.append([way, f"{size:,}", *times, found["counts"], f"{megabytes:,.0f}"])
        print(*rows[-1], sep=" | ", file=sys.stderr)
    times = ["Seconds", "Time a row against the first", "Seconds by stage"]
    corpora.print_table(["Way", "Rows", *times, "Pairs verified; rows merged", "Peak MB"], rows)


def child(way: str, path: str) -> None:
    texts = json.loads(Path(path).read_text())
    stages: dict[str, float] = {}
    counts = ""
    start = last = time.perf_counter()

    def clock(stage: str, done: int, total: int) -> None:
        nonlocal last
        now = time.perf_counter()
        stages[stage], last = stages.get(stage, 0) + now - last, now

    if way == PEER:
        from sentence_transformers import SentenceTransformer, util

        start = time.perf_counter()
        util.paraphrase_mining(SentenceTransformer(corpora.MINILM), texts)
    else:
        found = find_duplicates(texts, cache=False, on_progress=clock)
        counts = f"{len(found.verdicts):,}; {len(texts) - len(found.kept):,}"
    print(json.dumps({"seconds": time.perf_counter() - start, "stages": stages, "counts": counts}))


if __name__ == "__main__" and sys.argv[1:2] == ["--child"]:
    child(*sys.argv[2:])
elif __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("figure", choices=["quality", "speed", "template"])
    options.add_argument("--split", default="dev", help="`train` gives the pool that the cosines were chosen on")
    options.add_argument("--rows", type=int, nargs="+", help="the sizes to time")
    given = options.parse_args()
    if given.figure == "quality":
        quality(given.data, given.split)
    elif given.figure == "speed":
        speed(given.data, given.rows or [100_000, 40_000, 400_000])
    else:
        template(given.rows or [25_000, 100_000])
