"""Split a text into the words that `find_differences` compares, and tell numbers, negations and names."""

import unicodedata
from dataclasses import dataclass
from fractions import Fraction

import regex

from .normalization import INVISIBLE_PATTERN

# The characters that normalisation removes.
_INVISIBLE = regex.compile(INVISIBLE_PATTERN)
_TOKEN = regex.compile(
    r"""
      (?:(?<![\w)%\-−])[-−][$€£]?)? (?:[0-9]+|(?<![\w.])\.[0-9]+) (?:[.,:/][0-9]+)*
      (?:(?:st|nd|rd|th)\b|[⁺⁻]?\p{No}+|\^-?[0-9]+)?              # -5, 1,000.50, 6:30, 3rd, 10², 10^2
    | [\p{L}\p{N}--\p{Han}] [\p{L}\p{N}\p{M}--\p{Han}]* (?:(?i:(?<=n)['’]t)\b)?
    | (?<=\p{L}) ['’] (?i:s|d|m|re|ve|ll) \b
    | \S \p{M}*
    """,
    regex.VERBOSE | regex.VERSION1,
)
_PLAIN_NUMBER = regex.compile(r"(-?)((?:0|[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]*|(?=\.))(?:\.[0-9]+)?)")
_DIGIT = regex.compile(r"\p{N}")
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]")
_PUNCTUATION = frozenset(".,;:!'\"()[]-–—…")
_STRAIGHTEN = str.maketrans("’‘“”−‐‑", "''\"\"---")


def _words(table: str) -> list[str]:
    return table.split()


_CARDINALS = _words(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
)
_ORDINALS = _words(
    """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth"""
)
_VALUES = {
    word: value
    for words in (_CARDINALS, _ORDINALS)
    for word, value in zip(words, [*range(20), *range(20, 100, 10)], strict=False)
}
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
_NUMBER_WORD = regex.compile(rf"\b(?:{'|'.join([*_VALUES, *_SCALES])})\b", regex.IGNORECASE)
_NEGATIONS = frozenset(_words("not no never cannot none nobody nothing nowhere neither nor without non"))
_TITLES = frozenset(_words("mr mrs ms dr prof st mt"))
# At the start of a sentence a capital proves nothing, so only these count as names there.
_KNOWN_NAMES = frozenset(
    _words(
        """
        adam ahmed alex ali alice amy andrew ann anna anne barbara ben bob brian carlos carol charles charlie
        chris claire daniel dave david edward elena elizabeth emily emma eric fatima george hannah harry helen
        henry jack jacob james jane jason jennifer jessica jim joe john jose joseph juan julia karen kate
        laura linda lisa lucy luis maria mary matthew michael mike mohammed nancy oliver olivia paul peter
        priya rachel richard robert ryan sam sara sarah sophie steve steven susan thomas tim tom wei william
        africa america argentina asia australia austria belgium brazil britain canada china denmark egypt
        england europe finland france germany greece india indonesia iran iraq ireland israel italy japan
        korea mexico nigeria norway pakistan poland portugal russia scotland spain sweden switzerland ukraine
        amsterdam beijing berlin boston california chicago delhi dublin lisbon london madrid moscow mumbai
        oslo paris rome seattle sydney texas tokyo toronto vienna washington
        amazon boeing facebook google intel microsoft netflix samsung sony tesla toyota
        monday tuesday wednesday thursday friday saturday sunday
        january february april june july august september october november december
        """
    )
)
FUNCTION_WORDS = frozenset(
    _words("a an the of to in on at by for from with and or that it is are was were be has have had do did 's")
)


@dataclass(slots=True)
class Word:
    """A word, number or sign, at `start:end` of the original text."""

    form: str  # as written, but composed and with straight quotes
    key: str  # equal for words that line up: any case, "twelve" and "12", every negation
    kind: str  # "number", "negation", "name" or "wording"
    start: int
    end: int
    opens_sentence: bool = False

    @property
    def is_punctuation(self) -> bool:
        return self.form in _PUNCTUATION

    @property
    def is_emoji(self) -> bool:
        return _EMOJI.match(self.form) is not None


def read_words(text: str, text_pair: str) -> tuple[list[Word], list[Word]]:
    """The words of both texts. They are read together since either may show that a word is a name."""
    sides = _join_numbers(_split(text)), _join_numbers(_split(text_pair))
    names = {word.form for words in sides for word in words if word.kind == "name"}
    for words in sides:
        for word in words:
            if word.kind == "wording" and word.opens_sentence and word.form.istitle():
                is_name = word.key in _KNOWN_NAMES or (word.form in names and word.key not in FUNCTION_WORDS)
                word.kind = "name" if is_name else "wording"
    return sides


def spelled_values(text: str) -> set[Fraction]:
    """The values of a text's numbers, such as 21 for "twenty-one", if it has any in words."""
    words = _join_numbers(_split(text)) if _NUMBER_WORD.search(text) else []
    return {Fraction(word.key[1:]) for word in words if word.kind == "number" and word.key.startswith("=")}


def _split(text: str) -> list[Word]:
    hidden = {found.start() for found in _INVISIBLE.finditer(text)}
    offsets = [offset for offset in range(len(text)) if offset not in hidden]
    shouting = text.isupper()
    words: list[Word] = []
    opens_sentence = True
    for found in _TOKEN.finditer(_INVISIBLE.sub("", text)):
        form = unicodedata.normalize("NFC", found[0]).translate(_STRAIGHTEN)
        word = Word(form, form.lower(), "wording", offsets[found.start()], offsets[found.end() - 1] + 1)
        word.opens_sentence = opens_sentence
        previous = words[-1] if words else None
        if word.key in _SCALES or _DIGIT.search(form):
            word.kind = "number"
        elif word.key in _NEGATIONS or word.key.endswith("n't"):
            word.key, word.kind = "not", "negation"
        elif not shouting and _has_name_capitals(word, previous):
            word.kind = "name"

        if form[-1].isalnum():
            opens_sentence = False
        elif form in ".!?:…":
            opens_sentence = not (previous and previous.key in _TITLES)
        elif form == '"' and previous and previous.end < word.start:
            opens_sentence = True
        words.append(word)
    return words


def _has_name_capitals(word: Word, previous: Word | None) -> bool:
    if word.form == word.key or word.form == "I":
        return False
    if word.form[1:] == word.key[1:] and len(word.form) > 1:
        return not word.opens_sentence
    # IBM and iPhone are names anywhere, but after a number such capitals spell a unit: 5 MW, 6 PM.
    is_unit = previous is not None and previous.kind == "number"
    return not is_unit and (len(word.form) > 1 or not word.opens_sentence)


def _join_numbers(words: list[Word]) -> list[Word]:
    """Make one word of each number, such as "twenty-one" or "2.5 million", with its value as the key."""
    joined = []
    place = 0
    while place < len(words):
        word = words[place]
        may_open_number = word.kind == "number" or word.key in _VALUES or word.key in ("a", "minus")
        value, end = _read_number(words, place) if may_open_number else (None, place + 1)
        if value is not None:
            form = " ".join(part.form for part in words[place:end])
            word = Word(form, f"={value}", "number", word.start, words[end - 1].end, word.opens_sentence)
        joined.append(word)
        place = end
    return joined


def _digits_value(key: str) -> Fraction | None:
    """None for what must match letter for letter: 007, 6:30, 1.2.3, 10²."""
    found = _PLAIN_NUMBER.fullmatch(key.rstrip("stndrh")) if key[0] in "-.0123456789" and len(key) < 40 else None
    return Fraction(found[1] + found[2].replace(",", "")) if found and found[2] else None


def _read_number(words: list[Word], start: int) -> tuple[Fraction | None, int]:
    """The value of the number that starts at `start`, if one does, and where the next word starts."""
    keys = [word.key for word in words[start : start + 24]] + [""]
    sign = -1 if keys[0] == "minus" else 1
    place = 1 if sign < 0 else 0
    group = _digits_value(keys[place]) if keys[place] else None
    if group is None and keys[place] in _VALUES:
        group = Fraction(_VALUES[keys[place]])
    elif keys[place] == "a" and keys[place + 1] in _SCALES:
        group = Fraction(1)
    if group is None:
        return None, start + 1

    total = Fraction(0)
    # `room` bounds what may still be added: under 10 after "twenty", under 100 after "hundred".
    room = 10 if keys[place] in _VALUES and group >= 20 else 0
    place += 1
    while keys[place] and keys[place - 1] not in _ORDINALS:
        joint = keys[place] == "-" or (keys[place] == "and" and room >= 100)
        key = keys[place + joint]
        if key in _SCALES and keys[place] != "and":
            group, room = group * _SCALES[key], _SCALES[key] if key != "dozen" else 0
            if room >= 1000:
                total, group = total + group, Fraction(0)
        elif 0 < _VALUES.get(key, 0) < room:
            group, room = group + _VALUES[key], 10 if _VALUES[key] >= 20 else 0
        else:
            break
        place += 1 + joint
    return sign * (total + group), start + place
