"""Ask an entailment model whether premises support statements, and keep count of the questions."""

from collections.abc import Callable
from dataclasses import dataclass

import regex

from ..pipeline.scorer import Judgement, Scorer
from ..text.normalization import count_words
from .findings import FOREIGN, TOO_LONG, UNREADABLE

# A premise, and the statement that it may support.
Question = tuple[str, str]
OnProgress = Callable[[str, int, int], None]

# In a longer sentence the model overlooks a small change, although it still reads every word.
MAX_STATEMENT_WORDS = 120
_QUESTIONS_PER_CHUNK = 64
_OTHER_SCRIPT_WORD = regex.compile(r"[\p{L}--\p{Latin}]{2,}", regex.V1)


@dataclass(frozen=True)
class Answer:
    score: float
    # Whether the premise speaks against the statement, and is not merely silent on it.
    is_contradicted: bool = False
    note: str | None = None


class Judge:
    def __init__(
        self, scorer: Scorer, threshold: float, on_progress: OnProgress | None, all_foreign: bool = False
    ) -> None:
        """With `all_foreign` nothing is asked. A short sentence may not show the language that its whole text does."""
        self.all_foreign = all_foreign
        self.scorer, self.threshold, self.on_progress = scorer, threshold, on_progress
        self.calls = 0
        self._answers: dict[Question, Answer] = {}
        config = scorer.model.config
        self._latin_only = getattr(config, "paradetect_latin_only", False)
        labels = {str(name).lower(): index for index, name in config.id2label.items()}
        self._contradiction = labels.get("contradiction")

    def supports(self, answer: Answer) -> bool:
        return answer.note is None and answer.score >= self.threshold

    def ask(self, stage: str, questions: list[Question]) -> list[Answer]:
        """An answer for each question. None goes to the model twice."""
        new = []
        for question in dict.fromkeys(questions):
            if question in self._answers:
                continue
            if note := self._why_not_to_ask(*question):
                self._answers[question] = Answer(0.0, note=note)
            else:
                new.append(question)
        # Questions of like length need little padding.
        new.sort(key=lambda question: len(question[0]) + len(question[1]))
        for start in range(0, len(new), _QUESTIONS_PER_CHUNK):
            self._report(stage, start, len(new))
            chunk = new[start : start + _QUESTIONS_PER_CHUNK]
            self._answers.update(
                zip(chunk, map(self._answer, self.scorer.entailment(chunk, self.threshold)), strict=True)
            )
            self._report(stage, start + len(chunk), len(new))
        self.calls += len(new)
        return [self._answers[question] for question in questions]

    def _report(self, stage: str, done: int, total: int) -> None:
        if self.on_progress:
            self.on_progress(stage, done, total)

    def _why_not_to_ask(self, premise: str, statement: str) -> str | None:
        if count_words(statement) > MAX_STATEMENT_WORDS:
            return TOO_LONG
        # An English model takes one word in another script for any other. It can only see that a word is still there.
        has_new_word = any(word not in premise for word in _OTHER_SCRIPT_WORD.findall(statement))
        if (self._latin_only and has_new_word) or self.scorer.cannot_read(statement):
            return UNREADABLE
        return FOREIGN if self.all_foreign or self.scorer.is_foreign(statement) else None

    def _answer(self, judgement: Judgement) -> Answer:
        if judgement.truncated:
            return Answer(0.0, note=TOO_LONG)
        if judgement.unreadable:
            return Answer(0.0, note=UNREADABLE)
        if judgement.foreign:
            return Answer(0.0, note=FOREIGN)
        logits = judgement.outputs.get("logits")
        if logits is None or self._contradiction is None:
            return Answer(judgement.score)
        against = [logit for index, logit in enumerate(logits) if index != self.scorer.positive]
        return Answer(judgement.score, is_contradicted=logits[self._contradiction] == max(against))
