"""The judge's strict verdicts on real edits, beside `CrossEncoder` with the same weights asked both ways."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.special import softmax
from sentence_transformers import CrossEncoder

import paradetect
from paradetect.judge.judge import Judge, Policy

from . import corpora, strict
from .contender import timed

PARTS = 4


def main(data: Path) -> None:
    test = strict.read_set(data, "Real edits")
    peer = CrossEncoder(paradetect.checkpoint("strict"))

    def by_peer(pairs: list[tuple[str, str]]) -> list[float]:
        logits = peer.predict([*pairs, *((second, first) for first, second in pairs)])
        return softmax(logits, axis=1)[:, peer.config.label2id["entailment"]].reshape(2, -1).min(axis=0).tolist()

    def by_judge(policy: Policy) -> Callable[[list[tuple[str, str]]], list[float]]:
        return lambda pairs: [one.score for one in Judge("strict", cache=False).verdicts(pairs, policy)]

    ways = {
        "`CrossEncoder`": by_peer,
        "The judge's models alone": by_judge(Policy(0.5, rules=False)),
        "The judge": by_judge(Policy(0.5)),
    }
    scores, seconds = np.zeros((len(ways), len(test))), np.zeros(len(ways))
    for way in ways.values():
        way(corpora.pairs(data, "pairs/paws-dev.tsv.gz").pairs[:24])
    # They take turns, since a shared machine's speed drifts.
    for part in range(PARTS):
        for row, way in enumerate(ways.values()):
            scores[row, part::PARTS], taken = timed(way, test.pairs[part::PARTS])
            seconds[row] += taken
    rows = [
        [name, strict.balanced_accuracy(test, found), f"{len(test) / taken:.1f}", f"{seconds[0] / taken:.1f}×"]
        for name, found, taken in zip(ways, scores, seconds, strict=True)
    ]
    corpora.print_table(["Way", "Balanced accuracy", "Pairs a second", "Against the peer"], rows)


if __name__ == "__main__":
    main(corpora.parser(__doc__).parse_args().data)
