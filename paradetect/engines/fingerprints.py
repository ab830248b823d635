"""Telling whether kept results are those of the model at hand."""

from ..cache.folders import weights_key
from ..pipeline.task import ParaphraseDetectionPipeline


def fingerprint(detect: ParaphraseDetectionPipeline) -> str:
    """All that a pair's score depends on, besides its texts."""
    model = detect.model
    parts = [weights_key(model), model.config.to_json_string(), detect.backend, detect.scorer.positive]
    if detect.is_entailment_model:
        parts.append("both ways")
    return repr(parts)
