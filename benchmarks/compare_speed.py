"""The cost of `compare` follows the edits, and not the length of the texts."""

from pathlib import Path
from statistics import median

import paradetect
from paradetect.training.data.corpora import read_translations, sample

from . import corpora
from .contender import timed

EDITS, REPEATS = 20, 3


def texts_of(data: Path, words: int) -> tuple[str, str]:
    """News in sections of five paragraphs, each with one line that all share, and real edits spread among them."""
    news = [
        english for english, _ in read_translations(str(data / "en-fr/train-newstest2008-2012.tsv.gz"), ("en", "fr"))
    ]
    blocks, count = [], 0
    for number, start in enumerate(range(0, len(news), 4)):
        if (count := count + len(" ".join(news[start : start + 4]).split())) > words:
            break
        blocks += [f"## Report {number}", "Ask your manager first."] * (number % 5 == 0) + [
            " ".join(news[start : start + 4])
        ]
    sides = [list(blocks), list(blocks)]
    for number, pair in enumerate(sample(corpora.pairs(data, "pairs/edits-dev.tsv.gz").pairs, EDITS, seed=0)):
        for side, sentence in zip(sides, pair, strict=True):
            side.insert(number * len(blocks) // EDITS + number, sentence)
    return "\n\n".join(sides[0]), "\n\n".join(sides[1])


def main(data: Path) -> None:
    texts = {words: texts_of(data, words) for words in (5000, 50_000)}
    paradetect.compare(*texts[5000])
    runs = [[timed(paradetect.compare, *pair) for pair in texts.values()] for _ in range(REPEATS)]
    seconds = [median(run[place][1] for run in runs) for place in range(len(texts))]
    rows = [
        [f"{words:,}", len(result.edits), result.model_calls, f"{taken:.2f}", f"{taken / seconds[0]:.2f}×"]
        for words, (result, _), taken in zip(texts, runs[0], seconds, strict=True)
    ]
    corpora.print_table(["Words", "Edits", "Model calls", "Seconds", "Against the first"], rows)


if __name__ == "__main__":
    main(corpora.parser(__doc__).parse_args().data)
