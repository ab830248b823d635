"""Import what only some jobs need, and name the extra that brings it when it is missing."""

import importlib
import sys
from types import ModuleType

from .errors import InputError

# The first Python for which each has no build, so that pyproject.toml leaves it out there.
_NO_BUILD_FROM = {"gensim": (3, 14), "onnxruntime": (3, 15), "ray": (3, 15)}


def require(module: str, extra: str | None = None) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        cure = f'run `pip install ".[{extra}]"` in the paradetect folder' if extra else f"run `pip install {package}`"
        if package in _NO_BUILD_FROM and sys.version_info >= _NO_BUILD_FROM[package]:
            major, minor = _NO_BUILD_FROM[package]
            cure = f"use Python {major}.{minor - 1}, or run `pip install {package}` if it has a build for yours by now"
        raise InputError(f"This needs {package}: {cure}.") from error
