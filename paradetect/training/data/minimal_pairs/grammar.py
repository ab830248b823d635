"""Just enough English to keep an edited sentence grammatical."""

import re

from ....text.numbers import CARDINALS

AUXILIARY = "(?:am|is|are|was|were|will|would|can|could|should|must|may|might|do|does|did|has|have|had)"
DETERMINER = "(?:the|a|an|my|your|his|her|our|their|this|that|these|those)"
PREPOSITION = "(?:in|on|at|to|for|from|with|by|of|about|into|after|before|during|near|under|over|without)"
PRONOUN = "(?:I|[Yy]ou|[Hh]e|[Ss]he|[Ww]e|[Tt]hey)"
NEGATION = re.compile(r"n't\b|\b(?:not|no|never|cannot|none|nobody|nothing|nowhere|neither|nor|hardly|without)\b", re.I)

# Words that have a capital only because they open a sentence.
_COMMON_OPENERS = re.compile(
    r"(?:the|a|an|my|your|his|her|our|their|this|that|these|those|you|he|she|it|we|they|there|some|many|most"
    r"|all|every\w*|some\w+|no|nobody|people|if|when|please|do|don't|let|come|go|take|call|tell|ask|give|get"
    r"|be|keep|put|try|use|make|stay|wait|turn|open|close|bring|send|check|just|one|two|three|in|on|at)\b",
    re.I,
)
_IRREGULAR_VERBS = """
    arise arose arisen, begin began begun, break broke broken, bring brought brought, build built built,
    buy bought bought, catch caught caught, choose chose chosen, come came come, cut cut cut, draw drew drawn,
    drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feel felt felt, find found found,
    fly flew flown, forbid forbade forbidden, forget forgot forgotten, freeze froze frozen, get got got,
    give gave given, go went gone, grow grew grown, hear heard heard, hide hid hidden, hold held held,
    keep kept kept, know knew known, leave left left, lend lent lent, lose lost lost, make made made,
    meet met met, pay paid paid, ride rode ridden, rise rose risen, run ran run, say said said, see saw seen,
    sell sold sold, send sent sent, show showed shown, shrink shrank shrunk, shut shut shut, sing sang sung,
    sit sat sat, sleep slept slept, speak spoke spoken, spend spent spent, stand stood stood, quit quit quit,
    steal stole stolen, swim swam swum, take took taken, teach taught taught, tell told told, put put put,
    think thought thought, throw threw thrown, understand understood understood, wake woke woken,
    wear wore worn, win won won, withdraw withdrew withdrawn, write wrote written, read read read,
    blow blew blown, weep wept wept, deal dealt dealt, beat beat beaten, set set set
"""
_PAST_FORMS = {base: forms for base, *forms in map(str.split, _IRREGULAR_VERBS.split(","))}
_DOUBLES_LAST_LETTER = re.compile(r"^(?:un)?[^aeiou]+[aeiou][bdgmnpt]$|(?:mit|begin|forbid|forget|occur|cancel)$")
_IRREGULAR_PLURALS = {
    "man": "men", "woman": "women", "child": "children", "wife": "wives", "knife": "knives", "foot": "feet",
    "tooth": "teeth", "mouse": "mice", "shelf": "shelves", "scarf": "scarves", "wolf": "wolves",
    "potato": "potatoes", "tomato": "tomatoes", "stomach": "stomachs",
}  # fmt: skip
SMALL_NUMBERS = [word for word, value in CARDINALS.items() if value < 20]
TENS = [word for word, value in CARDINALS.items() if value >= 20]


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalise(sentence: str) -> str | None:
    """The sentence as it reads in the middle of another; None if its first word may or may not be a name."""
    if re.match(r"(?:I|Tom|Mary|John)\b", sentence):
        return sentence
    return sentence[0].lower() + sentence[1:] if _COMMON_OPENERS.match(sentence) else None


def article(phrase: str) -> str:
    vowel_sound = r"(?!uni[^mn]|us[eu]|eu|one\b|ukr)[aeiou]|hour|honest|x-|8|1[18](?!\d)"
    return "an" if re.match(vowel_sound, phrase, re.I) else "a"


def splice(text: str, start: int, end: int, new: str) -> str:
    """Replace a span, mending the a or an before it and the sentence's capital."""
    head, tail = text[:start], new + text[end:]
    if not head:
        return capitalise(tail) if text[0].isupper() or text[0].isdigit() else tail
    if found := re.search(r"(?:^A|\ba)n? $", head):
        head = head[: found.start() + 1] + article(tail)[1:] + " "
    return head + tail


def plural(noun: str) -> str:
    if noun in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[noun]
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if re.search(r"(?:[sxz]|[cs]h|\bgo)$", noun) else "s")


def conjugate(verb: str) -> tuple[str, ...]:
    """Base, third person, past, past participle and -ing form of a verb, which may have a particle."""
    base, space, particle = verb.partition(" ")
    stem = base + base[-1] if _DOUBLES_LAST_LETTER.search(base) else base
    past = re.sub(r"(?<=[^aeiou])y$", "i", stem).removesuffix("e") + "ed"
    ing = re.sub(r"(?<!e)e$", "", re.sub(r"ie$", "y", stem)) + "ing"
    forms = (base, plural(base), *_PAST_FORMS.get(base, (past, past)), ing)
    return tuple(form + space + particle for form in forms)


def spell(number: int) -> str:
    """A whole number below a million, in words."""
    if number < 20:
        return SMALL_NUMBERS[number]
    if number < 100:
        return TENS[number // 10 - 2] + (f"-{spell(number % 10)}" if number % 10 else "")
    size, name = (100, "hundred") if number < 1000 else (1000, "thousand")
    count, rest = divmod(number, size)
    joint = " and " if rest < 100 else " "
    return f"{spell(count)} {name}" + (joint + spell(rest) if rest else "")


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
