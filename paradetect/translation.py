"""Translate with a GRU translation model, a sentence at a time."""

import os
import threading
import warnings
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import overload

import torch
from transformers import AutoConfig

from .checkpoints.catalog import NAMES, resolve_model
from .configuration.gru import GruConfig
from .defaults import BEAMS
from .errors import InputError, LongSentenceWarning, UnknownTextWarning, option
from .hub.failures import explained_hub_errors
from .modeling.translation import GruTranslationModel
from .pipeline.readability import is_unreadable
from .pipeline.tokenizer_lock import lock_of
from .text.normalization import normalize
from .text.sentences import sentence_spans
from .text.words import WORD
from .tokenization.gru import GruTokenizer

# The bundled model saw no longer sentence, and one context vector holds little more.
LONG_SENTENCE_WORDS = 20
MAX_SENTENCE_WORDS = 200
MAX_BEAMS = 20
_SENTENCES_PER_BATCH = 32
_LOADING = threading.Lock()
Location = str | os.PathLike[str]


@overload
def translate(texts: str, *, model: Location = ..., beams: int = ...) -> str: ...  # type: ignore[overload-overlap]
@overload
def translate(texts: Sequence[str], *, model: Location = ..., beams: int = ...) -> list[str]: ...
def translate(texts: str | Sequence[str], *, model: Location = "gru", beams: int = BEAMS) -> str | list[str]:
    """Translate everyday English into French with the paper's GRU. It is for study, and is often wrong.

    >>> translate("Where is the station? Thank you very much.")
    'Où se trouve la gare? Merci beaucoup.'

    Args:
        texts: A text, or a list of texts. Each is translated sentence by sentence, and comes back as one line.
        model: "gru", or the folder or Hub id of a model that `train_gru` made, for any two languages.
        beams: How many beginnings of a translation the search keeps. 1 is the fastest.

    Returns:
        The translation, or a list of them. A sentence that the model cannot read stays as it is, with a warning.
    """
    if isinstance(texts, str):
        return translate([texts], model=model, beams=beams)[0]
    if not isinstance(texts, Iterable):
        raise InputError(f"Give a text, or a list of texts, and not {texts!r}.")
    if not isinstance(beams, int) or not 1 <= beams <= MAX_BEAMS:
        raise InputError(f"{option('beams')} must be a whole number from 1 to {MAX_BEAMS}, not {beams!r}.")
    by_text = [_sentences(text, number) for number, text in enumerate(texts, 1)]
    with _LOADING:
        translator, tokenizer = _load_once(model) if model in NAMES else _load(model)

    distinct = list(dict.fromkeys(sentence for sentences in by_text for sentence in sentences))
    readable = [sentence for sentence in distinct if _can_read(tokenizer, sentence)]
    _warn(distinct, readable)
    translated = dict(zip(readable, generate_translations(translator, tokenizer, readable, beams), strict=True))
    results = {sentence: _with_capitals(found, sentence) for sentence, found in translated.items()}
    return [" ".join(results.get(sentence, sentence) for sentence in sentences) for sentences in by_text]


@torch.no_grad()
def generate_translations(
    model: GruTranslationModel, tokenizer: GruTokenizer, sentences: list[str], beams: int
) -> list[str]:
    """Each sentence's translation in lower case, as the model writes it."""
    by_length = sorted(set(sentences), key=lambda sentence: (len(sentence), sentence))
    translations: dict[str, str] = {}
    for start in range(0, len(by_length), _SENTENCES_PER_BATCH):
        chunk = by_length[start : start + _SENTENCES_PER_BATCH]
        with lock_of(tokenizer):
            batch = tokenizer(chunk, padding=True, return_tensors="pt").to(model.device)
        # The limit ends a translation that repeats itself. No true one is twice as long as its source.
        ids = model.generate(**batch, num_beams=beams, max_length=2 * batch["input_ids"].shape[1] + 10)
        translations.update(zip(chunk, tokenizer.batch_decode(ids, skip_special_tokens=True), strict=True))
    return [translations[sentence] for sentence in sentences]


def _sentences(text: str, number: int) -> list[str]:
    if not isinstance(text, str):
        raise InputError(f"Text {number} is of type {type(text).__name__}: give each text as a str.")
    sentences = [normalize(text[start:end]) for start, end in sentence_spans(text)]
    if any(len(WORD.findall(sentence)) > MAX_SENTENCE_WORDS for sentence in sentences):
        raise InputError(f"Text {number} has a sentence of over {MAX_SENTENCE_WORDS} words: cut it into shorter ones.")
    return [sentence for sentence in sentences if sentence]


def _load(model: Location) -> tuple[GruTranslationModel, GruTokenizer]:
    refusal = InputError(f"{model} is no translation model: use {option('model', 'gru')}, or a GRU that you trained.")
    if model in NAMES and model != "gru":
        raise refusal
    source = resolve_model(str(model))
    with explained_hub_errors(source):
        if not isinstance(AutoConfig.from_pretrained(source, trust_remote_code=False), GruConfig):
            raise refusal
        return GruTranslationModel.from_pretrained(source), GruTokenizer.from_pretrained(source)


_load_once = lru_cache(maxsize=1)(_load)


def _can_read(tokenizer: GruTokenizer, sentence: str) -> bool:
    with lock_of(tokenizer):
        (encoding,) = tokenizer(sentence, sentence, verbose=False).encodings
    return not is_unreadable(
        (sentence, sentence), encoding, tokenizer.unk_token_id, word_model=True, latin_only=False, is_ours=True
    )


def _warn(sentences: list[str], readable: list[str]) -> None:
    if unread := len(sentences) - len(readable):
        message = f"The model cannot read {unread:,} of the {len(sentences):,} sentences, and left them as they are."
        warnings.warn(message, UnknownTextWarning, stacklevel=3)
    if long := sum(len(sentence.split()) > LONG_SENTENCE_WORDS for sentence in readable):
        message = (
            f"{long:,} of the {len(sentences):,} sentences have over {LONG_SENTENCE_WORDS} words. "
            "Their translations are likely to lose much of the meaning."
        )
        warnings.warn(message, LongSentenceWarning, stacklevel=3)


def _with_capitals(translation: str, source: str) -> str:
    """The model writes lower case. A name gets its capitals back from the source, and so does the first letter."""
    names = {word.lower(): word for word in WORD.findall(source)[1:] if len(word) > 1 and word[0].isupper()}
    cased = WORD.sub(lambda word: names.get(word[0], word[0]), translation)
    return cased[:1].upper() + cased[1:]
