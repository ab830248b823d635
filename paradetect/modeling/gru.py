"""The GRU encoder, whose context vector is a sentence vector (Ferguson, section 2.3)."""

import copy
import json
from pathlib import Path
from typing import Any, NoReturn

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence, pad_packed_sequence

from ..configuration.gru import GruConfig
from ..errors import NO_DECODER, InputError
from .cosine import CosineModel, left_align
from .gru_cell import ReluGruLayer


def init_gru_weights(module: nn.Module) -> None:
    if isinstance(module, nn.Embedding):
        nn.init.normal_(module.weight)
    elif isinstance(module, nn.Linear):
        nn.init.xavier_uniform_(module.weight)
        if module.bias is not None:
            nn.init.zeros_(module.bias)


def pack(values: Tensor, lengths: Tensor) -> PackedSequence:
    return pack_padded_sequence(values, lengths.clamp(min=1).cpu(), batch_first=True, enforce_sorted=False)


class GruEncoder(CosineModel):
    """The context vector is every layer's last state, concatenated.

    >>> import paradetect
    >>> folder = paradetect.checkpoint("gru")
    >>> model, tokenizer = GruEncoder.from_pretrained(folder), paradetect.GruTokenizer.from_pretrained(folder)
    >>> model(**tokenizer(["A dog ran.", "Hello."], padding=True, return_tensors="pt")).pooler_output.shape
    torch.Size([2, 512])
    """

    config: GruConfig
    config_class = GruConfig
    base_model_prefix = "encoder"
    _keys_to_ignore_on_load_unexpected = [r"^decoder\."]

    def __init__(self, config: GruConfig) -> None:
        super().__init__(config)
        self.embeddings = nn.Embedding(config.vocab_size, config.embedding_size, config.pad_token_id)
        self.layers = nn.ModuleList([ReluGruLayer(config.embedding_size, config.num_cells, config.use_bias)])
        for _ in range(1, config.num_hidden_layers):
            self.layers.append(ReluGruLayer(config.num_cells, config.num_cells, config.use_bias))
        self.projection = nn.Linear(config.hidden_size, config.hidden_size) if config.use_projection else None
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        init_gru_weights(module)

    def get_input_embeddings(self) -> nn.Embedding:
        return self.embeddings

    def encode(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        return torch.cat([last for _, last in self._run(input_ids, mask)], dim=-1)

    def encode_steps(self, input_ids: Tensor, mask: Tensor) -> Tensor:
        layers = [pad_packed_sequence(steps, batch_first=True)[0] for steps, _ in self._run(input_ids, mask)]
        states = torch.cat(layers, dim=-1)
        # A padded position repeats the state before it.
        read_so_far = (mask.cumsum(dim=1) - 1).clamp(min=0)
        return states.gather(1, read_so_far[..., None].expand(-1, -1, states.shape[-1]))

    def project(self, encoded: Tensor) -> Tensor:
        return encoded if self.projection is None else self.projection(encoded)

    def save_pretrained(self, save_directory: Any, *args: Any, **kwargs: Any) -> None:
        saved = Path(save_directory, "config.json")
        if saved.is_file() and "GruTranslationModel" in (json.loads(saved.read_bytes()).get("architectures") or ()):
            raise InputError(f"{save_directory} holds a decoder that the encoder alone would erase: save elsewhere.")
        # The config may be shared with a translation model, and the saved one must not promise a decoder.
        shared, self.config = self.config, copy.deepcopy(self.config)
        self.config.update({"target_vocab_size": 0, "is_encoder_decoder": False})
        try:
            super().save_pretrained(save_directory, *args, **kwargs)
        finally:
            self.config = shared

    def generate(self, *args: Any, **kwargs: Any) -> NoReturn:
        if self.config.target_vocab_size:
            raise InputError("This is the encoder alone: load the folder with AutoModelForSeq2SeqLM to translate.")
        raise InputError(NO_DECODER)

    def _run(self, input_ids: Tensor, mask: Tensor) -> list[tuple[PackedSequence, Tensor]]:
        ids = pack(*left_align(input_ids, mask))
        words = nn.functional.dropout(self.embeddings(ids.data), self.config.dropout, self.training)
        steps = ids._replace(data=words)
        results = []
        for layer in self.layers:
            steps, last = layer(steps)
            results.append((steps, last))
        return results
