"""Import what only some jobs need, and name the extra that brings it when it is missing."""

import importlib
from types import ModuleType

from .errors import InputError


def require(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise InputError(
            f'This needs {module.partition(".")[0]}: run `pip install ".[{extra}]"` in the paradetect folder.'
        ) from error
