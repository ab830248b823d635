"""Decide whether a model can judge pairs, and what its labels mean."""

import re
from dataclasses import dataclass
from typing import Any

from transformers import PreTrainedConfig, PreTrainedModel

from ..errors import InputError, option

# Every transformer that we trained has this key in its config.
FORMAT_KEY = "paradetect_format_version"
# Where a config says that the model knows no other script than Latin.
LATIN_ONLY_KEY = "paradetect_latin_only"
# Where a saved config keeps the `positive_label` that its pipeline was given.
POSITIVE_LABEL_KEY = "paradetect_positive_label"
# Where a config says what the model reads: "en", or `MANY` languages.
LANGUAGE_KEY = "paradetect_language"
MANY = "many"
_POSITIVE = {"paraphrase", "isparaphrase", "equivalent", "duplicate", "isduplicate", "same", "similar", "match"}
_POSITIVE |= {"yes", "true", "1"}
_NEGATIVE = {"different", "dissimilar", "mismatch", "no", "false", "0"}
_NEGATIVE |= {prefix + name for prefix in ("not", "non", "no") for name in _POSITIVE}
_ENTAILMENT = {"entailment", "entails", "entailed", "entail"}
_TRAIN_ONE = "fine-tune it as a cross-encoder first, or choose a paraphrase or entailment classifier"


@dataclass(frozen=True)
class Labels:
    """What a classifier's labels mean."""

    # The index of the label that says "paraphrase", or "entailment".
    positive: int
    # Whether the model answers "does the first text imply the second?", and so must be asked both ways.
    is_entailment: bool
    # Whether `positive_label` decided this, and not the labels' names.
    was_named: bool = False


def is_word_model(config: PreTrainedConfig) -> bool:
    """Whether this is one of the paper's three models, and not a transformer."""
    return config.model_type.startswith("paradetect-")


def is_ours(config: PreTrainedConfig) -> bool:
    """Whether one of our recipes made this model. We know the weaknesses of those, and give any other as it is."""
    return is_word_model(config) or hasattr(config, FORMAT_KEY)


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
    if config.num_labels not in (2, 3):
        labels = ", ".join(config.id2label.values())
        raise InputError(f"{name} has {config.num_labels} labels ({labels}), not two or three: {_TRAIN_ONE}.")
    if missing := getattr(model, "missing_weights", None):
        raise InputError(
            f"{name} lacks weights for its head or layers ({', '.join(missing[:3])}): download or save it again."
        )


def read_labels(config: PreTrainedConfig, positive_label: str | int | None) -> Labels:
    """Three labels make an entailment model. Two do only if they say so, and no `positive_label` overrules them."""
    labels = [config.id2label[index] for index in range(config.num_labels)]
    if positive_label is None:
        positive_label = getattr(config, POSITIVE_LABEL_KEY, None)
    if positive_label is not None:
        return Labels(_index_of(positive_label, labels), is_entailment=len(labels) == 3, was_named=True)

    names = [re.sub(r"[\W_]", "", str(label).lower()) for label in labels]
    if len(names) == 2:
        for index, other in ((0, 1), (1, 0)):
            if _means_paraphrase(names[index], names[other]):
                return Labels(index, is_entailment=False)
    for index, name in enumerate(names):
        if name in _ENTAILMENT:
            return Labels(index, is_entailment=True)
    if len(names) == 2:
        raise InputError(
            f"Which of the labels {labels} means a paraphrase is unclear: name it with {option('positive_label')}."
        )
    raise InputError(
        f"None of the model's {len(labels)} labels {labels} is called entailment: if one means that, name it with "
        f"{option('positive_label')}; if not, {_TRAIN_ONE}."
    )


def positive_index(config: PreTrainedConfig, positive_label: str | int | None) -> int:
    """The index of the label that says "paraphrase", or "entailment"."""
    return read_labels(config, positive_label).positive


def _means_paraphrase(name: str, other_name: str) -> bool:
    """Whether one of a model's two labels says so, and neither says the opposite."""
    if name in _NEGATIVE or other_name in _POSITIVE:
        return False
    return name in _POSITIVE or other_name in _NEGATIVE


def _index_of(label: str | int, labels: list[str]) -> int:
    """A label may be given by its name or by its number."""
    if label in labels:
        return labels.index(str(label))
    if str(label) in map(str, range(len(labels))):
        return int(label)
    raise InputError(f"The model has no label {label!r}: {option('positive_label')} takes one of {labels}.")


def token_limit(model: PreTrainedModel, tokenizer: Any) -> int:
    """The most tokens that the model reads of a pair."""
    positions = getattr(model.config, "max_position_embeddings", None) or tokenizer.model_max_length
    # RoBERTa and its kin number their positions from after the padding id.
    table = getattr(getattr(model.base_model, "embeddings", None), "position_embeddings", None)
    padding_id = getattr(table, "padding_idx", None)
    if padding_id is not None:
        positions -= padding_id + 1
    return min(tokenizer.model_max_length, positions) if positions > 0 else tokenizer.model_max_length
