"""Each recipe's settings, from which its keywords and flags follow. This imports no torch, so that help is quick."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from .data.sources import GLOVE, MRPC_TRAIN, WMT14, Data
from .declarations import About, Settings

Location = str | os.PathLike[str]
Pairs = Annotated[Data, About("Labelled pairs: a file or hf:NAME:CONFIG:SPLIT.", form="repeated", reads="pairs")]
Columns = Annotated[
    Sequence[str | int] | None, About("Names or positions from 1: the two texts, then the label.", form="commas")
]
LearningRate = Annotated[float, About("The optimizer's starting rate.", above=0)]
BatchSize = Annotated[int, About("Examples in a step, for each process.", above=0)]
Epochs = Annotated[int, About("Passes over the data.", above=0)]
Seed = Annotated[int, About("The same seed gives the same model.", least=0, below=2**32)]


@dataclass(frozen=True)
class SiameseSettings(Settings):
    """The Siamese network over word vectors. By default: GloVe and MRPC, from the Hub."""

    data: Pairs = (MRPC_TRAIN,)
    columns: Columns = None
    vectors: Annotated[Location, About("glove, a GloVe or word2vec text file, or encoder:HUB_ID.")] = GLOVE
    embedding_size: Annotated[int | None, About("Width of a word vector.", above=0)] = None
    vocab_size: Annotated[int | None, About("Keep only this many of the most frequent words.", least=5)] = None
    hidden_size: Annotated[int, About("Width of the sigmoid layer.", above=0)] = 20
    margin: Annotated[float, About("Margin of the contrastive loss.", above=0)] = 0.5
    train_vectors: Annotated[bool, About("Train the word vectors too.")] = False
    learning_rate: LearningRate = 1e-3
    batch_size: BatchSize = 64
    epochs: Epochs = 6
    seed: Seed = 0


@dataclass(frozen=True)
class GruSettings(Settings):
    """The translation model and its encoder. By default: WMT 14 and MRPC, from the Hub."""

    # These defaults are the `paper` preset.
    data: Annotated[
        Data, About("Lines of a sentence, a tab and its translation.", form="repeated", reads="translations")
    ] = (f"{WMT14}:train",)
    dev: Annotated[
        Data | None, About("Translations to watch for a plateau. By default, part of the data.", reads="translations")
    ] = None
    test: Annotated[Data | None, About("Translations for the final perplexity and BLEU.", reads="translations")] = None
    pairs: Annotated[Data, About("Labelled pairs that set the cosine's threshold.", form="repeated", reads="pairs")] = (
        MRPC_TRAIN,
    )
    columns: Columns = None
    languages: Annotated[tuple[str, str], About("The source and target keys of a data set.")] = ("en", "fr")
    max_sentences: Annotated[int | None, About("Sample at most this many from each corpus.", above=0)] = 10_000_000
    max_words: Annotated[int, About("Leave out longer sentences.", above=0)] = 50
    vocab_size: Annotated[int, About("Source words to keep, with four special tokens.", least=5)] = 40_000
    target_vocab_size: Annotated[int, About("Target words to keep, with four special tokens.", least=5)] = 40_000
    embedding_size: Annotated[int, About("Width of a word vector.", above=0)] = 500
    cells: Annotated[int, About("Cells in a layer.", above=0)] = 1024
    layers: Annotated[int, About("Layers of cells, from 1 to 4.", least=1, below=5)] = 1
    num_sampled: Annotated[int, About("Draws of the sampled softmax; 0 for the full one.", least=0)] = 512
    context_penalty: Annotated[float, About("Weight of the context vector's L2 penalty.", least=0)] = 1e-4
    optimizer: Annotated[str, About("sgd or adam.", choices=("sgd", "adam"))] = "sgd"
    learning_rate: LearningRate = 0.5
    plateau_decay: Annotated[float, About("Multiplies the rate on a plateau.", above=0, below=1)] = 0.5
    max_grad_norm: Annotated[float, About("Clip gradients to this global norm.", above=0)] = 5.0
    batch_size: BatchSize = 64
    epochs: Epochs = 1
    max_steps: Annotated[int | None, About("Stop after this many steps.", above=0)] = None
    eval_steps: Annotated[int, About("Steps between validations and checkpoints.", above=0)] = 1000
    seed: Seed = 0
    # Departures from the paper.
    vectors: Annotated[Location | None, About("Word vectors to start from, as for siamese.", takes_none=True)] = None
    vector_rate: Annotated[float, About("Source word vectors learn at this share of the rate.", above=0)] = 1.0
    cell_rate: Annotated[float, About("The encoder's cells learn at this share of the rate.", above=0)] = 1.0
    pair_weight: Annotated[float, About("Above 0, also train on the labelled pairs, from this weight.", least=0)] = 0.0
    pair_adjustment: Annotated[float, About("The factor by which that weight moves after an epoch.", least=1)] = 2.0
    counter_share: Annotated[
        float, About("Below 1, this share of the cells stays a sum of word vectors.", above=0, most=1)
    ] = 1.0
    target_pieces: Annotated[bool, About("Spell rare target words in pieces, in place of <unk>.")] = False
    dropout: Annotated[float, About("Dropout on the word vectors and before the softmax.", least=0, below=1)] = 0.0
    schedule: Annotated[
        str, About("Lower the rate on a plateau, or in a linear way to 0.", choices=("plateau", "linear"))
    ] = "plateau"
    whitening: Annotated[
        float, About("Above 0, even out the sentence vector's directions: 1 in full.", least=0, most=1)
    ] = 0.0


BUNDLED_VECTORS = "encoder:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The first is the default.
GRU_PRESETS = {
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
        vectors=BUNDLED_VECTORS,
        vector_rate=0.08,
        cell_rate=0.001,
    ),
    "paper": GruSettings(),
    "translator": GruSettings(
        max_sentences=70_000,
        max_words=20,
        vocab_size=30_000,
        target_vocab_size=6000,
        embedding_size=256,
        cells=512,
        num_sampled=1536,
        context_penalty=1e-5,
        optimizer="adam",
        learning_rate=2.5e-3,
        max_grad_norm=1.0,
        batch_size=128,
        epochs=2,
        vectors=BUNDLED_VECTORS,
        vector_rate=0.5,
        counter_share=0.5,
        target_pieces=True,
        dropout=0.15,
        schedule="linear",
        whitening=0.6,
    ),
}

Member = Annotated[Location | None, About("This member: a bundled name, a folder or a Hub id.", takes_none=True)]


@dataclass(frozen=True)
class EnsembleSettings(Settings):
    """The logistic regression over trained members and the six features. By default: on MRPC, from the Hub."""

    data: Pairs = (MRPC_TRAIN,)
    columns: Columns = None
    gru: Member = "gru"
    siamese: Member = "siamese"
    features: Annotated[Sequence[str] | None, About("The features to use. By default, all six.", form="commas")] = None
    stem_length: Annotated[int | None, About("Words overlap when this many first letters agree.", above=0)] = None
    seed: Seed = 0


BACKBONE = "cross-encoder/nli-deberta-v3-xsmall"
HUB_MIX = (
    f"{MRPC_TRAIN}@7600",
    "hf:google-research-datasets/paws:labeled_final:train@15000",
    "hf:nyu-mll/glue:qqp:train@28000",
)

Adapt = Annotated[
    bool,
    About(
        "From one of our models: keep it unless a change does better, and save only an adapter.", "--adapt/--no-adapt"
    ),
]


@dataclass(frozen=True)
class CrossEncoderSettings(Settings):
    """A transformer that reads both texts. Start from `default` to adapt the default model to your pairs."""

    start: Annotated[Location, About("The model to start from: default, a folder or a Hub encoder.", "--from")] = (
        BACKBONE
    )
    data: Annotated[Data, About("Labelled pairs; SOURCE@N draws N of them.", form="repeated", reads="pairs")] = HUB_MIX
    columns: Columns = None
    sentences: Annotated[Data, About("Files of sentences to make minimal pairs from.", form="repeated")] = ()
    minimal_pairs: Annotated[int | None, About("How many minimal pairs to generate.", least=0)] = None
    full: Annotated[bool, About("Train every weight, in place of a LoRA adapter.")] = False
    rank: Annotated[int, About("Rank of the LoRA adapter.", above=0)] = 16
    frozen_layers: Annotated[int, About("Leave this many lower layers, and all that they read, as is.", least=0)] = 0
    learning_rate: Annotated[float | None, About("By default 8e-4, or 4e-5 for every weight.", above=0)] = None
    batch_size: BatchSize = 32
    epochs: Annotated[int | None, About("Passes over the data. By default 1, or up to 5 over few.", above=0)] = None
    max_tokens: Annotated[int, About("Leave longer pairs out of training.", above=0)] = 256
    max_held_out: Annotated[int, About("Hold out a fifth of each corpus, up to this many pairs.", above=0)] = 300
    positive_label: Annotated[str | None, About("The starting model's label for a paraphrase.")] = None
    seed: Seed = 0
    positives: Annotated[Data, About("Loose paraphrases, for the teacher to label.", form="repeated")] = ()
    neighbours: Annotated[int, About("How many pairs of like sentences to mine for the teacher.", least=0)] = 0
    teacher: Annotated[Location, About("The entailment model that labels those pairs.")] = "strict"
    rewordings: Annotated[Data, About("Files of marked-up rewordings.", form="repeated")] = ()
    adapt: Adapt = True


STRICT_BACKBONE = "cross-encoder/nli-deberta-v3-base"
MULTILINGUAL_BACKBONE = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"


@dataclass(frozen=True)
class StrictSettings(Settings):
    """An entailment model that learns word order and small facts. By default: from PAWS and the written rewordings."""

    start: Annotated[Location, About("The entailment model to start from: strict, a folder or a Hub id.", "--from")] = (
        STRICT_BACKBONE
    )
    data: Annotated[Data, About("Labelled pairs; SOURCE@N draws N of them.", form="repeated", reads="pairs")] = (
        "hf:google-research-datasets/paws:labeled_final:train@10000",
    )
    columns: Columns = None
    entailment: Annotated[
        Data, About("Premises and hypotheses, labelled entailment, neutral or contradiction.", form="repeated")
    ] = ()
    positives: Annotated[Data, About("Loose paraphrases, for the teacher to filter.", form="repeated")] = ()
    teacher: Annotated[Location, About("The entailment model that filters them.")] = STRICT_BACKBONE
    written: Annotated[int | None, About("How many of the package's rewordings to use. By default, all.", least=0)] = (
        None
    )
    rank: Annotated[int, About("Rank of the LoRA adapter.", above=0)] = 16
    frozen_layers: Annotated[int, About("Leave this many lower layers, and all that they read, as is.", least=0)] = 3
    learning_rate: LearningRate = 5e-4
    batch_size: BatchSize = 24
    epochs: Epochs = 1
    max_tokens: Annotated[int, About("Leave longer pairs out of training.", above=0)] = 192
    max_held_out: Annotated[int, About("Hold out a fifth of each corpus, up to this many pairs.", above=0)] = 200
    max_steps: Annotated[int | None, About("Stop after this many steps, before the rate has fallen to 0.", above=0)] = (
        None
    )
    caution: Annotated[float, About("Lower the calibrated log-odds of entailment by this much.", least=0)] = 0.0
    seed: Seed = 0
    rewordings: Annotated[
        Data, About("Files of marked-up rewordings, in place of the package's English ones.", form="repeated")
    ] = ()
    translations: Annotated[
        Data, About("English sentences, each with a tab and its translation into any language.", form="repeated")
    ] = ()
    edits: Annotated[
        Data, About("Sentences before and after an edit, with a relation: same, drops, adds, differs.", form="repeated")
    ] = ()
    taught_by: Annotated[Location | None, About("A larger entailment model, whose doubts are learned too.")] = None
    adapt: Adapt = True
