"""What each difference between our TF-KLD and Ji and Eisenstein's is worth on MRPC."""

from pathlib import Path
from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedKFold

from paradetect.cache.memo import JsonMemo
from paradetect.scoring.metrics import measure, percent
from paradetect.training.baselines import tfkld_system
from paradetect.training.data.corpora import PairSet

from . import corpora

FOLDS = 3
VARIANTS: dict[str, dict[str, Any]] = {
    "Ours: an SVD of rank 100 over words and bigrams": {},
    "With non-negative factorisation": {"factorisation": "nmf"},
    "With rank 400": {"width": 400},
    "With dependency pairs": {"dependencies": True},
    "With all three": {"factorisation": "nmf", "width": 400, "dependencies": True},
}


def verdicts(changes: dict[str, Any], training: PairSet, tested: PairSet) -> np.ndarray:
    """In the transductive setting and with the lexical features, as for the published figure."""
    system = tfkld_system(unlabelled=tested.pairs)
    system.set_params(**{f"featureunion__tfkldvectors__{name}": value for name, value in changes.items()})
    return system.fit(training.pairs, training.labels).predict(tested.pairs)


def measured(changes: dict[str, Any], training: PairSet, test: PairSet) -> list[str]:
    right = 0
    for fitted, held_out in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(training.pairs, training.labels):
        held = training.take(held_out)
        right += int((verdicts(changes, training.take(fitted), held) == held.labels).sum())
    found = measure(test.labels, verdicts(changes, training, test))
    return [f"{100 * right / len(training):.1f}", percent(found.accuracy, found.accuracy_interval)]


def main(data: Path) -> None:
    training, test = corpora.pairs(data, corpora.MRPC_TRAIN), corpora.pairs(data, corpora.MRPC_TEST)
    finished = JsonMemo(Path("runs/tfkld.sqlite"), "variants")
    rows = []
    for name, changes in VARIANTS.items():
        found = finished.find([name]) or finished.keep({name: measured(changes, training, test)})
        rows.append([name, *found[name]])
    corpora.print_table(["TF-KLD", "Cross-validated on the training pairs", "Test accuracy"], rows)


if __name__ == "__main__":
    main(**vars(corpora.parser(__doc__).parse_args()))
