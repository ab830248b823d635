"""The demo's models, each loaded on first use and then shared by every tab and visitor."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..checkpoints.loading import load
from ..defaults import ENCODER
from ..errors import InputError
from ..judge.encoder import SentenceEncoder, load_encoder
from ..judge.judge import Judge
from ..pipeline.task import ParaphraseDetectionPipeline
from ..translation import translate

TITLES = {
    "default": "Default",
    "strict": "Strict",
    "matching": "Matching",
    "multilingual": "Multilingual",
    "ensemble": "Ensemble",
    "gru": "GRU encoder",
    "siamese": "Siamese network",
    "custom": "Your model",
}
ENTAILMENT_MODELS = ("strict", "multilingual")
PAPER_MODELS = ("ensemble", "gru", "siamese")
# So that two visitors who ask for a model at once do not both load it.
_LOADING = threading.Lock()
Loaded = TypeVar("Loaded")


@dataclass(frozen=True)
class Models:
    """`main` names the one that the page starts with, and `pipelines` holds those that are loaded."""

    main: str
    pipelines: dict[str, ParaphraseDetectionPipeline]
    device: str | None = None
    _others: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def load(cls, model: str = "default", *, device: str | None = None, **options: Any) -> "Models":
        """A model that is named or given `options` is loaded at once, so that a mistake shows before the page."""
        if model == "default" and all(value in (None, "auto") for value in options.values()):
            return cls(model, {}, device)
        main = model if model in TITLES else "custom"
        return cls(main, {main: load(model, device=device, **options)}, device)

    def choices(self, entailment_only: bool = False) -> list[str]:
        """The models that a tab offers, with the one that it starts with first."""
        if not entailment_only:
            return list(dict.fromkeys([self.main, "default", *ENTAILMENT_MODELS]))
        main = self.pipelines.get(self.main)
        first = [self.main] if main is not None and main.is_entailment_model else []
        return list(dict.fromkeys([*first, *ENTAILMENT_MODELS]))

    def get(self, name: Any) -> ParaphraseDetectionPipeline:
        """A visitor chooses among bundled models, and never names a folder or a Hub id."""
        offered = list(dict.fromkeys([*self.choices(), "matching", *PAPER_MODELS]))
        if name not in offered:
            raise InputError(f"This demo has no such model: choose from {', '.join(offered)}.")
        return _once(self.pipelines, name, lambda: load(name, device=self.device))

    def encoder(self) -> SentenceEncoder:
        return _once(self._others, "encoder", lambda: load_encoder(ENCODER, self.device))

    def search_options(self, name: str) -> dict[str, Any]:
        """The arguments for a job that retrieves and verifies. Its encoder is loaded here, and so under the lock."""
        detect = self.get(name)
        _once(self._others, f"encoder for {name}", lambda: Judge(detect, device=self.device).encoder)
        return {"model": detect, "device": self.device}

    def french(self, texts: list[str]) -> list[str]:
        _once(self._others, "translator", lambda: translate([]))
        return translate(texts)


def _once(loaded: dict[str, Loaded], name: str, make: Callable[[], Loaded]) -> Loaded:
    # Looked up before the lock too, so that one model's download does not hold up those that are ready.
    if name not in loaded:
        with _LOADING:
            if name not in loaded:
                loaded[name] = make()
    return loaded[name]
