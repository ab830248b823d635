"""One `PreTrainedConfig` a model."""
