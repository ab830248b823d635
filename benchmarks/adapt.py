"""What a few hundred labelled tweets add to the default model, on topics that it was not trained on."""

from pathlib import Path

from paradetect.scoring.metrics import measure
from paradetect.training.cross_encoder import CrossEncoderSettings, train_cross_encoder
from paradetect.training.data.corpora import PairSet, sample

from . import corpora
from .accuracy import scores_of
from .bundle import RUNS, trained

PAIRS = 500


def compare(name: str, mine: PairSet, test: PairSet) -> list[object]:
    corpora.write_pairs(RUNS / f"{name}.jsonl", mine)
    settings = CrossEncoderSettings(start="default", data=[str(RUNS / f"{name}.jsonl")])
    models = ("default", str(trained(name, train_cross_encoder, settings)))
    shares = "; ".join(f"{sum(part.labels) / len(part):.0%}" for part in (mine, test))
    return [f"{len(test):,}", shares, *(measure(test.labels, scores_of(model, test)) for model in models)]


def main(data: Path) -> None:
    topics = corpora.twitter_topics(data)
    unseen = topics["adapt"] + topics["report"]
    rest, alike = unseen.split(PAIRS / len(unseen), seed=0)
    unlike = topics["adapt"].take(sample(list(range(len(topics["adapt"]))), PAIRS, seed=0))
    rows = [
        ["Other pairs of the same topics", *compare("adapted-same-topics", alike, rest)],
        ["Pairs of other topics", *compare("adapted-other-topics", unlike, topics["report"])],
    ]
    corpora.print_table(["Tested on", "Pairs", "Paraphrases: given; tested", "Before", "After"], rows)


if __name__ == "__main__":
    main(corpora.parser(__doc__).parse_args().data)
