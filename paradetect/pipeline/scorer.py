"""Score distinct, normalised pairs with one model: tokenize once, batch by length, keep the order."""

import math
import threading
from dataclasses import dataclass, field
from typing import Any

from transformers import PreTrainedModel, PreTrainedTokenizerBase

from .backends import Forward, make_backend
from .batching import batches_by_length, pad
from .classifiers import check_classifier, is_word_model, positive_index, token_limit
from .focus import spell_out_notation, without_shared_sentences
from .readability import is_unreadable

Texts = tuple[str, str]
# The highest score of a pair that the model cannot read.
UNREADABLE_SCORE = 0.25
# Several times what bf16 moves a pair's log-odds by.
RESCORE_LOG_ODDS = 0.3


@dataclass(slots=True)
class Judgement:
    score: float = 1.0
    truncated: bool = False
    unreadable: bool = False
    # The model's other outputs for this pair, by name.
    outputs: dict[str, Any] = field(default_factory=dict)


class Scorer:
    def __init__(
        self, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, backend: str, positive_label: Any
    ) -> None:
        check_classifier(model, tokenizer)
        self.model, self.tokenizer = model.eval(), tokenizer
        self.positive = positive_index(model.config, positive_label)
        self.max_tokens = token_limit(model, tokenizer)
        self.word_model = is_word_model(model.config)
        self._is_ours = self.word_model or hasattr(model.config, "paradetect_format_version")
        self._unknown_id = tokenizer.unk_token_id
        self.backend = make_backend(model, backend)
        # Truncation is a setting of the shared Rust tokenizer, not of one call.
        self._tokenizer_lock = threading.Lock()

    def judge(self, pairs: list[Texts], threshold: float, max_rows: int | None = None) -> list[Judgement]:
        judgements = [Judgement() for _ in pairs]
        # Identical texts need no model, but a word model's similarities are cheap, and `explain` shows them.
        todo = [index for index, (first, second) in enumerate(pairs) if first != second or self.word_model]
        if not todo:
            return judgements
        rows = self._encode([pairs[index] for index in todo], [judgements[index] for index in todo])
        outputs = self._run(self.backend.forward, rows, max_rows)
        if self.backend.exact is not None and 0 < threshold < 1:
            edge = math.log(threshold / (1 - threshold))
            near = [row for row, found in enumerate(outputs) if abs(self._log_odds(found) - edge) < RESCORE_LOG_ODDS]
            for row, found in zip(
                near, self._run(self.backend.exact, [rows[row] for row in near], max_rows), strict=True
            ):
                outputs[row] = found

        for index, found in zip(todo, outputs, strict=True):
            judgement = judgements[index]
            if pairs[index][0] == pairs[index][1]:
                judgements[index] = Judgement(outputs=found)
                continue
            judgement.outputs = found
            score = 0.5 + 0.5 * math.tanh(self._log_odds(found) / 2)
            judgement.score = min(score, UNREADABLE_SCORE) if judgement.unreadable else score
        return judgements

    def _log_odds(self, outputs: dict[str, Any]) -> float:
        return outputs["logits"][self.positive] - outputs["logits"][1 - self.positive]

    def _encode(self, pairs: list[Texts], judgements: list[Judgement]) -> list[dict[str, list]]:
        """The model's input for each pair. Notes on each judgement what the model will not see."""
        if not self.word_model:
            pairs = [(spell_out_notation(first), spell_out_notation(second)) for first, second in pairs]
        encoded = self._tokenize(pairs)
        rows = []
        for index, (pair, judgement) in enumerate(zip(pairs, judgements, strict=True)):
            row = {name: values[index] for name, values in encoded.items()}
            judgement.truncated = self._is_too_long(encoded, index)
            judgement.unreadable = self._is_unreadable(pair, encoded, index)
            focused = without_shared_sentences(*pair) if self._is_ours else pair
            if focused != pair:
                judgement.unreadable |= self._is_unreadable(focused, self._tokenize([focused]), 0)
            if judgement.truncated or focused != pair:
                cut = self._tokenize([focused], truncation=True, max_length=self.max_tokens)
                row = {name: values[0] for name, values in cut.items()}
            rows.append(row)
        return rows

    def cannot_read(self, text: str) -> bool:
        """Whether one normalised text is mostly unknown to the model."""
        return self._is_unreadable((text, text), self._tokenize([(text, text)]), 0)

    def is_too_long(self, text: str) -> bool:
        """Whether one normalised text and another of its length would be truncated."""
        # No token is shorter than a byte, and a few are added.
        return 2 * len(text.encode()) + 8 > self.max_tokens and self._is_too_long(self._tokenize([(text, text)]), 0)

    def _is_too_long(self, encoded: Any, index: int) -> bool:
        return any(len(values[index]) > self.max_tokens for name, values in encoded.items() if "ids" in name)

    def _is_unreadable(self, pair: Texts, encoded: Any, index: int) -> bool:
        config = self.model.config
        # An ensemble of features alone has no vocabulary to lack a word.
        if encoded.encodings is None or getattr(config, "members", None) == []:
            return False
        latin_only = getattr(config, "paradetect_latin_only", False)
        return is_unreadable(
            pair, encoded.encodings[index], self._unknown_id, word_model=self.word_model, latin_only=latin_only
        )

    def _tokenize(self, pairs: list[Texts], **options: Any) -> Any:
        texts, text_pairs = zip(*pairs, strict=True)
        with self._tokenizer_lock:
            # A text that spells "[SEP]" is text, not a control token.
            return self.tokenizer(list(texts), list(text_pairs), verbose=False, split_special_tokens=True, **options)

    def _run(self, forward: Forward, rows: list[dict[str, list]], max_rows: int | None) -> list[dict[str, Any]]:
        results: list[dict[str, Any]] = [{} for _ in rows]
        pad_id = self.tokenizer.pad_token_id
        lengths = [len(row["input_ids"]) for row in rows]
        # Without a padding token, as in GPT-2, rows cannot share a batch.
        for batch in batches_by_length(lengths, self.backend.batch_tokens, 1 if pad_id is None else max_rows):
            tensors = pad([rows[row] for row in batch], pad_id or 0, left=self.tokenizer.padding_side == "left")
            outputs = forward({name: tensor.to(self.model.device) for name, tensor in tensors.items()})
            for name, values in outputs.items():
                for row, value in zip(batch, values.float().tolist(), strict=True):
                    results[row][name] = value
        return results
