"""Upload a folder to the Hub as one commit."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from huggingface_hub import HfApi, ModelCard, get_token

from ..errors import InputError
from .cards import point_card_at
from .failures import explained_upload_errors


def upload(
    repo_id: str,
    fill: Callable[[Path], None],
    *,
    private: bool | None = None,
    token: str | bool | None = None,
    tags: list[str] | None = None,
    space: dict[str, Any] | None = None,
    **commit: Any,
) -> str:
    """Upload what `fill` writes into an empty folder, and return the commit's address.

    `space` makes the repo a Space, with these arguments of `create_repo`. `commit` goes to `upload_folder`.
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
            if tags:
                card = ModelCard.load(folder / "README.md")
                card.data.tags = list(dict.fromkeys([*(card.data.tags or ()), *tags]))
                card.save(folder / "README.md")
            return api.upload_folder(repo_id=repo_id, folder_path=folder, repo_type=kind, **commit)
