"""The output folder of a training run: its checkpoints while it runs, and the finished model after."""

import json
import os
import shutil
from collections.abc import Callable, Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

from transformers import set_seed

from ..cache.folders import content_key
from ..errors import InputError, option
from ..files import atomic_write
from ..hub.cards import RECORD_NAME, write_card, write_record
from ..pipeline.hardware import best_device, describe_hardware
from .curves import plot_curves
from .data.corpora import public_name, report
from .data.sources import InMemory, split_count
from .loop import world_size

RECORD_VERSION = 1
# Of an unfinished run. One of another version trained in other ways, and cannot go on.
RUN_VERSION = 2


def is_main_process() -> bool:
    return int(os.environ.get("RANK", "0")) == 0


class Run:
    """Guards `output`, so that a run neither overwrites a model nor resumes from another run's checkpoint.

    `settings` is the recipe's dataclass, and `sources` are what it reads. Files and data in memory count by content.
    """

    def __init__(self, output: str | os.PathLike[str], recipe: str, settings: Any, sources: Iterable[Any]) -> None:
        self.output = Path(output)
        self.checkpoints = self.output / "checkpoints"
        self.recipe = recipe
        self.settings = {field.name: _for_the_record(getattr(settings, field.name)) for field in fields(settings)}
        contents: list[str | Path] = []
        for source in sources:
            if isinstance(source, InMemory):
                contents.append(source.digest)
            elif source and Path(source).is_file():
                contents.append(Path(source))
        self.key = content_key([recipe, json.dumps(self.settings), str(world_size()), *contents])
        self._claim()
        set_seed(settings.seed)

    def _claim(self) -> None:
        output = option("output")
        if self.output.is_file():
            raise InputError(f"{self.output} is a file: give a folder as {output}.")
        if (self.output / "config.json").exists():
            raise InputError(f"{self.output} already holds a model: choose another {output}, or delete it.")
        marker = self.checkpoints / "run.json"
        if not marker.exists():
            if is_main_process() and self.output.exists() and any(self.output.iterdir()):
                raise InputError(f"{self.output} is not empty: choose a new folder as {output}.")
        elif any(self.checkpoints.glob("checkpoint-*")):
            started = json.loads(marker.read_text())
            if started != {"format_version": RUN_VERSION, "key": self.key}:
                raise InputError(
                    f"{self.output} holds an unfinished run with other settings or data, or of another release: "
                    f"give the same again to go on, or choose another {output}."
                )
        if is_main_process():
            with atomic_write(marker) as draft:
                draft.write_text(json.dumps({"format_version": RUN_VERSION, "key": self.key}))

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


def _for_the_record(value: Any) -> Any:
    """A setting as a published folder may hold it: with no local path, and none of the text of data in memory."""
    if isinstance(value, list | tuple):
        return [_for_the_record(item) for item in value]
    if isinstance(value, InMemory):
        return value.name
    if not isinstance(value, str) or not ("/" in value or "\\" in value):
        return value
    source, count = split_count(value)
    return f"{public_name(source)}@{count}" if count else public_name(source)


def read_record(folder: str) -> dict[str, Any] | None:
    """What a folder says of how it was trained, without the curves; None if it says nothing."""
    path = Path(folder, RECORD_NAME)
    if not path.is_file():
        return None
    return {name: value for name, value in json.loads(path.read_text("utf-8")).items() if name != "curves"}
