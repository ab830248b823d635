"""Plagdet of `check` on passages that were translated from their source, and `compare` on whole translations.

NTREX has news articles in English, and people's translations of them into fourteen languages.
"""

from collections import defaultdict
from itertools import cycle
from random import Random

from tqdm import tqdm

import paradetect
from paradetect.defaults import COMPARE_THRESHOLD

from . import corpora, pan
from .documents import ngram_baseline
from .kept import kept_pipeline

Article = list[dict[str, str]]
LANGUAGES = ("de", "zh", "fr", "ru", "es", "ja", "it", "ar", "pt", "ko", "nl", "hi", "pl", "tr")
OWN_SENTENCES = 12
PASSAGE_SENTENCES = (2, 5)
PARAGRAPH_SENTENCES = 3


def _joined(rows: Article, language: str) -> str:
    return "".join(row[language] + ("" if language in ("zh", "ja") else " ") for row in rows)


def make_pairs(articles: list[Article], rounds: int) -> list[pan.Pair]:
    """Each article is the source of a passage in another one, and its two halves make a pair on one subject.

    One text of a pair is in English, in turn the document and the source.
    """
    rng, pairs = Random(0), []
    articles = [article for article in articles if len(article) >= 2 * PASSAGE_SENTENCES[1]]
    for number, (source, language) in enumerate(zip(articles * rounds, cycle(LANGUAGES))):
        own = rng.choice([article for article in articles if article is not source])[:OWN_SENTENCES]
        written_in, source_in = rng.sample(["en", language], 2)
        length = rng.randint(*PASSAGE_SENTENCES)
        first, place = rng.randrange(len(source) - length + 1), rng.randrange(len(own) + 1)
        before, passage = _joined(own[:place], written_in), _joined(source[first : first + length], written_in)
        source_span = [len(_joined(source[:stop], source_in)) for stop in (first, first + length)]
        case = len(before), len(before) + len(passage.rstrip()), *source_span
        text, source_text = before + passage + _joined(own[place:], written_in), _joined(source, source_in)
        pairs.append(pan.Pair(language, str(number), text, source_text, [case]))
        halves = rng.sample([source[: len(source) // 2], source[len(source) // 2 :]], 2)
        pairs.append(pan.Pair(language, str(number), _joined(halves[0], written_in), _joined(halves[1], source_in), []))
    return pairs


def check(articles: list[Article], model: str, rounds: int) -> None:
    pairs, results = make_pairs(articles, rounds), defaultdict(list)
    for pair in tqdm(pairs):
        passages = paradetect.check_document(pair.text, {"source": pair.source}, model=model).passages
        found = [(one.start, one.end, one.source_start, one.source_end) for one in passages]
        script = "Latin script" if pair.kind in ("de", "fr", "es", "it", "pt", "nl", "pl", "tr") else "other scripts"
        for name in ("all", script):
            results[name].append((pair.cases, found))
        results["all, by word 5-grams"].append((pair.cases, ngram_baseline(pair.text, pair.source)))
    rows = []
    for name, own in sorted(results.items()):
        innocent = [found for cases, found in own if not cases]
        accused = f"{sum(map(bool, innocent))} of {len(innocent)}"
        rows.append([name, str(len(own)), *(f"{value:.3f}" for value in pan.plagdet(own)), accused])
    corpora.print_table(
        ["Pairs", "", "Plagdet", "Precision", "Recall", "Granularity", "Innocent, with a passage"], rows
    )


def compare(articles: list[Article], model: str, thresholds: list[float]) -> None:
    """A paragraph against its translation: whole, without one sentence, and with another digit in one number."""
    rng, cases = Random(0), defaultdict(list)
    for article, language in zip(articles, cycle(LANGUAGES)):
        rows = article[1 : 1 + PARAGRAPH_SENTENCES]
        original, translation = _joined(rows, "en"), _joined(rows, language)
        dropped = rng.choice(rows)
        cases["faithful"].append((original, translation))
        cases["a sentence dropped"].append((original, _joined([row for row in rows if row is not dropped], language)))
        if digits := [place for place, character in enumerate(original) if character in "23456789"]:
            place = rng.choice(digits)
            other = rng.choice([digit for digit in "23456789" if digit != original[place]])
            cases["a number changed"].append((original[:place] + other + original[place + 1 :], translation))
    detect, table = kept_pipeline(model), []
    for threshold in thresholds:
        passed = [
            [paradetect.compare(*pair, model=detect, threshold=threshold).same for pair in tqdm(own)]
            for own in cases.values()
        ]
        table.append([str(threshold), *(f"{sum(own)} of {len(own)}" for own in passed)])
    corpora.print_table(["Threshold", *(f"Passed: {kind}" for kind in cases)], table)


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("door", choices=["check", "compare"])
    options.add_argument("--part", choices=["tuning", "report"], default="report")
    options.add_argument("--model", default="multilingual")
    options.add_argument("--rounds", type=int, default=3, help="for check: how often each article is a source")
    options.add_argument("--thresholds", type=float, nargs="+", default=[COMPARE_THRESHOLD], help="for compare")
    given = options.parse_args()
    part = corpora.ntrex_parts(given.data)[given.part]
    if given.door == "check":
        check(part, given.model, given.rounds)
    else:
        compare(part, given.model, given.thresholds)
