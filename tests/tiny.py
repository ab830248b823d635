"""Builders of tiny models and toy data."""

import random
import string

import torch
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification, DebertaV2Tokenizer

from paradetect import GruConfig, GruTokenizer, GruTranslationModel, SiameseConfig, SiameseModel, WordTokenizer
from paradetect.tokenization.vocabulary import build_backend
from paradetect.training.data.corpora import PairSet
from paradetect.training.ensemble import fit_ensemble

ENGLISH = ["the", "cat", "dog", "bird", "sees", "likes", "red", "big", "small", "house", "tree", "water"]
FRENCH = ["le", "chat", "chien", "oiseau", "voit", "aime", "rouge", "grand", "petit", "maison", "arbre", "eau"]
PAIRS = [
    ("The cat sees the dog.", "The dog sees the cat."),
    ("big red house", "the small bird likes the water, the tree, the big red house"),
    ("the 2 cat", "the big 3 cat"),
]


def labelled_pairs(count, seed=0):
    """A paraphrase here is a shuffle of the same words; the other pairs share none."""
    rng = random.Random(seed)
    pairs, labels = [], []
    for index in range(count):
        words, length = rng.sample(ENGLISH, len(ENGLISH)), rng.randint(3, 6)
        other = words[:length][::-1] if index % 2 else words[-length:]
        pairs.append((" ".join(words[:length]), " ".join(other)))
        labels.append(index % 2)
    return PairSet(pairs, labels)


def translations(count, seed=0):
    rng = random.Random(seed)
    rows = [rng.choices(range(6), k=rng.randint(1, 3)) for _ in range(count)]
    return [(" ".join(ENGLISH[i] for i in row), " ".join(FRENCH[i] for i in row)) for row in rows]


def siamese():
    tokenizer = WordTokenizer.from_words([".", ",", *reversed(ENGLISH)])
    config = SiameseConfig(vocab_size=len(tokenizer), embedding_size=8, hidden_size=6, similarity_threshold=0.97)
    return SiameseModel(config).eval(), tokenizer


def translator(**changes):
    tokenizer = GruTokenizer.from_words([*ENGLISH, ".", ","], second_backend=build_backend(FRENCH))
    sizes = {"embedding_size": 8, "num_cells": 12, "num_hidden_layers": 2} | changes
    config = GruConfig(vocab_size=len(tokenizer), target_vocab_size=len(tokenizer.second), **sizes)
    return GruTranslationModel(config).eval(), tokenizer


def ensemble():
    model, tokenizer = translator()
    return fit_ensemble(labelled_pairs(60), gru=(model.encoder, tokenizer), siamese=siamese(), stem_length=4)[:2]


def cross_encoder(labels=("not_paraphrase", "paraphrase")):
    pieces = ["▁" + word for word in ENGLISH] + ["▁", *string.ascii_letters, *string.digits, *string.punctuation]
    vocabulary = [(token, 0.0) for token in ("[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]")]
    tokenizer = DebertaV2Tokenizer(vocab=vocabulary + [(piece, -1.0) for piece in pieces], model_max_length=96)
    config = DebertaV2Config(
        vocab_size=len(tokenizer),
        hidden_size=16,
        pooler_hidden_size=16,
        intermediate_size=24,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=96,
        relative_attention=True,
        position_buckets=16,
        share_att_key=True,
        pos_att_type=["p2c", "c2p"],
        norm_rel_ebd="layer_norm",
        position_biased_input=False,
        initializer_range=0.3,
        id2label=dict(enumerate(labels)),
    )
    return DebertaV2ForSequenceClassification(config).eval(), tokenizer


NLI_LABELS = ("contradiction", "entailment", "neutral")


def entailment_model(labels=NLI_LABELS):
    """An NLI classifier with random weights, spread widely enough that each relation occurs."""
    torch.manual_seed(0)
    model, tokenizer = cross_encoder(labels)
    with torch.no_grad():
        model.classifier.weight *= 4
    return model, tokenizer


def probability(model, tokenizer, text, text_pair, label=1):
    with torch.no_grad():
        return model(**tokenizer(text, text_pair, return_tensors="pt")).logits.softmax(dim=-1)[0, label].item()


BUILDERS = {"siamese": siamese, "gru": translator, "ensemble": ensemble, "cross-encoder": cross_encoder}
