"""Rules for what a clause claims: negation, modality, tense, conditions and hedges."""

import re
from random import Random

from .grammar import NEGATION, PRONOUN, conjugate, splice, uncapitalise
from .rules import CONTRASTS, EQUIVALENTS, any_of, replacements, rewrite, swap_words, unless, vary

_SUBJECT = rf"(?:{PRONOUN}|It|Tom|Mary|This|That|(?:The|My|Our|His|Her|Your|Their) [a-z]+)"
_OTHER_VERBS = """
    want,need,know,think,see,say,tell,take,make,go,come,give,get,live,work,play,speak,believe,understand,feel,
    call,use,meet,pay,enjoy,drink,sleep,hear,try,decide,expect,bring,wear,look,seem,talk,wait,change,watch>stop
"""
_VERBS = [
    conjugate(verb)
    for table in (CONTRASTS["verbs_with_object"], CONTRASTS["verbs_without_object"], _OTHER_VERBS)
    for verb in replacements(table)
    if " " not in verb
]
_BASE_OF_PAST = {past: base for base, _, past, _, _ in _VERBS if past != base}
_NEGATED = (
    {base: f"[don't|do not|never] {base}" for base, *_ in _VERBS}
    | {third: f"[doesn't {base}|does not {base}|never {third}]" for base, third, *_ in _VERBS}
    | {past: f"[didn't {base}|did not {base}|never {past}]" for past, base in _BASE_OF_PAST.items()}
)
_MAIN_VERB = re.compile(rf"^(?:{PRONOUN}|Tom|Mary|It) (\w+)|^(?:The|My|Our|His|Her) [a-z]+ (\w+ed)(?= (?:the|an?) )")
# Negating a question, or a sentence with one of these words, is ungrammatical or leaves the gist alone.
_RESISTS_NEGATION = r"\?|\b(?:some\w*|already|still|too|just|only|also|almost|rather|quite|several|but|\w+ly)\b"
_NEGATIVE_POLARITY = r"\?|\b(?:any\w*|yet|either|ever|even|at all|but|only|nor|until|much|help|mind|care|wait)\b"
_BASE_VERB = "(?:be|have|" + "|".join(sorted({base for base, *_ in _VERBS})) + r")\b"


def _negate_main_verb(text: str, rng: Random) -> str | None:
    found = _MAIN_VERB.match(text)
    verb = (found[1] or found[2]) if found else ""
    if not found or verb not in _NEGATED:
        return None
    return splice(text, found.end() - len(verb), found.end(), vary(_NEGATED[verb], rng))


def _drop_do_not(text: str, rng: Random) -> str | None:
    found = re.search(r"(?<=\w )(do|does|did)(?:n't| not) (\w+)", text)
    if not found:
        return None
    for base, third_person, past, *_ in _VERBS:
        if base == found[2]:
            return splice(text, *found.span(), {"do": base, "does": third_person, "did": past}[found[1]])
    return None


def _past_to_future(text: str, rng: Random) -> str | None:
    found = re.match(rf"(?:{PRONOUN}|Tom|Mary) (\w+)", text)
    if not found or found[1] not in _BASE_OF_PAST:
        return None
    return splice(text, *found.span(1), f"{vary('[will|will soon|might]', rng)} {_BASE_OF_PAST[found[1]]}")


add_negation = unless(
    f"{NEGATION.pattern}|{_RESISTS_NEGATION}",
    any_of(
        _negate_main_verb,
        rewrite(
            (r"(?<=\w )(is|are|was|were|should|would|could)(?= \w)", r"\1[ not|n't]"),
            (r"(?<=\w )(has|have|had)(?= (?:been|\w+ed)\b)", r"\1[ not|n't| never]"),
            (r"(?<=\w )will(?= \w)(?! of)", "[will not|won't|will never]"),
            (r"(?<=\w )can(?= \w)(?! of)", "[cannot|can't]"),
            (r"(\bmust|\bam|'m|'re|'ll)(?= \w)", r"\1 not"),
            (rf"^Please (?={_BASE_VERB})", "Please [don't|do not] "),
        ),
    ),
)
remove_negation = unless(
    _NEGATIVE_POLARITY,
    any_of(
        _drop_do_not,
        rewrite(
            (r"(?<=\w )(is|are|was|were|should|would|could|has|have|had|must)(?:n't| not)(?= \w)", r"\1"),
            (r"(?<=\w )(?:won't|will not)\b", "will"),
            (r"(?<=\w )(?:can't|cannot)\b", "can"),
            (r"(\bam|'m|'re|'s) not\b", r"\1"),
            (r"(?<=\w) never(?= \w)", ""),
            (r"^(?:Don't|Do not|Never) (?=\w)(?!you)", ""),
            (r"\b(are|were|have|has|had) no (?=[a-z]+[^s]s\b)", r"\1 [some |]"),
            (r"\bno longer\b", "still"),
        ),
    ),
)
swap_with = rewrite(
    (r"\bwithout(?= (?:an?|the|my|your|his|her|their|you|me|him|them)\b)", "with"),
    (r"(?<!\bdeal)(?<!\bdo)(?<!ed)(?<!ing)(?<!\bup)(?<!\balong)(?<!s) with(?= an? )", " without"),
)
reword_negation = unless(
    r"\?",
    rewrite(
        (r"\b(I|[Yy]ou|[Ww]e|[Tt]hey) have no (?!one|longer|more)", r"\1 [don't|do not] have any "),
        (r"\b([Hh]e|[Ss]he|Tom) has no (?!one|longer|more)", r"\1 [doesn't|does not] have any "),
        (r"\b(?:don't|do not) have any\b(?! of)", "have no"),
        (r"\b(?:doesn't|does not) have any\b(?! of)", "has no"),
        (r"\b(?:didn't|did not) have any\b(?! of)", "had no"),
        (r"\b([Tt]here (?:is|are|was|were)) no (?!one|longer|more)", r"\1n't any "),
        (r"\b(is|was|are|were) nothing\b(?! but)", r"\1n't anything"),
        (r"\b(?:don't|do not) (know|have|see|want|need) anything\b", r"\1 nothing"),
        (r"\b(is|are|was|were) no longer ([\w ]+)\.$", r"\1 not \2 any more."),
        (r"\b(is|are|am)(?:n't| not) ([\w ]+) any ?more\.$", r"\1 no longer \2."),
        (r"\b(have|has|had) never\b", r"\1 not ever"),
        (r"\bwill never\b", "won't ever"),
        (r"\b(I|[Hh]e|[Ss]he|Tom) (?:couldn't|could not)(?= (?!have|help|care|be\b))", r"\1 was unable to"),
        (r"\b([Ww]e|[Tt]hey) (?:can't|cannot)(?= (?!have|help|be\b))", r"\1 are [unable|not able] to"),
        (r"\bI (?:can't|cannot)(?= (?!have|help|be\b|believe|wait|stand))", "I am [unable|not able] to"),
        (r"(?<!have )(?<!has )(?<!had )\bfailed to\b", "did not[ manage to|]"),
        (r"\b(?:don't|do not) like\b", "dislike"),
        (r"\b(?:don't|do not) agree\b", "disagree"),
        (r"\b(?:haven't|have not) ([\w ]+) yet\.$", r"still haven't \1."),
        (r"\bwithout any\b(?! of)", "with no"),
    ),
)

change_modal = unless(
    r"\?|likely|\b(?:think|hope|believe|if|no|whatever)\b",
    rewrite(
        (rf"\bmust (?!be\b|have\b|say|admit)(?={_BASE_VERB})", "[may|need not|can|might] "),
        (rf"\b(?:may|might) (?={_BASE_VERB})(?!have)", "[must|will definitely|cannot] "),
        (rf"\bshould (?={_BASE_VERB})(?!have|like)", "[might|need not] "),
        (rf"(?<=\w )can (?={_BASE_VERB})", "must "),
        (rf"(?<=\w )will (?={_BASE_VERB})", "[might|may] "),
        (rf"\b({PRONOUN}) (?:have|has) to\b", r"\1 [may|might]"),
        (r"\b(?:don't|doesn't) have to\b", "must not"),
        (r"\b(?:mustn't|must not)\b", "need not"),
        (r"\b(?:allowed|permitted) to\b", "required to"),
        (r"\b(?:required|obliged|forced) to\b", "allowed to"),
    ),
)
reword_modal = unless(
    rf"\?|{NEGATION.pattern}",
    rewrite(
        (r"\b(I|[Yy]ou|[Ww]e|[Tt]hey) must (?!be\b|have\b)", r"\1 [have|need] to "),
        (r"\b([Hh]e|[Ss]he|Tom) must (?!be\b|have\b)", r"\1 [has|needs] to "),
        (rf"^({PRONOUN}|Tom) (?:have|has|needs?) to\b", r"\1 must"),
        (r"(?<=\w )should (?!like|I\b|we\b|you\b)", "ought to "),
        (r"\bought to\b", "should"),
        (r"\b([Ww]e|[Tt]hey) can (?=[a-z])", r"\1 are able to "),
        (r"\b([Hh]e|[Ss]he|Tom) can (?=[a-z])", r"\1 is able to "),
        (r"\b([Hh]e|[Ss]he|Tom|[Ii]t) will (?=[a-z])", r"\1 is going to "),
        (rf"\b(?:is|are|am) going to (?={_BASE_VERB})(?!work|sleep)", "will "),
    ),
)
change_tense = unless(
    r"\b(?:yesterday|ago|last|when|if|that|and|but|was|were|had|could|would|\d{4})\b|^.{60}",
    any_of(
        _past_to_future,
        rewrite(
            (rf"^({_SUBJECT}) (?:is|are|am) (?!\w+ing\b|going|not)(?=[a-z])", r"\1 used to be "),
            (rf"^({PRONOUN}) (?:has|have) (?:already )?been (?=\w+ed\b)", r"\1 will be "),
            (rf"^({_SUBJECT}) will be\b(?!.*\b(?:tomorrow|next|soon))", r"\1 used to be"),
        ),
    ),
)

_CLAUSE = r"[^,;:\"?]+"
_REAL_IF = r"(?<!\beven)(?<!\bas)(?<!know)(?<!ask)(?<!asked)(?<!wonder)(?<!wondered)(?<!see)(?<!sure)(?<!\bme)"
# "If you like" and its kin are politeness: nothing depends on them.
_IDLE_IF = (
    r"\?|\bif (?:you (?:like|want|wish|will|don't mind|ask)|I may|I were|possible|necessary)"
    r"|\b(?:wonder|know|would|could|ask|tell me|see if|even if|as if|mind)|'d\b"
)

change_condition = unless(
    _IDLE_IF,
    rewrite(
        (rf"^(?:If|Unless) {_CLAUSE}, (?:then )?(?=(?:I|you|he|she|we|they|it|the|there)\b)", ""),
        (rf"^({_CLAUSE} {_CLAUSE} \w+){_REAL_IF},? (?:if|unless|except|provided that) {_CLAUSE}\.$", r"\1."),
        (r"^((?:Don't|Do not|You can|You can't|\w+ will|\w+ won't) [\w' ]+) until [\w' ]+\.$", r"\1."),
        (r"\bunless\b", "[if|because]"),
        (r"^Unless\b", "If"),
        (
            rf"{_REAL_IF}(?<!only) if (?=(?:I|you|he|she|we|they|it|the)\b)(?!.*\b(?:not|n't|were|had)\b)",
            " unless ",
        ),
        (r"^If (?=(?:you|he|she|we|they|it|the)\b)(?!.*(?:not|n't|were|had)\b)", "[Unless|Even if] "),
        (r"\bexcept(?: for)?\b(?! that| when| in| to)", "including"),
        (r"\bonly (if|when)\b", r"even \1"),
        (r"(?<=\w )because(?= (?!of))", "[although|even though]"),
    ),
)
reword_condition = any_of(
    swap_words(EQUIVALENTS["conditions"]),
    unless(
        _IDLE_IF,
        rewrite(
            (
                r"^If (?=(?:you|we|they|he|she|it|the)\b)(?!.*(?:were|had|would)\b)",
                "[Provided that|In the event that] ",
            ),
            (
                r"\b[Uu]nless (you|we|they|I) (?!are|were|have|had|am|can|want|\w+ed\b)(?=[a-z])",
                r"if \1 don't ",
            ),
            (r"\b[Uu]nless (\w+) (is|are)\b", r"if \1 \2 not"),
            (r"\b[Ii]f (you|we|they|I) (?:don't|do not) (?!mind|want|like|know|have)", r"unless \1 "),
            (r"\bexcept (?=(?:the|[A-Z]\w+|me|him)\b)", "[apart from|other than|except for] "),
            (
                r"(?<=\w )(?<!is )(?<!just )(?<!not )(?<!'s )because(?= (?:I|he|she|it|we|they|the)\b)",
                "[since|as]",
            ),
        ),
    ),
)

_drop_hedge = rewrite(
    (r"(?<=\w) (?:probably|possibly|allegedly|reportedly|supposedly|apparently)(?= [a-z])", ""),
    (r"(?<=\w) (?:almost|nearly)(?= (?:died|drowned|missed|forgot|fell|lost|hit|killed|broke|won)\b)", ""),
    (r"^(?:Maybe|Perhaps|Apparently),? (?=\w+ \w)", ""),
    (r"\b(?:probably|possibly)\b", "[definitely|certainly]"),
    (r"\b([Hh]e|[Ss]he|[Ii]t|Tom|[Tt]his|[Tt]hat) (?:may|might|could) be\b", r"\1 is"),
    (r"\b([Ww]e|[Tt]hey|[Yy]ou) (?:may|might) have\b", r"\1 have"),
    (r"\bis (?:said|believed|thought|rumored|alleged) to be\b", "is"),
    (r"\b(?:is|are) (?:likely|expected) to\b", "will certainly"),
)
_add_hedge = rewrite(
    (rf"^({_SUBJECT}) (?:is|are) (?=[a-z])", r"\1 [may|might] be "),
    (rf"^((?:He|She|They|Tom|The [a-z]+)) (?=(?:{'|'.join(_BASE_OF_PAST)}) )", r"\1 [allegedly|supposedly] "),
    (rf"^({_SUBJECT}) will (?=[a-z])", r"\1 [might|could possibly] "),
)
change_hedge = unless(rf"\?|{NEGATION.pattern}", any_of(_drop_hedge, _drop_hedge, unless(r"^.{50}", _add_hedge)))
reword_hedge = any_of(
    swap_words(EQUIVALENTS["hedges"]),
    rewrite(
        (r"^(He|She|It|Tom|This|That) (?:may|might) be\b(?!.*\bbut\b)", r"\1 is [possibly|perhaps]"),
        (r"^(?:Maybe|Perhaps) (?=(?:I|he|she|it|we|they|Tom|the)\b)(?!.*should)", "It is possible that "),
        (r"^(\w+) will probably\b", r"\1 will [most likely|in all likelihood]"),
    ),
)


def restrict(text: str, rng: Random) -> str | None:
    """Add or remove the "only" that excludes everything else."""
    if found := re.match(r"Only (?=(?:the|a|an|Tom|you|he|she|I|we|they|[a-z]+s) )", text):
        return splice(text, *found.span(), "")
    if re.match(r"(?:He|She|We|They|Tom|Mary|You) (?:can|may|knows?|has|have|is allowed)\b", text):
        return None if NEGATION.search(text) or len(text) > 45 else f"Only {uncapitalise(text)}"
    return None
