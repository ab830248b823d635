"""The PAN 2013 text-alignment corpus, and plagdet as Potthast, Stein, Barrón-Cedeño and Rosso (2010) define it."""

import math
import tarfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

# Characters: start and end in the document, then in the source.
Reuse = tuple[int, int, int, int]
KINDS = {
    "01-no-plagiarism": "none",
    "02-no-obfuscation": "verbatim",
    "03-random-obfuscation": "random edits",
    "04-translation-obfuscation": "round-trip translation",
    "05-summary-obfuscation": "summaries",
}


@dataclass(frozen=True)
class Pair:
    kind: str
    name: str
    text: str
    source: str
    cases: list[Reuse]


def read_half(data: Path, half: str) -> list[Pair]:
    """The pairs of the half "tune" or "report". A hash of its name puts a document in one, with all its pairs."""
    with tarfile.open(data / "documents/pan13-train.tar.xz") as archive:
        files = {
            entry.name.partition("/")[2]: archive.extractfile(entry).read().decode()
            for entry in archive
            if entry.isfile()
        }
    pairs = []
    for folder, kind in KINDS.items():
        for name, source in map(str.split, files[f"{folder}/pairs"].splitlines()):
            if ("tune", "report")[zlib.crc32(name.encode()) % 2] == half:
                truth = ElementTree.fromstring(files[f"{folder}/{name[:-4]}-{source[:-4]}.xml"])
                cases = [_reuse(case.attrib) for case in truth.iterfind("feature[@name='plagiarism']")]
                pairs.append(Pair(kind, f"{name} {source}", files[f"susp/{name}"], files[f"src/{source}"], cases))
    return pairs


def _reuse(case: dict[str, str]) -> Reuse:
    start, source_start = int(case["this_offset"]), int(case["source_offset"])
    return start, start + int(case["this_length"]), source_start, source_start + int(case["source_length"])


def plagdet(results: Sequence[tuple[list[Reuse], list[Reuse]]]) -> tuple[float, float, float, float]:
    """Plagdet, with its macro-averaged precision, recall and granularity, from each pair's cases and detections."""
    precision = np.mean([_covered(found, cases) for cases, detections in results for found in detections] or [0])
    recall = np.mean([_covered(case, detections) for cases, detections in results for case in cases] or [0])
    counts = [len(_overlapping(case, detections)) for cases, detections in results for case in cases]
    granularity = np.mean([count for count in counts if count] or [1])
    f1 = 2 * precision * recall / (precision + recall) if precision else 0
    return float(f1 / math.log2(1 + granularity)), float(precision), float(recall), float(granularity)


def _overlapping(one: Reuse, others: list[Reuse]) -> list[Reuse]:
    return [other for other in others if all(one[at] < other[at + 1] and other[at] < one[at + 1] for at in (0, 2))]


def _covered(one: Reuse, others: list[Reuse]) -> float:
    """The share of its characters, on both sides together, that lie in those others that meet it on both sides."""
    sides = [np.zeros(one[at + 1] - one[at], bool) for at in (0, 2)]
    for other in _overlapping(one, others):
        for side, at in zip(sides, (0, 2), strict=True):
            side[max(0, other[at] - one[at]) : other[at + 1] - one[at]] = True
    return float(np.concatenate(sides).mean())
