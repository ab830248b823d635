"""The Siamese network over mean word vectors (Ferguson, section 2.1)."""

import torch
from torch import Tensor, nn

from ..configuration.siamese import SiameseConfig
from .cosine import CosineModel


def contrastive_loss(similarity: Tensor, labels: Tensor, margin: float) -> Tensor:
    """Pull paraphrases together, and push other pairs at least `margin` apart.

    The paper prints the two terms with their labels swapped; this follows its prose.
    """
    distance = 1 - similarity
    return torch.where(labels.bool(), distance, (margin - distance).clamp(min=0) ** 2).mean()


class SiameseModel(CosineModel):
    """`sigmoid(W · mean(word vectors) + b)` for each text, compared by cosine.

    >>> import paradetect
    >>> folder = paradetect.checkpoint("siamese")
    >>> model, tokenizer = SiameseModel.from_pretrained(folder), paradetect.WordTokenizer.from_pretrained(folder)
    >>> model(**tokenizer("A dog ran.", "A dog was running.", return_tensors="pt")).logits.shape
    torch.Size([1, 2])
    """

    config_class = SiameseConfig

    def __init__(self, config: SiameseConfig) -> None:
        super().__init__(config)
        self.embeddings = nn.Embedding(config.vocab_size, config.embedding_size, config.pad_token_id)
        self.projection = nn.Linear(config.embedding_size, config.hidden_size)
        self.post_init()
        self.freeze()

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Embedding):
            nn.init.normal_(module.weight)
        elif isinstance(module, nn.Linear):
            # Only some of nn.init is guarded against overwriting loaded weights.
            if not getattr(module.weight, "_is_hf_initialized", False):
                nn.init.eye_(module.weight)
            nn.init.zeros_(module.bias)

    def freeze(self) -> None:
        self.embeddings.requires_grad_(not self.config.freeze_embeddings)

    def get_input_embeddings(self) -> nn.Embedding:
        return self.embeddings

    def encode(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        vectors, counts = self._known_words(input_ids, mask)
        return self._project(vectors.sum(dim=1), counts.sum(dim=1))

    def encode_steps(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        vectors, counts = self._known_words(input_ids, mask)
        return self._project(vectors.cumsum(dim=1), counts.cumsum(dim=1))

    def pair_loss(self, similarity: Tensor, logits: Tensor, labels: Tensor) -> Tensor:
        return contrastive_loss(similarity, labels, self.config.margin)

    def _known_words(self, input_ids: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        known = mask & (input_ids != self.config.unk_token_id) & (input_ids != self.config.eos_token_id)
        known = known.unsqueeze(-1)
        return self.embeddings(input_ids).masked_fill(~known, 0), known

    def _project(self, total: Tensor, count: Tensor) -> Tensor:
        # A text without a known word gets the zero vector, which is similar to nothing.
        return torch.sigmoid(self.projection(total / count.clamp(min=1))).masked_fill(count == 0, 0)
