"""Ferguson's Table 2 on MRPC's test set: published beside measured, with the baselines that it lacks."""

from dataclasses import replace
from pathlib import Path

import paradetect
from paradetect.training import gru
from paradetect.training.cosine import calibrate
from paradetect.training.ensemble import fit_ensemble, load_member
from paradetect.training.evaluation import score_with_progress
from paradetect.training.metrics import measure
from paradetect.training.siamese import train_siamese

from . import corpora
from .bundle import STEM_LENGTH, siamese_settings, trained


def main(data: Path) -> None:
    training, test = corpora.pairs(data, corpora.MRPC_TRAIN), corpora.pairs(data, corpora.MRPC_TEST)
    glove_run = trained("siamese-glove", train_siamese, siamese_settings(data, str(data / corpora.GLOVE)))
    encoder, siamese = (load_member(name, paradetect.checkpoint(name)) for name in ("gru", "siamese"))
    glove = load_member("siamese", str(glove_run))

    def untrained(settings: gru.GruSettings) -> tuple:
        sentences = [(text, "x") for pair in training.pairs for text in pair]
        model, tokenizer = gru.build(settings, sentences)
        calibrate(model.encoder.eval(), tokenizer, training)
        return model.encoder, tokenizer

    def with_features(stem_length: int | None = STEM_LENGTH, **members: tuple) -> tuple:
        return fit_ensemble(training, stem_length=stem_length, **members)[:2]

    random_start, warm_start = (untrained(replace(gru.PRESETS["small"], vectors=None)), untrained(gru.PRESETS["small"]))
    bundled = paradetect.load("ensemble")
    systems = [
        ("Six features alone", "", with_features()),
        ("Siamese, bundled vectors", "", siamese),
        ("Siamese, GloVe", "71.0 / 80.1", glove),
        ("Siamese + features, bundled vectors", "", with_features(siamese=siamese)),
        ("Siamese + features, GloVe", "73.4 / 81.9", with_features(siamese=glove)),
        ("GRU encoder, untrained, random", "", random_start),
        ("GRU encoder, untrained, warm start", "", warm_start),
        ("GRU encoder", "72.0 / 81.6", encoder),
        ("GRU encoder + features, untrained, random", "", with_features(gru=random_start)),
        ("GRU encoder + features, untrained, warm start", "", with_features(gru=warm_start)),
        ("GRU encoder + features", "75.3 / 82.7", with_features(gru=encoder)),
        ("Ensemble, bundled", "", (bundled.model, bundled.tokenizer)),
        ("Ensemble, GloVe", "76.3 / 83.2", with_features(gru=encoder, siamese=glove)),
        ("Ensemble, GloVe, overlap of whole words", "", with_features(None, gru=encoder, siamese=glove)),
    ]
    rows = [['Always "paraphrase"', "", measure(test.labels, [1.0] * len(test))]]
    for name, published, system in systems:
        results = score_with_progress(paradetect.ParaphraseDetectionPipeline(*system), test.pairs)
        rows.append([name, published, measure(test.labels, [result["score"] for result in results])])
    corpora.print_table(["System", "Paper", "Measured accuracy / F1"], rows)


if __name__ == "__main__":
    main(corpora.parser(__doc__).parse_args().data)
