"""`paradetect train`: one command a recipe, with a flag for each of its settings."""

import glob
import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from .. import training
from ..training.data.sources import split_count
from ..training.declarations import Setting, Settings
from ..training.settings import (
    GRU_PRESETS,
    CrossEncoderSettings,
    EnsembleSettings,
    GruSettings,
    SiameseSettings,
    StrictSettings,
)
from . import terminal
from .base import Command
from .terminal import print_json, split_names

train = typer.Typer(help="Train a model. Repeat a command to go on after an interruption.", rich_markup_mode=None)


def add_recipe(name: str, settings: type[Settings], presets: Mapping[str, Settings] | None = None) -> None:
    """Add the command that calls `paradetect.training.train_NAME`. A flag that is left out keeps its default."""
    declared = {setting.name: setting for setting in settings.declared()}

    def command(output: Path, as_json: bool, **flags: Any) -> None:
        given = {key: value for key, value in flags.items() if value not in (None, [])}
        keywords = {key: _value(declared[key], value) if key in declared else value for key, value in given.items()}
        recipe = getattr(training, f"train_{name.replace('-', '_')}")
        _show(recipe(output, **keywords), as_json)

    # Typer reads a command's flags from its signature.
    parameters = [_parameter("output", Annotated[Path, typer.Option(help="A new folder for the model.")], ...)]
    if presets:
        choice = typer.Option(help=f"{' or '.join(presets)}: sets the defaults of the other flags.")
        parameters.append(_parameter("preset", Annotated[str, choice], next(iter(presets))))
    for setting in declared.values():
        parameters.append(_flag(setting, presets or {"default": settings()}))
    parameters.append(_parameter("as_json", terminal.Json, False))
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    train.command(name, cls=Command, help=settings.__doc__)(command)


def _parameter(name: str, annotation: Any, default: Any) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def _flag(setting: Setting, presets: Mapping[str, Settings]) -> inspect.Parameter:
    about = setting.about
    sentences = [about.help]
    if about.form == "repeated":
        kind: Any = list[str]
        sentences.append("Repeatable.")
    elif about.form == "commas":
        kind = str
        sentences.append("With commas between them, or none.")
    else:
        kind = next((kind for kind in (bool, int, float, tuple[str, str]) if kind in setting.types), str)
    if about.takes_none:
        sentences.append("Or none.")
    sentences.append(_defaults(setting.name, presets))
    flag = about.flag or f"--{setting.name.replace('_', '-')}"
    metavar = "SOURCE" if about.form == "repeated" else None
    option = typer.Option(flag, help=" ".join(sentences), metavar=metavar, show_default=False)
    return _parameter(setting.name, Annotated[kind | None, option], None)


def _defaults(name: str, presets: Mapping[str, Settings]) -> str:
    """`[default: 6]`, or `[small: 512; paper: 1024]` where presets differ."""
    values = {preset: getattr(settings, name) for preset, settings in presets.items()}
    if not any(values.values()):
        return ""
    shown = {preset: " ".join(value) if isinstance(value, tuple) else str(value) for preset, value in values.items()}
    if len(set(shown.values())) == 1:
        shown = {"default": next(iter(shown.values()))}
    return "[" + "; ".join(f"{preset}: {value}" for preset, value in shown.items()) + "]"


def _value(setting: Setting, typed: Any) -> Any:
    """What was typed after a flag, as the recipe's keyword takes it."""
    if setting.about.form == "repeated":
        return [path for source in typed for path in expand(source)]
    if setting.about.form == "commas":
        return [] if typed == "none" else split_names(typed)
    return None if setting.about.takes_none and typed == "none" else typed


def expand(source: str) -> list[str]:
    """The files that a quoted pattern such as "corpus/train-*" matches."""
    pattern, count = split_count(source)
    matches = [] if Path(pattern).exists() else sorted(glob.glob(pattern))
    return [f"{path}@{count}" if count else path for path in matches] or [source]


def _show(record: dict[str, Any], as_json: bool) -> None:
    from ..hub.cards import describe_figures
    from ..training.run import is_main_process

    if not is_main_process():
        return
    if as_json:
        print_json({name: value for name, value in record.items() if name != "curves"})
    else:
        for name, value in describe_figures(record).items():
            print(f"{name}: {value}")


add_recipe("siamese", SiameseSettings)
add_recipe("gru", GruSettings, GRU_PRESETS)
add_recipe("ensemble", EnsembleSettings)
add_recipe("cross-encoder", CrossEncoderSettings)
add_recipe("strict", StrictSettings)
