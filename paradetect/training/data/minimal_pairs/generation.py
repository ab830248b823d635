"""Turn rules and templates into a balanced set of labelled pairs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from random import Random

from . import clauses, order, quantities, words
from .grammar import NEGATION
from .rules import WORD, Rule, any_of
from .templates import FRAMES, fill

# Each kind's rule, and its share of the pairs with that label that come from single sentences.
CHANGES: dict[str, tuple[Rule, int]] = {
    "number_changed": (quantities.change_number, 9),
    "date_changed": (quantities.change_date, 6),
    "unit_changed": (quantities.change_unit, 4),
    "code_changed": (quantities.change_code, 1),
    "negation_added": (clauses.add_negation, 6),
    "negation_removed": (clauses.remove_negation, 5),
    "with_without": (clauses.swap_with, 2),
    "negative_prefix": (words.swap_prefix, 3),
    "antonym": (words.swap_antonym, 8),
    "opposite_verb": (words.swap_opposite_verb, 8),
    "opposite_relation": (words.swap_relation, 5),
    "roles_swapped": (order.swap_roles, 5),
    "direction_swapped": (order.swap_direction, 2),
    "name_changed": (words.swap_name, 5),
    "noun_changed": (words.swap_noun, 9),
    "person_changed": (words.swap_person, 2),
    "quantifier_changed": (words.swap_quantifier, 4),
    "only_changed": (clauses.restrict, 1),
    "modal_changed": (clauses.change_modal, 4),
    "tense_changed": (clauses.change_tense, 2),
    "condition_changed": (clauses.change_condition, 5),
    "hedge_changed": (clauses.change_hedge, 4),
}
REWORDINGS: dict[str, tuple[Rule, int]] = {
    "number_rewritten": (quantities.rewrite_number, 10),
    "date_rewritten": (quantities.rewrite_date, 5),
    "unit_rewritten": (quantities.rewrite_unit, 6),
    "negation_reworded": (clauses.reword_negation, 6),
    "negated_complement": (words.negate_complement, 5),
    "contraction": (words.contract, 3),
    "synonym": (words.use_synonym, 18),
    "equivalent_phrase": (words.use_equivalent_phrase, 8),
    "spelling": (words.respell, 3),
    "passive": (order.make_passive, 4),
    "restructured": (order.restructure, 4),
    "list_reordered": (order.reorder_list, 5),
    "phrase_moved": (order.move_phrase, 7),
    "request_reworded": (order.reword_request, 3),
    "modal_reworded": (clauses.reword_modal, 4),
    "condition_reworded": (clauses.reword_condition, 4),
    "hedge_reworded": (clauses.reword_hedge, 3),
    "filler": (order.tidy, 1),
    "typography": (order.change_typography, 1),
}
# Changes that still hold against a differently worded sentence, provided it has the changed words too.
_LOCAL_CHANGES = (
    *("number_changed", "date_changed", "unit_changed", "negation_added", "negation_removed", "antonym"),
    *("negative_prefix", "opposite_verb", "opposite_relation", "name_changed", "noun_changed"),
    "quantifier_changed",
)
TEMPLATE_SHARE = 0.25
PARAPHRASE_SHARE = 0.2
_MOST_TRIES = 60_000  # sentences for one kind, which bounds the time spent on kinds that seldom apply

_reword = any_of(*(rule for kind, (rule, _) in REWORDINGS.items() if kind != "typography"))


@dataclass(frozen=True)
class MinimalPair:
    """Two texts, 1 if they mean the same and 0 if not, and the kind of edit that decides it."""

    text: str
    text_pair: str
    label: int
    kind: str


def generate(
    sentences: Sequence[str], paraphrases: Sequence[tuple[str, str]], count: int, seed: int
) -> list[MinimalPair]:
    """Make up to `count` distinct pairs, about half of each label; the same arguments give the same pairs.

    `sentences` are edited by rule. `paraphrases` are pairs known to mean the same: one side is changed to
    give a reworded negative. Templates make up about a quarter of the result, so little input gives
    few pairs.
    """
    rng = Random(seed)
    twins = list(islice(_from_paraphrases(paraphrases, rng), int(count * PARAPHRASE_SHARE / 2)))
    pool = _favour_short(sentences, rng)
    each_label = int(count * (1 - TEMPLATE_SHARE) / 2) - len(twins)
    changed = _from_sentences(pool, CHANGES, 0, each_label, rng)
    kept = _from_sentences(pool, REWORDINGS, 1, each_label, rng)
    pairs = _distinct([*chain(*twins), *chain(*zip(changed, kept, strict=False))])

    # Templates never run out, so they are tied to what the sentences gave, with some slack for duplicates.
    wanted = min(count - len(pairs), int(1.1 * len(pairs) * TEMPLATE_SHARE / (1 - TEMPLATE_SHARE)))
    pairs += _distinct(list(islice(_from_templates(rng), 2 * wanted)))[:wanted]
    rng.shuffle(pairs)
    return pairs


def _distinct(pairs: list[MinimalPair]) -> list[MinimalPair]:
    by_texts = {frozenset((pair.text, pair.text_pair)): pair for pair in pairs}
    return [pair for texts, pair in by_texts.items() if len(texts) == 2]


def _clean(sentence: str) -> str:
    return " ".join(sentence.replace("’", "'").split())


def _is_sentence(text: str) -> bool:
    return bool(re.fullmatch(r"[A-Z](?:(?!--| \" )[^\[\]*_])*[.?!]", text))


def _favour_short(sentences: Sequence[str], rng: Random) -> list[str]:
    """The well-formed sentences, shuffled. Training pays by the token, so long ones are thinned out."""
    pool = []
    for sentence in sentences:
        length = sentence.count(" ") + 1
        if 4 <= length <= 45 and rng.random() < (15 / length) ** 2:
            sentence = _clean(sentence)
            if _is_sentence(sentence):
                pool.append(sentence)
    pool = list(dict.fromkeys(pool))
    rng.shuffle(pool)
    return pool


def _disguise(text: str, text_pair: str, label: int, kind: str, rng: Random) -> MinimalPair:
    """Add rewordings at the same rate for both labels, so that the amount of change says nothing."""
    sides = [text, text_pair]
    rng.shuffle(sides)
    for _ in range(rng.choice([0, 1, 1, 2, 2, 3])):
        side = rng.randrange(2)
        reworded = _reword(sides[side], rng)
        if reworded and reworded not in (text, text_pair, *sides):
            sides[side] = reworded
    if rng.random() < 0.04:
        sides[0] = order.change_typography(sides[0], rng) or sides[0]
    return MinimalPair(sides[0], sides[1], label, kind)


def _edits(pool: list[str], kind: str, rule: Rule, label: int, rng: Random) -> Iterator[MinimalPair]:
    start = rng.randrange(len(pool) or 1)
    for sentence in islice(chain(pool[start:], pool[:start]), _MOST_TRIES):
        edited = rule(sentence, rng)
        if edited and edited != sentence:
            yield _disguise(sentence, edited, label, kind, rng)


def _from_sentences(
    pool: list[str], kinds: dict[str, tuple[Rule, int]], label: int, count: int, rng: Random
) -> list[MinimalPair]:
    """Take from each kind in turn by its share. What a rare kind cannot supply falls to the others."""
    streams = {kind: _edits(pool, kind, rule, label, rng) for kind, (rule, _) in kinds.items()}
    taken: Counter[str] = Counter()
    pairs: list[MinimalPair] = []
    while streams and len(pairs) < count:
        kind = min(streams, key=lambda kind: taken[kind] / kinds[kind][1])
        if pair := next(streams[kind], None):
            pairs.append(pair)
            taken[kind] += 1
        else:
            del streams[kind]
    return pairs


def _tokens(text: str) -> list[str]:
    return WORD.findall(text.lower())


def contradicts(original: str, edited: str, other: str) -> bool:
    """Whether the edit touched only words that `other` shares, and brought in none that it has."""
    before, after, shared = Counter(_tokens(original)), Counter(_tokens(edited)), set(_tokens(other))
    removed, added = set(before - after) - {"a", "an"}, set(after - before) - {"a", "an"}
    same_polarity = len(NEGATION.findall(original)) == len(NEGATION.findall(other))
    if not removed:  # an inserted "not": both sides must have the words around it
        place = next((i for i, word in enumerate(_tokens(edited)) if word in added), 0)
        removed = set(_tokens(original)[max(0, place - 1) : place + 1])
    return same_polarity and bool(removed) and removed <= shared and not added & shared


def _from_paraphrases(paraphrases: Sequence[tuple[str, str]], rng: Random) -> Iterator[tuple[MinimalPair, MinimalPair]]:
    """Real paraphrases, each with a twin in which one side has had its meaning changed."""
    taken: Counter[str] = Counter()
    for index in rng.sample(range(len(paraphrases)), len(paraphrases)):
        text, other = map(_clean, rng.sample(paraphrases[index], 2))
        ours, theirs = set(_tokens(text)), set(_tokens(other))
        length = max(text.count(" "), other.count(" ")) + 1
        # The corpora's looser pairs are doubtful positives, and would blur what the twins contrast.
        is_close = ours != theirs and len(ours & theirs) >= 0.45 * len(ours | theirs)
        if not is_close or not (_is_sentence(text) and _is_sentence(other)) or rng.random() > (15 / length) ** 3:
            continue
        for kind in sorted(_LOCAL_CHANGES, key=taken.__getitem__):
            edited = CHANGES[kind][0](text, rng)
            if edited and contradicts(text, edited, other):
                taken[kind] += 1
                yield (
                    MinimalPair(edited, other, 0, f"paraphrase_{kind}"),
                    MinimalPair(text, other, 1, "paraphrase"),
                )
                break


def _from_templates(rng: Random) -> Iterator[MinimalPair]:
    while True:
        for frame in rng.sample(FRAMES, len(FRAMES)):
            for label in (0, 1):
                text, text_pair, kind = fill(frame, label, rng)
                yield MinimalPair(text, text_pair, label, kind)
