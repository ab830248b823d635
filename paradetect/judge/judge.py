"""The judge: two texts are the same only if every difference between them is accounted for."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import regex
from scipy.special import expit, logit

from ..cache.memo import CacheMemo
from ..checkpoints.catalog import FIRST_OPINIONS, REQUEST_OPINIONS, bundled_name
from ..checkpoints.loading import shared_pipeline
from ..defaults import ENCODER, MULTILINGUAL_ENCODER
from ..pipeline.classifiers import MANY
from ..pipeline.task import ParaphraseDetectionPipeline
from ..text.language import is_foreign
from ..text.normalization import count_words, normalize
from ..text.word_edits import describe, differing_sentences
from .encoder import VECTOR_TYPE, SentenceEncoder, chunks_by_length, load_encoder
from .engine import FOREIGN, NOTES, TOO_LONG, UNREADABLE, Engine, fingerprint
from .rules import RULES, Relation, Texts
from .texts import Row

Model = str | os.PathLike[str] | ParaphraseDetectionPipeline
OnProgress = Callable[[str, int, int], None]
Pair = tuple[str, str]
Item = TypeVar("Item", str, Pair)

IDENTICAL = "identical text"
FORM = "only the form differs"
EQUAL_VALUES = "only the spelling of a value differs"
REWORDED = "only the wording differs"
_REASONS: dict[Relation, str] = {
    "drops": "the second text leaves something out",
    "adds": "the second text says more",
    "differs": "the meaning differs",
}
VECTORS_FILE, ANSWERS_FILE = "sentence-vectors.sqlite", "pair-scores.sqlite"
# In a longer sentence an entailment model overlooks a small change, although it still reads every word.
MAX_STATEMENT_WORDS = 120
# Between these log-odds a small model's answer is put to the large one. The range reaches far down, since the small
# one firmly refuses some plain rewordings. `python -m benchmarks.judge` measures what it costs.
DOUBTS = (-5.0, 3.0)
# Below this score in one direction, the other is not asked. It does not rise with the threshold: a pair has one score.
_HOPELESS = 0.01
_MOST_REASONS = 3
_TEXTS_PER_CHUNK, _PAIRS_PER_CHUNK = 512, 128
_OTHER_SCRIPT_WORD = regex.compile(r"[\p{L}--\p{Latin}]{2,}", regex.V1)


@dataclass(frozen=True)
class Policy:
    """What a door means by "the same"."""

    threshold: float
    # Whether the first text may say more than the second.
    one_way: bool = False
    # Without the rules, a passage that was reused with another number is still reused.
    rules: bool = True
    # Whether a verdict must tell "drops" from "differs", which may cost a second question.
    needs_relation: bool = False
    # Whether both texts are requests of one sender, on which the model for requests has a say too.
    of_one_sender: bool = False


class Verdict(NamedTuple):
    relation: Relation
    score: float
    reason: str
    note: str | None = None  # why the pair could not be judged
    by_model: bool = False
    is_contradicted: bool = False

    @property
    def same(self) -> bool:
        return self.relation == "same"


class Answer(NamedTuple):
    score: float
    note: str | None = None
    is_contradicted: bool = False


class Judge:
    """Holds the pair model, the encoder and the cache. Each model is loaded when it is first needed."""

    def __init__(
        self,
        model: Model = "default",
        encoder: str = ENCODER,
        device: str | None = None,
        cache: bool = True,
        on_progress: OnProgress | None = None,
        engine: Engine | None = None,
    ) -> None:
        self.model, self._encoder, self._device, self._cache = model, encoder, device, cache
        self._on_progress, self.engine = on_progress, engine or Engine()
        self.calls = 0

    @cached_property
    def detect(self) -> ParaphraseDetectionPipeline:
        return shared_pipeline(self.model, self._device)

    @cached_property
    def encoder(self) -> SentenceEncoder:
        """Beside a multilingual pair model, the default encoder gives way to its multilingual kin."""
        is_replaced = self._encoder == ENCODER and self.detect.scorer.language == MANY
        return load_encoder(MULTILINGUAL_ENCODER if is_replaced else self._encoder, self._device)

    def report(self, stage: str, done: int, total: int) -> None:
        if self._on_progress:
            self._on_progress(stage, done, total)

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, width), each of length one."""
        encoder = self.encoder
        memo = CacheMemo(VECTORS_FILE if self._cache else None, f"{encoder.key} {encoder.precision}", VECTOR_TYPE)
        found = self._kept(memo, "Embedding", texts, _TEXTS_PER_CHUNK, lambda some: self.engine.embed(encoder, some))
        return np.array(found, VECTOR_TYPE).reshape(len(texts), encoder.model.config.hidden_size)

    def unread(self, texts: list[str]) -> list[str | None]:
        """For each normalised text of one list, why the model cannot judge it, if it cannot."""
        scorer = self.detect.scorer

        def note(text: str, is_foreign: bool) -> str | None:
            if scorer.is_too_long(text):
                return TOO_LONG
            return FOREIGN if is_foreign else UNREADABLE if not text.isascii() and scorer.cannot_read(text) else None

        return list(map(note, texts, scorer.foreign_among(texts)))

    def verdicts(self, pairs: Sequence[Pair], policy: Policy) -> list[Verdict]:
        """The rules decide where they can. The model gets the rest, and of long texts only what differs."""
        found = {pair: by_rules(*pair, policy) for pair in pairs}
        parts = {pair: differing_sentences(*one) for pair, one in found.items() if not isinstance(one, Verdict)}
        judged = self._by_model(list(dict.fromkeys(part for some in parts.values() for part in some)), policy)
        for pair, some in parts.items():
            found[pair] = worst(judged[part] for part in some)
        return [verdict for pair in pairs if isinstance(verdict := found[pair], Verdict)]

    def verdicts_on_rows(self, pairs: Sequence[tuple[Row, Row]], policy: Policy) -> list[Verdict]:
        parts = [first.pairs_with(second, policy.one_way) for first, second in pairs]
        found = iter(self.verdicts([part for some in parts for part in some], policy))
        return [worst([next(found) for _ in some]) for some in parts]

    def answers(self, pairs: Sequence[Pair], stage: str = "Verifying") -> list[Answer]:
        """The bare answer on each normalised pair. An entailment model says whether the first implies the second."""
        if not pairs:
            return []
        if not self.detect.is_entailment_model:
            pairs = [(min(pair), max(pair)) for pair in pairs]
        found = {pair: Answer(0.0, note) for pair in pairs if (note := self._why_not_to_ask(*pair))}
        asked = [pair for pair in dict.fromkeys(pairs) if pair not in found]
        self.calls += len(asked)
        if small := self._helper(FIRST_OPINIONS):
            found |= self._ask(small, asked, stage)
            asked = [pair for pair in asked if DOUBTS[0] < logit(found[pair].score) < DOUBTS[1]]
        found |= self._ask(self.detect, asked, stage)
        return [found[pair] for pair in pairs]

    def _by_model(self, pairs: list[Pair], policy: Policy) -> dict[Pair, Verdict]:
        if not pairs:
            return {}
        is_directed = self.detect.is_entailment_model
        # The shorter text is the likelier not to imply the other, so that direction comes first.
        firsts = [pair if policy.one_way or len(pair[0]) <= len(pair[1]) else (pair[1], pair[0]) for pair in pairs]
        found = dict(zip(firsts, self.answers(firsts), strict=True))
        if policy.of_one_sender:
            found |= self._as_requests(found)
        if is_directed and not policy.one_way:
            least = 0 if policy.needs_relation else min(_HOPELESS, policy.threshold)
            seconds = [(b, a) for (a, b), one in found.items() if one.score >= least]
            found |= zip(seconds, self.answers(seconds), strict=True)

        def verdict(pair: Pair, asked: Pair) -> Verdict:
            forward, backward = (found.get(one, found[asked]) for one in (pair, (pair[1], pair[0])))
            if note := forward.note or (None if policy.one_way else backward.note):
                return Verdict("differs", 0.0, note, note)
            ahead, back = forward.score, backward.score
            score = ahead if policy.one_way else min(ahead, back)
            if score >= policy.threshold:
                return Verdict("same", score, REWORDED, by_model=True)
            relation: Relation = "differs"
            if max(ahead, back) >= policy.threshold and not policy.one_way:
                relation = "drops" if ahead > back else "adds"
            is_contradicted = forward.is_contradicted or backward.is_contradicted
            return Verdict(relation, score, describe(*pair) or _REASONS[relation], None, True, is_contradicted)

        return dict(zip(pairs, map(verdict, pairs, firsts), strict=True))

    def _helper(self, helpers: Mapping[str, str]) -> ParaphraseDetectionPipeline | None:
        name = helpers.get(bundled_name(Path(self.detect.model.name_or_path)) or "")
        return shared_pipeline(name, str(self.detect.model.device)) if name else None

    def _as_requests(self, answers: dict[Pair, Answer]) -> dict[Pair, Answer]:
        """Half of the log-odds are then those that each text asks for what the other does."""
        pairs = [pair for pair, answer in answers.items() if answer.score >= _HOPELESS and not answer.note]
        if not pairs or not (matching := self._helper(REQUEST_OPINIONS)):
            return {}
        asks = self._ask(matching, list(dict.fromkeys([*pairs, *((b, a) for a, b in pairs)])), "Verifying")
        scores = [[answers[a, b].score, asks[a, b].score, asks[b, a].score] for a, b in pairs]
        mixed = expit(logit(np.clip(scores, 1e-6, 1 - 1e-6)) @ [0.5, 0.25, 0.25])
        return {pair: Answer(float(score)) for pair, score in zip(pairs, mixed, strict=True)}

    def _why_not_to_ask(self, premise: str, statement: str) -> str | None:
        if not self.detect.is_entailment_model:
            return None
        if count_words(statement) > MAX_STATEMENT_WORDS:
            return TOO_LONG
        # An English model takes one word in another script for any other. It can only see that a word is still there.
        new_words = (word not in premise for word in _OTHER_SCRIPT_WORD.findall(statement))
        return UNREADABLE if self.detect.scorer.latin_only and any(new_words) else None

    def _ask(self, detect: ParaphraseDetectionPipeline, pairs: list[Pair], stage: str) -> dict[Pair, Answer]:
        if not pairs:
            return {}
        identity = f"answers of {fingerprint(detect)}" if self._cache else ""
        memo = CacheMemo(ANSWERS_FILE if self._cache else None, identity, np.float64)
        rows = self._kept(memo, stage, pairs, _PAIRS_PER_CHUNK, lambda chunks: self.engine.answer(detect, chunks))
        found = (Answer(float(score), NOTES[int(note)], bool(against)) for score, note, against in rows)
        return dict(zip(pairs, found, strict=True))

    def _kept(
        self,
        memo: CacheMemo,
        stage: str,
        items: Sequence[Item],
        chunk_size: int,
        run: Callable[[list[list[Item]]], Iterable[np.ndarray]],
    ) -> list[np.ndarray]:
        """A row for each item. `run` gets chunks of the distinct items that the cache lacks."""

        def compute(missing: list[Item]) -> Iterator[tuple[list[Item], np.ndarray]]:
            chunks, done = chunks_by_length(missing, chunk_size, lambda item: len("".join(item))), 0
            self.report(stage, done, len(missing))
            for chunk, rows in zip(chunks, run(chunks), strict=True):
                yield chunk, rows
                done += len(chunk)
                self.report(stage, done, len(missing))

        return memo.get(items, compute)


def by_rules(first: str, second: str, policy: Policy) -> Verdict | Pair:
    """The verdict if it needs no model, and else the two texts as the model should read them."""
    if first == second:
        return Verdict("same", 1.0, IDENTICAL)
    if not policy.rules:
        return normalize(first), normalize(second)
    texts = Texts(first, second, in_english=not (is_foreign(first) or is_foreign(second)))
    for rule in RULES:
        if differences := [one for one in rule(texts) if not (policy.one_way and one.relation == "drops")]:
            relations = {one.relation for one in differences}
            reasons = list(dict.fromkeys(one.reason for one in differences))
            # Among many values it is a guess which became which, and the differing words tell more.
            in_words = describe(*(side.text for side in texts.sides)) if reasons[_MOST_REASONS:] else None
            reason = in_words or "; ".join(reasons[:_MOST_REASONS])
            return Verdict(relations.pop() if len(relations) == 1 else "differs", 0.0, reason)
    if texts.differ_in_form_alone:
        is_respelt = texts.with_equal_spellings[1].lower() != texts.sides[1].text.lower()
        return Verdict("same", 1.0, EQUAL_VALUES if is_respelt else FORM)
    return texts.with_equal_spellings


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """Of the parts of one pair."""
    return min(verdicts, key=lambda verdict: (verdict.same, verdict.score))
