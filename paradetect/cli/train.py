"""`paradetect train`: one command a recipe. An option that is left out keeps the recipe's default."""

import glob
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from . import terminal
from .terminal import print_json, split_names

train = typer.Typer(help="Train a model. Repeat a command to go on after an interruption.", rich_markup_mode=None)

Output = Annotated[Path, Option(help="A new folder for the model.")]
PairData = Annotated[list[str] | None, Option(help="Labelled pairs: a file or hf:NAME:CONFIG:SPLIT. Repeatable.")]
Vectors = Annotated[str | None, Option(help="glove, a GloVe or word2vec text file, or encoder:HUB_ID.")]
EmbeddingSize = Annotated[int | None, Option(help="Width of a word vector.")]
VocabSize = Annotated[int | None, Option(help="Keep only this many of the most frequent words.")]
LearningRate = Annotated[float | None, Option(help="The optimizer's starting rate.")]
BatchSize = Annotated[int | None, Option(help="Examples in a step, for each process.")]
Epochs = Annotated[int | None, Option(help="Passes over the data.")]
Seed = Annotated[int | None, Option(min=0, max=2**32 - 1, help="The same seed gives the same model.")]


@train.command()
def siamese(
    context: typer.Context,
    output: Output,
    data: PairData = None,
    columns: terminal.Columns = None,
    vectors: Vectors = None,
    embedding_size: EmbeddingSize = None,
    vocab_size: VocabSize = None,
    hidden_size: Annotated[int | None, Option(help="Width of the sigmoid layer.")] = None,
    margin: Annotated[float | None, Option(help="Margin of the contrastive loss.")] = None,
    train_vectors: Annotated[bool, Option("--train-vectors", help="Train the word vectors too.")] = False,
    learning_rate: LearningRate = None,
    batch_size: BatchSize = None,
    epochs: Epochs = None,
    seed: Seed = None,
    as_json: terminal.Json = False,
) -> None:
    """The Siamese network over word vectors. By default: GloVe and MRPC, from the Hub."""
    from ..training.siamese import SiameseSettings, train_siamese

    _show(train_siamese(output, SiameseSettings(**_settings(context))), as_json)


@train.command()
def gru(
    context: typer.Context,
    output: Output,
    preset: Annotated[str, Option(help="small, for a CPU, or paper.")] = "small",
    data: Annotated[
        list[str] | None, Option(help="Lines of a sentence, a tab and its translation. Repeatable.")
    ] = None,
    dev: Annotated[str | None, Option(help="Translations to watch for a plateau. By default, part of --data.")] = None,
    test: Annotated[str | None, Option(help="Translations for the final perplexity and BLEU.")] = None,
    pairs: Annotated[list[str] | None, Option(help="Labelled pairs that set the cosine's threshold.")] = None,
    columns: terminal.Columns = None,
    languages: Annotated[tuple[str, str] | None, Option(help="The source and target keys of a Hub corpus.")] = None,
    max_sentences: Annotated[int | None, Option(help="Sample at most this many from each corpus.")] = None,
    max_words: Annotated[int | None, Option(help="Leave out longer sentences.")] = None,
    vocab_size: VocabSize = None,
    target_vocab_size: VocabSize = None,
    embedding_size: EmbeddingSize = None,
    cells: Annotated[int | None, Option(help="Cells in a layer.")] = None,
    layers: Annotated[int | None, Option(help="1 to 4.")] = None,
    num_sampled: Annotated[int | None, Option(min=0, help="Draws of the sampled softmax; 0 for the full one.")] = None,
    context_penalty: Annotated[float | None, Option(min=0, help="Weight of the context vector's L2 penalty.")] = None,
    optimizer: Annotated[str | None, Option(help="sgd or adam.")] = None,
    learning_rate: LearningRate = None,
    plateau_decay: Annotated[float | None, Option(help="Multiplies the rate on a plateau.")] = None,
    max_grad_norm: Annotated[float | None, Option(help="Clip gradients to this global norm.")] = None,
    batch_size: BatchSize = None,
    epochs: Epochs = None,
    max_steps: Annotated[int | None, Option(help="Stop after this many steps.")] = None,
    eval_steps: Annotated[int | None, Option(help="Steps between validations and checkpoints.")] = None,
    vectors: Annotated[str | None, Option(help="Start from word vectors, as for siamese; or none.")] = None,
    vector_rate: Annotated[float | None, Option(help="Source word vectors learn at this share of the rate.")] = None,
    cell_rate: Annotated[float | None, Option(help="The encoder's cells learn at this share of the rate.")] = None,
    pair_weight: Annotated[float | None, Option(help="Above 0, also train on --pairs, from this weight.")] = None,
    pair_adjustment: Annotated[float | None, Option(help="What that weight moves by after each epoch.")] = None,
    seed: Seed = None,
    as_json: terminal.Json = False,
) -> None:
    """The translation model and its encoder. By default: WMT 14 and MRPC, from the Hub."""
    from ..training import gru as recipe

    changes = _settings(context)
    _show(recipe.train_gru(output, recipe.preset(changes.pop("preset"), **changes)), as_json)


@train.command()
def ensemble(
    context: typer.Context,
    output: Output,
    data: PairData = None,
    columns: terminal.Columns = None,
    gru: Annotated[str | None, Option(help="A folder, a Hub id or none. By default, the bundled one.")] = None,
    siamese: Annotated[str | None, Option(help="A folder, a Hub id or none. By default, the bundled one.")] = None,
    features: Annotated[str | None, Option(help="Feature names with commas, or none. By default, all six.")] = None,
    stem_length: Annotated[int | None, Option(help="Words overlap when this many first letters agree.")] = None,
    seed: Seed = None,
    as_json: terminal.Json = False,
) -> None:
    """The logistic regression over trained members and the six features. By default: on MRPC, from the Hub."""
    from ..training.ensemble import EnsembleSettings, train_ensemble

    _show(train_ensemble(output, EnsembleSettings(**_settings(context))), as_json)


@train.command("cross-encoder")
def cross_encoder(
    context: typer.Context,
    output: Output,
    start: Annotated[str | None, Option("--from", help="default, a folder, or any Hub encoder.")] = None,
    data: Annotated[list[str] | None, Option(help="Labelled pairs; SOURCE@N draws N of them. Repeatable.")] = None,
    columns: terminal.Columns = None,
    sentences: Annotated[list[str] | None, Option(help="Sentences, one a line, to make minimal pairs from.")] = None,
    minimal_pairs: Annotated[int | None, Option(min=0, help="How many minimal pairs to generate.")] = None,
    full: Annotated[bool, Option("--full", help="Train every weight, in place of LoRA.")] = False,
    rank: Annotated[int | None, Option(help="Rank of the LoRA adapter.")] = None,
    frozen_layers: Annotated[int | None, Option(min=0, help="Leave this many lower layers as they are.")] = None,
    learning_rate: LearningRate = None,
    batch_size: BatchSize = None,
    epochs: Epochs = None,
    max_tokens: Annotated[int | None, Option(help="Leave longer pairs out of training.")] = None,
    max_held_out: Annotated[int | None, Option(help="Hold out a fifth of each corpus, up to this many.")] = None,
    positive_label: terminal.PositiveLabel = None,
    seed: Seed = None,
    as_json: terminal.Json = False,
) -> None:
    """A transformer that reads both texts. `--from default --data mine.csv` adapts the default model."""
    from ..training.cross_encoder import CrossEncoderSettings, train_cross_encoder

    _show(train_cross_encoder(output, CrossEncoderSettings(**_settings(context))), as_json)


def _settings(context: typer.Context) -> dict[str, Any]:
    """The options that were given, as the recipe's settings."""
    given = {name: value for name, value in context.params.items() if value not in (None, (), [])}
    del given["output"], given["as_json"]
    for name, value in given.items():
        if name in ("data", "pairs", "sentences"):
            given[name] = [path for source in value for path in expand(source)]
        elif name in ("columns", "features"):
            given[name] = [] if value == "none" else split_names(value)
        elif name in ("gru", "siamese", "vectors") and value == "none":
            given[name] = None
    return given


def expand(source: str) -> list[str]:
    """The files that a quoted pattern such as "corpus/train-*" matches."""
    from ..training.data.mix import split_count

    pattern, count = split_count(source)
    matches = [] if Path(pattern).exists() else sorted(glob.glob(pattern))
    return [f"{path}@{count}" if count else path for path in matches] or [source]


def _show(record: dict[str, Any], as_json: bool) -> None:
    from ..hub.cards import describe_figures
    from ..training.run import is_main_process

    if not is_main_process():
        return
    if as_json:
        return print_json({name: value for name, value in record.items() if name != "curves"})
    for name, value in describe_figures(record).items():
        print(f"{name}: {value}")
