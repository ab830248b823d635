"""Perplexity and BLEU of a translation model."""

from collections.abc import Iterator

import torch

from ..extras import require
from ..modeling.translation import GruTranslationModel
from ..tokenization.gru import GruTokenizer
from ..translation import generate_translations

Sentences = list[tuple[str, str]]


def encode_translations(tokenizer: GruTokenizer, sentences: Sentences) -> dict[str, torch.Tensor]:
    sources, targets = zip(*sentences, strict=True)
    return dict(tokenizer(list(sources), text_target=list(targets), padding=True, return_tensors="pt"))


@torch.no_grad()
def perplexity(model: GruTranslationModel, tokenizer: GruTokenizer, sentences: Sentences) -> float:
    """Under the full softmax, a target token at a time; `<unk>` and `<eos>` count as tokens."""
    total, tokens = 0.0, 0
    for rows in _batches(sentences, 32):
        batch = {name: value.to(model.device) for name, value in encode_translations(tokenizer, rows).items()}
        count = int((batch["labels"] != tokenizer.pad_token_id).sum())
        total += model(**batch).cross_entropy.item() * count
        tokens += count
    return torch.tensor(total / tokens).exp().item()


def bleu(model: GruTranslationModel, tokenizer: GruTokenizer, sentences: Sentences, beams: int = 1) -> float:
    """sacreBLEU without regard to case, since the model writes lower case."""
    translations = generate_translations(model, tokenizer, [source for source, _ in sentences], beams)
    # The tokenizer reads both apostrophes as one, and writes the straight one.
    references = [target.replace("’", "'") for _, target in sentences]
    return require("sacrebleu", "train").corpus_bleu(translations, [references], lowercase=True, force=True).score


def _batches(sentences: Sentences, size: int) -> Iterator[Sentences]:
    ordered = sorted(sentences, key=lambda row: len(row[0]))
    for start in range(0, len(ordered), size):
        yield ordered[start : start + size]
