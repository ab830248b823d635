"""How often `compare` is right, beside a word diff, cosine and the untuned backbone."""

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
from paradetect.comparison import review
from paradetect.defaults import COMPARE_THRESHOLD
from paradetect.text.sentences import sentence_spans
from paradetect.text.word_edits import Span
from paradetect.training.data.corpora import PairSet, sample
from paradetect.training.settings import STRICT_BACKBONE

from . import corpora, strict
from .accuracy import COSINE, scores_of
from .revisions import read_revisions
from .rewrite_cases import KINDS, Case, read_cases

Compare = Callable[..., Comparison]
SUMMARIES, ABSTRACTS, FAITHFUL_SUMMARIES, PARAGRAPHS, SENTENCES_A_PARAGRAPH = 100, 8, 80, 40, 4
EDITS = ("Real edits", "Simplified by language models", "Devaraj's simplifications")


def compare_all(compare: Compare, pairs: list[tuple[str, str]]) -> list[Comparison]:
    return [compare(*pair) for pair in tqdm(pairs, delay=5)]


def share(flags: list[bool]) -> str:
    return f"{100 * np.mean(flags):.0f}% ({sum(flags)} of {len(flags)})"


def peers(texts: PairSet, with_default: bool = True) -> dict[str, tuple[np.ndarray, float]]:
    """Each peer's scores and its threshold. The cosine gets the best one for these very texts, which flatters it."""
    cosines = scores_of(COSINE, texts)
    false_rates, true_rates, thresholds = roc_curve(texts.labels, cosines)
    best = thresholds[np.argmax(true_rates - false_rates)]
    return ({"The default": (scores_of("default", texts), 0.5)} if with_default else {}) | {COSINE: (cosines, best)}


def by_kind(compare: Compare, cases: list[Case]) -> None:
    pairs = [(case.original, case.rewrite) for case in cases]
    faithful = np.array([case.kind == "faithful" for case in cases])
    results = compare_all(compare, pairs)
    right = {
        "`compare`: the kind and the place": [case.is_right(found) for case, found in zip(cases, results, strict=True)],
        "`compare`: the verdict alone": np.array([result.same for result in results]) == faithful,
    }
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


def balanced(labels: list[int], passed: list[bool]) -> str:
    """The mean of the two shares in brackets: the rewordings that were passed, and the changes that were caught."""
    return strict.balanced_accuracy(PairSet([], labels), np.array(passed, float))


def edits(compare: Compare, data: Path, with_peers: bool) -> None:
    """Whole revisions, and single sentences. For the peers, each edited place of a revision is one pair."""
    revisions, places, passed, shown = read_revisions(data), PairSet([], []), [], []
    for revision in revisions:
        result = compare(revision.before, revision.after)
        for place in (place for place in revision.places if place.label != "unclear"):
            texts = (
                text[slice(*span or (0, 0))] or "-"
                for text, span in ((revision.before, place.before), (revision.after, place.after))
            )
            places += PairSet([tuple(texts)], [int(place.label == "wording")])
            passed.append(not place.is_touched_by(result.findings))
            shown += [place.is_touched_by(result.edits)] * (place.label == "meaning")
    rows = []
    for name, test in {"Whole revisions": places, **{name: strict.read_set(data, name) for name in EDITS}}.items():
        ways = [passed if test is places else [result.same for result in compare_all(compare, test.pairs)]]
        if with_peers:
            cosines, best = peers(test, with_default=False)[COSINE]
            ways += [
                strict.scores(STRICT_BACKBONE, test) >= 0.5,
                cosines >= best,
                [a.split() == b.split() for a, b in test.pairs],
            ]
        rows.append([name, len(test), *(balanced(test.labels, way) for way in ways)])
    corpora.print_table(["Set", "Pairs", "`compare`", *["Untuned backbone", "Cosine", "Word diff"] * with_peers], rows)
    print(f"Changes of the revisions that appear in `edits`: {share(shown)}")


def paragraphs(compare: Compare, data: Path) -> None:
    """Free rewrites of real text: simplified sentences in a row, all faithful or with one that is not."""
    corpus = corpora.pairs(data, strict.SETS[EDITS[1]][0])
    by_label = [
        {a: b for (a, b), label in zip(corpus.pairs, corpus.labels, strict=True) if label == it} for it in (0, 1)
    ]
    faulty, faithful = (list(pairs.items()) for pairs in by_label)
    cases = []
    for seed in range(2 * PARAGRAPHS):
        some = dict(sample(faithful, SENTENCES_A_PARAGRAPH, seed)[seed % 2 :] + sample(faulty, 1, seed)[: seed % 2])
        cases.append((" ".join(some), " ".join(some.values())))
    rows = []
    for review.FREE_LEEWAY in (0.0, 2.0, 3.0, 4.0):
        rows.append(
            [review.FREE_LEEWAY, balanced([1, 0] * PARAGRAPHS, [one.same for one in compare_all(compare, cases)])]
        )
    corpora.print_table(["Leeway", "`compare`"], rows)


def summaries(compare: Compare, data: Path) -> None:
    with gzip.open(data / "rewrites/ragtruth-dev.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = list(map(json.loads, file))
    rows = [row for row in rows if not row["faithful"]] + sample(
        [row for row in rows if row["faithful"]], FAITHFUL_SUMMARIES, seed=0
    )
    test = PairSet([(row["source"], row["summary"]) for row in rows], [int(row["faithful"]) for row in rows])
    passed = [result.same for result in compare_all(partial(compare, summary=True), test.pairs)]
    cosines, best = peers(test, with_default=False)[COSINE]
    row = ["RAGTruth", len(test), balanced(test.labels, passed), balanced(test.labels, cosines >= best)]
    corpora.print_table(["Set", "Summaries", "`compare`", "Cosine"], [row])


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


def main(data: Path, parts: list[str], model: str, threshold: float, peers: bool) -> None:
    compare = partial(paradetect.compare, model=model, threshold=threshold)
    runs = {
        "edits": partial(edits, with_peers=peers),
        "cases": lambda compare, data: by_kind(compare, read_cases(data / "cases/rewrites.jsonl")),
        **{run.__name__: run for run in (paragraphs, summaries, summedits, infolossqa)},
    }
    for part in parts:
        runs[part](compare, data)


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument(
        "parts", nargs="+", choices=["edits", "paragraphs", "summaries", "cases", "summedits", "infolossqa"]
    )
    options.add_argument("--model", default="strict")
    options.add_argument("--threshold", type=float, default=COMPARE_THRESHOLD)
    options.add_argument("--peers", action="store_true", help="also measure the peers on the edits")
    main(**vars(options.parse_args()))
