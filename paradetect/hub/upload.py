"""Upload a folder to the Hub as one commit."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from huggingface_hub import HfApi, ModelCard, SpaceHardware, get_token

from ..configuration.saving import ENTRY, code_files
from ..errors import InputError
from .cards import point_card_at
from .failures import explained_upload_errors

_MODEL_FILES = (
    *("model.safetensors", "model-*-of-*.safetensors", "model.safetensors.index.json", "lora.safetensors"),
    *("generation_config.json", "modules.json", "1_Pooling/config.json", "training.json", "curves.png"),
)
SPACE_FILES = ["paradetect/*"]


def upload(
    repo_id: str,
    fill: Callable[[Path], None],
    *,
    private: bool | None = None,
    token: str | bool | None = None,
    tags: list[str] | None = None,
    space: dict[str, Any] | None = None,
    set_hardware: bool = False,
    **commit: Any,
) -> str:
    """Upload what `fill` writes into an empty folder, and return the commit's address.

    `space` makes the repo a Space, with these arguments of `create_repo`. With `set_hardware`, one that exists gets
    their hardware too. `commit` goes to `upload_folder`.
    """
    if not isinstance(token, str) and not get_token():
        raise InputError("Uploading needs a Hub token: run `hf auth login`, or set HF_TOKEN.")
    api, kind = HfApi(token=token), "model" if space is None else "space"
    with tempfile.TemporaryDirectory() as name:
        # The folder comes first, so that a model that cannot be saved leaves no empty repo behind.
        folder = Path(name)
        fill(folder)
        with explained_upload_errors(repo_id):
            repo_id = api.create_repo(repo_id, private=private, exist_ok=True, repo_type=kind, **space or {}).repo_id
            if private and not api.repo_info(repo_id, repo_type=kind).private:
                raise InputError(f"{repo_id} already exists and is public: make it private on the Hub, or rename it.")
            if space is None:
                point_card_at(folder, repo_id)
                replaced = replaced_model_files(api, repo_id, commit.get("revision"), folder)
            else:
                replaced = SPACE_FILES
                if set_hardware:
                    _set_hardware(api, repo_id, space["space_hardware"])
            if tags:
                card = ModelCard.load(folder / "README.md")
                card.data.tags = list(dict.fromkeys([*(card.data.tags or ()), *tags]))
                card.save(folder / "README.md")
            return api.upload_folder(
                repo_id=repo_id, folder_path=folder, repo_type=kind, delete_patterns=replaced, **commit
            )


def _set_hardware(api: HfApi, repo_id: str, hardware: SpaceHardware) -> None:
    """`create_repo` leaves a Space that exists as it is."""
    if api.get_space_runtime(repo_id).requested_hardware != hardware:
        api.request_space_hardware(repo_id, hardware)


def replaced_model_files(api: HfApi, repo_id: str, revision: str | None, folder: Path) -> list[str]:
    """What an earlier upload of ours may have left, which a loader would take. Any other file is the owner's."""
    patterns = list(_MODEL_FILES)
    # A model may go up without its tokenizer, and the repo's own is then still needed.
    if (folder / "tokenizer.json").exists():
        patterns.append("second_tokenizer.json")
    if api.file_exists(repo_id, f"{ENTRY}.py", revision=revision):
        with tempfile.TemporaryDirectory() as earlier:
            api.snapshot_download(repo_id, revision=revision, allow_patterns="*.py", local_dir=earlier)
            patterns += [path.name for path in code_files(Path(earlier))]
    return patterns
