"""What every model of ours shares: strict loading, and saving as a complete repo."""

from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from torch import Tensor
from transformers import PreTrainedModel

from ..configuration.base import check_labels
from ..configuration.saving import Publisher, write_json
from ..errors import InputError

# The arguments of `from_pretrained` that say where the files are.
_LOCATION = ("revision", "subfolder", "cache_dir", "token", "local_files_only")


class ParadetectModel(PreTrainedModel):
    # Our losses are means; without this, Trainer would not divide them under gradient accumulation.
    accepts_loss_kwargs = False

    def __init__(self, config: Any, *args: Any, **kwargs: Any) -> None:
        check_labels(config.num_labels)
        super().__init__(config, *args, **kwargs)
        self.refuse_inner_outputs({})

    def refuse_inner_outputs(self, flags: dict[str, Any]) -> None:
        """These models have no stack of layers, and no attention."""
        for name in ("output_hidden_states", "output_attentions"):
            if flags.get(name) or getattr(self.config, name, False):
                cure = (
                    "For each token's state, give the GRU or the Siamese network one text, and take last_hidden_state"
                )
                raise InputError(f"This model has no layers to show: leave {name} out. {cure}.")

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **kwargs: Any) -> Any:
        """As the stock method, but missing weights are an error, never random numbers."""
        wants_report = kwargs.pop("output_loading_info", False)
        try:
            model, report = super().from_pretrained(
                pretrained_model_name_or_path, *args, output_loading_info=True, **kwargs
            )
        except SafetensorError as error:
            raise InputError(cls._explain_missing(pretrained_model_name_or_path, ["readable weights"])) from error
        if report["missing_keys"]:
            raise InputError(cls._explain_missing(pretrained_model_name_or_path, sorted(report["missing_keys"])))
        model.source_location = {name: kwargs[name] for name in _LOCATION if kwargs.get(name)}
        model.freeze()
        return (model, report) if wants_report else model

    @classmethod
    def _explain_missing(cls, source: Any, keys: list[str]) -> str:
        return f"The checkpoint {source} is incomplete (it lacks {', '.join(keys[:3])}): download or save it again."

    def freeze(self) -> None:
        """Mark the weights that training leaves alone. Loading forgets such marks."""

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Does nothing: the stock export cannot follow our imports, so `Publisher` adds the code."""

    def save_pretrained(self, save_directory: Any, *args: Any, push_to_hub: bool = False, **kwargs: Any) -> None:
        """As the stock method, and with the code that loads the folder where paradetect is not installed."""
        if Path(save_directory).is_file():
            raise InputError(f"{save_directory} is a file: give a folder to save the model in.")
        if push_to_hub:
            # The stock method would upload before the code is there.
            names = ("commit_message", "private", "token", "revision", "create_pr")
            options = {name: kwargs.pop(name) for name in names if name in kwargs}
            repo_id = kwargs.pop("repo_id", Path(save_directory).name)
            self.save_pretrained(save_directory, *args, **kwargs)
            self.push_to_hub(repo_id, **options)
            return
        super().save_pretrained(save_directory, *args, **kwargs)
        if kwargs.get("is_main_process", True):
            Publisher.current.add_code(Path(save_directory))
            if hasattr(self.config, "similarity_threshold"):
                _describe_pooling(Path(save_directory), self.config.hidden_size)

    def push_to_hub(self, repo_id: str, *, max_shard_size: int | str = "50GB", **options: Any) -> str:
        """Upload what `save_pretrained` saves. Takes `private`, `token`, `commit_message` and their like."""
        return Publisher.current.push(self, repo_id, max_shard_size=max_shard_size, **options)


def _describe_pooling(folder: Path, width: int) -> None:
    """Tell sentence-transformers to take the last state. It would otherwise take the mean of them all."""
    modules = [
        {"idx": 0, "name": "0", "path": "", "type": "sentence_transformers.models.Transformer"},
        {"idx": 1, "name": "1", "path": "1_Pooling", "type": "sentence_transformers.models.Pooling"},
    ]
    write_json(folder / "modules.json", modules)
    pooling = {"word_embedding_dimension": width, "pooling_mode_lasttoken": True, "pooling_mode_mean_tokens": False}
    write_json(folder / "1_Pooling" / "config.json", pooling)


def two_label_logits(log_odds: Tensor) -> Tensor:
    return torch.stack([torch.zeros_like(log_odds), log_odds], dim=-1)
