"""What a few hundred labelled tweets add to the default model, on topics that neither training run saw."""

from pathlib import Path

from paradetect.training.corpora import sample
from paradetect.training.cross_encoder import CrossEncoderSettings, train_cross_encoder
from paradetect.training.metrics import measure

from . import corpora
from .accuracy import scores_of
from .bundle import RUNS, trained

PAIRS = 500


def main(data: Path) -> None:
    topics = corpora.twitter_topics(data)
    mine = topics["adapt"].take(sample(list(range(len(topics["adapt"]))), PAIRS, seed=0))
    corpora.write_pairs(RUNS / "tweets.jsonl", mine)
    settings = CrossEncoderSettings(start="default", data=[str(RUNS / "tweets.jsonl")])
    models = {
        "The default": "default",
        f"Adapted on {len(mine)} pairs": trained("adapted", train_cross_encoder, settings),
    }
    test = topics["report"]
    rows = [[name, measure(test.labels, scores_of(str(model), test))] for name, model in models.items()]
    corpora.print_table(["Model", f"Accuracy / F1 on {len(test):,} pairs of other topics"], rows)


if __name__ == "__main__":
    main(corpora.parser(__doc__).parse_args().data)
