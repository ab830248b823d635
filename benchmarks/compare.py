"""How often `compare` is right, beside the default model and cosine on the whole texts."""

import gzip
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score, roc_curve
from tqdm import tqdm

import paradetect
from paradetect import Comparison
from paradetect.text.word_edits import Span
from paradetect.defaults import COMPARE_THRESHOLD
from paradetect.text.sentences import sentence_spans
from paradetect.training.data.corpora import PairSet, sample

from . import corpora
from .accuracy import COSINE, scores_of
from .kept import kept_pipeline
from .rewrite_cases import KINDS, Case, faithful_paragraphs, read_cases, tuning_cases

Compare = Callable[[str, str], Comparison]
SUMMARIES, ABSTRACTS = 100, 8


def compare_all(compare: Compare, pairs: list[tuple[str, str]]) -> list[Comparison]:
    return [compare(*pair) for pair in tqdm(pairs, delay=5)]


def share(flags: list[bool]) -> str:
    return f"{100 * np.mean(flags):.0f}% ({sum(flags)} of {len(flags)})"


def peers(texts: PairSet) -> dict[str, tuple[np.ndarray, float]]:
    """Each peer's scores and its threshold. The cosine gets the best one for these very texts, which flatters it."""
    cosines = scores_of(COSINE, texts)
    false_rates, true_rates, thresholds = roc_curve(texts.labels, cosines)
    best = thresholds[np.argmax(true_rates - false_rates)]
    return {"The default": (scores_of("default", texts), 0.5), COSINE: (cosines, best)}


def by_kind(compare: Compare, cases: list[Case], with_peers: bool) -> None:
    pairs = [(case.original, case.rewrite) for case in cases]
    faithful = np.array([case.kind == "faithful" for case in cases])
    results = compare_all(compare, pairs)
    right = {
        "`compare`: the kind and the place": [case.is_right(found) for case, found in zip(cases, results, strict=True)],
        "`compare`: the verdict alone": np.array([result.same for result in results]) == faithful,
    }
    if with_peers:
        for name, (scores, threshold) in peers(PairSet(pairs, faithful.astype(int).tolist())).items():
            right[f"{name}: the verdict alone"] = (scores >= threshold) == faithful
    rows = [
        [name, *(share([flag for case, flag in zip(cases, flags, strict=True) if case.kind == kind]) for kind in KINDS)]
        for name, flags in right.items()
    ]
    corpora.print_table(["Right on", *KINDS], rows)
    print(f"Model calls for a reworded sentence: {calls_per_sentence(results):.2f}")


def calls_per_sentence(results: list[Comparison]) -> float:
    return sum(result.model_calls for result in results) / sum(result.reworded for result in results)


def long_rewrite(compare: Compare) -> None:
    result = compare(*("\n\n".join(side) for side in zip(*faithful_paragraphs(), strict=True)))
    row = [len(result.original.split()), result.sentences, len(result.findings)]
    rates = [f"{100 * len(result.findings) / result.sentences:.1f}", f"{calls_per_sentence([result]):.2f}"]
    header = ["Words of the original", "Sentences of both", "False findings", "For 100 sentences", "Calls a sentence"]
    corpora.print_table(header, [row + rates])


def summedits(compare: Compare, data: Path) -> None:
    corpus = corpora.pairs(data, "rewrites/summedits-dev.tsv.gz")
    texts = corpus.take(sample(list(range(len(corpus))), SUMMARIES, seed=0))
    labels = np.array(texts.labels, dtype=bool)
    results = compare_all(compare, texts.pairs)
    lowest = np.array([min((finding.score for finding in result.findings), default=1.0) for result in results])
    rows = []
    for name, (scores, threshold) in {"`compare`": (lowest, 1.0), **peers(texts)}.items():
        kept, rejected = np.mean(scores[labels] >= threshold), np.mean(scores[~labels] < threshold)
        figures = [(kept + rejected) / 2, kept, rejected, roc_auc_score(labels, scores)]
        rows.append([name, *(f"{100 * figure:.1f}" for figure in figures)])
    corpora.print_table([f"{len(texts)} summaries", "Balanced accuracy", "Kept", "Rejected", "AUC"], rows)


def infolossqa(compare: Compare, data: Path) -> None:
    """Every plain version here has lost something, so a peer can only be asked whether it notices."""
    with gzip.open(data / "rewrites/infolossqa.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = sample([json.loads(line) for line in file], ABSTRACTS, seed=0)
    texts = PairSet([(row["original"], row["rewrite"]) for row in rows], [0] * len(rows))
    results = compare_all(compare, texts.pairs)
    losses_found, marked_flagged, unmarked_flagged = [], [], []
    for row, result in zip(rows, results, strict=True):
        found = [finding.original for finding in result.findings if finding.original]
        losses_found += [any(overlaps(span, found) for span in loss["original_spans"]) for loss in row["spans"]]
        marked = [span for loss in row["spans"] for span in loss["original_spans"]]
        for sentence in sentence_spans(row["original"]):
            (marked_flagged if overlaps(sentence, marked) else unmarked_flagged).append(overlaps(sentence, found))
    figures = {
        "Abstracts that `compare` rejects": [not result.same for result in results],
        "Abstracts that the default rejects": (scores_of("default", texts) < 0.5).tolist(),
        "Abstracts with a cosine under 0.8": (scores_of(COSINE, texts) < 0.8).tolist(),
        "Marked losses that a finding overlaps": losses_found,
        "Sentences with a marked loss that have a finding": marked_flagged,
        "Sentences without one that have a finding": unmarked_flagged,
    }
    corpora.print_table(["Measure", "Share"], [[name, share(flags)] for name, flags in figures.items()])


def overlaps(span: Span, others: list[Span]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in others)


def main(data: Path, part: str, model: str, threshold: float) -> None:
    compare = partial(paradetect.compare, model=kept_pipeline(model), threshold=threshold)
    if part == "tuning":
        by_kind(compare, tuning_cases(), with_peers=False)
    elif part == "cases":
        by_kind(compare, read_cases(data / "cases/rewrites.jsonl"), with_peers=True)
    elif part == "long":
        long_rewrite(compare)
    elif part == "summedits":
        summedits(compare, data)
    else:
        infolossqa(compare, data)


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("part", choices=["tuning", "cases", "long", "summedits", "infolossqa"])
    options.add_argument("--model", default="strict")
    options.add_argument("--threshold", type=float, default=COMPARE_THRESHOLD)
    main(**vars(options.parse_args()))
