"""How often an English model warns of another language, and what that costs."""

from itertools import pairwise
from pathlib import Path

import numpy as np

import paradetect
from paradetect.files import read_lines
from paradetect.text.language import is_foreign_pair
from paradetect.text.normalization import OTHER_SCRIPT
from paradetect.training.data.corpora import sample

from . import corpora
from .contender import timed

Pairs = list[tuple[str, str]]
NAMES = Path(__file__).with_name("lists") / "names-and-jargon.txt"
SAMPLE = 2000


def _by_language(data: Path, name: str, languages: str) -> dict[str, Pairs]:
    rows = corpora.read_rows(data / f"languages/{name}.tsv.gz")
    return {
        f"{name}, {language}": [(row["sentence1"], row["sentence2"]) for row in rows if row["lang"] == language]
        for language in languages.split()
    }


def read_sets(data: Path, tuning: bool) -> tuple[dict[str, Pairs], dict[str, Pairs]]:
    """The pairs in other languages of Latin script, and the English ones."""
    names = NAMES.read_text(encoding="utf-8").splitlines()[int(tuning) :: 2]
    topics = corpora.twitter_topics(data)["train" if tuning else "report"]
    english = {"Tweets": topics.pairs, "Product names and jargon": list(pairwise(names))[::2]}
    if tuning:
        foreign = _by_language(data, "turku-train", "fi") | _by_language(data, "assin-train", "pt")
        foreign |= _by_language(data, "wmt-references-train", "de cs hr")
        short = corpora.read_rows(data / "pairs/paranlu-train.tsv.gz")
        everyday = [line.split("\t")[1] for line in read_lines(data / "en-fr/train-tatoeba.tsv.gz")]
        foreign["Tatoeba, fr"] = list(pairwise(everyday))[::2]
        english["Short sentences"] = [(row["sentence1"], row["sentence2"]) for row in short]
        return foreign, english | {"Questions": corpora.pairs(data, "pairs/qqp-train.tsv.gz").pairs}
    foreign = _by_language(data, "pawsx-dev", "de es fr") | _by_language(data, "assin-test", "pt")
    foreign["refresd, en and fr"] = corpora.pairs(data, "languages/refresd.tsv.gz").pairs
    cases = [(row["sentence1"], row["sentence2"]) for row in corpora.read_rows(data / "cases/languages.tsv")]
    foreign["Everyday cases"] = [pair for pair in cases if not OTHER_SCRIPT.search("".join(pair))]
    questions = [row["text"] for row in corpora.read_rows(data / "lists/banking77.tsv.gz")]
    english["Banking77's questions"] = list(pairwise(questions))[::2]
    for title, name in {"QQP dev": "qqp-dev", "PAWS dev": "paws-dev", "arXivEdits": "arxivedits-test"}.items():
        english[title] = corpora.pairs(data, f"pairs/{name}.tsv.gz").pairs
    return foreign, english


def main(data: Path, tuning: bool) -> None:
    for heading, sets in zip(("Not English", "English"), read_sets(data, tuning), strict=True):
        rows = []
        for name, pairs in sets.items():
            warned = [is_foreign_pair(*pair) for pair in sample(pairs, SAMPLE, seed=0)]
            rows.append([name, f"{len(warned):,}", f"{100 * np.mean(warned):.1f}"])
        corpora.print_table([heading, "Pairs", "Warned of, %"], rows)
    if not tuning:
        tweets = corpora.twitter_topics(data)["report"].pairs
        for name, pairs in {"MRPC test": corpora.pairs(data, corpora.MRPC_TEST).pairs[:400], "tweets": tweets}.items():
            detect = paradetect.load()
            detect.verdicts(pairs[:8])
            identifying = timed(lambda pairs: [is_foreign_pair(*pair) for pair in pairs], pairs)[1]
            print(f"It takes {identifying / timed(detect.verdicts, pairs)[1]:.1%} of the default's time on {name}.")


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("--tuning", action="store_true", help="the training sets, on which the threshold was chosen")
    main(**vars(options.parse_args()))
