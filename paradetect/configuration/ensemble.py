"""Config of the ensemble (Ferguson, section 2.4)."""

from typing import Any

from transformers.configuration_utils import SubConfigSpec

from ..errors import InputError
from .base import ParadetectConfig
from .gru import GruConfig
from .siamese import SiameseConfig

MEMBER_NAMES = ("gru", "siamese")
FEATURE_NAMES = (
    "same_numbers_or_none",
    "same_numbers",
    "numbers_subset",
    "length_difference",
    "overlap_low",
    "overlap_high",
)


class EnsembleConfig(ParadetectConfig):
    """The inputs of the ensemble's regression.

    Args:
        gru_config: The GRU encoder, or None to go without it.
        siamese_config: The Siamese network, or None to go without it.
        features: The pair features that the regression reads; all six by default.
    """

    model_type = "paradetect-ensemble"
    sub_configs_defaults = {
        "gru_config": SubConfigSpec(config_class=GruConfig, optional=True),
        "siamese_config": SubConfigSpec(config_class=SiameseConfig, optional=True),
    }

    gru_config: Any = None
    siamese_config: Any = None
    features: list[str] | None = None
    pad_token_id: int = 0

    def __post_init__(self, **kwargs: Any) -> None:
        self.features = list(FEATURE_NAMES if self.features is None else self.features)
        for name in self.features:
            if name not in FEATURE_NAMES:
                raise InputError(f"There is no feature {name!r}: choose from {', '.join(FEATURE_NAMES)}.")
        if not self.input_names:
            raise InputError("An ensemble needs at least one member or one feature.")
        super().__post_init__(**kwargs)

    @property
    def members(self) -> list[str]:
        return [name for name in MEMBER_NAMES if getattr(self, f"{name}_config") is not None]

    @property
    def needs_vocabulary(self) -> bool:
        """An ensemble of features alone has no vocabulary that could lack a word."""
        return bool(self.members)

    @property
    def input_names(self) -> list[str]:
        """The regression's inputs, in the order of its weights."""
        return [*self.members, *(self.features or [])]
