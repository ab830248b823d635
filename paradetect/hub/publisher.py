"""How models and pipelines are saved and pushed where the package is installed: with their code and their card."""

import warnings
from pathlib import Path
from typing import Any

from transformers import Pipeline

from ..configuration.saving import Publisher
from .companions import TOKENIZER_FILES, copy_from_source, save_with_card
from .export import export_code
from .upload import upload


class HubPublisher(Publisher):
    def add_code(self, folder: Path) -> None:
        export_code(folder)

    def save_pipeline(self, pipeline: Any, folder: Path, **options: Any) -> None:
        save = super().save_pipeline
        save_with_card(pipeline.model, folder, lambda: save(pipeline, folder, **options))

    def push(self, model_or_pipeline: Any, repo_id: str, max_shard_size: int | str = "50GB", **options: Any) -> str:
        """Upload a complete repo. A model brings the tokenizer and the card of the folder that it was loaded from."""

        def save(folder: Path) -> None:
            model_or_pipeline.save_pretrained(folder, max_shard_size=max_shard_size)

        def save_with_companions(folder: Path) -> None:
            if not copy_from_source(model_or_pipeline, folder, *TOKENIZER_FILES):
                message = f"No saved tokenizer is known: also call tokenizer.push_to_hub({repo_id!r})."
                warnings.warn(message, stacklevel=5)
            save_with_card(model_or_pipeline, folder, lambda: save(folder))

        return upload(repo_id, save if isinstance(model_or_pipeline, Pipeline) else save_with_companions, **options)
