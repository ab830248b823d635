"""Rules that replace one word or phrase."""

from .grammar import AUXILIARY, DETERMINER, PREPOSITION
from .rules import (
    CONTRASTS,
    EQUIVALENTS,
    Rule,
    any_of,
    replacements,
    rewrite,
    swap_nouns,
    swap_verbs,
    swap_words,
    unless,
)

_PHRASE_END = rf"[.,?!;]|$| (?:{PREPOSITION}|and|but|because|when|yesterday|today|tomorrow|again|now)\b"
_OBJECT = rf" (?:{DETERMINER}(?<!that)|some|all|\d+)\b"
_NO_OBJECT = r"[.,?!;]|$| (?:at|in|by|when|because|yesterday|last|\w+ly)\b"
_BEFORE_NOUN = rf"\b(?:{DETERMINER}|some|many|two|three|new|old|good|little|young|\w+'s) $"
_AFTER_NOUN = rf"{_PHRASE_END}| (?:{AUXILIARY}|who|that|\w+ed|\w+ing)\b"
_AFTER_BE = r"(?:\b(?:am|is|are|was|were|be|been|very|so|too|quite|really|feel|looks?|seems?)|'[sm]|'re) $"
_NOT_AN_IDIOM = r"(?! (?:deal|morning|evening|night|luck|school|friends?|enough|of|one|time|year)\b)"


def _swap_adjectives(table: str) -> Rule:
    return any_of(
        swap_words(table, _AFTER_BE, rf"{_NOT_AN_IDIOM}(?:{_PHRASE_END}| (?:than|that)\b)"),
        swap_words(table, rf"\b{DETERMINER} $", rf"{_NOT_AN_IDIOM} [a-z]"),
    )


# Opposites ask the same thing in a yes-or-no question, and alternatives name both anyway.
_OPEN_EITHER_WAY = rf"^{AUXILIARY} (?!I\b|you\b|we\b).*\?|\b(?:whether|or)\b"

swap_antonym = unless(
    _OPEN_EITHER_WAY,
    any_of(
        _swap_adjectives(CONTRASTS["adjectives"]),
        swap_nouns(CONTRASTS["abstract_nouns"], _BEFORE_NOUN, _AFTER_NOUN),
    ),
)
swap_opposite_verb = unless(
    _OPEN_EITHER_WAY,
    any_of(
        swap_verbs(CONTRASTS["verbs_with_object"], _OBJECT),
        swap_verbs(CONTRASTS["verbs_without_object"], _NO_OBJECT),
    ),
)
swap_relation = any_of(
    swap_words(CONTRASTS["relations"], r"(?<!\bat )$", r"(?! all\b| [A-Z])"),
    swap_words("before/after", r"(?<!look )(?<!looking )(?<!named )(?<!day )$", r" (?!all\b)\w"),
    swap_words(
        "over/under; at least/at most; up to>at least,more than; about>far more than,far less than",
        after=r" (?:[$£€]?\d|two|three|four|five|ten)",
    ),
    swap_words("on/off", r"\b(?:turn|switch)\w* (?:it|them|the \w+) $"),
)
swap_prefix = unless(_OPEN_EITHER_WAY, _swap_adjectives(CONTRASTS["negative_prefixes"]))
swap_noun = any_of(
    swap_nouns(CONTRASTS["count_nouns"], _BEFORE_NOUN, _AFTER_NOUN),
    swap_words(CONTRASTS["mass_nouns"], r"(?<!\ba )(?<!\ban )$", _AFTER_NOUN),
)
swap_name = swap_words(CONTRASTS["proper_nouns"], r"(?-i:(?:^|\b[a-z]+,? )$)", r"(?! [A-Z])")
swap_quantifier = unless(
    r"n't\b|\bnot\b|\?", swap_words(CONTRASTS["quantifiers"], r"(?<!\bthe )(?<!\bso )(?<!\bvery )(?<!\bat )$")
)
swap_person = unless(
    r"\b(?:\w+self|\w+selves|own)\b",
    any_of(
        swap_words("my/your/our/their; his>my,your", after=r" (?!way|best|mind|God)[a-z]"),
        swap_words("me/him/us/them", r"(?<!let )(?<!excuse )$"),
        swap_words("he/she", after=r"(?!.*\b(?:his|her|him|he|she)\b)"),
        rewrite((r"^We\b(?!.*\b(?:our|we|us)\b)", "[They|You]"), (r"^They\b(?!.*\b(?:the(?:ir|y|m))\b)", "We")),
    ),
)

use_synonym = any_of(
    _swap_adjectives(EQUIVALENTS["adjectives"]),
    swap_verbs(EQUIVALENTS["verbs_with_object"], _OBJECT),
    swap_verbs(EQUIVALENTS["verbs_without_object"], r"[.,?!;]|$| (?:at|when|because|yesterday|last)\b"),
    swap_verbs(EQUIVALENTS["verbs_with_infinitive"], r" to (?!the\b|me\b|an?\b)"),
    swap_nouns(EQUIVALENTS["nouns"], _BEFORE_NOUN, _AFTER_NOUN),
)
use_equivalent_phrase = swap_words(EQUIVALENTS["phrases"], r"(?<!how )(?<!very )(?<!\bso )(?<!\bas )(?<!\bnot )$")
respell = swap_words(EQUIVALENTS["spellings"], after="(?! of America)")
# A question would need its subject moved, and a clause cannot end in a contraction.
contract = unless(
    r"n't (?:I|you|he|she|it|we|they|there)\b|n't.*\?", swap_words(EQUIVALENTS["contractions"], after=r" \w")
)

_BE = r"(?:\b(?:am|is|are|was|were)|'m|'re|\b(?:it|that|he|she)'s) $"
_AFTER_PREDICATE = rf"{_PHRASE_END}| that\b"
_COMPLEMENTS = [(word, other) for word, others in replacements(CONTRASTS["complements"]).items() for other in others]

# "Absent" is "not present", and "not absent" is "present"; one "not" more or fewer reverses that.
negate_complement = swap_words(
    ";".join(f"{word}/not {other}; not {word}>{other}" for word, other in _COMPLEMENTS), _BE, _AFTER_PREDICATE
)
