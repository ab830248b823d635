"""Starting weights that make a short training run worth while. The paper starts from random ones."""

import torch
from torch import Tensor

from ..modeling.gru import GruEncoder
from ..modeling.translation import GruDecoder

MEMORY_TOKENS = 100
# A cell ignores a word that lies less than this many standard deviations along its direction.
DEAD_ZONE = 0.5
# What <eos> adds to every cell, in the same unit.
SHARED_OFFSET = 8.0
# Brings the context vector near the size of the decoder's own states.
GAIN = 6.0


@torch.no_grad()
def start_as_word_counter(encoder: GruEncoder, table: Tensor) -> None:
    """Make the first layer sum its words' vectors, where a random GRU recalls only the last few words.

    Each cell adds up how far the words lie along one direction. `<eos>` then adds one offset to all cells,
    which makes the cosine of two sums fall with the distance between them and not only with their angle:
    a clause that only one text has then counts in full, however long the rest is.
    """
    config, layer = encoder.config, encoder.layers[0]
    cells, width = config.num_cells, config.embedding_size
    embeddings = encoder.embeddings.weight
    embeddings.copy_(table / table.std())
    # The last, least telling, dimension is given over to marking <eos>.
    embeddings[:, -1] = 0
    embeddings[config.eos_token_id, -1] = SHARED_OFFSET + DEAD_ZONE

    # Opposite directions in pairs, since ReLU keeps only one side of each.
    directions = torch.nn.init.orthogonal_(torch.empty((cells + 1) // 2, width))
    directions = torch.nn.functional.normalize(torch.cat([directions, -directions])[:cells], dim=1)
    directions[:, -1] = 1
    layer.recurrent.weight.zero_()
    layer.input.weight.zero_()
    layer.input.weight[2 * cells :] = GAIN * directions
    layer.input.bias[2 * cells :] = -GAIN * DEAD_ZONE
    layer.input.bias[:cells] = torch.tensor(MEMORY_TOKENS - 1.0).log()


@torch.no_grad()
def start_with_long_memory(decoder: GruDecoder, word_counts: Tensor) -> None:
    """Let some of the decoder's cells hold the context for a whole sentence, and start it at word frequencies."""
    for layer in decoder.layers:
        layer.input.bias[: layer.num_cells] = torch.linspace(-2, 4, layer.num_cells)
    decoder.output.bias.copy_(torch.log((word_counts + 1) / (word_counts + 1).sum()))
