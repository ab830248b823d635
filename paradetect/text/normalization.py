"""The one normalisation of text: NFC, white space and invisible characters.

It goes no further on purpose. NFKC or case folding would turn `10²` into `102` and `mW` into `MW`.
"""

import unicodedata

import regex

# Zero-width characters, soft hyphens, direction marks, variation selectors, and controls that are no space.
INVISIBLE_PATTERN = r"[\p{Default_Ignorable_Code_Point}\x00-\x08\x0e-\x1f\u007f-\u0084\u0086-\u009f]"
INVISIBLE = regex.compile(INVISIBLE_PATTERN)
# A letter of any script but Latin.
OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Latin}]", regex.V1)
# A character of a script that puts no spaces between its words.
UNSPACED_PATTERN = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー]"
UNSPACED = regex.compile(UNSPACED_PATTERN)


def count_words(text: str) -> int:
    """In a script without spaces, two characters are about one word."""
    spaced, characters = UNSPACED.subn(" ", text)
    if not characters:
        return len(text.split())
    return len(regex.findall(r"\w+", spaced)) + (characters + 1) // 2


def normalize(text: str) -> str:
    """`text` without invisible characters, composed, with single spaces between its words."""
    if not (text.isascii() and text.isprintable()):
        # Invisible characters go first: one between a letter and its accent would keep them apart.
        text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    return " ".join(text.split())
