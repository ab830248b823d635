"""Starting weights that make a short training run worth while. The paper starts from random ones."""

import math
from typing import Any

import torch
from torch import Tensor

from ..modeling.gru import GruEncoder
from ..modeling.gru_cell import ReluGruLayer
from ..modeling.translation import GruDecoder

# How many tokens it takes a word cell to forget, and a length cell to fill up.
MEMORY_TOKENS = 100
LENGTH_TOKENS = 7
LENGTH_CELL_SHARE = 1 / 16
# A word cell ignores a word that lies less than this many standard deviations along its direction.
DEAD_ZONE = 0.5
# Full length cells weigh as much as this many such deviations in every word cell.
LENGTH_WEIGHT = 8.0
# Brings the context vector near the size of the decoder's own states.
GAIN = 8.0
# The update gates of cells that learn start between these, so that some remember for long and some hardly at all.
MEMORY_BIASES = (4, -2)


@torch.no_grad()
def start_as_word_counter(encoder: GruEncoder, table: Tensor, share: float = 1.0) -> None:
    """Make a `share` of the first layer sum its words' vectors, where a random GRU recalls only the last few words.

    Most of these counters add up how far the words lie along one direction. The rest fill up over the first words,
    whatever those are. Two long texts thus share a fixed part, and their cosine falls with the distance between their
    sums, not only with the angle: a clause that one text lacks counts in full, however long the rest is. Short texts
    share little of that part, so that two unrelated words do not look alike.
    """
    layer: Any = encoder.layers[0]
    counters = counter_cells(encoder, share)
    length_cells = int(counters * LENGTH_CELL_SHARE)
    word_cells = counters - length_cells
    gain = GAIN / share
    encoder.embeddings.weight.copy_(table / table.std())

    # Opposite directions in pairs, since ReLU keeps only one side of each.
    directions = torch.nn.init.orthogonal_(torch.empty((word_cells + 1) // 2, table.shape[1]))
    directions = torch.nn.functional.normalize(torch.cat([directions, -directions])[:word_cells], dim=1)
    is_counter = _counter_rows(layer, counters)
    layer.recurrent.weight[is_counter] = 0
    layer.input.weight[is_counter] = 0
    _, _, candidate_weight = layer.input.weight.chunk(3)
    candidate_weight[:word_cells] = gain * directions

    update_bias, _, candidate_bias = layer.input.bias.chunk(3)
    update_bias[:word_cells] = math.log(MEMORY_TOKENS - 1)
    update_bias[word_cells:counters] = math.log(LENGTH_TOKENS - 1)
    update_bias[counters:] = torch.linspace(*MEMORY_BIASES, layer.num_cells - counters)
    candidate_bias[:word_cells] = -gain * DEAD_ZONE
    length_level = LENGTH_WEIGHT / MEMORY_TOKENS * math.sqrt(word_cells / max(length_cells, 1))
    candidate_bias[word_cells:counters] = gain * length_level


def counter_cells(encoder: GruEncoder, share: float) -> int:
    """How many cells are counters. They are the first of the first layer."""
    return math.ceil(encoder.config.num_cells * share)


def hold_counters(encoder: GruEncoder, share: float) -> None:
    """Keep training from changing the counters. Short sentences would teach them to forget the start of a long one."""
    layer: Any = encoder.layers[0]
    is_counter = _counter_rows(layer, counter_cells(encoder, share))

    def without_counters(gradient: Tensor) -> Tensor:
        return gradient.index_fill(0, is_counter.nonzero()[:, 0].to(gradient.device), 0)

    for weight in layer.parameters():
        weight.register_hook(without_counters)


def _counter_rows(layer: ReluGruLayer, counters: int) -> Tensor:
    """Which rows of the layer's stacked weights belong to counters."""
    return (torch.arange(layer.num_cells) < counters).repeat(3)


@torch.no_grad()
def start_with_long_memory(decoder: GruDecoder, word_counts: Tensor) -> None:
    """Let some of the decoder's cells hold the context for a whole sentence, and start it at word frequencies."""
    layer: Any
    for layer in decoder.layers:
        layer.input.bias[: layer.num_cells] = torch.linspace(*MEMORY_BIASES, layer.num_cells)
    decoder.output.bias.copy_(torch.log((word_counts + 1) / (word_counts + 1).sum()))
