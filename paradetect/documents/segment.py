"""Cut a text into words and sentences, with offsets into the text as it was given."""

import math
import re
import zlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import regex

from ..files.documents.blocks import Block
from ..files.documents.plain import plain_document
from ..text.function_words import STOP_WORDS, gist
from ..text.language import main_language
from ..text.normalization import UNSPACED
from ..text.sentences import sentence_breaks
from ..text.words import WORD, readable, with_spaces, word_key

# A longer stretch without a full stop is a list or a table, and is compared in pieces.
MAX_SENTENCE_WORDS = 60
STEM_LETTERS = 5
# In other languages than English, a word as short as this is taken for one such as "the" or "of".
MAX_FUNCTION_WORD_LETTERS = 3
# How many words of content there are for one character, in a script without spaces.
CHARACTER_WEIGHT = 0.4

_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|es|(?<!s)s|e)$")
_SHORT_SCRIPT = regex.compile(r"[\p{Han}\p{Hangul}\p{Katakana}\p{Thai}]")
_HIRAGANA = regex.compile(r"\p{Hiragana}")
_OPENING = "\"“„«‘'([$£€¿¡「『（"
_CLOSING = ".!?…%\"”»’')]。！？」』）"


@dataclass(frozen=True)
class Segmented:
    """Words are counted from 0, and a stretch of them runs from its first to one past its last."""

    text: str
    starts: np.ndarray  # each word's first character
    ends: np.ndarray
    keys: list[str]
    cuts: np.ndarray  # sentence i is the words cuts[i]:cuts[i + 1]
    blocks: tuple[Block, ...]

    @property
    def sentences(self) -> int:
        return len(self.cuts) - 1

    @cached_property
    def sentence_of(self) -> np.ndarray:
        return np.repeat(np.arange(self.sentences), np.diff(self.cuts))

    @cached_property
    def paragraph_of(self) -> np.ndarray:
        return np.searchsorted([block.start for block in self.blocks], self.starts, "right")

    @cached_property
    def first_alike(self) -> np.ndarray:
        """For each sentence, the first one that has the same words."""
        seen: dict[bytes, int] = {}
        spans = enumerate(pairwise(self.cuts.tolist()))
        return np.array([seen.setdefault(self.ids[first:stop].tobytes(), index) for index, (first, stop) in spans], int)

    @cached_property
    def ids(self) -> np.ndarray:
        return np.array([zlib.crc32(key.encode()) for key in self.keys], np.int64)

    @cached_property
    def stems(self) -> np.ndarray:
        """A number for each word's stem, and 0 for words such as "the" and "of"."""
        stems = np.array([_stem_id(key) for key in self.keys], np.int64)
        if self.language != "en":
            stems[[_is_function_word(key) for key in self.keys]] = 0
        return stems

    @cached_property
    def language(self) -> str:
        return main_language(list(map(self.sentence, range(self.sentences))))

    @cached_property
    def is_character(self) -> np.ndarray:
        """For each word, whether it is of a script without spaces, and so is only a part of a word."""
        return np.array([not key.isascii() and UNSPACED.match(key) is not None for key in self.keys], bool)

    @cached_property
    def weights(self) -> np.ndarray:
        """What each word is worth as evidence, where it is copied."""
        return np.where(self.is_character, CHARACTER_WEIGHT, 1.0) * (self.stems > 0)

    def stems_in(self, first: int, stop: int) -> set[int]:
        return set(self.stems[first:stop].tolist()) - {0}

    def words_of(self, sentence: int) -> tuple[int, int]:
        return int(self.cuts[sentence]), int(self.cuts[sentence + 1])

    def words_between(self, start: int, end: int) -> tuple[int, int]:
        """The words that begin within these characters."""
        first, stop = np.searchsorted(self.starts, [start, end]).tolist()
        return first, stop

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """The characters of a stretch of words, with the punctuation that clings to it."""
        start, end = int(self.starts[first]), int(self.ends[stop - 1])
        before, after = self.text[max(0, start - 3) : start], self.text[end : end + 5]
        opening_marks = len(before) - len(before.rstrip(_OPENING))
        closing_marks = len(after) - len(after.lstrip(_CLOSING))
        return start - opening_marks, end + closing_marks

    def sentence(self, index: int) -> str:
        return self.text[slice(*self.span(*self.words_of(index)))]

    def readable(self, first: int, stop: int) -> str:
        start, end = self.span(first, stop)
        return readable(self.text[start:end].encode(errors="replace").decode())

    def gist(self, sentence: int) -> str:
        return gist(self.keys[slice(*self.words_of(sentence))])


def segment(text: str, blocks: tuple[Block, ...] | None = None) -> Segmented:
    """Without `blocks`, the text is taken for a plain one."""
    blocks = plain_document(text).blocks if blocks is None else blocks
    spaced = with_spaces(text)
    spans = np.array([found.span() for found in WORD.finditer(spaced)], np.int64).reshape(-1, 2)
    keys = [word_key(text[start:end]) for start, end in spans.tolist()]
    breaks = [0, *sentence_breaks(spaced), *(block.start for block in blocks), len(text)]
    sentence_cuts = np.unique(np.searchsorted(spans[:, 0], breaks)).tolist()
    cuts = [cut for first, stop in pairwise(sentence_cuts) for cut in _piece_starts(first, stop)]
    return Segmented(text, spans[:, 0], spans[:, 1], keys, np.array([*cuts, len(keys)]), blocks)


def _piece_starts(first: int, stop: int) -> list[int]:
    """Where a sentence's pieces begin: as few as its length allows, and of equal size."""
    words = stop - first
    pieces = math.ceil(words / MAX_SENTENCE_WORDS)
    return [first + words * piece // pieces for piece in range(pieces)]


def _is_function_word(key: str) -> bool:
    """Japanese writes them in hiragana. Chinese and Korean words are all short."""
    if _SHORT_SCRIPT.match(key):
        return False
    return (len(key) <= MAX_FUNCTION_WORD_LETTERS and key.isalpha()) or _HIRAGANA.match(key) is not None


@lru_cache(maxsize=2**17)
def _stem_id(key: str) -> int:
    if key in STOP_WORDS:
        return 0
    return 1 + zlib.crc32((_ENDING.sub("", key)[:STEM_LETTERS] if key.isalpha() else key).encode())
