"""The files of an earlier upload that a new one must remove, since a loader might take them for its own."""

import tempfile
from pathlib import Path

from huggingface_hub import HfApi

from ..configuration.saving import ENTRY, code_files

_MODEL_FILES = (
    *("model.safetensors", "model-*-of-*.safetensors", "model.safetensors.index.json", "lora.safetensors"),
    *("generation_config.json", "modules.json", "1_Pooling/config.json", "training.json", "curves.png"),
)
SPACE_FILES = ["paradetect/*"]


def replaced_model_files(api: HfApi, repo_id: str, revision: str | None, folder: Path) -> list[str]:
    """Patterns for what we may have written before. Any other file in the repo is its owner's, and stays."""
    patterns = list(_MODEL_FILES)
    # A model may go up without its tokenizer, and the repo's own is then still needed.
    if (folder / "tokenizer.json").exists():
        patterns.append("second_tokenizer.json")
    if api.file_exists(repo_id, f"{ENTRY}.py", revision=revision):
        with tempfile.TemporaryDirectory() as earlier:
            api.snapshot_download(repo_id, revision=revision, allow_patterns="*.py", local_dir=earlier)
            patterns += [path.name for path in code_files(Path(earlier))]
    return patterns
