"""Speed, latency, start-up and memory on MRPC's test pairs, each against a peer in the same run."""

import json
import math
import statistics
from typing import Any

import numpy as np
import torch

import paradetect
from paradetect.pipeline.hardware import has_native_bf16
from paradetect.training.data.corpora import PairSet

from . import corpora
from .contender import timed
from .processes import Child

Contenders = dict[str, tuple[str, dict[str, Any]]]
COLUMNS = ["Way", "Pairs a second", "Against the peer", "One pair, ms", "Start-up, s", "Peak MB"]
NATIVE_BF16 = has_native_bf16(torch.device("cpu"))
# A shared machine's speed drifts from minute to minute, so the contenders take turns, each on this many parts.
TURNS = 6


def race(contenders: Contenders, test: PairSet) -> dict[str, dict[str, Any]]:
    """Each contender's measurements, with its table row. The first is the peer."""
    # The pipeline sorts a pair's two texts. The peer gets that order too, so that both read the same input.
    pairs = [sorted(pair) for pair in test.pairs]
    children = {
        name: Child("-m", "benchmarks.contender", kind, json.dumps(options))
        for name, (kind, options) in contenders.items()
    }

    def take_turns(parts: list[list]) -> dict[str, list[tuple[list[float], float]]]:
        answers: dict[str, list] = {name: [] for name in children}
        for part in parts:
            for name, child in children.items():
                answers[name].append(child.ask(part))
        return answers

    started, singles = take_turns([pairs[:1]]), take_turns([[pair] for pair in pairs[:21]])
    size = math.ceil(len(pairs) / TURNS)
    scored = take_turns([pairs[first : first + size] for first in range(0, len(pairs), size)])

    rates = {name: len(pairs) / sum(seconds for _, seconds in parts) for name, parts in scored.items()}
    results = {}
    for name, rate in rates.items():
        latency = statistics.median(seconds for _, seconds in singles[name])
        row = [name, f"{rate:.0f}", f"{rate / next(iter(rates.values())):.1f}×", f"{1000 * latency:.0f}"]
        row += [f"{started[name][0][1]:.1f}", f"{children[name].finish()[1]:,.0f}"]
        results[name] = {"rate": rate, "row": row, "scores": [score for part, _ in scored[name] for score in part]}
    return results


def ensemble(test: PairSet) -> None:
    contenders: Contenders = {
        "all-MiniLM-L6-v2 cosine, sentence-transformers": ("cosine", {"model": corpora.MINILM}),
        "The ensemble": ("ours", {"model": "ensemble"}),
    }
    corpora.print_table(COLUMNS, [found["row"] for found in race(contenders, test).values()])


def default(test: PairSet) -> None:
    peer = {"model": paradetect.checkpoint("default")}
    contenders: Contenders = {"`CrossEncoder.predict`, defaults": ("cross_encoder", peer)}
    for dtype in [None, "bfloat16"] if NATIVE_BF16 else [None]:
        for size in (16, 64):
            name = f"`CrossEncoder.predict`, batches of {size}" + ", bf16" * bool(dtype)
            contenders[name] = ("cross_encoder", peer | {"batch_size": size, "dtype": dtype})
    contenders["paradetect, no options"] = ("ours", {"model": "default"})
    for backend in ["fp32"] * NATIVE_BF16 + ["onnx", "onnx-int8"]:
        paradetect.load(backend=backend)  # so that a first export does not count as start-up
        contenders[f'`backend="{backend}"`'] = ("ours", {"model": "default", "backend": backend})

    results = race(contenders, test)
    reference, rows = np.array(next(iter(results.values()))["scores"]), []
    for found in results.values():
        scores = np.array(found["scores"])
        drift = np.abs(scores - reference)
        same, right = (np.mean((scores >= 0.5) == labels) for labels in (reference >= 0.5, test.labels))
        rows.append(
            [*found["row"], f"{100 * same:.1f}", f"{100 * right:.1f}", f"{drift.mean():.3f}; {drift.max():.3f}"]
        )
    corpora.print_table([*COLUMNS, "Labels unchanged", "Accuracy", "Score drift: mean; largest"], rows)

    reached, peak = results["paradetect, no options"]["rate"] * flops_per_pair(test), matmul_peak()
    print(f"With no options: {reached / 1e9:.0f} of a peak {peak / 1e9:.0f} GFLOP/s, {reached / peak:.0%}")


def flops_per_pair(test: PairSet) -> float:
    """The multiplications and additions of the linear layers, without the last layer's part that is skipped."""
    detect = paradetect.load(backend="fp32")
    config = detect.model.config
    tokens = np.mean([len(ids) for ids in detect.tokenizer(test.pairs)["input_ids"]])
    projections, rest = (
        3 * config.hidden_size**2,
        config.hidden_size * (config.hidden_size + 2 * config.intermediate_size),
    )
    return float(2 * tokens * (config.num_hidden_layers * (projections + rest) - rest))


def matmul_peak() -> float:
    """torch's best rate on large square matrices, in the precision that the default uses here."""
    matrix = torch.randn(2048, 2048, dtype=torch.bfloat16 if NATIVE_BF16 else torch.float32)
    return 2 * 2048**3 / min(timed(torch.matmul, matrix, matrix)[1] for _ in range(10))


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("model", choices=["ensemble", "default"])
    arguments = options.parse_args()
    {"ensemble": ensemble, "default": default}[arguments.model](corpora.pairs(arguments.data, corpora.MRPC_TEST))
