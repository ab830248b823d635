"""Score pairs with any model: a word model, a transformer on one of the backends, or an entailment model."""

from functools import cached_property
from typing import Any

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from ..errors import InputError
from ..text.language import foreign_among, is_foreign_pair
from ..text.values import replaces_a_value
from .backends import Backend, make_backend
from .base_scorer import BaseScorer, Judgement, Outputs, Row, Texts
from .classifiers import (
    LANGUAGE_KEY,
    LATIN_ONLY_KEY,
    MANY,
    check_classifier,
    is_ours,
    is_word_model,
    read_labels,
    token_limit,
)
from .focus import spell_out_notation
from .workers import use_one_thread_if_forked

__all__ = ["Judgement", "Scorer", "Texts"]

# By whether the first text entails the second, and whether the second entails the first.
_RELATIONS = {(True, True): "same", (True, False): "drops", (False, True): "adds", (False, False): "differs"}


class Scorer(BaseScorer):
    def __init__(
        self, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, backend: str, positive_label: str | int | None
    ) -> None:
        check_classifier(model, tokenizer)
        super().__init__(model, tokenizer)
        self.labels = read_labels(model.config, positive_label)
        self.positive = self.labels.positive
        self.max_tokens = token_limit(model, tokenizer)
        self.word_model = is_word_model(model.config)
        self.is_ours = is_ours(model.config)
        self.latin_only = getattr(model.config, LATIN_ONLY_KEY, False)
        # An entailment model needs the shared sentences: what one text adds may follow from them.
        self.hides_shared_sentences = self.is_ours and not self.labels.is_entailment
        # "en", `MANY`, or None for a model that does not say.
        self.language: str | None = getattr(model.config, LANGUAGE_KEY, None)
        self.backend = make_backend(model, backend)
        self._backend_name = self.backend.name

    def __getstate__(self) -> dict[str, Any]:
        """A backend cannot be pickled, so a copy makes its own."""
        return {name: value for name, value in vars(self).items() if name != "backend"}

    @cached_property
    def backend(self) -> Backend:
        return make_backend(self.model, self._backend_name)

    @property
    def positive_label(self) -> int | None:
        """The `positive_label` with which another copy of the model is read as this one is."""
        return self.positive if self.labels.was_named else None

    @torch.no_grad()
    def judge(self, pairs: list[Texts], threshold: float, max_rows: int | None = None) -> list[Judgement]:
        """A judgement for each pair. An entailment model is asked both ways, and also gives the relation."""
        if not self.labels.is_entailment:
            return super().judge(pairs, threshold, max_rows)
        both_ways = [*pairs, *((second, first) for first, second in pairs)]
        asked = dict(zip(both_ways, self.entailment(both_ways, max_rows=max_rows), strict=True))
        return [self._relate(pair, asked, threshold) for pair in pairs]

    @torch.no_grad()
    def entailment(self, pairs: list[Texts], max_rows: int | None = None) -> list[Judgement]:
        """For each normalised `(premise, hypothesis)`, the probability that the premise entails the hypothesis.

        The score is given even where `truncated`, `unreadable` or `foreign` is set, so look at those too. With our
        own models it is 0 where the hypothesis has an amount of the premise in another unit, and with
        the multilingual one also where it has another number in its place.
        Identical texts score 1 with no model call.
        """
        if not self.labels.is_entailment:
            name = self.model.name_or_path or "The model"
            raise InputError(f"{name} does not judge entailment: use the strict model, or another NLI classifier.")
        judgements = self._ask(pairs, max_rows)
        if self.is_ours:
            for pair, judgement in zip(pairs, judgements, strict=True):
                if replaces_a_value(*pair, any_number=self.language == MANY):
                    judgement.score = 0.0
        return judgements

    def cannot_read(self, text: str) -> bool:
        """Whether one normalised text is mostly unknown to the model."""
        return self._is_unreadable((text, text), self._tokenize([(text, text)]), 0)

    def foreign_among(self, texts: list[str]) -> list[bool]:
        """For each text of one list, whether the model is for English and the text is in another language."""
        return foreign_among(texts) if self.language == "en" else [False] * len(texts)

    def is_too_long(self, text: str) -> bool:
        """Whether one normalised text and another of its length would be truncated."""
        # No token is shorter than a byte, and at most eight are added, so a short text need not be tokenized.
        if 2 * len(text.encode()) + 8 <= self.max_tokens:
            return False
        return self._is_too_long(self._tokenize([(text, text)]), 0)

    def _relate(self, pair: Texts, asked: dict[Texts, Judgement], threshold: float) -> Judgement:
        """Join a pair's two directions. One whose hypothesis the model could not read in full counts for nothing."""
        first, second = pair
        forward, backward = asked[first, second], asked[second, first]
        joined = Judgement(
            truncated=forward.truncated or backward.truncated,
            unreadable=forward.unreadable or backward.unreadable,
            foreign=forward.foreign,
        )
        entails = []
        for direction, hypothesis in ((forward, second), (backward, first)):
            # Truncation cuts the longer text first, so a short hypothesis is whole even if its premise is not.
            if joined.unreadable or (joined.truncated and self.is_too_long(spell_out_notation(hypothesis))):
                joined.score = 0.0
                entails.append(False)
            else:
                joined.score = min(joined.score, direction.score)
                entails.append(direction.score >= threshold)
        joined.relation = _RELATIONS[entails[0], entails[1]]
        return joined

    def _encode(self, pairs: list[Texts], judgements: list[Judgement]) -> list[Row]:
        for pair, judgement in zip(pairs, judgements, strict=True):
            judgement.foreign = self.language == "en" and is_foreign_pair(*pair)
        if not self.word_model:
            pairs = [(spell_out_notation(first), spell_out_notation(second)) for first, second in pairs]
        return super()._encode(pairs, judgements)

    def _outputs(self, rows: list[Row], max_rows: int | None) -> list[Outputs]:
        """The backend's outputs, made again exactly where its rounding could have moved a score across 0.5.

        That band does not follow the caller's threshold, so that a pair has one score at every threshold.
        """
        use_one_thread_if_forked()
        outputs = self._run(self.backend.first, rows, max_rows)
        if self.backend.exact is not None:
            near = [row for row, one in enumerate(outputs) if abs(self._log_odds(one)) < self.backend.margin]
            exact = self._run(self.backend.exact, [rows[row] for row in near], max_rows)
            for row, found in zip(near, exact, strict=True):
                outputs[row] = found
        return outputs
