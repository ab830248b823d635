"""Which language a text is in. A text counts as English unless there is good reason to think otherwise."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import regex

from .function_words import word_set
from .normalization import OTHER_SCRIPT

# The languages whose numbers, negations and abbreviations we know. Any other is taken for the most like it.
KNOWN = word_set("cs de en es fi fr it ja ko nl pl pt ru tr zh")
# A sentence is surely foreign where English is less likely than this. Without a stop at its end, a text may be the
# name of a dish or a perfume, and more is asked. Both were chosen with `benchmarks.language_warning --tuning`.
SURELY_FOREIGN = 0.005
SURELY_FOREIGN_PHRASE = 0.0003
# Less is asked for what only marks words, and for each of the many sentences that tell a long text's language.
PROBABLY_FOREIGN = 0.02
# Common in English, and words of hardly any other language.
_ENGLISH = word_set(
    "about and does from have his how it not she should that the their there they this were what when which who why",
    "with would you your",
)
# The other way round. A sentence with one of these may only be quoting an English title or message.
_NOT_ENGLISH = word_set(
    "bir che das der des di die du een el est et het ich il ist je la le les los nicht niet para por que um uma un",
    "una und une",
)
_WORDS_PER_ENGLISH_WORD = 12
# Names, codes and addresses are in no language, so it takes this many other words to tell one.
_FEWEST_PLAIN_WORDS = 2
_PLAIN_WORD = regex.compile(r"(?<=^|[\s'’(\"«„¿¡])\p{Ll}\p{L}*(?=[,.;:!?)\"»“]*(?:\s|$)|['’-])")
_OTHER_LETTER = regex.compile(r"[\p{L}--\p{ASCII}]", regex.V1)
_ENOUGH_CHARACTERS = 2000
_ENOUGH_SENTENCES = 40


def is_foreign(text: str) -> bool:
    """Whether a text is surely not in English.

    >>> is_foreign("Der Laden schließt um sechs."), is_foreign("We had a café au lait at the station.")
    (True, False)
    """
    is_sentence = text.rstrip(" \n\"'”’»)").endswith((*".?!。？！",))
    return _likeliest(text, SURELY_FOREIGN if is_sentence else SURELY_FOREIGN_PHRASE) != "en"


def is_foreign_pair(first: str, second: str) -> bool:
    """Two texts that are each probably in one other language are surely so."""
    return is_foreign(first) or is_foreign(second) or "en" != language_of(first) == language_of(second)


def language_of(text: str) -> str:
    """The likeliest of `KNOWN`, by its two letters."""
    return _likeliest(text, PROBABLY_FOREIGN)


def main_language(sentences: Sequence[str]) -> str:
    """Of a long text, which may open with an abstract in another language. It is English if half of it may be."""
    spread = sentences[:: max(1, len(sentences) // _ENOUGH_SENTENCES)]
    foreign = " ".join(sentence for sentence in spread if language_of(sentence) != "en")
    return language_of(foreign) if 2 * len(foreign) > len(" ".join(spread)) and is_foreign(foreign) else "en"


def foreign_among(texts: Sequence[str]) -> list[bool]:
    """For each text of a list. In a list that is mostly foreign, so is a text that is too short to tell."""
    if main_language(texts) == "en":
        return list(map(is_foreign, texts))
    return [not has_english_words(text) for text in texts]


def has_english_words(text: str) -> bool:
    """Most English can be told by this alone, in a small part of the identifier's time."""
    words = (text[:1].lower() + text[1:]).split()
    found = sum(word in _ENGLISH for word in words)
    if found == 0 or found * _WORDS_PER_ENGLISH_WORD < len(words):
        return False
    return _NOT_ENGLISH.isdisjoint(words) and (found > 1 or _OTHER_LETTER.search(text) is None)


def _likeliest(text: str, most_english: float) -> str:
    text = text[:_ENOUGH_CHARACTERS]
    if text.isupper() or (text.istitle() and text.endswith((".", "?", "!"))):
        text = text.lower()
    if has_english_words(text) or not _has_plain_words(text):
        return "en"
    probabilities = _probabilities(text)
    if probabilities["en"] >= most_english:
        return "en"
    return max(sorted(KNOWN - {"en"}), key=probabilities.__getitem__)


def _has_plain_words(text: str) -> bool:
    if not text.isascii() and 3 * len(OTHER_SCRIPT.findall(text)) > len(text):
        return True
    plain = len(_PLAIN_WORD.findall(text[:1].lower() + text[1:]))
    return plain >= _FEWEST_PLAIN_WORDS and (plain >= len(text.split()) / 3 or plain > 2 * _FEWEST_PLAIN_WORDS)


@lru_cache(maxsize=2**12)
def _probabilities(text: str) -> dict[str, float]:
    return {language: probability for language, probability in _identifier().rank(text) if language in KNOWN}


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # it takes most of a second to load

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
