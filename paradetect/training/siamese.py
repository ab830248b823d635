"""Train the Siamese network with the contrastive loss (Ferguson, section 2.1)."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ..configuration.siamese import SiameseConfig
from ..modeling.siamese import SiameseModel
from ..scoring.metrics import measure
from ..tokenization.word import WordTokenizer
from .cosine import calibrate, encode_pairs, model_outputs
from .data.corpora import MRPC_TRAIN, read_training_pairs
from .data.word_vectors import GLOVE, load_word_vectors
from .loop import Task, plan_batches, train, world_size
from .run import Run, check_positive, saving

HELD_OUT = 0.15


@dataclass(frozen=True)
class SiameseSettings:
    """docs/training.md explains each setting."""

    data: Sequence[str] = (MRPC_TRAIN,)
    columns: Sequence[str] | None = None
    vectors: str = GLOVE
    embedding_size: int | None = None
    vocab_size: int | None = None
    hidden_size: int = 20
    margin: float = 0.5
    train_vectors: bool = False
    learning_rate: float = 1e-3
    batch_size: int = 64
    epochs: int = 6
    seed: int = 0

    def __post_init__(self) -> None:
        check_positive(self, "embedding_size", "vocab_size", "hidden_size", "margin", "learning_rate")
        check_positive(self, "batch_size", "epochs")


def train_siamese(output: str | os.PathLike[str], settings: SiameseSettings) -> dict[str, Any]:
    """Train into the folder `output`, or go on with the run that stopped there. Returns the run's record."""
    run = Run(output, "siamese", settings, [*settings.data, settings.vectors])
    data = read_training_pairs(settings.data, settings.columns)
    training, validation = data.split(HELD_OUT, settings.seed)
    model, tokenizer = build(settings)

    def collate(rows: list[int]) -> dict[str, torch.Tensor]:
        batch = training.take(rows)
        return encode_pairs(tokenizer, batch) | {"labels": torch.tensor(batch.labels)}

    def validate() -> dict[str, float]:
        fit = calibrate(model, tokenizer, training)
        logits = torch.tensor(model_outputs(model, tokenizer, validation, "logits"))
        found = measure(validation.labels, logits.softmax(dim=-1)[:, 1])
        return {"training_f1": fit["pair_f1"], "f1": found.f1, "accuracy": found.accuracy, "auc": found.auc or 0.0}

    lengths = [len(text) + len(text_pair) for text, text_pair in training.pairs]
    plan = plan_batches(lengths, settings.batch_size, settings.epochs, settings.seed)
    trainable = [weight for weight in model.parameters() if weight.requires_grad]
    task = Task(model, torch.optim.Adam(trainable, lr=settings.learning_rate), plan, collate, validate)
    # The loss says little about the verdicts, so the epoch is chosen by how it ranks held-out pairs.
    curves = train(
        task,
        run.checkpoints,
        settings.seed,
        eval_steps=max(1, len(plan) // settings.epochs // world_size()),
        lr_scheduler_type="constant",
        bf16=False,  # cosines between sigmoid outputs differ in digits that bf16 lacks
        load_best_model_at_end=True,
        metric_for_best_model="auc",
    )
    figures = calibrate(model, tokenizer, data)

    return run.finish(saving(model, tokenizer), examples=len(data), figures=figures, curves=curves)


def build(settings: SiameseSettings) -> tuple[SiameseModel, WordTokenizer]:
    """The untrained network over its word vectors, and its tokenizer."""
    vectors = load_word_vectors(settings.vectors, settings.embedding_size, settings.vocab_size)
    table = vectors.table()
    config = SiameseConfig(
        vocab_size=len(table),
        embedding_size=table.shape[1],
        hidden_size=settings.hidden_size,
        margin=settings.margin,
        freeze_embeddings=not settings.train_vectors,
    )
    model = SiameseModel(config)
    with torch.no_grad():
        model.embeddings.weight.copy_(table)
    return model, WordTokenizer.from_words(vectors.words)
