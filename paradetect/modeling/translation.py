"""The GRU translation model, without attention (Ferguson, section 2.2)."""

import math
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import PackedSequence, pad_packed_sequence
from transformers import GenerationConfig, GenerationMixin
from transformers.utils import ModelOutput

from ..configuration.gru import GruConfig
from ..errors import NO_DECODER, InputError
from .base import ParadetectModel
from .gru import GruEncoder, init_gru_weights, pack
from .gru_cell import ReluGruLayer

MAX_TRANSLATION_TOKENS = 100


@dataclass
class TranslationOutput(ModelOutput):
    loss: Tensor | None = None  # the cross-entropy of a token, plus the penalty on the context vector
    logits: Tensor | None = None  # (batch, steps, words) in the decoder's order; None under sampled softmax
    cross_entropy: Tensor | None = None
    context: Tensor | None = None  # (batch, layers * cells)


def reverse_words(ids: Tensor, is_word: Tensor) -> Tensor:
    """Reverse each row's leading run of words, and leave the `<eos>` and padding after it in place."""
    count = is_word.int().cumprod(dim=1).sum(dim=1, keepdim=True)
    position = torch.arange(ids.shape[1], device=ids.device)
    return ids.gather(1, torch.where(position < count, count - 1 - position, position))


def sampled_softmax_loss(states: Tensor, targets: Tensor, output: nn.Linear, draws: int) -> Tensor:
    """Cross-entropy normalised over a random part of a vocabulary that is sorted by frequency."""
    log_size = math.log(output.out_features + 1)
    # Log-uniform draws follow Zipf's law, as the words do.
    drawn = (torch.rand(draws, device=states.device) * log_size).exp().long() - 1
    sampled = drawn.clamp(max=output.out_features - 1).unique()
    ids = torch.cat([targets, sampled])
    chance = torch.log1p(1 / (ids + 1.0)) / log_size
    # Subtracting the log of a word's chance to be in the sample keeps the estimate fair to frequent words.
    bias = output.bias[ids] - torch.log(-torch.expm1(draws * torch.log1p(-chance)))
    sizes = [len(targets), len(sampled)]
    target_weight, sampled_weight = functional.embedding(ids, output.weight).split(sizes)
    target_bias, sampled_bias = bias.split(sizes)
    right = (states * target_weight).sum(dim=-1) + target_bias
    wrong = functional.linear(states, sampled_weight, sampled_bias).float()
    wrong = wrong.masked_fill(targets[:, None] == sampled, torch.finfo(wrong.dtype).min)
    return functional.softplus(wrong.logsumexp(dim=-1) - right).mean()


class GruDecoder(nn.Module):
    def __init__(self, config: GruConfig) -> None:
        super().__init__()
        self.embeddings = nn.Embedding(config.target_vocab_size, config.embedding_size, config.pad_token_id)
        self.layers = nn.ModuleList([ReluGruLayer(config.embedding_size, config.num_cells, config.use_bias)])
        for _ in range(1, config.num_hidden_layers):
            self.layers.append(
                ReluGruLayer(config.num_cells + config.embedding_size, config.num_cells, config.use_bias)
            )
        self.output = nn.Linear(config.num_cells, config.target_vocab_size)
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, previous: PackedSequence, context: Tensor) -> PackedSequence:
        """The top layer's states. Each layer starts from its part of the context, and reads the previous word."""
        inputs = words = self.dropout(self.embeddings(previous.data))
        for layer, start in zip(self.layers, context.chunk(len(self.layers), dim=-1), strict=True):
            steps, _ = layer(previous._replace(data=inputs), start)
            inputs = torch.cat([steps.data, words], dim=-1)
        return steps._replace(data=self.dropout(steps.data))


class GruTranslationModel(ParadetectModel, GenerationMixin):
    """The context vector is the decoder's first state, and all that it learns of the source.

    `generate()` translates, and the tokenizer's `batch_decode` turns its result into text.

    >>> import paradetect
    >>> folder = paradetect.checkpoint("gru")
    >>> model = GruTranslationModel.from_pretrained(folder)
    >>> tokenizer = paradetect.GruTokenizer.from_pretrained(folder)
    >>> ids = model.generate(**tokenizer(["I am tired."], return_tensors="pt"))
    >>> tokenizer.batch_decode(ids, skip_special_tokens=True)
    ['je suis fatigué.']
    """

    config_class = GruConfig
    base_model_prefix = "encoder"

    def __init__(self, config: GruConfig) -> None:
        if not config.target_vocab_size:
            raise InputError(NO_DECODER)
        config.is_encoder_decoder = True
        super().__init__(config)
        self.encoder = GruEncoder(config)
        self.decoder = GruDecoder(config)
        self.generation_config = GenerationConfig(
            decoder_start_token_id=config.decoder_start_token_id,
            eos_token_id=config.eos_token_id,
            pad_token_id=config.pad_token_id,
            use_cache=False,
            max_length=MAX_TRANSLATION_TOKENS,
            suppress_tokens=[config.pad_token_id, config.unk_token_id, config.decoder_start_token_id],
        )
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        init_gru_weights(module)

    @classmethod
    def _explain_missing(cls, source: Any, keys: list[str]) -> str:
        if "decoder.embeddings.weight" in keys and "decoder.output.weight" in keys:
            return NO_DECODER
        return super()._explain_missing(source, keys)

    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        token_type_ids: Tensor | None = None,
        labels: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        encoder_outputs: Any = None,
        logits_to_keep: int = 0,
        **library_flags: Any,
    ) -> TranslationOutput:
        """`labels` are in reading order, padded with -100 or `<pad>`; `decoder_input_ids` in the decoder's."""
        if encoder_outputs is not None:
            context = encoder_outputs["context" if self.config.use_projection else "pooler_output"]
        elif input_ids is not None:
            mask = input_ids != self.config.pad_token_id if attention_mask is None else attention_mask.bool()
            context = self.encoder.encode(input_ids, mask)
        else:
            raise InputError("Give input_ids or encoder_outputs.")
        if labels is not None:
            return self._score(context, labels)
        if decoder_input_ids is None:
            raise InputError("Give labels or decoder_input_ids, or call generate() to translate.")
        lengths = torch.full((len(decoder_input_ids),), decoder_input_ids.shape[1])
        states, _ = pad_packed_sequence(self.decoder(pack(decoder_input_ids, lengths), context), batch_first=True)
        return TranslationOutput(logits=self.decoder.output(states[:, -logits_to_keep:]), context=context)

    def generate(self, *args: Any, **kwargs: Any) -> Any:
        """As the stock method, with the sequences turned back into reading order."""
        # A key-value cache has no place for a recurrent state: with it on, each step would see one word only.
        result = super().generate(*args, **kwargs | {"use_cache": False})
        sequences = result if isinstance(result, Tensor) else result.sequences
        sequences[:, 1:] = self._flip(sequences[:, 1:])
        return result

    def _flip(self, ids: Tensor) -> Tensor:
        """From reading order to the decoder's order, or back."""
        if not self.config.reverse_target:
            return ids
        return reverse_words(ids, (ids != self.config.pad_token_id) & (ids != self.config.eos_token_id))

    def _score(self, context: Tensor, labels: Tensor) -> TranslationOutput:
        config = self.config
        targets = self._flip(labels.masked_fill(labels < 0, config.pad_token_id))
        lengths = (targets != config.pad_token_id).sum(dim=1)
        previous = functional.pad(targets[:, :-1], (1, 0), value=config.decoder_start_token_id)
        both = pack(torch.stack([previous, targets], dim=-1), lengths)
        previous, targets = both.data.unbind(dim=-1)
        states = self.decoder(both._replace(data=previous), context)

        logits = None
        if self.training and 0 < config.num_sampled < config.target_vocab_size:
            cross_entropy = sampled_softmax_loss(states.data, targets, self.decoder.output, config.num_sampled)
        else:
            scores = self.decoder.output(states.data)
            cross_entropy = functional.cross_entropy(scores.float(), targets)
            logits, _ = pad_packed_sequence(
                states._replace(data=scores), batch_first=True, total_length=labels.shape[1]
            )
        loss = cross_entropy + config.context_penalty * context.square().sum(dim=-1).mean()
        return TranslationOutput(loss=loss, logits=logits, cross_entropy=cross_entropy, context=context)
