"""The ways to write a rule: a table of words, a list of patterns, or a choice among other rules."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from random import Random

from ....text.function_words import read_table
from .grammar import capitalise, conjugate, plural, splice

# A rule makes one edit to a sentence, or gives None where it has no safe edit to make.
Rule = Callable[[str, Random], str | None]

WORD = re.compile(r"\w+(?:['-]\w+)*")
_INNERMOST_CHOICE = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")

# With no tagger, a word's part of speech is told from its neighbours.
_SUBJECT = r"\b(?:I|you|he|she|it|we|they|who|Tom|Mary)"
_ADVERB = r"(?: (?:not|never|always|often|usually|just|also|really|already|finally|\w{4,}ly))? $"
_BEFORE_VERB_FORM = (
    rf"(?:\b(?:I|you|we|they|to|will|would|can|could|should|must|please|let's|cannot)|n't|'ll){_ADVERB}|^$",
    rf"\b(?:he|she|it|who|Tom|Mary){_ADVERB}",
    rf"(?:{_SUBJECT}|^(?:The|My|His|Her|Our|Their) \w+){_ADVERB}",
    rf"(?:\b(?:has|have|had|been|be|was|were)(?:n't)?|'ve){_ADVERB}",
    rf"(?:\b(?:am|is|are|was|were|been|by)(?:n't)?|'m|'re){_ADVERB}",
)


def vary(template: str, rng: Random) -> str:
    """Pick one option of every "[this|that]", which may nest."""
    replaced = 1
    while replaced:
        template, replaced = _INNERMOST_CHOICE.subn(lambda found: rng.choice(found[1].split("|")), template)
    return template


def read_tables(name: str) -> dict[str, str]:
    return read_table(name, Path(__file__).parent)


CONTRASTS, EQUIVALENTS = read_tables("contrasts"), read_tables("equivalents")


def entries(table: str, separator: str = ";") -> list[str]:
    return [" ".join(entry.split()) for entry in table.split(separator) if entry.strip()]


def replacements(table: str, inflect: Callable[[str], str] = str) -> dict[str, list[str]]:
    """Read a word table, whose entries end in semicolons.

    In "a,b/c/d" each word can replace those beyond a slash. In "a>b,c" only a is ever replaced.
    """
    options: dict[str, list[str]] = defaultdict(list)
    for entry in entries(table):
        sides = [[inflect(word) for word in entries(side, ",")] for side in re.split("[/>]", entry)]
        replaceable = sides[:1] if ">" in entry else sides
        for side in replaceable:
            for word in side:
                options[word] += [other for others in sides if others is not side for other in others]
    return options


def swap_words(table: str, before: str = "", after: str = "", inflect: Callable[[str], str] = str) -> Rule:
    """Replace one word or phrase of the table, where the text around it matches `before` and `after`."""
    options = replacements(table, inflect)
    by_first_word = defaultdict(list)
    for phrase in sorted(options, key=len, reverse=True):
        by_first_word[phrase.split()[0]].append(phrase)
    opening = {capitalise(word): phrases for word, phrases in by_first_word.items()}
    vocabulary = frozenset(by_first_word) | frozenset(opening)
    fits_before, fits_after = re.compile(before, re.I), re.compile(rf"(?![\w-]|'[^s])(?:{after})")

    def rule(text: str, rng: Random) -> str | None:
        if vocabulary.isdisjoint(_words(text)):
            return None
        spots = []
        for word in WORD.finditer(text):
            start = word.start()
            phrases = opening if start == 0 else by_first_word
            for phrase in phrases.get(word[0], ()):
                end = start + len(phrase)
                if text[start + 1 : end] == phrase[1:] and fits_after.match(text, end):
                    if fits_before.search(text, 0, start):
                        spots.append((start, end, phrase))
                    break
        if not spots:
            return None
        start, end, phrase = rng.choice(spots)
        return splice(text, start, end, rng.choice(options[phrase]))

    return rule


@lru_cache(maxsize=64)
def _words(text: str) -> list[str]:
    # Dozens of tables are tried on one sentence in a row.
    return WORD.findall(text)


def swap_nouns(table: str, before: str = "", after: str = "") -> Rule:
    return any_of(swap_words(table, before, after), swap_words(table, before, after, plural))


def swap_verbs(table: str, after: str = "") -> Rule:
    """Like `swap_words`, in every form of the verbs. `after` stands for the complements that they share."""

    def in_form(form: int) -> Rule:
        return swap_words(table, _BEFORE_VERB_FORM[form], after, lambda verb: conjugate(verb)[form])

    return any_of(*map(in_form, range(len(_BEFORE_VERB_FORM))))


def rewrite(*patterns: tuple[str, str]) -> Rule:
    """Apply one (pattern, replacement) that matches. A replacement may hold groups and "[this|that]"."""
    compiled = [(re.compile(pattern), replacement) for pattern, replacement in patterns]

    def rule(text: str, rng: Random) -> str | None:
        matches = [(found, new) for pattern, new in compiled if (found := pattern.search(text))]
        if not matches:
            return None
        found, new = rng.choice(matches)
        return splice(text, *found.span(), found.expand(vary(new, rng)))

    return rule


def any_of(*rules: Rule) -> Rule:
    """Apply one of the rules that has an edit to make."""

    def rule(text: str, rng: Random) -> str | None:
        first = rng.randrange(len(rules))
        for candidate in rules[first:] + rules[:first]:
            edited = candidate(text, rng)
            if edited and edited != text:
                return edited
        return None

    return rule


def unless(pattern: str, rule: Rule) -> Rule:
    """Keep a rule away from sentences in which its label would be doubtful."""
    doubtful = re.compile(pattern, re.I)
    return lambda text, rng: None if doubtful.search(text) else rule(text, rng)
