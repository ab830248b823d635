"""A logistic regression over the members' similarities and the pair features (Ferguson, section 2.4)."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers.utils import ModelOutput

from ..configuration.ensemble import FEATURE_NAMES, EnsembleConfig
from .base import ParadetectModel, two_label_logits
from .gru import GruEncoder
from .siamese import SiameseModel


@dataclass
class EnsembleOutput(ModelOutput):
    """The columns of `inputs` and `contributions` follow `config.input_names`."""

    loss: Tensor | None = None
    logits: Tensor | None = None  # (batch, 2)
    inputs: Tensor | None = None  # (batch, inputs): similarities, then features
    contributions: Tensor | None = None  # (batch, inputs): what each adds to an average pair's log-odds


class EnsembleModel(ParadetectModel):
    """Fit one with `paradetect.training.ensemble.fit_ensemble`.

    >>> import paradetect
    >>> folder = paradetect.checkpoint("ensemble")
    >>> model, tokenizer = EnsembleModel.from_pretrained(folder), paradetect.EnsembleTokenizer.from_pretrained(folder)
    >>> model(**tokenizer("A dog ran.", "A dog was running.", return_tensors="pt")).inputs.shape
    torch.Size([1, 8])
    """

    config_class = EnsembleConfig

    def __init__(self, config: EnsembleConfig) -> None:
        super().__init__(config)
        self.gru = None if config.gru_config is None else GruEncoder(config.gru_config)
        self.siamese = None if config.siamese_config is None else SiameseModel(config.siamese_config)
        width = len(config.input_names)
        self.register_buffer("input_mean", torch.zeros(width))
        self.register_buffer("input_scale", torch.ones(width))
        self.regression = nn.Linear(width, 1)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        if module is self.regression:
            nn.init.zeros_(self.regression.weight)
            nn.init.zeros_(self.regression.bias)

    def freeze(self) -> None:
        if self.siamese is not None:
            self.siamese.freeze()

    def explain(self, outputs: dict[str, Any]) -> dict[str, Any]:
        """What one pair's score was made from, given that pair's row of each output."""
        values = dict(zip(self.config.input_names, outputs["inputs"], strict=True))
        return {
            "members": {name: values[name] for name in self.config.members},
            "features": {name: values[name] for name in self.config.features},
            "contributions": dict(zip(self.config.input_names, outputs["contributions"], strict=True)),
        }

    def forward(
        self,
        input_ids: Tensor,
        token_type_ids: Tensor,
        features: Tensor,
        attention_mask: Tensor | None = None,
        siamese_input_ids: Tensor | None = None,
        siamese_token_type_ids: Tensor | None = None,
        siamese_attention_mask: Tensor | None = None,
        labels: Tensor | None = None,
        **library_flags: Any,
    ) -> EnsembleOutput:
        self.refuse_inner_outputs(library_flags)
        tokens = (input_ids, attention_mask, token_type_ids)
        columns = []
        if self.gru is not None:
            columns.append(self.gru(*tokens).similarity)
        if self.siamese is not None:
            own_tokens = (siamese_input_ids, siamese_attention_mask, siamese_token_type_ids)
            columns.append(self.siamese(*(tokens if siamese_input_ids is None else own_tokens)).similarity)
        columns += [features[:, FEATURE_NAMES.index(name)].float() for name in self.config.features]

        inputs = torch.stack(columns, dim=-1)
        contributions = (inputs - self.input_mean) / self.input_scale * self.regression.weight[0]
        logits = two_label_logits(contributions.sum(dim=-1) + self.regression.bias)
        loss = None if labels is None else nn.functional.cross_entropy(logits, labels.long())
        return EnsembleOutput(loss=loss, logits=logits, inputs=inputs, contributions=contributions)
