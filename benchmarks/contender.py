"""Time one way of scoring pairs. `benchmarks.speed` runs this once for each, with only that way's library."""

import json
import sys
import time
from collections.abc import Callable
from functools import cache
from typing import Any

Score = Callable[[list], list[float]]


def ours(model: str, **options: Any) -> Score:
    from transformers import pipeline

    import paradetect

    detect = pipeline("paraphrase-detection", model=paradetect.checkpoint(model), **options)
    return lambda pairs: [result["score"] for result in detect(pairs)]


def cross_encoder(model: str, dtype: str | None = None, **options: Any) -> Score:
    from sentence_transformers import CrossEncoder

    peer = CrossEncoder(model, model_kwargs={"dtype": dtype} if dtype else None)
    return lambda pairs: peer.predict(pairs, apply_softmax=True, **options)[:, 1].tolist()


def both_ways(model: str) -> Score:
    from sentence_transformers import CrossEncoder

    peer = CrossEncoder(model)
    entailment = peer.model.config.label2id["entailment"]

    def score(pairs: list) -> list[float]:
        found = peer.predict([one for a, b in pairs for one in ((a, b), (b, a))], apply_softmax=True)
        return found[:, entailment].reshape(-1, 2).min(axis=1).tolist()

    return score


def cosine(model: str) -> Score:
    from sentence_transformers import SentenceTransformer

    peer = SentenceTransformer(model)

    def score(pairs: list) -> list[float]:
        vectors = peer.encode([text for pair in pairs for text in pair], normalize_embeddings=True)
        return (vectors[0::2] * vectors[1::2]).sum(axis=1).tolist()

    return score


def timed(call: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = time.perf_counter()
    return call(*arguments), time.perf_counter() - start


def main(kind: str, options: str) -> None:
    """Each line of input is a list of pairs. The first answer's time includes the imports and the loading."""
    ways = {way.__name__: way for way in (ours, cross_encoder, both_ways, cosine)}
    load = cache(lambda: ways[kind](**json.loads(options)))
    for line in sys.stdin:
        print(json.dumps(timed(lambda pairs: load()(pairs), json.loads(line))), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
