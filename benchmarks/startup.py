"""How long a fresh process takes to answer: help, a mistake, the import and a first score, each against a peer."""

import argparse
import statistics
import subprocess
import sys
from dataclasses import dataclass

import paradetect

from . import corpora
from .contender import timed

PAIR = ("The shop shuts at six.", "The store closes at 6.")


@dataclass(frozen=True)
class Way:
    """The arguments of `python`, and the exit status that shows that it did what is timed."""

    name: str
    arguments: tuple[str, ...]
    status: int = 0

    def run(self) -> None:
        done = subprocess.run([sys.executable, *self.arguments], capture_output=True, text=True)
        if done.returncode != self.status:
            raise SystemExit(f"{self.name} ended with status {done.returncode}:\n{done.stderr}")


def quick_answers() -> list[Way]:
    return [
        Way("`python -c pass`", ("-c", "pass")),
        Way("`import paradetect`", ("-c", "import paradetect")),
        Way("`paradetect --help`", ("-m", "paradetect", "--help")),
        Way("`paradetect --version`", ("-m", "paradetect", "--version")),
        Way("A mistyped flag", ("-m", "paradetect", "score", "--colour"), status=2),
    ]


def first_scores() -> list[Way]:
    # This builds the default model's folder if need be, so that no download or merge counts as start-up.
    folder = paradetect.checkpoint("default")
    peer = f"from sentence_transformers import CrossEncoder; CrossEncoder({folder!r}).predict([{PAIR!r}])"
    return [
        Way("`CrossEncoder`'s first score, with the default's weights", ("-c", peer)),
        Way("`paradetect score`", ("-m", "paradetect", "score", *PAIR)),
        Way("`paradetect score --model ensemble`", ("-m", "paradetect", "score", *PAIR, "--model", "ensemble")),
    ]


def race(ways: list[Way], repeats: int) -> None:
    """The first way is the peer. A shared machine's speed drifts, so the ways take turns."""
    seconds: dict[Way, list[float]] = {way: [] for way in ways}
    for _ in range(repeats):
        for way in ways:
            seconds[way].append(timed(way.run)[1])
    medians = {way: statistics.median(found) for way, found in seconds.items()}
    rows = [[way.name, f"{median:.2f}", f"{median / medians[ways[0]]:.2f}×"] for way, median in medians.items()]
    corpora.print_table(["Way", f"Seconds, median of {repeats}", "Against the peer"], rows)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--repeats", type=int, default=5, help="how often each way is timed")
    arguments = options.parse_args()
    race(quick_answers(), arguments.repeats)
    race(first_scores(), arguments.repeats)
