"""Make the models known to the Auto classes, and the task to `transformers.pipeline`."""

from pathlib import Path
from typing import Any

from transformers import (
    AutoConfig,
    AutoModel,
    AutoModelForSeq2SeqLM,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    pipelines,
)
from transformers.pipelines import PIPELINE_REGISTRY

from ..configuration.gru import GruConfig
from ..configuration.saving import Publisher
from ..errors import InputError
from ..hub.export import TASK
from ..hub.publisher import HubPublisher
from ..modeling.ensemble import EnsembleModel
from ..modeling.gru import GruEncoder
from ..modeling.siamese import SiameseModel
from ..modeling.translation import GruTranslationModel
from ..pipeline.task import ParaphraseDetectionPipeline
from ..tokenization.ensemble import EnsembleTokenizer
from ..tokenization.gru import GruTokenizer
from ..tokenization.word import WordTokenizer
from .catalog import NAMES, adapters_of, checkpoint


class AutoModelForPairs(AutoModelForSequenceClassification):
    """Notes on the model which weights its checkpoint lacked. transformers only logs that, and goes on."""

    @classmethod
    def from_pretrained(cls, source: Any, *args: Any, **kwargs: Any) -> Any:
        source = checkpoint(source) if Path(source).is_dir() and adapters_of(str(Path(source).absolute())) else source
        model, report = AutoModelForSequenceClassification.from_pretrained(
            source, *args, output_loading_info=True, **kwargs
        )
        model.missing_weights = sorted(report["missing_keys"])
        return model


class _ConfigForPipelines(AutoConfig):
    """`pipeline` reads a model's config before any code of ours runs, and would look for a bundled name on the Hub."""

    @classmethod
    def from_pretrained(cls, source: Any, **kwargs: Any) -> Any:
        if kwargs.get("_from_pipeline") == TASK and source in NAMES and not Path(source).is_dir():
            cure = f'write model=paradetect.checkpoint("{source}"), or call paradetect.load("{source}")'
            raise InputError(f"transformers does not know the names of the bundled models: {cure}.")
        return AutoConfig.from_pretrained(source, **kwargs)


class _DefaultModel(dict):
    """Finds the default model's folder when a pipeline asks for it, and not at import."""

    def __getitem__(self, key: str) -> Any:
        return (checkpoint("default"), None) if key == "model" else super().__getitem__(key)


def register() -> None:
    Publisher.current = HubPublisher()
    pipelines.AutoConfig = _ConfigForPipelines
    tokenizers = {SiameseModel: WordTokenizer, GruEncoder: GruTokenizer, EnsembleModel: EnsembleTokenizer}
    for model, tokenizer in tokenizers.items():
        config = model.config_class
        AutoConfig.register(config.model_type, config, exist_ok=True)
        AutoTokenizer.register(config, tokenizer_class=tokenizer, exist_ok=True)
        AutoModel.register(config, model, exist_ok=True)
        AutoModelForSequenceClassification.register(config, model, exist_ok=True)
    AutoModelForSeq2SeqLM.register(GruConfig, GruTranslationModel, exist_ok=True)
    PIPELINE_REGISTRY.register_pipeline(
        TASK, ParaphraseDetectionPipeline, pt_model=AutoModelForPairs, default=_DefaultModel(model=None), type="text"
    )
