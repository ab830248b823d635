"""Speed, latency, start-up and memory on MRPC's test pairs, each against a peer in the same run."""

import json
import math
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper

import paradetect
from paradetect.pipeline.hardware import has_native_bf16
from paradetect.pipeline.onnx_runtime import OnnxLayers
from paradetect.training.data.corpora import PairSet

from . import corpora
from .contender import timed
from .processes import Child

Contenders = dict[str, tuple[str, dict[str, Any]]]
COLUMNS = ["Way", "Pairs a second", "Against the peer", "One pair, ms", "Start-up, s", "Peak MB"]
NATIVE_BF16 = has_native_bf16(torch.device("cpu"))
# A shared machine's speed drifts from minute to minute, so the contenders take turns, each on this many parts.
TURNS = 6
ENTAILMENT_PAIRS = 150
SIDE = 2048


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
    paradetect.checkpoint("default-0.1")  # so that building it does not count as start-up
    contenders: Contenders = {"`CrossEncoder.predict`, defaults": ("cross_encoder", peer)}
    if NATIVE_BF16:
        contenders["`CrossEncoder.predict`, bf16"] = ("cross_encoder", peer | {"dtype": "bfloat16"})
    contenders["paradetect, no options"] = ("ours", {"model": "default"})
    for backend in ["fp32", "onnx"] + ["bf16"] * NATIVE_BF16:
        contenders[f'`backend="{backend}"`'] = ("ours", {"model": "default", "backend": backend})
    contenders["`default-0.1`, no options"] = ("ours", {"model": "default-0.1"})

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

    operations, rows = flops_per_pair(test), []
    peaks = {"paradetect, no options": int8_peak(), '`backend="fp32"`': float_peak(torch.float32)}
    if NATIVE_BF16:
        peaks['`backend="bf16"`'] = float_peak(torch.bfloat16)
    peer_rate = next(iter(results.values()))["rate"]
    for name, peak in peaks.items():
        reached = results[name]["rate"] * operations
        ceiling = f"{peak / operations / peer_rate:.1f}×"
        rows.append([name, f"{reached / 1e9:.0f}", f"{peak / 1e9:.0f}", f"{reached / peak:.0%}", ceiling])
    corpora.print_table(["Way", "Reached", "The limit", "Share", "The limit, against the peer"], rows)


def entailment(test: PairSet, model: str) -> None:
    contenders: Contenders = {
        "`CrossEncoder.predict`, both ways": ("both_ways", {"model": paradetect.checkpoint(model)}),
        f"`{model}`, no options": ("ours", {"model": model}),
    }
    results = race(contenders, test.take(range(ENTAILMENT_PAIRS)))
    corpora.print_table(COLUMNS, [found["row"] for found in results.values()])


def busy(test: PairSet) -> None:
    """The default on an idle machine, and beside a process that takes one whole core. The two take turns."""
    detect, seconds = paradetect.load(), {"Idle": 0.0, "Beside a busy process": 0.0}
    parts = [test.pairs[first : first + 150] for first in range(0, 600, 150)]
    detect.verdicts(parts[0])
    for part in parts:
        seconds["Idle"] += timed(detect.verdicts, part)[1]
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other:
            seconds["Beside a busy process"] += timed(detect.verdicts, part)[1]
            other.kill()
    rows = [[name, f"{600 / taken:.0f}", f"{seconds['Idle'] / taken:.0%}"] for name, taken in seconds.items()]
    corpora.print_table(["Machine", "Pairs a second", "Against idle"], rows)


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


def _peak(multiply: Callable[[], Any]) -> float:
    """Operations a second, in the best of ten multiplications of two large square matrices."""
    return 2 * SIDE**3 / min(timed(multiply)[1] for _ in range(10))


def float_peak(dtype: torch.dtype) -> float:
    matrix = torch.randn(SIDE, SIDE, dtype=dtype)
    return _peak(lambda: matrix @ matrix)


def int8_peak() -> float:
    weights = numpy_helper.from_array(np.ones((SIDE, SIDE), np.int8), "weights")
    node = helper.make_node("MatMulInteger", ["hidden", "weights"], ["product"])
    source = helper.make_tensor_value_info("hidden", TensorProto.UINT8, [SIDE, SIDE])
    product = helper.make_tensor_value_info("product", TensorProto.INT32, [SIDE, SIDE])
    graph = helper.make_graph([node], "peak", [source], [product], [weights])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    return _peak(partial(OnnxLayers(model.SerializeToString), torch.ones(SIDE, SIDE, dtype=torch.uint8)))


if __name__ == "__main__":
    races = {"ensemble": ensemble, "default": default, "busy": busy}
    races |= {name: partial(entailment, model=name) for name in ("strict", "multilingual")}
    options = corpora.parser(__doc__)
    options.add_argument("race", choices=races)
    arguments = options.parse_args()
    races[arguments.race](corpora.pairs(arguments.data, corpora.MRPC_TEST))
