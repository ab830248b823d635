"""Score distinct, normalised pairs with a word model: tokenize once, batch by length, keep the order."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from torch import Tensor
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from .batching import batches_by_length, pad
from .focus import without_shared_sentences
from .readability import is_unreadable
from .tokenizer_lock import lock_of

Texts = tuple[str, str]
# One pair's token ids and masks, by name.
Row = dict[str, list]
# The model's outputs for one pair, by name.
Outputs = dict[str, Any]
Forward = Callable[[dict[str, Tensor]], dict[str, Tensor]]
# The highest score of a pair that the model cannot read.
UNREADABLE_SCORE = 0.25
# A tokenizer that truncates a pair also combines every leftover piece of one text with every piece of the other, which
# takes gigabytes for long texts. So it gets no more than it could keep, at this many characters a token on average.
_MOST_CHARACTERS_IN_A_TOKEN = 20


@dataclass(slots=True)
class Judgement:
    score: float = 1.0
    truncated: bool = False
    unreadable: bool = False
    outputs: Outputs = field(default_factory=dict)
    # What the second text does to the first. Only an entailment model tells.
    relation: str | None = None
    # Whether the model is for English, and a text is in another language.
    foreign: bool = False


@dataclass(frozen=True)
class Pass:
    """One way to run a model over many rows."""

    forward: Forward
    # The most tokens in a batch, padding included.
    batch_tokens: int
    padded: bool = True
    # Applies a function to each batch.
    map: Callable[..., Iterable[Any]] = map


def word_model_pass(model: PreTrainedModel) -> Pass:
    return Pass(lambda batch: model(**batch), 16_384 if model.device.type == "cpu" else 131_072)


class BaseScorer:
    """All that our word models need."""

    word_model = True
    is_ours = True
    latin_only = False
    # The index of the label whose probability is the score.
    positive = 1
    # Our models were trained on sentences, and would overlook one changed sentence among many.
    hides_shared_sentences = True

    def __init__(self, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> None:
        self.model, self.tokenizer = model.eval(), tokenizer
        self.max_tokens: int = tokenizer.model_max_length
        self._unknown_id = tokenizer.unk_token_id

    def judge(self, pairs: list[Texts], threshold: float, max_rows: int | None = None) -> list[Judgement]:
        """A judgement for each pair. `max_rows` caps the pairs in a batch."""
        judgements = self._ask(pairs, max_rows)
        for judgement in judgements:
            if judgement.unreadable:
                judgement.score = min(judgement.score, UNREADABLE_SCORE)
        return judgements

    def _ask(self, pairs: list[Texts], max_rows: int | None) -> list[Judgement]:
        """The model's own probability for each pair, in the order given. Identical texts score 1."""
        judgements = [Judgement() for _ in pairs]
        # Identical texts need no model, but a word model's similarities are cheap, and `explain` shows them.
        todo = [index for index, (first, second) in enumerate(pairs) if first != second or self.word_model]
        if not todo:
            return judgements
        rows = self._encode([pairs[index] for index in todo], [judgements[index] for index in todo])
        for index, outputs in zip(todo, self._outputs(rows, max_rows), strict=True):
            first, second = pairs[index]
            if first == second:
                judgements[index] = Judgement(outputs=outputs)
            else:
                judgements[index].outputs = outputs
                # The sigmoid, in a form that cannot overflow.
                judgements[index].score = 0.5 + 0.5 * math.tanh(self._log_odds(outputs) / 2)
        return judgements

    def _log_odds(self, outputs: Outputs) -> float:
        """Of the positive label against all the others together."""
        others = list(outputs["logits"])
        positive = others.pop(self.positive)
        largest = max(others)
        return positive - largest - math.log(sum(math.exp(other - largest) for other in others))

    def _encode(self, pairs: list[Texts], judgements: list[Judgement]) -> list[Row]:
        """The model's input for each pair. Notes on each judgement what the model will not see."""
        encoded = self._tokenize(pairs)
        rows = []
        for index, (pair, judgement) in enumerate(zip(pairs, judgements, strict=True)):
            row = {name: values[index] for name, values in encoded.items()}
            judgement.truncated = self._is_too_long(encoded, index)
            judgement.unreadable = self._is_unreadable(pair, encoded, index)
            focused = without_shared_sentences(*pair) if self.hides_shared_sentences else pair
            if focused != pair:
                judgement.unreadable |= self._is_unreadable(focused, self._tokenize([focused]), 0)
            if judgement.truncated or focused != pair:
                reach = _MOST_CHARACTERS_IN_A_TOKEN * self.max_tokens if judgement.truncated else None
                start = focused[0][:reach], focused[1][:reach]
                cut = self._tokenize([start], truncation=True, max_length=self.max_tokens)
                row = {name: values[0] for name, values in cut.items()}
            rows.append(row)
        return rows

    def _is_too_long(self, encoded: Any, index: int) -> bool:
        return any(len(values[index]) > self.max_tokens for name, values in encoded.items() if "ids" in name)

    def _is_unreadable(self, pair: Texts, encoded: Any, index: int) -> bool:
        if encoded.encodings is None or not getattr(self.model.config, "needs_vocabulary", True):
            return False
        kind = {"word_model": self.word_model, "latin_only": self.latin_only, "is_ours": self.is_ours}
        return is_unreadable(pair, encoded.encodings[index], self._unknown_id, **kind)

    def _tokenize(self, pairs: list[Texts], **options: Any) -> Any:
        texts, text_pairs = zip(*pairs, strict=True)
        with lock_of(self.tokenizer):
            # A text that spells "[SEP]" is text, not a control token.
            return self.tokenizer(list(texts), list(text_pairs), verbose=False, split_special_tokens=True, **options)

    def _outputs(self, rows: list[Row], max_rows: int | None) -> list[Outputs]:
        return self._run(word_model_pass(self.model), rows, max_rows)

    def _run(self, how: Pass, rows: list[Row], max_rows: int | None) -> list[Outputs]:
        pad_id = self.tokenizer.pad_token_id
        if pad_id is None:
            # Without a padding token, rows cannot share a batch.
            pad_id, max_rows = 0, 1

        def run(batch: list[int]) -> dict[str, list]:
            tensors = pad([rows[row] for row in batch], pad_id, left=self.tokenizer.padding_side == "left")
            outputs = how.forward({name: tensor.to(self.model.device) for name, tensor in tensors.items()})
            return {name: values.float().tolist() for name, values in outputs.items()}

        lengths = [len(row["input_ids"]) for row in rows]
        batches = list(batches_by_length(lengths, how.batch_tokens, max_rows, how.padded))
        results: list[Outputs] = [{} for _ in rows]
        for batch, outputs in zip(batches, how.map(run, batches), strict=True):
            for name, values in outputs.items():
                for row, value in zip(batch, values, strict=True):
                    results[row][name] = value
        return results
