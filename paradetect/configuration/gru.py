"""Config of the GRU translation model and its encoder (Ferguson, sections 2.2 and 2.3)."""

from typing import Any

from ..errors import InputError
from .base import CosineConfig

MAX_LAYERS = 4


class GruConfig(CosineConfig):
    """The defaults are the paper's model.

    Args:
        vocab_size: Source words.
        target_vocab_size: Target words, the most frequent first; 0 for an encoder without a decoder.
        embedding_size: Width of a word vector.
        num_cells: Cells in each layer.
        num_hidden_layers: Layers of the encoder, and of the decoder: 1 to 4.
        num_sampled: Draws for the sampled softmax in training; 0 for the full softmax.
        context_penalty: Weight of the squared length of the context vector in the loss.
        reverse_target: Whether the decoder writes the last word first. Labels and the result of
            `generate()` are in reading order either way.
        use_bias: Whether the cell has biases. The paper's equations have none.
        dropout: In training, on the word vectors and before the softmax. The paper has none.
        use_projection: Whether the sentence vector is a linear map of the context vector. The paper takes the
            context vector as it is, and the decoder always does.
    """

    model_type = "paradetect-gru"

    vocab_size: int = 40_000
    target_vocab_size: int = 40_000
    embedding_size: int = 500
    num_cells: int = 1024
    num_hidden_layers: int = 1
    num_sampled: int = 512
    context_penalty: float = 1e-4
    reverse_target: bool = True
    use_bias: bool = False
    decoder_start_token_id: int = 3
    dropout: float = 0.0
    use_projection: bool = False

    def __post_init__(self, **kwargs: Any) -> None:
        if not 1 <= self.num_hidden_layers <= MAX_LAYERS:
            raise InputError(f"The GRU has 1 to {MAX_LAYERS} layers, not {self.num_hidden_layers}.")
        if "hidden_size" in kwargs:
            raise InputError("A GRU's hidden_size follows from its layers: set num_cells instead.")
        super().__post_init__(**kwargs)

    @property
    def hidden_size(self) -> int:
        """Width of the context vector. Other libraries read a sentence vector's width from this name."""
        return self.num_cells * self.num_hidden_layers
