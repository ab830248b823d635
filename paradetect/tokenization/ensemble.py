"""The tokenizer of the ensemble: each member's token ids, and the six features."""

from collections.abc import Mapping
from typing import Any

from transformers import BatchEncoding

from ..errors import InputError
from .features import pair_features
from .word import TwoVocabularyTokenizer

_SIAMESE = "siamese_"


class EnsembleTokenizer(TwoVocabularyTokenizer):
    """Gives `input_ids` for the first member and `features`.

    Where a second member has a vocabulary of its own, its inputs come under the prefix `siamese_`.
    """

    def __init__(self, stem_length: int | None = None, **kwargs: Any) -> None:
        self.stem_length = stem_length
        super().__init__(stem_length=stem_length, **kwargs)

    def __call__(self, text: Any = None, text_pair: Any = None, **kwargs: Any) -> BatchEncoding:
        pairs = _pairs(text, text_pair)
        return_tensors = kwargs.pop("return_tensors", None)
        encoding = super().__call__(text, text_pair, **kwargs)
        if self.second is not None:
            second = self.second(text, text_pair, **kwargs)
            encoding.update({_SIAMESE + name: second[name] for name in self.model_input_names if name in second})
        features = [pair_features(first, other, self.stem_length) for first, other in pairs]
        single = isinstance(text, str)
        encoding["features"] = features[0] if single else features
        return encoding.convert_to_tensors(return_tensors, prepend_batch_axis=single)

    def pad(self, encoded_inputs: Any, *args: Any, **kwargs: Any) -> BatchEncoding:
        """Pad each member's ids to its own length, as data collators expect."""
        if not isinstance(encoded_inputs, Mapping):
            encoded_inputs = {name: [row[name] for row in encoded_inputs] for name in encoded_inputs[0]}
        own = {name: value for name, value in encoded_inputs.items() if not name.startswith(_SIAMESE)}
        rest = {name.removeprefix(_SIAMESE): encoded_inputs[name] for name in encoded_inputs if name not in own}
        padded = super().pad(own, *args, **kwargs)
        if rest:
            padded.update({_SIAMESE + name: value for name, value in super().pad(rest, *args, **kwargs).items()})
        return padded


def _pairs(text: Any, text_pair: Any) -> list[tuple[str, str]]:
    if isinstance(text, str) and isinstance(text_pair, str):
        return [(text, text_pair)]
    if isinstance(text, list | tuple):
        if isinstance(text_pair, list | tuple) and len(text) == len(text_pair):
            return list(zip(text, text_pair, strict=True))
        if text_pair is None and all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in text):
            return [(first, second) for first, second in text]
    raise InputError("The ensemble reads pairs: call tokenizer(text, text_pair), with two texts or two equal lists.")
