"""Decide whether a model can judge pairs, and which of its labels means "paraphrase"."""

import re
from typing import Any

from transformers import PreTrainedConfig, PreTrainedModel

from ..errors import InputError

# Where a saved config keeps the `positive_label` that its pipeline was given.
POSITIVE_LABEL_KEY = "paradetect_positive_label"
_POSITIVE = {"paraphrase", "isparaphrase", "equivalent", "duplicate", "isduplicate", "same", "similar", "match"}
_POSITIVE |= {"yes", "true", "1"}
_NEGATIVE = {"different", "dissimilar", "mismatch", "no", "false", "0"}
_NEGATIVE |= {prefix + name for prefix in ("not", "non", "no") for name in _POSITIVE}
_TRAIN_ONE = "fine-tune it with `paradetect train cross-encoder --from`, or choose a two-label pair classifier"


def is_word_model(config: PreTrainedConfig) -> bool:
    """Whether this is one of the paper's three models, and not a transformer."""
    return config.model_type.startswith("paradetect-")


def has_vocabulary(tokenizer: Any) -> bool:
    """Without its files, a stock tokenizer loads all the same, with little but its special tokens."""
    return len(tokenizer) > len(tokenizer.all_special_tokens) + 2


def check_classifier(model: PreTrainedModel, tokenizer: Any) -> None:
    config, name = model.config, model.name_or_path or "The model"
    if is_word_model(config):
        if type(model).__name__ == "GruTranslationModel":
            raise InputError("A translation model judges pairs by its encoder: give model.encoder.")
        return
    if not has_vocabulary(tokenizer):
        raise InputError(f"{name} lacks its tokenizer's vocabulary: download or save it again, tokenizer included.")
    # A model loaded from an encoder's weights has a classifier's class, yet a head of random numbers.
    saved_as = config.architectures or [type(model).__name__]
    if not all(kind.endswith("ForSequenceClassification") for kind in [saved_as[0], type(model).__name__]):
        raise InputError(f"{name} is a {saved_as[0]}, which has no classification head: {_TRAIN_ONE}.")
    if config.num_labels != 2:
        labels = ", ".join(config.id2label.values())
        raise InputError(f"{name} has {config.num_labels} labels ({labels}), not two: {_TRAIN_ONE}.")
    if missing := getattr(model, "missing_weights", None):
        raise InputError(
            f"{name} lacks weights for its head or layers ({', '.join(missing[:3])}): download or save it again."
        )


def positive_index(config: PreTrainedConfig, positive_label: Any) -> int:
    labels = [config.id2label[index] for index in range(2)]
    if positive_label is None:
        positive_label = getattr(config, POSITIVE_LABEL_KEY, None)
    if positive_label is not None:
        if positive_label in labels:
            return labels.index(positive_label)
        if str(positive_label) in ("0", "1"):
            return int(positive_label)
        raise InputError(f"The model has no label {positive_label!r}: positive_label is one of {labels}.")
    names = [re.sub(r"[\W_]", "", str(label).lower()) for label in labels]
    for index in (1, 0):
        says_yes = names[index] in _POSITIVE or names[1 - index] in _NEGATIVE
        if says_yes and names[index] not in _NEGATIVE and names[1 - index] not in _POSITIVE:
            return index
    raise InputError(
        f"Which of the labels {labels} means a paraphrase is unclear: name it with positive_label= (--positive-label)."
    )


def token_limit(model: PreTrainedModel, tokenizer: Any) -> int:
    """The most tokens that the model reads of a pair."""
    positions = getattr(model.config, "max_position_embeddings", None) or tokenizer.model_max_length
    # RoBERTa and its kin number their positions from after the padding id.
    table = getattr(getattr(model.base_model, "embeddings", None), "position_embeddings", None)
    if (padding_id := getattr(table, "padding_idx", None)) is not None:
        positions -= padding_id + 1
    return min(tokenizer.model_max_length, positions) if positions > 0 else tokenizer.model_max_length
