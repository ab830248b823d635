"""The tokenizer of the GRU: a source vocabulary, and a target one where the model has a decoder."""

from typing import Any

from transformers import BatchEncoding

from ..errors import NO_DECODER, InputError
from .word import TwoVocabularyTokenizer


class GruTokenizer(TwoVocabularyTokenizer):
    """`text_target=` and `decode` use the target vocabulary; everything else uses the source one."""

    def __call__(self, text: Any = None, text_pair: Any = None, text_target: Any = None, **kwargs: Any) -> Any:
        if text_target is None:
            return super().__call__(text, text_pair, **kwargs)
        if self.second is None:
            raise InputError(NO_DECODER)
        target: BatchEncoding = self.second(text_target, **kwargs)
        if text is None:
            return target
        source = super().__call__(text, text_pair, **kwargs)
        source["labels"] = target["input_ids"]
        return source

    def _decode(self, token_ids: Any, use_source_tokenizer: bool = False, **kwargs: Any) -> str:
        if self.second is None or use_source_tokenizer:
            return super()._decode(token_ids, **kwargs)
        return self.second._decode(token_ids, **kwargs)
