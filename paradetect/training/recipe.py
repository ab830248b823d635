"""Turn a function of an output folder and settings into a recipe that takes each setting as a keyword."""

import functools
import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from inspect import Parameter
from typing import Any, ParamSpec, Protocol, TypeVar

from ..errors import InputError, option
from .data.in_memory import with_data_checked
from .declarations import Settings

Output = str | os.PathLike[str]
Record = dict[str, Any]
Keywords = ParamSpec("Keywords")
Own = TypeVar("Own", bound=Settings)

_IN_MEMORY = {
    None: "",
    "pairs": " Or the pairs themselves: tuples, dicts, a DataFrame or a Dataset.",
    "translations": " Or the translations themselves: tuples, dicts, a DataFrame or a Dataset.",
}


class Recipe(Protocol[Keywords]):
    """What a type checker sees of a recipe: its keywords are the fields of its settings."""

    def __call__(
        self,
        output: Output,
        settings: Any = None,
        labels: Iterable[Any] | None = None,
        preset: str | None = None,
        *_: Keywords.args,
        **keywords: Keywords.kwargs,
    ) -> Record: ...


def recipe(
    settings_class: Callable[Keywords, Own], presets: Mapping[str, Own] | None = None
) -> Callable[[Callable[[Output, Own], Record]], Recipe[Keywords]]:
    """The decorated function gets checked settings. The first of `presets`, if there are any, holds the defaults."""
    defaults = next(iter(presets.values())) if presets else settings_class()  # type: ignore[call-arg]

    def decorate(train: Callable[[Output, Own], Record]) -> Any:
        arguments = _arguments(defaults, list(presets or ()))
        signature = inspect.Signature([parameter for parameter, _ in arguments], return_annotation=Record)

        @functools.wraps(train)
        def with_keywords(*args: Any, **kwargs: Any) -> Record:
            given = signature.bind(*args, **kwargs).arguments
            output, labels = given.pop("output"), given.pop("labels", None)
            settings, preset = given.pop("settings", None), given.pop("preset", None)
            if settings is None:
                settings = defaults if preset is None else named_preset(presets or {}, preset)
            elif not isinstance(settings, type(defaults)):
                raise InputError(f"The settings are no {type(defaults).__name__}: give data as {option('data')}.")
            elif preset is not None:
                raise InputError(f"Settings leave nothing for a preset to choose: leave out {option('preset')}.")
            return train(output, with_data_checked(replace(settings, **given), labels))

        lines = [f"    {parameter.name}: {meaning}" for parameter, meaning in arguments]
        returns = ["", "Returns:", "    The run's record, as `training.json` holds it: settings, figures and curves."]
        with_keywords.__doc__ = "\n".join([inspect.getdoc(train) or "", "", "Args:", *lines, *returns])
        with_keywords.__signature__ = signature  # type: ignore[attr-defined]
        return with_keywords

    return decorate


def named_preset(presets: Mapping[str, Own], name: str) -> Own:
    if name not in presets:
        raise InputError(f"There is no preset {name!r}: choose {' or '.join(presets)}.")
    return presets[name]


def _arguments(defaults: Settings, presets: list[str]) -> list[tuple[Parameter, str]]:
    """Each of a recipe's parameters, with its line in the docstring."""

    def keyword(name: str, annotation: Any, default: Any = None) -> Parameter:
        return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)

    output = Parameter("output", Parameter.POSITIONAL_OR_KEYWORD, annotation=Output)
    settings = Parameter("settings", Parameter.POSITIONAL_OR_KEYWORD, annotation=type(defaults) | None, default=None)
    arguments = [
        (output, "A new folder for the model, or the folder of a stopped run, which then goes on."),
        (settings, "All the settings as one object. A keyword replaces its field."),
    ]
    if presets:
        meaning = f"{' or '.join(presets)}: the values of the keywords that are left out."
        arguments.append((keyword("preset", str, presets[0]), meaning))
    for setting in defaults.declared():
        parameter = keyword(setting.name, setting.annotation, getattr(defaults, setting.name))
        arguments.append((parameter, setting.about.help + _IN_MEMORY[setting.about.reads]))
    arguments.append((keyword("labels", Iterable[Any] | None), "One for each pair in memory, if the pairs have none."))
    return arguments
