"""Small edits that change what an English text says, and that a model tends to wave through."""

from collections.abc import Iterable, Sequence

import regex

from .function_words import FUNCTION_WORDS, read_table, word_set
from .tokens import Token
from .word_edits import WordEdit, stem

_TABLE = read_table("careful")
_GROUPS = [[regex.compile(line) for line in lines] for lines in _TABLE["replaced"].values()]
_TENSES = {tense: regex.compile(words) for tense, words in _TABLE["tenses"].items()}
_DROPPED = [regex.compile(rf"\b(?:{words})\b") for words in _TABLE["dropped"].values()]
_SCOPE = word_set(_TABLE["scope"])
_EMPTY = FUNCTION_WORDS | _SCOPE | word_set(_TABLE["courtesy"])
_ALSO_LIMITS = regex.compile(r"\b(?:just|alone|but|could|would|other than)\b")
_IDIOMS = regex.compile(_TABLE["idioms"])
_MOST_DROPPED_WORDS, _MOST_SCOPE_WORDS = 3, 6
# "Indian" is no other name than "India".
_ENDINGS = ("", "n", "an", "ian", "ese", "s", "es")


def _said(tokens: Iterable[Token]) -> str:
    return " ".join(token.form.lower() for token in tokens)


def replaces_a_careful_word(edit: WordEdit, is_question: bool) -> bool:
    """As "may" does in the place of "must". "Can I", "should I" and "do I" all ask the same."""
    old, new = map(_said, edit)
    for group in _GROUPS[2 * is_question :]:
        ours, theirs = ({line for line in group if line.fullmatch(words)} for words in (old, new))
        if ours and theirs and ours != theirs:
            return True
    return False


def changes_the_time(edit: WordEdit) -> bool:
    """As "was" does in the place of "is", or "repaired" in the place of "will repair"."""
    sides = [list(side) for side in edit]
    verbs = [side[-1].form.lower() if side else "" for side in sides]
    stems = {regex.sub(r"(?:ie[sd]|e?[sd]|[ey])$", "", verb) for verb in verbs}
    has_one_verb = len(stems) == 1 and verbs[0] != verbs[1] and FUNCTION_WORDS.isdisjoint(verbs)

    def tense(side: list[Token], verb: str) -> str | None:
        if has_one_verb and len(side) == 1:
            return "past" if verb.endswith("ed") else "present" if verb.endswith("s") else None
        helpers = _said(side[:-1] if has_one_verb else side)
        return next((name for name, words in _TENSES.items() if words.fullmatch(helpers)), None)

    tenses = set(map(tense, sides, verbs))
    # The present often speaks of what is to come, and what "has been" done "is" or "was" done.
    return tenses in ({"present", "past"}, {"future", "past"}, {"future", "done"})


def drops_a_careful_word(dropped: Sequence[Token], text: Sequence[Token], other: Sequence[Token]) -> bool:
    """Whether words that `text` has, and that nothing replaces, hold such a word as "only" or "probably"."""
    words, whole, others = _said(dropped), _said(text), _said(other)
    if len(dropped) > _MOST_DROPPED_WORDS:
        return False
    return any(line.search(words) and len(line.findall(whole)) > len(line.findall(others)) for line in _DROPPED)


def lost_limit(text: Sequence[Token], other: Sequence[Token]) -> str | None:
    """Such a word as "only" or "probably", if the other text has nothing of its own that could say it."""
    words, others = _said(text), _said(other)
    if new_content(other, text) or _ALSO_LIMITS.search(others) or negations(other) > negations(text):
        return None
    return next((found[0] for line in _DROPPED[1:] if (found := line.search(words)) and not line.search(others)), None)


def negations(words: Sequence[Token]) -> int:
    return len(_DROPPED[0].findall(_said(words)))


def new_content(words: Iterable[Token], other: Iterable[Token]) -> list[Token]:
    """The words that say something, and that the other text has in no form."""
    known = {stem(token.form) for token in other}
    return [token for token in words if token.form.lower() not in _EMPTY and stem(token.form) not in known]


def is_a_scope(words: Sequence[Token], other: Sequence[Token]) -> bool:
    """Whether a phrase such as "for residents" or "when the disk is full" says what the other text does not."""
    is_short = len(words) <= _MOST_SCOPE_WORDS and not _IDIOMS.fullmatch(_said(words))
    return is_short and words[0].form.lower() in _SCOPE and bool(new_content(words, other))


def drops_a_name(dropped: Sequence[Token], text: Sequence[Token], other: Sequence[Token]) -> bool:
    """Whether a name is left out of a list of names, as "and Ireland" may be."""
    is_an_item = len(dropped) <= _MOST_SCOPE_WORDS and {"and", "or"} & {dropped[0].form, dropped[-1].form}
    return (
        bool(is_an_item)
        and any(token.form[0].isupper() for token in new_content(dropped, other))
        and not _is_a_title(text)
    )


def replaces_a_name(edit: WordEdit, old: Sequence[Token], new: Sequence[Token]) -> bool:
    """Whether each side is a name that the other text lacks, and not its short form."""
    if not all(side and all(token.form[0].isupper() and token.form != "I" for token in side) for side in edit):
        return False
    if _opens_a_sentence(edit.old[0], old) or _opens_a_sentence(edit.new[0], new) or _is_a_title(old):
        return False
    ours, theirs = sorted(("".join(token.form for token in side) for side in edit), key=len)
    is_short_form = ours.isupper() and regex.match(".*".join(map(regex.escape, ours)), theirs.upper())
    is_derived = any(theirs.lower() in (ours.lower() + end, ours.lower()[:-1] + end) for end in _ENDINGS)
    is_elsewhere = _said(edit.old) in _said(new).split() or _said(edit.new) in _said(old).split()
    return not (is_short_form or is_derived or is_elsewhere)


def _is_a_title(words: Sequence[Token]) -> bool:
    """In which every word has a capital."""
    return (
        all(token.form[0].isupper() for token in words if token.form.isalpha() and token.form not in FUNCTION_WORDS)
        and len(words) > 3
    )


def _opens_a_sentence(word: Token, words: Sequence[Token]) -> bool:
    """Or follows other punctuation, after which a capital says little."""
    place = words.index(word)
    return place == 0 or words[place - 1].end + 1 < word.start
