"""The demo's models, loaded once and shared by every tab and visitor."""

from dataclasses import dataclass
from typing import Any

from ..checkpoints.loading import load
from ..errors import InputError
from ..pipeline.task import ParaphraseDetectionPipeline

TITLES = {
    "default": "Default model",
    "ensemble": "Ensemble",
    "gru": "GRU encoder",
    "siamese": "Siamese network",
    "custom": "Your model",
}
PAPER_MODELS = ("ensemble", "gru", "siamese")


@dataclass(frozen=True)
class Models:
    """`main` names the one that gives the verdict."""

    main: str
    pipelines: dict[str, ParaphraseDetectionPipeline]

    @classmethod
    def load(cls, model: str = "default", **options: Any) -> "Models":
        main = model if model in ("default", *PAPER_MODELS) else "custom"
        pipelines = {main: load(model, **options)}
        pipelines |= {name: load(name, device=options.get("device")) for name in PAPER_MODELS if name != main}
        return cls(main, pipelines)

    def get(self, name: Any) -> ParaphraseDetectionPipeline:
        """A loaded model. A visitor's choice never reaches the disk or the Hub."""
        if not isinstance(name, str) or name not in self.pipelines:
            raise InputError(f"This demo has no such model: choose from {', '.join(self.pipelines)}.")
        return self.pipelines[name]

    def search_options(self) -> dict[str, Any]:
        """For checking and de-duplicating. Nothing that was computed from a visitor's text is kept."""
        detect = self.pipelines[self.main]
        return {"model": detect, "device": str(detect.model.device), "cache": False}
