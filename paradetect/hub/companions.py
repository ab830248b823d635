"""Carry a model's card, record and tokenizer over from where it was loaded to where it is saved."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from transformers import PreTrainedConfig, PreTrainedModel
from transformers.utils import cached_file

from ..cache.folders import weights_key
from ..pipeline.classifiers import is_word_model, read_labels
from .cards import RECORD_NAME, write_card, write_record

TOKENIZER_FILES = ("tokenizer_config.json", "tokenizer.json", "second_tokenizer.json")


def copy_from_source(model: PreTrainedModel, folder: Path, *names: str) -> list[str]:
    """Copy those of the named files that the model's source has. Returns their names."""
    if not model.name_or_path:
        return []
    copied = []
    for name in names:
        try:
            path = cached_file(model.name_or_path, name, **getattr(model, "source_location", {}))
        except OSError:
            continue
        if path is not None:
            if Path(path).resolve() != (folder / name).resolve():
                shutil.copyfile(path, folder / name)
            copied.append(name)
    return copied


def save_with_card(model: PreTrainedModel, folder: Path, save: Callable[[], None]) -> None:
    """Call `save`, and add the source's card, or one without figures if the weights have changed since."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = copy_from_source(model, folder, "README.md", RECORD_NAME, "curves.png")
    # Compared first: `folder` may be the source itself.
    unchanged = bool(copied) and _has_its_source_weights(model)
    save()
    if "README.md" in copied and unchanged:
        return
    record: dict[str, Any] = {"recipe": recipe_of(model.config)}
    if RECORD_NAME in copied:
        record = json.loads((folder / RECORD_NAME).read_text(encoding="utf-8"))
        if not unchanged:
            record["weights_changed"] = True
            write_record(folder, record)
    write_card(folder, record)


def recipe_of(config: PreTrainedConfig) -> str:
    """The recipe whose kind of card fits a model that has no record of its training."""
    if is_word_model(config):
        return config.model_type.removeprefix("paradetect-")
    return "strict" if read_labels(config, None).is_entailment else "cross-encoder"


def _has_its_source_weights(model: PreTrainedModel) -> bool:
    try:
        location = getattr(model, "source_location", {})
        source = type(model).from_pretrained(model.name_or_path, dtype=model.dtype, **location)
    except (OSError, ValueError, RuntimeError):
        return False
    return weights_key(source) == weights_key(model)
