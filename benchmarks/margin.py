"""How many labels eight bits change, by how near 0.5 a pair's score must be to be scored again in full precision."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.special import logit

import paradetect
from paradetect.pipeline.backends import INT8_MARGIN_KEY
from paradetect.training.data.corpora import sample

from . import corpora

MARGINS = (0, 0.1, 0.15, 0.2, 0.3, 0.5)
TUNING_SETS = ("pairs/demetr-dev.tsv.gz", "pairs/pan-train.tsv.gz", "pairs/paranlu-train.tsv.gz", corpora.MRPC_TRAIN)
# A flip is rare at any one threshold, so the labels are compared at many, as log-odds.
EDGES = np.linspace(-1.5, 1.5, 61)


def main(data: Path, model: str, count: int) -> None:
    pairs = [pair for name in TUNING_SETS for pair in sample(corpora.pairs(data, name).pairs, count // 4, seed=0)]

    def log_odds(backend: str) -> np.ndarray:
        scorer = paradetect.load(model, backend=backend, device="cpu").scorer
        scorer.backend = replace(scorer.backend, exact=None)
        judgements = scorer.entailment(pairs) if scorer.labels.is_entailment else scorer.judge(pairs, 0.5)
        return logit(np.clip([judgement.score for judgement in judgements], 1e-9, 1 - 1e-9))[:, None]

    exact, rounded = log_odds("fp32"), log_odds("onnx-int8")
    flips, distances = (exact >= EDGES) != (rounded >= EDGES), np.abs(rounded - EDGES)
    rows = [
        [
            margin,
            f"{100 * np.mean(distances < margin):.1f}",
            f"{100 - 100 * np.mean(flips & (distances >= margin)):.2f}",
        ]
        for margin in MARGINS
    ]
    corpora.print_table(["Margin", "Scored again, %", "Labels unchanged, %"], [list(map(str, row)) for row in rows])
    print(f"{model} has the margin {getattr(paradetect.load(model).model.config, INT8_MARGIN_KEY, None)}.")


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("model")
    options.add_argument("--count", type=int, default=1000, help="how many pairs")
    main(**vars(options.parse_args()))
