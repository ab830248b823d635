"""How a recipe declares a setting. Its checks, its flag and its line in the docstring all follow from that."""

import os
from dataclasses import dataclass, fields
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, Literal, get_args

from ..errors import InputError, option
from .data.sources import as_sources


@dataclass(frozen=True)
class About:
    """What stands beside a setting's type, as in `Annotated[int, About("Passes over the data.", above=0)]`.

    Args:
        help: One line for `--help` and for the recipe's docstring.
        flag: The flag, if it is not the setting's own name.
        form: "repeated" is a list of sources, with one flag for each. "commas" is a list of names in one flag.
        reads: What the setting may also be given as in memory.
        takes_none: Whether the flag takes the word `none` for Python's None.
        above: A number must be greater than this. `below`, `least` and `most` are bounds of the same kind.
        choices: The only values that it may have.
    """

    help: str
    flag: str | None = None
    form: Literal["single", "repeated", "commas"] = "single"
    reads: Literal["pairs", "translations"] | None = None
    takes_none: bool = False
    above: float | None = None
    below: float | None = None
    least: float | None = None
    most: float | None = None
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setting:
    name: str
    annotation: Any
    about: About

    @property
    def types(self) -> tuple[Any, ...]:
        """`(int, NoneType)` for `int | None`."""
        return get_args(self.annotation) if isinstance(self.annotation, UnionType) else (self.annotation,)

    def checked(self, value: Any) -> Any:
        """`value` in the form that recipes read and records hold."""
        if value is None:
            if NoneType not in self.types:
                raise InputError(f"{option(self.name)} cannot be None: give it a value, or leave it out.")
            return None
        if self.about.form == "repeated":
            return self._checked_sources(value)
        if self.about.form == "commas" and isinstance(value, str):
            return [name.strip() for name in value.split(",")]
        if self.about.form == "commas":
            return list(value)
        if self.about.choices and value not in self.about.choices:
            raise InputError(f"{option(self.name)} is {' or '.join(self.about.choices)}, not {value}.")
        if int in self.types or float in self.types:
            return self._checked_number(value)
        return os.fspath(value) if isinstance(value, os.PathLike) else value

    def _checked_sources(self, value: Any) -> Any:
        sources = as_sources(value)
        are_paths = isinstance(sources, tuple) and all(isinstance(source, str) for source in sources)
        if not are_paths and not self.about.reads:
            raise InputError(f"{option(self.name)} takes a path or a list of paths.")
        return sources

    def _checked_number(self, value: Any) -> int | float:
        name, about = option(self.name), self.about
        if int in self.types and not isinstance(value, Integral):
            raise InputError(f"{name} must be a whole number, not {value!r}.")
        if not isinstance(value, Real):
            raise InputError(f"{name} must be a number, not {value!r}.")
        # NumPy's numbers become Python's, which JSON can hold.
        number = int(value) if isinstance(value, Integral) else float(value)
        if about.above is not None and not number > about.above:
            raise InputError(f"{name} must be above {about.above}, not {number}.")
        if about.below is not None and not number < about.below:
            raise InputError(f"{name} must be below {about.below}, not {number}.")
        if about.least is not None and not number >= about.least:
            raise InputError(f"{name} must be {about.least} or more, not {number}.")
        if about.most is not None and not number <= about.most:
            raise InputError(f"{name} must be {about.most} or less, not {number}.")
        return number


@dataclass(frozen=True)
class Settings:
    """The base of each recipe's settings. Every field of a subclass is `Annotated[its type, About(...)]`."""

    @classmethod
    def declared(cls) -> list[Setting]:
        return [Setting(field.name, *get_args(field.type)) for field in fields(cls)]

    def __post_init__(self) -> None:
        for setting in self.declared():
            object.__setattr__(self, setting.name, setting.checked(getattr(self, setting.name)))
