"""The output folder of a training run: its checkpoints while it runs, and the finished model after."""

import json
import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from transformers import set_seed

from ..cache.folders import content_key
from ..errors import InputError
from ..files import atomic_write
from ..hub.cards import RECORD_NAME, write_card, write_record
from ..pipeline.hardware import best_device, describe_hardware
from .curves import plot_curves
from .data.corpora import public_name, report
from .loop import world_size

RECORD_VERSION = 1


def is_main_process() -> bool:
    return int(os.environ.get("RANK", "0")) == 0


class Run:
    """Guards `output`, so that a run neither overwrites a model nor resumes from another run's checkpoint.

    `settings` is the recipe's dataclass, and `sources` are the files, folders and Hub names that it reads.
    """

    def __init__(self, output: str | os.PathLike[str], recipe: str, settings: Any, sources: Sequence[str]) -> None:
        self.output = Path(output)
        self.checkpoints = self.output / "checkpoints"
        self.recipe = recipe
        self.settings = {name: _without_paths(value) for name, value in asdict(settings).items()}
        files = [Path(source) for source in sources if Path(source).is_file()]
        self.key = content_key([recipe, json.dumps(self.settings), str(world_size()), *files])
        self._claim()
        set_seed(settings.seed)

    def _claim(self) -> None:
        if self.output.is_file():
            raise InputError(f"{self.output} is a file: give a folder as --output.")
        if (self.output / "config.json").exists():
            raise InputError(f"{self.output} already holds a model: choose another --output, or delete it.")
        marker = self.checkpoints / "run.json"
        if marker.exists():
            started = any(self.checkpoints.glob("checkpoint-*"))
            if started and json.loads(marker.read_text())["key"] != self.key:
                raise InputError(
                    f"{self.output} holds an unfinished run with other settings or data: "
                    "repeat that command to go on, or choose another --output."
                )
        elif is_main_process() and self.output.exists() and any(self.output.iterdir()):
            raise InputError(f"{self.output} is not empty: choose a new folder as --output.")
        if is_main_process():
            with atomic_write(marker) as draft:
                draft.write_text(json.dumps({"format_version": RECORD_VERSION, "key": self.key}))

    def finish(self, save: Callable[[Path], None], **facts: Any) -> dict[str, Any]:
        """Publish what `save` writes, with the run's record, curves and model card. Returns the record."""
        record = {
            "format_version": RECORD_VERSION,
            "recipe": self.recipe,
            "settings": self.settings,
            "hardware": describe_hardware(best_device()),
            **facts,
        }
        if not is_main_process():
            return record
        draft = self.checkpoints / "finished"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        save(draft)
        write_record(draft, record)
        if record.get("curves"):
            plot_curves(record["curves"], draft / "curves.png")
        write_card(draft, record)
        # A folder without config.json is no model, so that file goes last.
        for path in sorted(draft.iterdir(), key=lambda path: path.name == "config.json"):
            if path.is_dir():
                shutil.rmtree(self.output / path.name, ignore_errors=True)
            path.replace(self.output / path.name)
        shutil.rmtree(self.checkpoints)
        report(f"Saved the model in {self.output}")
        return record


def saving(*parts: Any) -> Callable[[Path], None]:
    """The `save` of `Run.finish` for a model and a tokenizer that are saved as they are."""

    def save(folder: Path) -> None:
        for part in parts:
            part.save_pretrained(folder)

    return save


def _without_paths(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_without_paths(item) for item in value]
    if not isinstance(value, str) or os.sep not in value:
        return value
    source, at, count = value.rpartition("@")
    return public_name(source) + at + count if source and count.isdigit() else public_name(value)


def check_positive(settings: Any, *names: str) -> None:
    for name in names:
        value = getattr(settings, name)
        if value is not None and not value > 0:
            raise InputError(f"--{name.replace('_', '-')} must be above 0, not {value}.")


def read_record(folder: str) -> dict[str, Any] | None:
    """What a folder says of how it was trained, without the curves; None if it says nothing."""
    path = Path(folder, RECORD_NAME)
    if not path.is_file():
        return None
    return {name: value for name, value in json.loads(path.read_text("utf-8")).items() if name != "curves"}
