"""Train the translation model, and fit its encoder's threshold on labelled pairs (Ferguson, 2.2 and 2.3)."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch

from ..configuration.gru import GruConfig
from ..errors import InputError
from ..extras import require
from ..modeling.translation import GruTranslationModel
from ..tokenization.gru import GruTokenizer
from ..tokenization.vocabulary import build_backend, most_frequent_words
from . import warm_start
from .cosine import calibrate
from .data.corpora import MRPC_TRAIN, WMT14, read_training_pairs, read_translations, report, sample
from .data.word_vectors import load_word_vectors
from .joint import HELD_OUT, joint_task
from .loop import Task, plan_batches, train, world_size
from .run import Run, check_positive, is_main_process, saving
from .translation_metrics import bleu, encode_translations, perplexity

DEV_SENTENCES = 500


@dataclass(frozen=True)
class GruSettings:
    """The defaults are the `paper` preset. docs/training.md explains each setting."""

    data: Sequence[str] = (f"{WMT14}:train",)
    dev: str | None = None
    test: str | None = None
    pairs: Sequence[str] = (MRPC_TRAIN,)
    columns: Sequence[str] | None = None
    languages: tuple[str, str] = ("en", "fr")
    max_sentences: int | None = 10_000_000
    max_words: int = 50
    vocab_size: int = 40_000
    target_vocab_size: int = 40_000
    embedding_size: int = 500
    cells: int = 1024
    layers: int = 1
    num_sampled: int = 512
    context_penalty: float = 1e-4
    optimizer: str = "sgd"
    learning_rate: float = 0.5
    plateau_decay: float = 0.5
    max_grad_norm: float = 5.0
    batch_size: int = 64
    epochs: int = 1
    max_steps: int | None = None
    eval_steps: int = 1000
    seed: int = 0
    # Departures from the paper.
    vectors: str | None = None
    vector_rate: float = 1.0
    cell_rate: float = 1.0
    pair_weight: float = 0.0
    pair_adjustment: float = 2.0

    def __post_init__(self) -> None:
        check_positive(self, "max_sentences", "max_words", "embedding_size", "cells", "learning_rate")
        check_positive(self, "batch_size", "epochs", "max_steps", "eval_steps", "max_grad_norm")
        check_positive(self, "vector_rate", "cell_rate")
        if self.optimizer not in ("sgd", "adam"):
            raise InputError(f"--optimizer is sgd or adam, not {self.optimizer}.")
        if not 0 < self.plateau_decay < 1:
            raise InputError(f"--plateau-decay lies between 0 and 1, not at {self.plateau_decay}.")
        if self.pair_weight < 0 or self.pair_adjustment < 1:
            raise InputError("--pair-weight is 0 or more, and --pair-adjustment is 1 or more.")
        if min(self.vocab_size, self.target_vocab_size) < 5:
            raise InputError("A vocabulary holds four special tokens and some words: raise its size to 5 or more.")


PRESETS = {
    "paper": GruSettings(),
    "small": GruSettings(
        max_sentences=50_000,
        max_words=40,
        vocab_size=30_000,
        target_vocab_size=15_000,
        embedding_size=256,
        cells=512,
        num_sampled=1024,
        optimizer="adam",
        learning_rate=2e-3,
        max_grad_norm=1.0,
        batch_size=128,
        eval_steps=250,
        vectors="encoder:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        vector_rate=0.08,
        cell_rate=0.001,
    ),
}


def preset(name: str, **changes: Any) -> GruSettings:
    if name not in PRESETS:
        raise InputError(f"There is no preset {name!r}: choose {' or '.join(PRESETS)}.")
    return replace(PRESETS[name], **changes)


def train_gru(output: str | os.PathLike[str], settings: GruSettings) -> dict[str, Any]:
    """Train into the folder `output`, or go on with the run that stopped there. Returns the run's record."""
    run = Run(output, "gru", settings, [*settings.data, *settings.pairs, settings.dev or ""])
    require("sacrebleu", "train")
    pairs = read_training_pairs(settings.pairs, settings.columns)
    sentences, dev = read_sentences(settings)
    test = read_translations(settings.test, settings.languages) if settings.test else None
    model, tokenizer = build(settings, sentences)
    # An encoder is surer of the pairs that it was taught, so its threshold comes from others.
    taught, pairs = pairs.split(HELD_OUT, settings.seed) if settings.pair_weight else (pairs, pairs)

    def validate() -> dict[str, float]:
        found = perplexity(model, tokenizer, dev)
        if not math.isfinite(found):
            raise InputError("Training diverged: lower --learning-rate and start again in a new folder.")
        return {"perplexity": found, **calibrate(model.encoder, tokenizer, pairs)}

    lengths = [len(target.split()) for _, target in sentences]
    plan = plan_batches(lengths, settings.batch_size, settings.epochs, settings.seed)
    task = Task(
        model=model,
        optimizer=_optimizer(model, settings),
        plan=plan[: settings.max_steps and settings.max_steps * world_size()],
        collate=lambda rows: encode_translations(tokenizer, [sentences[row] for row in rows]),
        validate=validate,
    )
    eval_steps = settings.eval_steps
    if settings.pair_weight:
        task, eval_steps = joint_task(
            task, tokenizer, taught, settings.pair_weight, settings.pair_adjustment, settings.seed
        )
    curves = train(
        task,
        run.checkpoints,
        settings.seed,
        eval_steps,
        max_grad_norm=settings.max_grad_norm,
        lr_scheduler_type="reduce_lr_on_plateau",
        lr_scheduler_kwargs={
            "factor": settings.plateau_decay,
            "patience": 1,
            # Without a floor, a lower rate makes the next plateau, and a long run stops learning.
            "min_lr": [group["lr"] / 100 for group in task.optimizer.param_groups],
        },
        metric_for_best_model="perplexity",
        greater_is_better=False,
    )
    figures = validate()
    if test and is_main_process():
        figures |= {"test_perplexity": perplexity(model, tokenizer, test), "test_bleu": bleu(model, tokenizer, test)}

    return run.finish(saving(model, tokenizer), examples=len(sentences), figures=figures, curves=curves)


def build(settings: GruSettings, sentences: list[tuple[str, str]]) -> tuple[GruTranslationModel, GruTokenizer]:
    """The untrained model, and its tokenizer with vocabularies for `sentences`."""
    vectors = None
    if settings.vectors:
        vectors = load_word_vectors(settings.vectors, settings.embedding_size, settings.vocab_size)
    words = vectors.words if vectors else most_frequent_words((text for text, _ in sentences), settings.vocab_size)
    target_words = most_frequent_words((text for _, text in sentences), settings.target_vocab_size)
    tokenizer = GruTokenizer.from_words(words, second_backend=build_backend(target_words))
    config = GruConfig(
        vocab_size=len(tokenizer),
        target_vocab_size=len(tokenizer.second or ()),
        embedding_size=settings.embedding_size,
        num_cells=settings.cells,
        num_hidden_layers=settings.layers,
        num_sampled=settings.num_sampled,
        context_penalty=settings.context_penalty,
        use_bias=vectors is not None,
    )
    torch.manual_seed(settings.seed)
    model = GruTranslationModel(config)
    if vectors:
        targets = tokenizer(text_target=[text for _, text in sample(sentences, 20_000, settings.seed)])["input_ids"]
        counts = torch.bincount(torch.tensor([i for ids in targets for i in ids]), minlength=config.target_vocab_size)
        warm_start.start_as_word_counter(model.encoder, vectors.table())
        warm_start.start_with_long_memory(model.decoder, counts)
    return model, tokenizer


def read_sentences(settings: GruSettings) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """The sentences to train on, and those whose perplexity tells when training has reached a plateau."""
    read = [
        row
        for source in settings.data
        for row in read_translations(source, settings.languages, settings.max_sentences, settings.seed)
    ]
    sentences = [row for row in read if max(len(text.split()) for text in row) <= settings.max_words]
    if len(sentences) < len(read):
        report(f"Left out {len(read) - len(sentences):,} sentences of over {settings.max_words} words (--max-words)")
    if settings.dev:
        dev = read_translations(settings.dev, settings.languages, DEV_SENTENCES, settings.seed)
    else:
        dev = sample(sentences, min(DEV_SENTENCES, len(sentences) // 10), settings.seed)
        held_out = set(dev)
        sentences = [row for row in sentences if row not in held_out]
    if not sentences or not dev:
        raise InputError("Too few sentences are left to train and validate on: give more, or raise --max-words.")
    report(f"Training on {len(sentences):,} sentences")
    return sentences, dev


def _optimizer(model: GruTranslationModel, settings: GruSettings) -> torch.optim.Optimizer:
    groups: list[dict[str, Any]] = [
        {"params": model.decoder.parameters()},
        {"params": model.encoder.embeddings.parameters(), "lr": settings.learning_rate * settings.vector_rate},
        {"params": model.encoder.layers.parameters(), "lr": settings.learning_rate * settings.cell_rate},
    ]
    if settings.optimizer == "sgd":
        return torch.optim.SGD(groups, lr=settings.learning_rate)
    return torch.optim.Adam(groups, lr=settings.learning_rate, betas=(0.9, 0.98), fused=True)
