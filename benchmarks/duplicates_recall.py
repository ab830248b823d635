"""What de-duplicating finds of the same labelled pairs, in a small pool and in a large table.

A row's group depends only on its candidates and on theirs. So the labelled rows get the groups that a whole run would
give them, although the pair model is asked about only a small part of the table.
"""

import random
import resource
import sys
from functools import cache
from pathlib import Path

from paradetect.defaults import CANDIDATES, DUPLICATE_THRESHOLD
from paradetect.duplicates.grouping import Pair, assign
from paradetect.files import read_lines
from paradetect.judge.judge import Judge, Policy
from paradetect.judge.neighbours import find_neighbours
from paradetect.judge.texts import read_rows
from paradetect.text.function_words import gist_of
from paradetect.training.data.corpora import PairSet, sample

from . import corpora
from .duplicates import precision_and_recall

LABELLED_PAIRS, POOL = 600, 8000


@cache
def _compared(text: str) -> str:
    return read_rows([text], strip_mail=True)[0].text


def measured(labelled: PairSet, texts: list[str], skip_crowds: bool) -> list[str]:
    judge = Judge()
    vectors = judge.vectors(list(map(gist_of, texts)))
    nearest = find_neighbours(vectors, texts, CANDIDATES, None, lambda done: None, skip_crowds=skip_crowds).nearest

    def verify(pairs: list[Pair]) -> list[float | None]:
        verdicts = judge.verdicts([(texts[kept], texts[later]) for later, kept in pairs], Policy(DUPLICATE_THRESHOLD))
        return [verdict.score for verdict in verdicts]

    own = {text for pair in labelled.pairs for text in pair}
    kept = assign(nearest, DUPLICATE_THRESHOLD, verify, [row for row, text in enumerate(texts) if text in own])
    figures = precision_and_recall(labelled, dict(zip(texts, kept, strict=True)))
    candidates = sum(map(len, nearest)) / len(texts)
    return [
        f"{len(texts):,}",
        "yes" if skip_crowds else "no",
        *(f"{figure:.3f}" for figure in figures),
        f"{candidates:.2f}",
    ]


def main(data: Path, rows: int) -> None:
    dev, training = (corpora.pairs(data, f"pairs/qqp-{split}.tsv.gz") for split in ("dev", "train"))
    chosen = dev.take(sample(list(range(len(dev))), LABELLED_PAIRS, seed=0))
    labelled = PairSet([(_compared(a), _compared(b)) for a, b in chosen.pairs], chosen.labels)
    texts = dict.fromkeys(_compared(text) for pair in (chosen + dev + training).pairs for text in pair)
    for line in (line for path in sorted(data.glob("en-fr/train-*")) for line in read_lines(path)):
        if len(texts) >= rows:
            break
        texts[_compared(line.partition("\t")[0])] = None
    large = [text for text in texts if text]
    small = large[:POOL]
    for table in (small, large):
        random.Random(0).shuffle(table)
    found = [
        measured(labelled, table, skip_crowds) for table, skip_crowds in ((small, False), (large, False), (large, True))
    ]
    corpora.print_table(["Rows", "Crowds skipped", "Precision", "Recall", "Candidates a row"], found)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Peak memory: {peak:,.0f} MB")


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("--rows", type=int, default=0, help="fill the table of questions up with other sentences")
    main(**vars(options.parse_args()))
