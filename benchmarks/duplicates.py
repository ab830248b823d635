"""What de-duplicating finds among labelled pairs, beside `sentence_transformers.util.paraphrase_mining`."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from paradetect import find_duplicates
from paradetect.defaults import CANDIDATES, DUPLICATE_THRESHOLD
from paradetect.duplicates.results import CAPPED, Duplicates
from paradetect.judge import neighbours
from paradetect.judge.judge import Judge
from paradetect.scoring.metrics import measure
from paradetect.text.function_words import gist_of
from paradetect.training.data.corpora import PairSet, sample

from . import corpora

QQP_PAIRS, PAWS_PAIRS = 3000, 1500
PEER, OURS = "`paraphrase_mining`", "`find_duplicates`"


def dev_pairs(data: Path) -> PairSet:
    labelled = PairSet([], [])
    for name, count in (("qqp", QQP_PAIRS), ("paws", PAWS_PAIRS)):
        corpus = corpora.pairs(data, f"pairs/{name}-dev.tsv.gz")
        labelled += corpus.take(sample(list(range(len(corpus))), count, seed=0))
    return labelled


def tuning_pairs(data: Path) -> PairSet:
    """Pairs that the default model's training left out, in the dev pool's shares. PAWS has few, so they repeat."""
    from paradetect.training.data.mix import build_mix

    from .bundle import default_settings

    settings = default_settings(data)
    mix, _ = build_mix(
        settings.data,
        settings.columns,
        settings.sentences,
        settings.minimal_pairs,
        settings.max_held_out,
        settings.seed,
    )
    seen = set(map(frozenset, mix.pairs))
    labelled = PairSet([], [])
    for name, count in (("qqp", QQP_PAIRS), ("paws", PAWS_PAIRS)):
        corpus = corpora.pairs(data, f"pairs/{name}-train.tsv.gz")
        unseen = [row for row, pair in enumerate(corpus.pairs) if frozenset(pair) not in seen]
        for label in (0, 1):
            rows = sample([row for row in unseen if corpus.labels[row] == label], count // 2, seed=0)
            labelled += corpus.take([rows[place % len(rows)] for place in range(count // 2)])
    return labelled


def groups_of(found: Duplicates) -> list[int]:
    """For each row, the kept row of its group."""
    return [row if kept is None else kept for row, kept in enumerate(found.duplicate_of)]


def precision_and_recall(labelled: PairSet, group_of: dict[str, int]) -> tuple[float, float]:
    """A pair counts as found when both of its texts are in one group."""
    together = [group_of[first] == group_of[second] for first, second in labelled.pairs]
    found = measure(labelled.labels, together)
    return found.precision, found.recall


def quality(labelled: PairSet, thresholds: Sequence[float]) -> None:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from sentence_transformers import SentenceTransformer, util

    texts = list(dict.fromkeys(text for pair in labelled.pairs for text in pair))
    random.Random(0).shuffle(texts)

    def row(name: str, groups: Sequence[int]) -> list[str]:
        figures = precision_and_recall(labelled, dict(zip(texts, groups, strict=True)))
        return [name, *(f"{figure:.3f}" for figure in figures)]

    runs = {threshold: find_duplicates(texts, threshold=threshold) for threshold in thresholds}
    rows = [row(f"{OURS}, threshold {threshold}", groups_of(found)) for threshold, found in runs.items()]

    mined = np.array(util.paraphrase_mining(SentenceTransformer(corpora.MINILM), texts))
    for cosine in (0.8, 0.9, 0.95):
        edges = mined[mined[:, 0] >= cosine, 1:].astype(int)
        graph = coo_array((np.ones(len(edges)), tuple(edges.T)), (len(texts), len(texts)))
        rows.append(row(f"{PEER}, cosine {cosine}", connected_components(graph, directed=False)[1]))
    corpora.print_table(["Way", "Precision", "Recall"], rows)

    vectors = Judge().vectors(list(map(gist_of, texts)))
    near = neighbours.find_neighbours(vectors, texts, CANDIDATES, None, lambda done: None).nearest
    place = {text: index for index, text in enumerate(texts)}
    wanted = [sorted(map(place.get, pair)) for pair, same in zip(labelled.pairs, labelled.labels, strict=True) if same]
    retrieved = np.mean([first == second or first in near[second] for first, second in wanted])
    print(f"Retrieval alone finds {retrieved:.3f} of the {len(wanted):,} paraphrases among {len(texts):,} sentences.")
    found = runs[DUPLICATE_THRESHOLD]
    print(f"By default, {len(found.verdicts):,} pairs are verified and {found.notes.count(CAPPED):,} rows have more.")


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("--tuning", action="store_true", help="use the pool that the threshold is chosen on")
    given = options.parse_args()
    if given.tuning:
        quality(tuning_pairs(given.data), [0.5, 0.55, 0.6, 0.65, 0.7])
    else:
        quality(dev_pairs(given.data), [DUPLICATE_THRESHOLD, 0.7])
