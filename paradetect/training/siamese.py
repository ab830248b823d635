"""Train the Siamese network with the contrastive loss (Ferguson, section 2.1)."""

import torch

from ..configuration.siamese import SiameseConfig
from ..modeling.siamese import SiameseModel
from ..scoring.metrics import measure
from ..tokenization.word import WordTokenizer
from .cosine import calibrate, encode_pairs, model_outputs
from .data.corpora import read_training_pairs
from .data.sources import as_sources
from .data.word_vectors import load_word_vectors
from .loop import Task, plan_batches, train, world_size
from .recipe import Output, Record, recipe
from .run import Run, saving
from .settings import SiameseSettings

HELD_OUT = 0.15


@recipe(SiameseSettings)
def train_siamese(output: Output, settings: SiameseSettings) -> Record:
    """Train the Siamese network on labelled pairs, and save it in the folder `output`."""
    sources = as_sources(settings.data)
    run = Run(output, "siamese", settings, [*sources, settings.vectors])
    data = read_training_pairs(sources, settings.columns)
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
    vectors = load_word_vectors(str(settings.vectors), settings.embedding_size, settings.vocab_size)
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
