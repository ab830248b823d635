"""Edit one fact in one side of a true rewording, so that the two labels differ in that edit alone."""

import re
from random import Random

from .minimal_pairs.generation import CHANGES, contradicts
from .minimal_pairs.grammar import splice
from .minimal_pairs.rules import WORD

# The kinds of change that still hold against a differently worded sentence, if it has the changed words too.
_KINDS = (
    *("number_changed", "date_changed", "unit_changed", "negation_added", "negation_removed", "antonym"),
    *("negative_prefix", "opposite_verb", "opposite_relation", "name_changed", "noun_changed"),
    *("quantifier_changed", "person_changed", "modal_changed"),
)
_NAME = r"[A-Z][a-z]+(?: [A-Z][a-z]+)*"
_PHRASE_END = r"(?=[,.;:!?]| (?:and|but|to|in|on|at|for|with|that|was|were|is|are|has|have|will)\b)"
# With no parser, these find the parts that a sentence stays whole without.
_REMOVABLE = [
    re.compile(pattern)
    for pattern in (
        # an adverb of manner, but no hedge or limit
        r"(?<=[a-z,]) (?!(?:prob|poss|near|hard|bare|rare|scarce|like|unlike|appar|alleg|report|approx|rough|most|part"
        r"|usual|actual|real|current|previous|final|definite|simp|especial|particular|complete|famil|suppl))"
        r"[a-z]{4,}ly\b",
        # an adjective between an article and its noun
        r"(?:(?<=\bthe)|(?<=\ba)|(?<=\ban)|(?<=\bhis)|(?<=\bher)|(?<=\btheir)|(?<=\bof)) "
        r"(?:[a-z]{3,}(?:ical|ional|ous|ful|less|able|ible|ish)|new|old|small|large|young|red|blue|black|white|local)"
        r"(?= (?!and|that|with|from|were|have)[a-z]{4,}\b)",
        # a place or a time
        rf"(?<=[a-z]) (?:in|at|on|near|during) (?:the )?(?:{_NAME}|\d{{4}}){_PHRASE_END}",
        # one of two names in a row
        r"(?<=[a-z,]) [A-Z][a-z]{2,}(?= [A-Z][a-z]{2,}\b)",
        # an aside, or a clause that adds to the sentence
        r" \([^()]{4,}\)",
        r", (?:which|who|where|including|and|but|while)\b[^,.;\"“”]{12,}(?=\.$)",
        r", (?:which|who)\b[^,.;\"“”]{12,},",
    )
]


def change_a_fact(text: str, other: str, rng: Random) -> str | None:
    """`text` with a change that `other`, its rewording, contradicts. None if no rule finds a safe one."""
    for kind in rng.sample(_KINDS, len(_KINDS)):
        rule, _ = CHANGES[kind]
        edited = rule(text, rng)
        if edited and contradicts(text, edited, other):
            return edited
    return None


def drop_a_fact(text: str, other: str, rng: Random) -> str | None:
    """`text` without a part that `other`, its rewording, plainly has. None if it has no such part."""
    shorter_texts = []
    for pattern in _REMOVABLE:
        for part in pattern.finditer(text):
            shorter = splice(text, part.start() + 1, part.end() + 1, "") if _is_inner(part) else _cut(part)
            lost = _long_words(part[0]) - _long_words(shorter)
            if lost and 2 * len(lost & _long_words(other)) >= len(lost):
                shorter_texts.append(shorter)
    return rng.choice(shorter_texts) if shorter_texts else None


def _is_inner(part: re.Match[str]) -> bool:
    """Whether the part stands between two spaces, so that an article before it may have to change."""
    return part[0].startswith(" ") and part.string[part.end() :].startswith(" ")


def _cut(part: re.Match[str]) -> str:
    return part.string[: part.start()] + part.string[part.end() :]


def _long_words(text: str) -> set[str]:
    return {word for word in WORD.findall(text.lower()) if len(word) > 3}
