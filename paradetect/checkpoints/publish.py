"""Publish a saved model folder as it is, with what it lacks to be a complete repo."""

import shutil
from pathlib import Path

from ..errors import InputError
from ..hub.cards import write_card
from ..hub.companions import recipe_of
from ..hub.export import export_code
from ..hub.upload import upload
from .catalog import resolve_model
from .loading import load

# Only what a model is made of: a folder often also holds its owner's data, checkpoints or pickles.
_MODEL_FILES = (
    *("config.json", "generation_config.json", "*.safetensors", "model.safetensors.index.json"),
    *("*tokenizer*.json", "special_tokens_map.json", "added_tokens.json", "vocab.*", "merges.txt", "*.model"),
    *("README.md", "LICENSE*", "NOTICE*", "training.json", "curves.png", "modules.json", "1_Pooling/config.json"),
)


def publish(
    folder: str | Path,
    repo_id: str,
    *,
    private: bool = False,
    token: str | None = None,
    positive_label: str | None = None,
) -> str:
    """Upload a model folder, or a bundled model by its name, to the Hub as a complete repo.

    Args:
        folder: A model folder, or the name of a bundled model.
        repo_id: The repo, as `USER/NAME`. It is made if it does not exist.
        private: Whether a new repo is private. An existing public repo is then refused.
        token: A Hub token that may write. By default, the one of `hf auth login` or `HF_TOKEN`.
        positive_label: The label that means a paraphrase, where the model's config leaves that unclear.

    Returns:
        The address of the commit.
    """
    source = Path(resolve_model(str(folder)))
    if not (source / "config.json").is_file() or not any(source.glob("model*.safetensors")):
        raise InputError(f"{folder} is not a model folder with config.json and safetensors, or a bundled name.")

    def fill(draft: Path) -> None:
        # A folder that does not load must not be published.
        config = load(str(source), positive_label=positive_label, backend="fp32", device="cpu").model.config
        for path in {path for pattern in _MODEL_FILES for path in source.glob(pattern) if path.is_file()}:
            target = draft / path.relative_to(source)
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(path, target)
        if positive_label is not None:
            config.save_pretrained(draft)
        export_code(draft)
        if not (draft / "README.md").exists():
            write_card(draft, {"recipe": recipe_of(config)})

    return upload(repo_id, fill, private=private or None, token=token, commit_message="Upload with paradetect")
