"""Train the bundled checkpoints, and write them into the package. Finished runs under runs/ are kept."""

import json
import shutil
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import torch
from safetensors.numpy import save_file as save_numpy
from safetensors.torch import load_file, save_file

from paradetect.checkpoints.adapter import ADAPTER_NAME
from paradetect.checkpoints.catalog import BUNDLED, CENTRE_NAME, DECODER_NAME, TARGET_TOKENIZER_NAME
from paradetect.configuration.saving import write_json
from paradetect.files import atomic_write
from paradetect.hub.cards import RECORD_NAME, write_card, write_record
from paradetect.scoring.metrics import measure
from paradetect.training import gru
from paradetect.training.cosine import calibrate
from paradetect.training.cross_encoder import CrossEncoderSettings, train_cross_encoder
from paradetect.training.data.markup import WRITTEN
from paradetect.training.data.mix import build_mix
from paradetect.training.ensemble import STEM_LENGTH, EnsembleSettings, load_member, train_ensemble
from paradetect.training.settings import BACKBONE, MULTILINGUAL_BACKBONE, StrictSettings
from paradetect.training.siamese import SiameseSettings, train_siamese
from paradetect.training.strict import train_strict

from . import corpora, intents, languages, strict
from .accuracy import TEST_SETS, scores_of

RUNS = Path("runs")
GRU_NOTE = "It translates short, everyday English into French: load it with `AutoModelForSeq2SeqLM` for that."
DEFAULT_NOTES = {
    "default": "It is the default model of paradetect, for English.",
    "default-0.1": "It was the default model of paradetect 0.1, for English, and `default` goes on from it.",
}
# Of the adapter's training data. Korean was measured without being among them.
TRAINED_LANGUAGES = ["ar", "de", "en", "es", "fi", "fr", "hi", "it", "ja", "nl", "pl", "pt", "ru", "tr", "zh"]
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


def first_default_settings(data: Path) -> CrossEncoderSettings:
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


def default_settings(data: Path) -> CrossEncoderSettings:
    """Goes on from `default-0.1`, with the pairs of QQP and PAN that its run left over."""
    first = first_default_settings(data)
    seen, _ = build_mix(first.data, None, (), 0, first.max_held_out, first.seed)
    used = set(map(frozenset, seen.pairs))
    for name in ("qqp-train", "pan-train"):
        corpus = corpora.pairs(data, f"pairs/{name}.tsv.gz")
        rest = [row for row, pair in enumerate(corpus.pairs) if frozenset(pair) not in used]
        corpora.write_pairs(RUNS / f"{name}-rest.jsonl", corpus.take(rest))
    plain = [WRITTEN / f"{name}.txt" for name in ("logic", "prose", "reports", "rules")]
    return CrossEncoderSettings(
        start="default-0.1",
        adapt=False,
        data=[
            f"{data / corpora.MRPC_TRAIN}@3800",
            f"{data}/pairs/paws-train.tsv.gz@7000",
            f"{RUNS}/qqp-train-rest.jsonl",
            f"{RUNS}/pan-train-rest.jsonl@1000",
            f"{RUNS}/twitter-dev-train-topics.jsonl@1000",
        ],
        sentences=first.sentences,
        minimal_pairs=3000,
        positives=[f"{data}/pairs/wmt-references-train.tsv.gz@2400", f"{data}/pairs/paranlu-train.tsv.gz@1000"],
        neighbours=800,
        # Each reading draws another twin, so the loose rewordings are read twice.
        rewordings=[*plain, *2 * sorted((WRITTEN / "gist").glob("*.txt"))],
        frozen_layers=3,
        learning_rate=6e-4,
        max_tokens=128,
        max_held_out=first.max_held_out,
        seed=1,
    )


def strict_settings(data: Path) -> StrictSettings:
    """Every corpus here states terms that allow commercial use."""
    intents.write_reworded_requests(RUNS / "reworded-requests.csv")
    return StrictSettings(
        data=[f"{data}/pairs/paws-train.tsv.gz@5000"],
        edits=[f"{data}/pairs/edits-train.tsv.gz"],
        entailment=[f"{data}/entailment/vitaminc-train.tsv.gz@300", f"{RUNS}/reworded-requests.csv"],
        rewordings=sorted(WRITTEN.glob("*.txt"), reverse=True),
        written=750,
        frozen_layers=5,
        learning_rate=5e-4,
        batch_size=16,
        epochs=2,
        max_tokens=144,
        max_held_out=150,
    )


def small_strict_settings(data: Path) -> StrictSettings:
    settings = strict_settings(data)
    teacher = trained("strict", train_strict, settings)
    return replace(settings, start=BACKBONE, taught_by=teacher, frozen_layers=2, learning_rate=1e-3)


def matching_settings(data: Path) -> StrictSettings:
    """Here a query "entails" the entry that it asks for. Every corpus allows commercial use."""
    intents.write_training_pairs(data, RUNS / "requests.csv")
    return StrictSettings(
        start=BACKBONE,
        data=[f"{data}/pairs/paws-train.tsv.gz@400"],
        entailment=[f"{RUNS}/requests.csv", f"{data}/entailment/breaking-nli-train.tsv.gz@800"],
        written=150,
        frozen_layers=2,
        learning_rate=1e-3,
        batch_size=32,
        max_tokens=96,
        max_held_out=20,
    )


def multilingual_settings(data: Path) -> StrictSettings:
    """Korean is left out, to measure a language that the adapter never saw."""
    labelled = [f"{data}/pairs/paws-train.tsv.gz@6000"]
    for name, count in (("paraphraser-train", 1300), ("turku-train", 800), ("assin-train", 300)):
        corpora.write_pairs(RUNS / f"{name}.jsonl", corpora.language_parts(data, name)["train"])
        labelled.append(f"{RUNS / name}.jsonl@{count}")
    rows = [row for article in corpora.ntrex_parts(data)["train"] for row in article if len(row["en"]) <= 140]
    languages = cycle(language for language in rows[0] if language not in ("en", "ko"))
    with atomic_write(RUNS / "ntrex.tsv") as draft:
        draft.write_text("".join(f"{row['en']}\t{row[next(languages)]}\n" for row in rows), encoding="utf-8")
    return StrictSettings(
        start=MULTILINGUAL_BACKBONE,
        data=labelled,
        translations=[f"{RUNS}/ntrex.tsv@500", f"{data}/en-fr/train-pud.tsv.gz@250"],
        rewordings=sorted(map(str, (WRITTEN / "languages").glob("*.txt"))),
        frozen_layers=5,
        learning_rate=7e-4,
        batch_size=16,
        max_tokens=112,
        max_held_out=112,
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


def bundle_default(data: Path, name: str = "default") -> None:
    """The package holds `default` as what its run added to `default-0.1`."""
    settings = default_settings(data) if name == "default" else first_default_settings(data)
    _start_folder(name, trained(name, train_cross_encoder, settings))
    tests = {title: corpora.pairs(data, path) for title, path in TEST_SETS.items()}
    figures = {title: str(measure(test.labels, scores_of(name, test))) for title, test in tests.items()}
    _write_card(name, figures, [DEFAULT_NOTES[name]])


def bundle_strict(data: Path, name: str = "strict") -> None:
    run = trained(name, train_strict, strict_settings(data) if name == "strict" else small_strict_settings(data))
    notes = [
        f"It is the {'' if name == 'strict' else 'small '}strict model of paradetect, for English.",
        "MRPC's raters accepted pairs that drop or add a detail, so a strict model is expected to disagree with them.",
        "The test figures are the pipeline's.",
    ]
    _start_folder(name, run)
    # The dev sets served to choose settings, so they are no test sets.
    tests = {title: strict.read_set(data, title) for title in ("PAWS dev", "arXivEdits test", "MRPC test")}
    figures = {
        f"{title}, {len(test):,} pairs, half of each label": str(measure(test.labels, strict.scores(name, test)))
        for title, test in tests.items()
    }
    _write_card(name, figures, notes)


def bundle_matching(data: Path) -> None:
    _start_folder("matching", trained("matching", train_strict, matching_settings(data)))
    save_numpy({"centre": intents.centre(data)}, BUNDLED / "matching" / CENTRE_NAME)
    notes = [
        "This one is the matching model of paradetect, for English. `Matcher` asks it in one direction alone: whether "
        "a query asks for an entry. It is no judge of facts.",
        "`requests.csv` is made by `benchmarks.intents`, of CLINC150, Banking77 and model-written near misses.",
    ]
    _write_card("matching", {}, notes)


def bundle_multilingual(data: Path) -> None:
    _start_folder("multilingual", trained("multilingual", train_strict, multilingual_settings(data)))
    notes = [
        "It is the multilingual model of paradetect, for a pair in one language or in two.",
        "It was measured in the languages of the table below, of which Korean was left out of the adapter's training.",
        "Its backbone has read about a hundred languages: check any other on your own pairs.",
        "The test figures are the pipeline's, on samples with up to half of each label.",
    ]
    figures = {
        f"{title}, {len(test):,} pairs": str(measure(test.labels, languages.scores("multilingual", test)))
        for title, test in languages.read_sets(data).items()
    }
    _write_card("multilingual", figures, notes, languages=TRAINED_LANGUAGES)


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


def _write_card(name: str, tests: dict[str, str], notes: list[str], **facts: Any) -> None:
    path = BUNDLED / name / RECORD_NAME
    record = json.loads(path.read_text(encoding="utf-8")) | {"tests": tests, "notes": notes} | facts
    write_record(path.parent, record)
    write_card(path.parent, record)
    print(name, tests)


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    bundlers = {
        "ensemble": bundle_ensemble,
        "default-0.1": partial(bundle_default, name="default-0.1"),
        "default": bundle_default,
        "strict": bundle_strict,
        "strict-small": partial(bundle_strict, name="strict-small"),
        "matching": bundle_matching,
        "multilingual": bundle_multilingual,
    }
    options.add_argument("model", choices=bundlers)
    arguments = options.parse_args()
    bundlers[arguments.model](arguments.data)
