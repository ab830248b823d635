"""Checking documents: plagdet on PAN 2013, the short answers, and time."""

import csv
import json
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from tqdm import tqdm

import paradetect
from paradetect.cache.folders import content_key
from paradetect.cache.memo import Memo
from paradetect.checkpoints.catalog import BUNDLED
from paradetect.defaults import ENCODER
from paradetect.documents import align, find
from paradetect.documents.runs import Piece, hull, shared_runs
from paradetect.documents.segment import segment
from paradetect.files import read_lines
from paradetect.training.data.corpora import sample

from . import corpora, pan
from .contender import timed
from .processes import measured

WORDS = 3000
CLASS_SIZES, ESSAY_WORDS = (20, 200), 400
FLAGGED_SHARE = 0.2


def ours(text: str, source: str) -> list[pan.Reuse]:
    passages = paradetect.check_document(text, {"source": source}).passages
    return [(one.start, one.end, one.source_start, one.source_end) for one in passages]


def ngram_baseline(text: str, source: str) -> list[pan.Reuse]:
    """Shared word 5-grams, joined over the same gaps as ours, with ours' least number of words."""
    document, other = segment(text), segment(source)
    pieces = list(map(Piece, shared_runs(document.ids, other.ids, 5)))
    groups = align.connected(pieces, lambda one, last: one.source_gap(last) <= align.SOURCE_GAP, align.DOCUMENT_GAP)
    stretches = (hull(group) for group in groups if sum(one.stretch.words for one in group) >= align.MIN_WORDS)
    return [(*document.span(*one.in_document), *other.span(*one.in_source)) for one in stretches]


def detections(detect: Callable[[str, str], list[pan.Reuse]], pairs: list[pan.Pair]) -> list[list[pan.Reuse]]:
    """They are kept for as long as the code and the model stay the same, so that a stopped run goes on."""

    def compute(missing: list[tuple[str, str]]) -> Iterator[tuple[list, list[np.ndarray]]]:
        for texts in tqdm(missing, desc=detect.__name__):
            yield [texts], [np.ravel(detect(*texts))]

    files = [*sorted(Path(align.__file__).parent.glob("*.py")), *sorted((BUNDLED / "default").iterdir())]
    memo = Memo(Path("runs/pan.sqlite"), content_key([detect.__name__, Path(__file__), *files]), np.int64)
    found = memo.get([(pair.text, pair.source) for pair in pairs], compute)
    return [list(map(tuple, one.reshape(-1, 4).tolist())) for one in found]


def plagdet(data: Path, half: str, count: int | None) -> None:
    pairs = pan.read_half(data, half)
    pairs = sample(pairs, count or len(pairs), seed=0)
    found = [detections(detect, pairs) for detect in (ours, ngram_baseline)]
    rows = []
    for kind in ["all", *list(pan.KINDS.values())[1:]]:
        chosen = [index for index, pair in enumerate(pairs) if kind in ("all", pair.kind)]
        own, baseline = (pan.plagdet([(pairs[index].cases, way[index]) for index in chosen]) for way in found)
        rows.append([kind, f"{len(chosen):,}", *(f"{value:.3f}" for value in (*own, baseline[0]))])
    corpora.print_table(["Reuse", "Pairs", "Plagdet", "Precision", "Recall", "Granularity", "Word 5-grams"], rows)
    clean = [index for index, pair in enumerate(pairs) if not pair.cases]
    own, baseline = (np.mean([bool(way[index]) for index in clean]) for way in found)
    print(f"False alarms in the {len(clean):,} pairs without reuse: {own:.1%}; word 5-grams {baseline:.1%}")


def short_answers(data: Path, encoder: str) -> None:
    folder = data / "documents/short-answers"
    labels = list(csv.DictReader(read_lines(folder / "labels.csv")))
    rows = []
    for task in sorted({label["Task"] for label in labels}):
        own = [label for label in labels if label["Task"] == task]
        source = folder / f"sources/orig_task{task}.txt"
        shares = np.array(
            [
                paradetect.check_document(folder / "answers" / one["File"], source, encoder=encoder).reused_share
                for one in own
            ]
        )
        reused = np.array([one["Category"] != "non" for one in own])
        right = (shares >= FLAGGED_SHARE) == reused
        wrong = [
            f"{one['File']} ({one['Category']}, {share:.2f})"
            for one, share, ok in zip(own, shares, right, strict=True)
            if not ok
        ]
        rows.append([task, f"{right.sum()} of {len(own)}", f"{shares[~reused].max():.2f}", ", ".join(wrong)])
    corpora.print_table(["Task", "Right", "Highest share of an independent answer", "Wrong"], rows)


def _cut_into_documents(sentences: Iterator[str], count: int, length: int = WORDS) -> list[list[str]]:
    documents: list[list[str]] = []
    for _ in range(count):
        documents.append([])
        words = 0
        while words < length:
            documents[-1].append(next(sentences))
            words += len(documents[-1][-1].split())
    return documents


def speed(data: Path) -> None:
    """Essays and sources are all debates of the European Parliament, so every source is near the essay's subject."""
    lines = (line.partition("\t")[0] for line in read_lines(data / "en-fr/train-europarl.tsv.gz"))
    *sources, first, second = _cut_into_documents(lines, 102)
    first[20:25], second[20:25] = sources[7][:5], sources[9][:5]
    pool = [sentence for source in sources for sentence in source]
    # Other documents of the same sentences: embedding ten times as many would only time the encoder again.
    many = sources + _cut_into_documents(iter(random.Random(0).choices(pool, k=20 * len(pool))), 900)
    runs = [
        ("sentence-transformers: `encode`, then `semantic_search`", "peer", first, sources),
        ("`check_document`, the first time", "ours", first, sources),
        ("another essay, sources seen before", "ours", second, sources),
        ("that essay, sentences seen before", "ours", second, many),
    ]
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PARADETECT_CACHE"] = folder
        paradetect.checkpoint("default")
        for name, way, essay, against in runs:
            Path(folder, "texts.json").write_text(json.dumps([essay, against]))
            seconds, megabytes = measured("-m", "benchmarks.documents", "--child", way, Path(folder, "texts.json"))
            rows.append([name, f"{len(against):,}", seconds, "", f"{megabytes:,.0f}"])
    rows = [[*row[:2], f"{row[2]:.1f}", f"{row[2] / rows[0][2]:.2f}×", row[4]] for row in rows]
    corpora.print_table(["Way", "Sources", "Seconds", "Time against the peer", "Peak MB"], rows)


def school_class(data: Path) -> None:
    """Every essay is a stretch of the European Parliament's debates, and every tenth copies from the one before it."""
    lines = (line.partition("\t")[0] for line in read_lines(data / "en-fr/train-europarl.tsv.gz"))
    essays = _cut_into_documents(lines, max(CLASS_SIZES), ESSAY_WORDS)
    random.Random(0).shuffle(essays)
    for number in range(1, len(essays), 10):
        essays[number][3:6] = essays[number - 1][3:6]

    def check(size: int, cache: bool) -> paradetect.CheckResult:
        return paradetect.check_documents({str(n): " ".join(essays[n]) for n in range(size)}, cache=cache)

    check(2, cache=False)  # loads the models
    runs = [(f"{size}", *timed(check, size, False)) for size in CLASS_SIZES]
    find.FEW_SOURCES = max(CLASS_SIZES)
    runs.append((f"{max(CLASS_SIZES)}, with every pair aligned", *timed(check, max(CLASS_SIZES), False)))
    found = [{(one.name, passage) for one in result.documents for passage in one.passages} for _, result, _ in runs]
    rows = [
        [name, f"{seconds:.1f}", f"{seconds / runs[0][2]:.1f}×", len(passages)]
        for (name, _, seconds), passages in zip(runs, found, strict=True)
    ]
    corpora.print_table(["Essays", "Seconds", "Against the first", "Passages"], rows)
    print(f"The last two runs have {len(found[-2] & found[-1]):,} passages in common.")


def child(way: str, path: str) -> None:
    """The time includes loading the models, and not the imports."""
    essay, sources = json.loads(Path(path).read_text())
    if way == "ours":
        named = {str(number): " ".join(source) for number, source in enumerate(sources)}
        print(timed(paradetect.check_document, " ".join(essay), named)[1])
        return
    from sentence_transformers import SentenceTransformer, util

    start = time.perf_counter()
    peer = SentenceTransformer(corpora.MINILM)
    util.semantic_search(peer.encode(essay), peer.encode([sentence for source in sources for sentence in source]))
    print(time.perf_counter() - start)


if __name__ == "__main__" and sys.argv[1:2] == ["--child"]:
    child(*sys.argv[2:])
elif __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("figure", choices=["plagdet", "short-answers", "speed", "class"])
    options.add_argument("--pairs", type=int, help="for plagdet: a sample of so many pairs")
    options.add_argument("--encoder", default=ENCODER, help="for the short answers")
    options.add_argument("--half", choices=["report", "tune"], default="report")
    given = options.parse_args()
    if given.figure == "plagdet":
        plagdet(given.data, given.half, given.pairs)
    elif given.figure == "short-answers":
        short_answers(given.data, given.encoder)
    else:
        {"class": school_class, "speed": speed}[given.figure](given.data)
