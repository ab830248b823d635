"""What every config of ours shares: the labels and the format version."""

from typing import Any, ClassVar

from transformers import PreTrainedConfig

from ..errors import InputError
from .saving import IS_REMOTE_COPY

# Version 2 added the GRU's projection, which a reader of version 1 would skip, and so give other scores.
FORMAT_VERSION = 2
LABELS = ("not_paraphrase", "paraphrase")


def check_labels(count: int) -> None:
    if count != len(LABELS):
        raise InputError(f"This model has the two labels {' and '.join(LABELS)}, not {count}: leave num_labels out.")


class ParadetectConfig(PreTrainedConfig):
    format_version: int = FORMAT_VERSION
    # So that `Trainer` hands `compute_metrics` the logits alone.
    keys_to_ignore_at_inference: ClassVar = ["similarity", "inputs", "contributions", "context"]

    def __post_init__(self, **kwargs: Any) -> None:
        if self.format_version > FORMAT_VERSION:
            raise InputError(
                f"This model was saved in format {self.format_version}, and this release reads up to "
                f"{FORMAT_VERSION}: upgrade paradetect."
            )
        check_labels(kwargs.pop("num_labels", len(getattr(self, "id2label", None) or LABELS)))
        self.id2label = dict(enumerate(LABELS))
        self.label2id = {label: index for index, label in enumerate(LABELS)}
        if not IS_REMOTE_COPY:
            # With this key, pipeline() demands trust_remote_code even though the task is registered.
            kwargs.pop("custom_pipelines", None)
        super().__post_init__(**kwargs)

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Does nothing: the stock export cannot follow our imports, so `Publisher` adds the code."""


class CosineConfig(ParadetectConfig):
    """A model that judges a pair by the cosine of two sentence vectors.

    The probability of a paraphrase is `sigmoid(similarity_scale * (cosine - similarity_threshold))`,
    so the fitted threshold lands on 0.5.
    """

    similarity_threshold: float = 0.5
    similarity_scale: float = 10.0
    pad_token_id: int = 0
    unk_token_id: int = 1
    eos_token_id: int = 2
