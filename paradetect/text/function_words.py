"""English words that carry grammar rather than content, in lower case. Each set builds on the one before it.

Thresholds were tuned with these very sets, so adding or removing a word changes results.
"""


def word_set(*lines: str) -> frozenset[str]:
    return frozenset(" ".join(lines).split())


# So common that finding one in both texts means nothing.
COMMONEST_WORDS = word_set(
    "a an the it that",  # articles and pronouns
    "at by for from in of on to with",  # prepositions
    "and or",  # conjunctions
    "'s are be did do had has have is was were",  # auxiliary verbs
)

# A sentence keeps its gist without these. None of them is a negation or a number.
FUNCTION_WORDS = COMMONEST_WORDS | word_set(
    "he her his i its our she their they we you your",  # personal pronouns
    "such there these this those which who whom whose",  # other pronouns
    "as but into so than",  # prepositions and conjunctions
    "been being can could does may might will would",  # auxiliary and modal verbs
    "also then very",  # adverbs
)

NEGATIONS = word_set("cannot neither never no nobody non none nor not nothing nowhere without")

# These say nothing of where a sentence came from. They are the Glasgow stop list, as scikit-learn has it.
STOP_WORDS = (FUNCTION_WORDS | NEGATIONS) - word_set("'s did does non") | word_set(
    # Pronouns
    "anyone anything everyone everything hers herself him himself itself me mine my myself noone ours ourselves",
    "someone something them themselves us what whatever whoever yours yourself yourselves",
    # Quantities
    "all another any both each either enough every few least less many more most much other others own same several",
    "some whole one two three four five six eight nine ten eleven twelve fifteen twenty forty fifty sixty hundred",
    "first third last next former latter",
    # Prepositions
    "about above across after against along among amongst amoungst around before behind below beside besides between",
    "beyond down during except off onto out over per since through throughout thru toward towards under until up upon",
    "via within",
    # Conjunctions
    "although because how if though when whence whenever where whereafter whereas whereby wherein whereupon wherever",
    "whether while whither why yet",
    # Adverbs
    "afterwards again almost alone already always anyhow anyway anywhere back beforehand else elsewhere even ever",
    "everywhere formerly further hence here hereafter hereby herein hereupon however indeed latterly meanwhile",
    "moreover mostly namely nevertheless now often once only otherwise perhaps please rather somehow sometime",
    "sometimes somewhere still thence thereafter thereby therefore therein thereupon thus together too well",
    # Verbs
    "am became become becomes becoming call cant couldnt cry describe done fill find found get give go hasnt keep",
    "made move must put see seem seemed seeming seems should show take",
    # Nouns and adjectives
    "amount bill bottom detail due empty fire front full interest mill name part serious side sincere system thick",
    "thin top",
    # Abbreviations and parts of words
    "co con de eg etc ie inc ltd re un",
)
