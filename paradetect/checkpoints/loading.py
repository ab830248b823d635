"""Open the pipeline for a model that a user names."""

from functools import lru_cache
from typing import Any

from transformers import AutoConfig, AutoTokenizer

from ..hub.export import TASK
from ..hub.failures import explained_hub_errors
from ..pipeline.task import ParaphraseDetectionPipeline
from .adapter import quiet_loading
from .catalog import NAMES, resolve_model
from .registration import AutoModelForPairs


def load(model: str = "default", **options: Any) -> ParaphraseDetectionPipeline:
    """As `pipeline("paraphrase-detection", model=..., **options)`, but `model` may also be a bundled name,
    and whatever keeps it from loading is an `InputError` of one line.
    """
    source = resolve_model(str(model))
    with explained_hub_errors(source), quiet_loading():
        # Without the explicit False, transformers asks on the terminal whether to run a repo's code.
        config = AutoConfig.from_pretrained(source, trust_remote_code=False)
        classifier = AutoModelForPairs.from_pretrained(source, config=config, trust_remote_code=False)
        tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    return ParaphraseDetectionPipeline(classifier, tokenizer, task=TASK, **options)


def shared_pipeline(model: Any, device: str | None) -> ParaphraseDetectionPipeline:
    """`model` if it is a pipeline already. A bundled model stays loaded, for callers that come back in a loop."""
    if isinstance(model, ParaphraseDetectionPipeline):
        return model
    return (_load_once if model in NAMES else load)(model, device=device)


_load_once = lru_cache(maxsize=2)(load)
