"""Train the translation model, and fit its encoder's threshold on labelled pairs (Ferguson, 2.2 and 2.3)."""

import math
from dataclasses import replace
from typing import Any

import torch

from ..configuration.gru import GruConfig
from ..errors import InputError, option
from ..extras import require
from ..modeling.gru import GruEncoder
from ..modeling.translation import GruTranslationModel
from ..tokenization.gru import GruTokenizer
from ..tokenization.vocabulary import build_backend, most_frequent_pieces, most_frequent_words
from . import warm_start
from .cosine import calibrate
from .data.corpora import PairSet, read_training_pairs, read_translations, report, sample
from .data.sources import as_sources
from .data.word_vectors import load_word_vectors
from .joint import HELD_OUT, joint_task
from .loop import Task, plan_batches, train, world_size
from .recipe import Output, Record, named_preset, recipe
from .run import Run, is_main_process, saving
from .settings import GRU_PRESETS as PRESETS
from .settings import GruSettings
from .translation_metrics import Sentences, bleu, encode_translations, perplexity
from .whitening import whiten

DEV_SENTENCES = 500
WARM_UP_SHARE = 0.02
# The decoder starts at the word frequencies of a sample of this many translations.
COUNTED_SENTENCES = 20_000


def preset(name: str, **changes: Any) -> GruSettings:
    return replace(named_preset(PRESETS, name), **changes)


@recipe(GruSettings, PRESETS)
def train_gru(output: Output, settings: GruSettings) -> Record:
    """Train the translation model, set its encoder's threshold on labelled pairs, and save it in `output`."""
    run = Run(output, "gru", settings, [*as_sources(settings.data), *as_sources(settings.pairs), settings.dev])
    require("sacrebleu", "train")
    pairs = read_training_pairs(settings.pairs, settings.columns)
    sentences, dev = read_sentences(settings)
    test = read_translations(settings.test, settings.languages) if settings.test else None
    model, tokenizer = build(settings, sentences)
    if settings.vectors and settings.counter_share < 1:
        warm_start.hold_counters(model.encoder, settings.counter_share)
    if settings.pair_weight:
        # An encoder is surer of the pairs that it was taught, so its threshold comes from others.
        taught, pairs = pairs.split(HELD_OUT, settings.seed)

    def validate() -> dict[str, float]:
        found = perplexity(model, tokenizer, dev)
        if not math.isfinite(found):
            raise InputError(f"Training diverged: lower {option('learning_rate')} and start again in a new folder.")
        return {"perplexity": found, **calibrate(model.encoder, tokenizer, pairs)}

    lengths = [len(target.split()) for _, target in sentences]
    plan = plan_batches(lengths, settings.batch_size, settings.epochs, settings.seed)
    if settings.max_steps:
        plan = plan[: settings.max_steps * world_size()]
    task = Task(
        model=model,
        optimizer=_optimizer(model, settings),
        plan=plan,
        collate=lambda rows: encode_translations(tokenizer, [sentences[row] for row in rows]),
        validate=validate,
    )
    eval_steps = settings.eval_steps
    if settings.pair_weight:
        task, eval_steps = joint_task(
            task, tokenizer, taught, settings.pair_weight, settings.pair_adjustment, settings.seed
        )
    schedule = _schedule(settings, task.optimizer)
    curves = train(task, run.checkpoints, settings.seed, eval_steps, max_grad_norm=settings.max_grad_norm, **schedule)
    if settings.whitening:
        whiten(model.encoder, tokenizer, pairs, settings.whitening)
    figures = validate()
    if test and is_main_process():
        figures |= {"test_perplexity": perplexity(model, tokenizer, test), "test_bleu": bleu(model, tokenizer, test)}

    return run.finish(saving(model, tokenizer), examples=len(sentences), figures=figures, curves=curves)


def build(settings: GruSettings, sentences: Sentences) -> tuple[GruTranslationModel, GruTokenizer]:
    """The untrained model, and its tokenizer with vocabularies for `sentences`."""
    vectors = None
    if settings.vectors:
        vectors = load_word_vectors(str(settings.vectors), settings.embedding_size, settings.vocab_size)
    words = vectors.words if vectors else most_frequent_words((text for text, _ in sentences), settings.vocab_size)
    most_frequent = most_frequent_pieces if settings.target_pieces else most_frequent_words
    target_words = most_frequent([text for _, text in sentences], settings.target_vocab_size)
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
        dropout=settings.dropout,
    )
    torch.manual_seed(settings.seed)
    model = GruTranslationModel(config)
    if vectors:
        counted = [target for _, target in sample(sentences, COUNTED_SENTENCES, settings.seed)]
        targets = tokenizer(text_target=counted)["input_ids"]
        counts = torch.bincount(torch.tensor([i for ids in targets for i in ids]), minlength=config.target_vocab_size)
        warm_start.start_as_word_counter(model.encoder, vectors.table(), settings.counter_share)
        warm_start.start_with_long_memory(model.decoder, counts)
    return model, tokenizer


def untrained_encoder(settings: GruSettings, pairs: PairSet) -> tuple[GruEncoder, GruTokenizer]:
    """What the recipe would give with no step of training, to tell what translation is worth."""
    model, tokenizer = build(settings, [(text, "x") for pair in pairs.pairs for text in pair])
    if settings.whitening:
        whiten(model.encoder, tokenizer, pairs, settings.whitening)
    calibrate(model.encoder.eval(), tokenizer, pairs)
    return model.encoder, tokenizer


def read_sentences(settings: GruSettings) -> tuple[Sentences, Sentences]:
    """The sentences to train on, and those whose perplexity tells when training has reached a plateau."""
    read = []
    for source in as_sources(settings.data):
        read += read_translations(source, settings.languages, settings.max_sentences, settings.seed)
    sentences = [row for row in read if max(len(text.split()) for text in row) <= settings.max_words]
    if len(sentences) < len(read):
        limit = f"{settings.max_words} words ({option('max_words')})"
        report(f"Left out {len(read) - len(sentences):,} sentences of over {limit}")
    if settings.dev:
        dev = read_translations(settings.dev, settings.languages, DEV_SENTENCES, settings.seed)
    else:
        dev = sample(sentences, min(DEV_SENTENCES, len(sentences) // 10), settings.seed)
        held_out = set(dev)
        sentences = [row for row in sentences if row not in held_out]
    if not sentences or not dev:
        raise InputError(
            f"Too few sentences are left to train and validate on: give more, or raise {option('max_words')}."
        )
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


def _schedule(settings: GruSettings, optimizer: torch.optim.Optimizer) -> dict[str, Any]:
    """The arguments of `TrainingArguments` that say how the learning rate falls."""
    if settings.schedule == "linear":
        return {"lr_scheduler_type": "linear", "warmup_steps": WARM_UP_SHARE}
    return {
        "lr_scheduler_type": "reduce_lr_on_plateau",
        "lr_scheduler_kwargs": {
            "factor": settings.plateau_decay,
            "patience": 1,
            # Without a floor, a lower rate makes the next plateau, and a long run stops learning.
            "min_lr": [group["lr"] / 100 for group in optimizer.param_groups],
        },
        "metric_for_best_model": "perplexity",
        "greater_is_better": False,
    }
