"""Config of the Siamese network (Ferguson, section 2.1)."""

from .base import CosineConfig


class SiameseConfig(CosineConfig):
    """The sizes of the Siamese network, and how it is trained.

    Args:
        vocab_size: Rows of the word-vector table.
        embedding_size: Width of a word vector.
        hidden_size: Width of the sigmoid layer, and so of a sentence vector.
        margin: The cosine distance past which a non-paraphrase costs nothing.
        freeze_embeddings: Whether training leaves the word vectors as they are.
    """

    model_type = "paradetect-siamese"

    vocab_size: int = 400_004
    embedding_size: int = 50
    hidden_size: int = 20
    margin: float = 0.5
    freeze_embeddings: bool = True
