"""Real queries with their intents, as lists to match against and as pairs for the matching model to learn from."""

import csv
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from paradetect.files import atomic_write
from paradetect.judge.encoder import load_encoder
from paradetect.text.word_edits import stems_of
from paradetect.training.data.corpora import sample

from . import corpora

CORPORA = ("clinc150", "banking77")
OUT_OF_SCOPE = "oos"
# Of each corpus. Half of the tasks' queries choose the settings, and the other half are reported.
UNSEEN_INTENTS = 30
_LISTED_INTENTS = 20
_TYPICAL = 25
_QUERIES_AN_INTENT = 90
# A word that fewer of an intent's queries have is a slot, such as a city or a dish.
_LEAST_SHARE = 0.06


class Task(NamedTuple):
    entries: dict[str, list[str]]  # the wordings of each id
    queries: list[tuple[str, str | None]]  # None where no entry is right


def by_intent(data: Path, corpus: str, split: str) -> dict[str, list[str]]:
    queries = defaultdict(list)
    for row in corpora.read_rows(data / f"lists/{corpus}.tsv.gz"):
        if row["split"] == split:
            queries[row["group"]].append(row["text"])
    return queries


def unseen_intents(data: Path, corpus: str) -> list[str]:
    return sample(sorted(by_intent(data, corpus, "train").keys() - {OUT_OF_SCOPE}), UNSEEN_INTENTS, seed=0)


def embedded(texts: list[str]) -> np.ndarray:
    return load_encoder(corpora.MINILM, None).embed(texts).astype(np.float32)


def most_typical(texts: list[str], count: int) -> list[str]:
    vectors = embedded(texts)
    return [texts[place] for place in np.argsort(-vectors @ vectors.mean(axis=0))[:count]]


def unseen_task(data: Path, corpus: str, part: str, wordings: int = 1, seed: int = 0) -> Task:
    """Intents that no model was trained on, each listed as its most typical query. A third of them are not listed."""
    known, asked = by_intent(data, corpus, "train"), by_intent(data, corpus, "test")
    intents = unseen_intents(data, corpus)
    Random(f"{part} {seed}").shuffle(intents)
    entries = {}
    for intent in intents[:_LISTED_INTENTS]:
        entries[intent] = most_typical(known[intent], 1) + sample(known[intent], wordings - 1, seed=0)
    half = slice(("tuning", "report").index(part), None, 2)
    queries = [(text, intent if intent in entries else None) for intent in intents for text in asked[intent][half]]
    return Task(entries, queries + [(text, None) for text in asked[OUT_OF_SCOPE][half][:50]])


def write_training_pairs(data: Path, path: Path) -> None:
    """Each query with an entry that it asks for, and with near ones that it does not."""
    rng = Random(0)
    rows = (
        [row for corpus in CORPORA for row in _real_pairs(data, corpus, rng)]
        + _written_pairs(rng)
        + _written_pairs(rng)
    )
    _write(path, rows)


def write_reworded_requests(path: Path) -> None:
    """For the strict model: each entry and its plain rewording imply each other, and neither implies a near miss."""
    rng, rows = Random(0), []
    for family in _families():
        for entry, reworded, _ in family:
            sibling = rng.choice([rng.choice(line[:2]) for line in family if line[0] != entry])
            rows += [(entry, reworded, "entailment"), (reworded, entry, "entailment"), (entry, sibling, "neutral")]
    _write(path, rows)


def _families() -> list[list[list[str]]]:
    """Model-written and model-labelled. A line has an entry and two queries, and its neighbours are near misses."""
    written = Path(__file__).with_name("lists").joinpath("requests.txt").read_text("utf-8")
    return [[line.split(" | ") for line in family.splitlines()] for family in written.strip().split("\n\n")]


def _write(path: Path, rows: list[tuple[str, str, str]]) -> None:
    with atomic_write(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("premise", "hypothesis", "label"), *rows])


def centre(data: Path) -> np.ndarray:
    """The mean vector of the intents that are trained on."""
    means = []
    for corpus in CORPORA:
        known, unseen = by_intent(data, corpus, "train"), [*unseen_intents(data, corpus), OUT_OF_SCOPE]
        means += [embedded(texts).mean(axis=0) for intent, texts in known.items() if intent not in unseen]
    return np.mean(means, axis=0)


def _real_pairs(data: Path, corpus: str, rng: Random) -> list[tuple[str, str, str]]:
    known = by_intent(data, corpus, "train")
    for intent in unseen_intents(data, corpus):
        del known[intent]
    typical = {intent: most_typical(texts, _TYPICAL) for intent, texts in known.items() if intent != OUT_OF_SCOPE}
    intents, entries = zip(*((intent, text) for intent, texts in typical.items() for text in texts), strict=True)
    vectors, rows = embedded(list(entries)), []
    for intent, texts in known.items():
        queries = sample(texts, _QUERIES_AN_INTENT, seed=0)
        uses = Counter(stem for text in texts for stem in stems_of(text))
        usual = {stem for stem, count in uses.items() if count >= _LEAST_SHARE * len(texts)}
        for query, cosines in zip(queries, embedded(queries) @ vectors.T, strict=True):
            # An entry with a slot of its own is not what the query asks for.
            if fitting := [text for text in typical.get(intent, ()) if stems_of(text) <= usual | stems_of(query)]:
                rows.append((query, rng.choice(fitting), "entailment"))
            others = [entries[place] for place in np.argsort(-cosines) if intents[place] != intent]
            rows.append((query, rng.choice(others[: rng.choice([6, 20, 60])]), "neutral"))
    return rows


def _written_pairs(rng: Random) -> list[tuple[str, str, str]]:
    families = _families()
    entries = [line[0] for family in families for line in family]
    vectors, rows = embedded(entries), []
    for family in families:
        for entry, *queries in family:
            siblings = [line[0] for line in family if line[0] != entry]
            rows.append((entry, rng.choice(siblings), "neutral"))
            for query, cosines in zip(queries, embedded(queries) @ vectors.T, strict=True):
                nearest = [entries[place] for place in np.argsort(-cosines)[:6] if entries[place] != entry]
                rows += [(query, other, "neutral") for other in (rng.choice(siblings), rng.choice(nearest))]
                rows += 2 * [(query, entry, "entailment")]
    return rows
