"""Train the bundled checkpoints, and write them into the package. Finished runs under runs/ are kept."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file

from paradetect.checkpoints.adapter import ADAPTER_NAME
from paradetect.checkpoints.catalog import BUNDLED, DECODER_NAME, TARGET_TOKENIZER_NAME
from paradetect.configuration.saving import write_json
from paradetect.hub.cards import RECORD_NAME, write_card, write_record
from paradetect.scoring.metrics import measure
from paradetect.training import gru
from paradetect.training.cosine import calibrate
from paradetect.training.cross_encoder import CrossEncoderSettings, train_cross_encoder
from paradetect.training.ensemble import STEM_LENGTH, EnsembleSettings, load_member, train_ensemble
from paradetect.training.settings import StrictSettings
from paradetect.training.siamese import SiameseSettings, train_siamese
from paradetect.training.strict import train_strict

from . import corpora, strict
from .accuracy import TEST_SETS, scores_of

RUNS = Path("runs")
GRU_NOTE = "It translates short, everyday English into French: load it with `AutoModelForSeq2SeqLM` for that."
# The model is for everyday sentences, so each epoch reads Tatoeba's this often beside one pass over the others.
TATOEBA_PASSES = 5
OTHER_TRANSLATIONS = (
    *("europarl", "multi30k", "newstest2008-2012", "newsdiscuss2015", "ntrex", "flores-devtest", "pud", "tico19"),
)


def gru_settings(data: Path) -> gru.GruSettings:
    tatoeba = corpora.tatoeba_parts(data, RUNS)
    others = [str(data / f"en-fr/train-{name}.tsv.gz") for name in OTHER_TRANSLATIONS]
    return gru.preset(
        "translator",
        data=[str(tatoeba["train"])] * TATOEBA_PASSES + others,
        dev=str(tatoeba["dev"]),
        pairs=[str(data / corpora.MRPC_TRAIN)],
    )


def siamese_settings(data: Path) -> SiameseSettings:
    return SiameseSettings(data=[str(data / corpora.MRPC_TRAIN)], vectors=str(gru.PRESETS["small"].vectors))


def default_settings(data: Path) -> CrossEncoderSettings:
    tweets = RUNS / "twitter-dev-train-topics.jsonl"
    corpora.write_pairs(tweets, corpora.twitter_topics(data)["train"])
    shares = {
        corpora.MRPC_TRAIN: 7600,
        "pairs/paws-train.tsv.gz": 15_000,
        "pairs/qqp-train.tsv.gz": 28_000,
        "pairs/pan-train.tsv.gz": 2500,
    }
    sentences = ("tatoeba", "newstest2008-2012", "newsdiscuss2015", "tico19", "multi30k")
    return CrossEncoderSettings(
        data=[*(f"{data / name}@{count}" for name, count in shares.items()), str(tweets)],
        sentences=[str(data / f"en-fr/train-{name}.tsv.gz") for name in sentences],
        minimal_pairs=20_000,
        frozen_layers=3,
        max_tokens=160,
        max_held_out=250,
    )


def strict_settings(data: Path) -> StrictSettings:
    """No corpus here forbids commercial use."""
    return StrictSettings(
        data=[f"{data}/pairs/paws-train.tsv.gz@9000"],
        positives=[f"{data}/pairs/wmt-references-train.tsv.gz@2000"],
        entailment=[
            f"{data}/entailment/vitaminc-train.tsv.gz@700",
            f"{data}/entailment/new-protocols-train.tsv.gz@500",
        ],
        frozen_layers=5,
        learning_rate=6e-4,
        max_steps=905,
        # Chosen on DEMETR, whose errors are harder to see than those of the training data.
        caution=1.0,
    )


def trained(name: str, recipe: Callable[[Path, Any], Any], settings: Any) -> Path:
    if not (RUNS / name / "config.json").exists():
        recipe(RUNS / name, settings)
    return RUNS / name


def bundle_ensemble(data: Path) -> None:
    runs = {
        "gru": trained("gru", gru.train_gru, gru_settings(data)),
        "siamese": trained("siamese", train_siamese, siamese_settings(data)),
    }
    # Thresholds and the regression are fitted on the weights as they ship: rounded to fp16.
    rounded = RUNS / "fp16"
    shutil.rmtree(rounded, ignore_errors=True)
    for name, run in runs.items():
        model, tokenizer = load_member(name, str(run))
        calibrate(model.half().float(), tokenizer, corpora.pairs(data, corpora.MRPC_TRAIN))
        model.save_pretrained(rounded / name)
        tokenizer.save_pretrained(rounded / name)
        shutil.copy(run / RECORD_NAME, rounded / name)
    members = {name: str(rounded / name) for name in runs}
    settings = EnsembleSettings(data=[str(data / corpora.MRPC_TRAIN)], stem_length=STEM_LENGTH, **members)
    runs["ensemble"] = trained("fp16/ensemble", train_ensemble, settings)

    for name, run in runs.items():
        _start_folder(name, run)
    _copy_ensemble(runs["ensemble"], BUNDLED / "ensemble")
    _copy_decoder(runs["gru"], BUNDLED / "gru")
    test = corpora.pairs(data, corpora.MRPC_TEST)
    for name in runs:
        notes = [GRU_NOTE] if name == "gru" else []
        _write_card(name, {"MRPC test": str(measure(test.labels, scores_of(name, test)))}, notes)


def bundle_default(data: Path) -> None:
    run = trained("default", train_cross_encoder, default_settings(data))
    _start_folder("default", run)
    tests = {title: corpora.pairs(data, path) for title, path in TEST_SETS.items()}
    figures = {title: str(measure(test.labels, scores_of("default", test))) for title, test in tests.items()}
    _write_card("default", figures, ["It is the default model of paradetect, for English."])


def bundle_strict(data: Path) -> None:
    run = trained("strict", train_strict, strict_settings(data))
    notes = [
        "It is the strict model of paradetect, for English.",
        "MRPC's raters accepted pairs that drop or add a detail, so a strict model is expected to disagree with them.",
        "The test figures are the pipeline's. The run's held-out accuracy was measured before `--caution` was applied.",
    ]
    _start_folder("strict", run)
    # DEMETR served to choose settings, so it is no test set.
    tests = {title: strict.read_set(data, title) for title in strict.SETS if title != "DEMETR dev"}
    figures = {
        f"{title}, {len(test):,} pairs, half of each label": str(measure(test.labels, strict.scores("strict", test)))
        for title, test in tests.items()
    }
    _write_card("strict", figures, notes)


def _start_folder(name: str, run: Path) -> None:
    shutil.rmtree(BUNDLED / name, ignore_errors=True)
    (BUNDLED / name).mkdir(parents=True)
    for path in (run / RECORD_NAME, run / "curves.png", run / ADAPTER_NAME):
        if path.exists():
            shutil.copy(path, BUNDLED / name)


def _copy_ensemble(source: Path, target: Path) -> None:
    """Without the exported code, which the package already is."""
    weights = load_file(source / "model.safetensors")
    halved = {key: value.to(torch.float16) for key, value in weights.items() if key.startswith(("gru.", "siamese."))}
    save_file(weights | halved, target / "model.safetensors", {"format": "pt"})
    for name in ("config.json", "tokenizer_config.json"):
        config = json.loads((source / name).read_text(encoding="utf-8"))
        write_json(target / name, {key: config[key] for key in config.keys() - {"auto_map", "custom_pipelines"}})
    for path in source.glob("*tokenizer.json"):
        shutil.copy(path, target)


def _copy_decoder(source: Path, target: Path) -> None:
    weights = load_file(source / "model.safetensors")
    halved = {key.removeprefix("decoder."): weights[key].half() for key in weights if key.startswith("decoder.")}
    save_file(halved, target / DECODER_NAME, {"format": "pt"})
    shutil.copy(source / TARGET_TOKENIZER_NAME, target)


def _write_card(name: str, tests: dict[str, str], notes: list[str]) -> None:
    path = BUNDLED / name / RECORD_NAME
    record = json.loads(path.read_text(encoding="utf-8")) | {"tests": tests, "notes": notes}
    write_record(path.parent, record)
    write_card(path.parent, record)
    print(name, tests)


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    bundlers = {"ensemble": bundle_ensemble, "default": bundle_default, "strict": bundle_strict}
    options.add_argument("model", choices=bundlers)
    arguments = options.parse_args()
    bundlers[arguments.model](arguments.data)
