"""Split a text into the words that `find_differences` compares, and tell numbers, negations and names."""

from dataclasses import dataclass

import regex

from .function_words import COMMONEST_WORDS, NEGATIONS, read_table, word_set
from .language import has_english_words, is_foreign, language_of
from .numbers import is_figure, numbers_among, with_english_numerals
from .tokens import Token, tokenize

_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]")
_PUNCTUATION = frozenset(".,;:!'\"()[]-–—…。、，；：！「」『』（）«»„¿¡")
_TITLES = word_set("mr mrs ms dr prof st mt")
_KNOWN_NAMES = word_set(read_table("words")["names"])


@dataclass(slots=True)
class Word:
    """A word, number or sign, at `start:end` of the original text."""

    form: str  # as written, but composed and with straight quotes
    key: str  # equal for words that line up: any case, "twelve" and "12", every negation
    kind: str  # "number", "negation", "name" or "wording"
    start: int
    end: int
    opens_sentence: bool = False  # or a quotation, or follows a colon: any word may have a capital there

    @property
    def is_punctuation(self) -> bool:
        return self.form in _PUNCTUATION

    @property
    def is_emoji(self) -> bool:
        return _EMOJI.match(self.form) is not None


def read_words(text: str, text_pair: str) -> tuple[list[Word], list[Word]]:
    """The words of both texts. They are read together since either may show that a word is a name."""
    first, second = language_of(text), language_of(text_pair)
    # A short text is often too short to tell, and is then most likely in its partner's language.
    if "en" in (first, second) and not (has_english_words(text) or has_english_words(text_pair)):
        first = second = language_of(f"{text} {text_pair}")
    sides = _read(text, first), _read(text_pair, second)
    names = {word.form for words in sides for word in words if word.kind == "name"}
    for words in sides:
        for word in words:
            may_be_name = word.kind == "wording" and word.opens_sentence and word.form.istitle()
            if may_be_name and (word.key in _KNOWN_NAMES or (word.form in names and word.key not in COMMONEST_WORDS)):
                word.kind = "name"
    return sides


def _read(text: str, language: str) -> list[Word]:
    in_english = with_english_numerals(text)
    words = _with_numbers_joined(tokenize(in_english), language)
    negations = NEGATIONS.get(language, NEGATIONS["en"])
    if language != "en" and text.isascii() and not is_foreign(text):
        negations |= NEGATIONS["en"]
    # German gives every noun a capital.
    capitals_tell = not text.isupper() and language != "de"
    opens_sentence = True
    previous = None
    for word in words:
        word.opens_sentence = opens_sentence
        if text[word.start : word.end] != in_english[word.start : word.end]:
            word.form = text[word.start : word.end]
        if word.key in negations or (word.kind != "number" and word.key.endswith("n't")):
            word.key, word.kind = "not", "negation"
        elif word.kind != "number" and capitals_tell and _has_name_capitals(word, previous):
            word.kind = "name"

        if word.form[-1].isalnum():
            opens_sentence = False
        elif word.form in ".!?:…":
            opens_sentence = not (previous and previous.key in _TITLES)
        elif word.form == '"' and previous and previous.end < word.start:
            opens_sentence = True
        previous = word
    return words


def _with_numbers_joined(tokens: list[Token], language: str) -> list[Word]:
    """Make one word of each number, such as "twenty-one" or "2.5 million", with its value as the key."""
    words = [Word(token.form, token.form.lower(), "wording", token.start, token.end) for token in tokens]
    joined = []
    place = 0
    for first, stop, value in numbers_among([word.key for word in words], language):
        form = " ".join(word.form for word in words[first:stop])
        key = form.lower() if value is None else f"={value}"
        joined += [*words[place:first], Word(form, key, "number", words[first].start, words[stop - 1].end)]
        place = stop
    return joined + words[place:]


def _has_name_capitals(word: Word, previous: Word | None) -> bool:
    if word.form == word.key or word.form == "I":
        return False
    has_only_first_capital = len(word.form) > 1 and word.form[1:] == word.key[1:]
    if has_only_first_capital:
        return not word.opens_sentence
    # IBM and iPhone are names anywhere, but after a figure such capitals spell a unit: 5 MW, 6 PM.
    is_unit = previous is not None and is_figure(previous.form.lower().rpartition(" ")[2])
    return not is_unit and (len(word.form) > 1 or not word.opens_sentence)
