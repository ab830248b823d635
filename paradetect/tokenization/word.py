"""The tokenizer of the Siamese network, and the base of the other two."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from tokenizers import Tokenizer
from transformers import TokenizersBackend

from ..configuration.saving import Publisher
from ..errors import InputError
from .vocabulary import EOS, GO, PAD, UNK, build_backend

MAX_TOKENS = 1024


class WordTokenizer(TokenizersBackend):
    """Lower-cased words, each text closed by `<eos>`; `token_type_ids` tell the two texts of a pair apart.

    >>> WordTokenizer.from_words(["hello", "world"])("Hello world", "hello there")["input_ids"]
    [4, 5, 2, 4, 1, 2]
    """

    vocab_files_names = {"tokenizer_file": "tokenizer.json"}
    model_input_names = ["input_ids", "token_type_ids", "attention_mask"]

    def __init__(self, **kwargs: Any) -> None:
        defaults = {"pad_token": PAD, "unk_token": UNK, "eos_token": EOS, "bos_token": GO}
        # A user's text that spells "<eos>" is text, not a control token.
        super().__init__(**defaults | {"model_max_length": MAX_TOKENS, "split_special_tokens": True} | kwargs)

    @classmethod
    def from_words(cls, words: Iterable[str], **kwargs: Any) -> Self:
        return cls(tokenizer_object=build_backend(words), **kwargs)

    @classmethod
    def convert_to_native_format(cls, trust_remote_code: bool = False, **kwargs: Any) -> dict[str, Any]:
        # The stock method rebuilds a subclass that has its own __init__ as an empty BPE, with no error.
        return kwargs

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Does nothing: the stock export cannot follow our imports, so `Publisher` adds the code."""

    def _save_pretrained(self, save_directory: str, *args: Any, **kwargs: Any) -> tuple[str, ...]:
        Publisher.current.add_code(Path(save_directory))
        return super()._save_pretrained(save_directory, *args, **kwargs)


class TwoVocabularyTokenizer(WordTokenizer):
    """A word tokenizer that may carry a second one, saved in the same folder."""

    vocab_files_names = WordTokenizer.vocab_files_names | {"second_tokenizer_file": "second_tokenizer.json"}

    def __init__(self, second_backend: Tokenizer | None = None, **kwargs: Any) -> None:
        second_file = kwargs.pop("second_tokenizer_file", None)
        # The flag outlives the file: it tells a lost file, or one left by an older save, from a needed one.
        if kwargs.get("has_second_vocabulary") and second_backend is None:
            if second_file is None:
                raise InputError("The model's second_tokenizer.json is missing: download or save it again.")
            second_backend = Tokenizer.from_file(second_file)
        self.second = None if second_backend is None else WordTokenizer(tokenizer_object=second_backend)
        super().__init__(**kwargs | {"has_second_vocabulary": self.second is not None})

    def _save_pretrained(
        self,
        save_directory: str,
        file_names: tuple[str, ...],
        legacy_format: bool | None = None,
        filename_prefix: str | None = None,
    ) -> tuple[str, ...]:
        if self.second is not None:
            prefix = f"{filename_prefix}-" if filename_prefix else ""
            path = str(Path(save_directory, prefix + self.vocab_files_names["second_tokenizer_file"]))
            self.second.backend_tokenizer.save(path, pretty=False)
            file_names = (*file_names, path)
        return super()._save_pretrained(save_directory, file_names, legacy_format, filename_prefix)
