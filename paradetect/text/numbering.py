"""A list's own numbering, which is form, told from a number that is the content."""

from collections.abc import Sequence

import regex

from .function_words import FUNCTION_WORDS, word_set

_LABEL = regex.compile(
    r"""(?x) \s* (?:
        (?P<closed> [-*•▪–·◦‣] | \(? (?: \d{1,3} | [a-z] ) \) | \[\d{1,3}\] )
      | (?P<stopped> (?: (?i:q|question\ |no\.\ ?|\#)? \d{1,3} (?:\.\d{1,3})* | Q ) [.:] )
      | (?: Q | \# ) \d{1,4} | \d{1,3} (?:\.\d{1,3})+
    ) \s+ (?: [-–]\ )? (?= (?P<word> \p{L}[\p{L}']* ) )"""
)
_OPENERS = FUNCTION_WORDS | word_set("can could how may must please should what when where which who why will would")
_LEAST_ROWS = 3


def without_numbering(texts: Sequence[str]) -> list[str]:
    """A doubtful label goes only where most of the list has such labels, and no two are equal.

    >>> without_numbering(["Q1. How do I pay?", "1.1 Can I park?", "#7 bus: where is it?", "Fees", "Hours", "Pets"])
    ['How do I pay?', 'Can I park?', '#7 bus: where is it?', 'Fees', 'Hours', 'Pets']
    """
    labels = list(map(_LABEL.match, texts))
    capitalised = [label for label in labels if label and label["word"][0].isupper()]
    is_numbered = len({label[0] for label in capitalised}) == len(capitalised) >= max(_LEAST_ROWS, len(texts) / 2)
    # Among "#7 Bus times" and "#9 Bus times", the label is all that tells the rows apart.
    is_numbered &= len({label["word"] for label in capitalised}) > len(capitalised) / 2

    def is_form(label: regex.Match[str]) -> bool:
        word, rest = label["word"], label.string[label.end() :]
        opens_a_sentence = word.lower() in _OPENERS or (bool(label["stopped"]) and rest.endswith("?"))
        is_an_item = label[0].rstrip().endswith(".") and len(rest.split()) > 2
        return bool(label["closed"]) or (word[0].isupper() and (is_numbered or opens_a_sentence or is_an_item))

    return [
        text[label.end() :] if label and is_form(label) else text for text, label in zip(texts, labels, strict=True)
    ]
