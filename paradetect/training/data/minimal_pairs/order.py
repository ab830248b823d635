"""Rules that move words: some moves swap who does what, others change nothing."""

import re
from random import Random

from .grammar import AUXILIARY, NEGATION, PREPOSITION, capitalise, conjugate, splice, uncapitalise
from .rules import CONTRASTS, any_of, entries, replacements, rewrite, unless, vary

_OBJECT_FORM = {"I": "me", "he": "him", "she": "her", "we": "us", "they": "them", "you": "you"}
_SUBJECT_FORM = {form: pronoun for pronoun, form in _OBJECT_FORM.items()}
_PEOPLE = "(?:teacher|doctor|police|boy|girl|man|woman|mother|father|brother|sister|friend|boss|wife|son|dog)"
_PERSON = rf"(?:Tom|Mary|John|(?:[Tt]he|[Mm]y) {_PEOPLE})"
_ENDS_PHRASE = rf"(?=[.,]| (?:{PREPOSITION}|the|an?|that|how|what|why|where|if|some|yesterday|last)\b)"
_TWO_PARTIES = re.compile(
    rf"^(?P<subject>I|He|She|We|They|{_PERSON}) "
    r"(?P<verb>(?:will |can |didn't |never )?\w+(?: (?:to|at|for))?) "
    rf"(?P<object>me|him|her(?=\.| (?:to|the|an?) )|us|them|{_PERSON}){_ENDS_PHRASE}"
)
_MUTUAL = r"\b(?:met|meet|married|marry|resembl\w+|dated?|is|was|are|were|am|talked|spoke|\w+self)\b"
_NAME = r"(?!I\b)[A-Z][a-z]+(?: [A-Z][a-z]+)?"
_WHOLE_NAME = rf"({_NAME})(?![\w'-]| [A-Z]| of\b)"
_TRANSITIVE = """
    write,paint,invite,help,call,see,hear,make,take,bring,kill,use,choose,discover,invent,design,clean,sign,
    publish,announce,adopt,examine,visit,watch,stop,check,change,solve,cancel,destroy,steal,drink,interrupt>ask
"""
_PARTICIPLES = {
    forms[2]: forms[3]
    for table in (CONTRASTS["verbs_with_object"], _TRANSITIVE)
    for forms in map(conjugate, replacements(table))
    if forms[0] not in entries("like,leave,enter,join,pass,miss,fail,lose,remember,forget,keep,spend,start,begin", ",")
}
_ACTIVE = re.compile(
    rf"^(I|He|She|We|They|{_PERSON}|The [a-z]+) (\w+) "
    r"(me|him|us|them|Tom|Mary|(?:the|an?|my|this|our) (?:new |old )?(?!lot|little|few)[a-z]+)"
    r"((?: (?:in|at|on|last|yesterday)\b(?: \w+){0,3})?)\.$"
)
_WHEN = (
    r"(?:yesterday|today|tomorrow|tonight"
    r"|(?:last|next|this|every) (?:night|morning|day|week|month|year|summer)"
    r"|on [A-Z][a-z]+days?|in (?:1[5-9]|20)\d\d|in the (?:morning|evening)|\w+ (?:days|weeks|years) ago)"
)
_SECOND_CLAUSE = r"\b(?:that|who|which|when|if|because|and|but|to|than|what|how|why|said|think|thought|know)\b"
_TAKES_CLAUSE = r"\b(?:know|ask|wonder|see|sure|tell|remember|forget|think|said|mind)"
_LINK = "(?:if|when|because|although|unless|after|before|while|as soon as)"
_PERSONAL = r"(?:I|you|he|she|it|we|they|Tom|Mary)\b"
_CLAUSE = r"(?:I|[Yy]ou|[Hh]e|[Ss]he|[Ii]t|[Ww]e|[Tt]hey|Tom|Mary|[Tt]he|[Mm]y)\b[\w' -]{5,}"
_OPPOSITE_COMPARATIVES = replacements(
    "taller/shorter; older/younger; bigger,larger/smaller; better/worse; faster/slower; higher/lower;"
    "stronger/weaker; heavier/lighter; richer/poorer; easier/harder; warmer/colder; more/less"
)
_THING = r"(?:(?:[Tt]he|[Mm]y|[Yy]our|[Tt]his|[Tt]hat|[Hh]is) [a-z]+|[A-Z][a-z]+)"
_COMPARISON = re.compile(
    rf"^(?!It|This is|That is|There|Nothing)({_THING}) is ((?:much |a little )?)"
    r"(\w+er|worse|more|less)((?: \w+)?) "
    rf"than ({_THING}|[a-z]+(?<!ever)(?<!usual)(?<!before)(?<!that)(?<!expected))\.$"
)


def _mid_sentence(phrase: str) -> str:
    return uncapitalise(phrase) or phrase


def _swap_parties(text: str, rng: Random) -> str | None:
    found = _TWO_PARTIES.match(text)
    # A present tense would have to agree with its new subject, and a later pronoun would lose its referent.
    if not found or re.search(r"\b(?:he|she|his|her|him|my|I|we|our|their)\b", text[found.end() :]):
        return None
    subject, verb, target = _mid_sentence(found["subject"]), found["verb"], found["object"]
    both_singular = not {subject, target} & {"I", "we", "they", "me", "us", "them"}
    tenseless = re.match(r"will |can |didn't |\w+ed\b|(?:told|gave|saw|took|taught|sent|lent|made|left)\b", verb)
    new_subject = _SUBJECT_FORM.get(target, target)
    if not (both_singular or tenseless) or new_subject == subject:
        return None
    return splice(text, *found.span(), f"{new_subject} {verb} {_OBJECT_FORM.get(subject, subject)}")


def _passive(subject: str, participle: str, agent: str, rest: str) -> str:
    subject = _SUBJECT_FORM.get(subject, subject)
    is_plural = re.search(r"(?:^we|^they|[^suiw]s|police|people|children|\bmen)$", subject)
    be = "were" if is_plural else "was"
    return capitalise(f"{subject} {be} {participle} by {_OBJECT_FORM.get(agent, agent)}{rest}.")


def make_passive(text: str, rng: Random) -> str | None:
    found = _ACTIVE.match(text)
    if not found or found[2] not in _PARTICIPLES:
        return None
    return _passive(found[3], _PARTICIPLES[found[2]], _mid_sentence(found[1]), found[4])


def _make_reversed_passive(text: str, rng: Random) -> str | None:
    found = _ACTIVE.match(text)
    if not found or found[2] not in _PARTICIPLES or not _TWO_PARTIES.match(text):
        return None
    return _passive(_mid_sentence(found[1]), _PARTICIPLES[found[2]], found[3], found[4])


def _compare(text: str, rng: Random, opposite: bool) -> str | None:
    if not (found := _COMPARISON.match(text)):
        return None
    first, degree, comparative, quality, second = found.groups()
    if opposite and comparative not in _OPPOSITE_COMPARATIVES:
        return None
    if second in (*_SUBJECT_FORM, "I") or second.endswith("s"):
        return None
    word = rng.choice(_OPPOSITE_COMPARATIVES[comparative]) if opposite else comparative
    first = _OBJECT_FORM.get(first.lower(), first.lower() if second.islower() else _mid_sentence(first))
    return capitalise(f"{second} is {degree}{word}{quality} than {first}.")


def _swap_cause(text: str, rng: Random) -> str | None:
    found = re.fullmatch(rf"({_CLAUSE}) (because|before|after) (?={_PERSONAL})({_CLAUSE})\.", text)
    if not found or re.search(r"\b(?:that|how|just|simply|only|should|long|soon|not)\b", found[1]):
        return None
    return capitalise(f"{found[3]} {found[2]} {_mid_sentence(found[1])}.")


swap_roles = any_of(
    unless(_MUTUAL, _swap_parties),
    _make_reversed_passive,
    lambda text, rng: _compare(text, rng, opposite=False),
)
swap_direction = any_of(
    _swap_cause,
    unless(
        r"\b(?:rang\w+|var\w+|distance|far)\b",
        rewrite(
            (rf"\bfrom {_WHOLE_NAME} (to|into) {_WHOLE_NAME}", r"from \3 \2 \1"),
            (r"\bfrom (\$?\d[\d.,]*\d%?) to (\$?\d[\d.,]*\d%?)(?![\w%]| [mb]illion)", r"from \2 to \1"),
            (r"\bfrom (the [a-z]+) to (the [a-z]+)(?=[.,?])", r"from \2 to \1"),
            (r"\b(prefers?) ([a-z]+) to ([a-z]+)(?=[.,?])", r"\1 \3 to \2"),
        ),
    ),
)


def _front_phrase(text: str, rng: Random) -> str | None:
    if found := re.fullmatch(rf"([\w' -]+ [\w']+) ({_WHEN})\.", text):
        if re.search(
            rf"{_SECOND_CLAUSE}|guess|hope|\b(?:{PREPOSITION}|until|since|almost|nearly|is|was|\w+er|early|late)$",
            found[1],
        ):
            return None
    elif found := re.fullmatch(rf"({_CLAUSE}) ({_LINK} (?={_PERSONAL}){_CLAUSE})\.", text):
        doubtful = rf"{_TAKES_CLAUSE}|(?:even|only|just|long|s)$"
        if re.search(doubtful, found[1]) or ("because" in text and NEGATION.search(found[1])):
            return None
    else:
        return None
    main = uncapitalise(found[1])
    return f"{capitalise(found[2])}, {main}." if main else None


def _postpone_phrase(text: str, rng: Random) -> str | None:
    found = re.fullmatch(rf"((?i:{_WHEN}|{_LINK} [\w' -]+)), (?!then)({_CLAUSE})\.", text)
    return f"{capitalise(found[2])} {found[1][0].lower()}{found[1][1:]}." if found else None


move_phrase = any_of(_front_phrase, _postpone_phrase)

_ITEM = r"(?!(?:then|why|how|more|so|not|all|others?|again|there|now|you|me|it|I|forth|down|out|no|two)\b)[a-z]+"
reorder_list = unless(
    r"\b(?:respectively|former|latter|first|then)\b",
    rewrite(
        (rf"(^(?=Tom|Mary)|\b(?!the |of )[a-z]+ ){_WHOLE_NAME} (and|or) {_WHOLE_NAME}", r"\1\4 \3 \2"),
        (rf"\b(?!the )([a-z]+) ({_NAME}), ({_NAME})(,? and) {_WHOLE_NAME}", r"\1 [\5, \2\4 \3|\3, \5\4 \2]"),
        (
            rf"\b({PREPOSITION}|both|between|is|are|was|likes?) ({_ITEM}) (and|or) ({_ITEM})(?=[.?])",
            r"\1 \4 \3 \2",
        ),
        (r"\b((?:an?|the) [a-z]+) (and|or) ((?:an?|the) [a-z]+)(?=[.?])", r"\3 \2 \1"),
        (r"\b([Nn]either|[Ee]ither) (\w+) (n?or) (\w+)(?=[.?])", r"\1 \4 \3 \2"),
    ),
)

_GIVE = "(gave|sent|showed|lent|handed|sold|offered|give|send|show|lend|Give|Send|Show|Lend)"
_IDIOMATIC_GIFT = "hand|moment|minute|call|break|ride|hug|kiss|chance|way|lift|look"
_GIFT = rf"((?:an?|the|my|your|his|some|this|that) (?!{_IDIOMATIC_GIFT})[a-z]+)"
_shift_words = rewrite(
    (rf"\b{_GIVE} (me|him|her|us|them|Tom|Mary) {_GIFT}(?=[.?])", r"\1 \3 to \2"),
    (rf"\b{_GIVE} {_GIFT} to (me|him|her|us|them|Tom|Mary)(?=[.?])", r"\1 \3 \2"),
    (rf"\b(bought|made|baked|buy) (me|him|her|us|Tom|Mary) {_GIFT}(?=[.?])", r"\1 \3 for \2"),
    (r"\b([Tt]urn(?:ed)?|[Ss]witch(?:ed)?) (on|off) ((?:the|your|my) [a-z]+)(?=[.?,])", r"\1 \3 \2"),
    (r"\b([Pp]ick(?:ed)? |[Cc]lean(?:ed)? )up ((?:the|your|my) [a-z]+)(?=[.?,])", r"\1\2 up"),
    (rf"\bfrom {_WHOLE_NAME} to {_WHOLE_NAME}(?<!day)(?<!ber)(?=[.,?])", r"to \2 from \1"),
    (
        r"^It(?: is|'s) (easy|hard|difficult|important|dangerous|impossible) to ([\w ]{5,30})\.$",
        r"To \2 is \1.",
    ),
    (r"^(Tom|Mary|John) (met|married|resembles|is married to) (Tom|Mary|John)\b(?!')", r"\3 \2 \1"),
)


def _cause_first(text: str, rng: Random) -> str | None:
    found = re.fullmatch(rf"({_CLAUSE}), so ({_CLAUSE})\.", text)
    return capitalise(f"{found[2]} because {_mid_sentence(found[1])}.") if found else None


restructure = any_of(_shift_words, _cause_first, lambda text, rng: _compare(text, rng, opposite=True))

reword_request = rewrite(
    (r"^Please (?!don't|do not)([\w' ]+)\.$", r"[Could you|Would you|Can you] [please |]\1?"),
    (r"^Please ([\w' ]+)\.$", r"\1, please."),
    (r"^(?:Could|Would|Can|Will) you please ([\w' ]+)\?$", r"Please \1."),
    (r"^(?:Could|Can) you (?=(?:please|tell|help|give|show|lend|send|bring|pass)\b)", "Would you "),
    (r"^(?:May|Can) I (?=(?:have|use|borrow|ask|see|take|go|come|speak)\b)", "[Could I|Is it OK if I] "),
    (r"^Do you want (?=to|an?\b|some)", "Would you like "),
    (r"^Would you like (?=to|an?\b|some)", "Do you want "),
    (r"^Let's (?!not)([\w' ]+)\.$", r"[Why don't we|Shall we] \1?"),
    (r"^How (?:do|can) I ([\w' ]+)\?$", r"[What is the way to|What should I do to|How would I] \1?"),
    (r"^Where is ((?:the|my|your) [a-z]+)\?$", r"[Can you tell me|Do you know] where \1 is?"),
)
_optional_that = rewrite(
    (
        rf"\b(think|thought|believe|said|says|know|knew|hope|sure) that (?={_PERSONAL}|the )",
        r"\1 ",
    ),
    (rf"\b(think|thought|believe|said|knew|hope) (?=(?:I|he|she|we|they|Tom) {AUXILIARY}\b)", r"\1 that "),
)


def _move_connective(text: str, rng: Random) -> str | None:
    if not (found := re.fullmatch(rf"(However|Therefore|Unfortunately|In fact|Of course), ({_CLAUSE})\.", text)):
        return None
    return f"{capitalise(found[2])}, {found[1].lower()}."


tidy = any_of(_optional_that, _move_connective)


def change_typography(text: str, rng: Random) -> str | None:
    """Type the sentence as people do in a hurry. Other capitals (mW, US) can carry meaning and stay."""
    lowered = re.sub(r"\b[A-Z][a-z]*\b", lambda word: word[0].lower(), text)
    bare = re.sub(r"(?<=[a-z]{2})[.?]$", "", text)
    return rng.choice([lowered, bare, lowered.rstrip("."), re.sub(r"(?<=[a-z])\.$", vary("[!|...]", rng), text)])
