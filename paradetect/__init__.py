"""Paraphrase detection for transformers. Importing the package registers the task and the models.

>>> import paradetect
>>> from transformers import pipeline
>>> pipeline("paraphrase-detection")("The shop shuts at six.", "The store closes at 6.")["label"]
'paraphrase'
"""

import importlib
from typing import Any

import lazy_loader

# Catching these needs no torch.
from .errors import InputError, LongSentenceWarning, SeveralSentencesWarning, UnknownTextWarning  # noqa: F401
from .import_hook import register_with_transformers

__version__ = "0.3.0"

# The public names are listed in __init__.pyi, one a line.
_import_name, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
__all__ = [name for name in _names if name not in ("files", "training")]


def __getattr__(name: str) -> Any:
    if name in __all__:
        # transformers does not survive a first import by two threads at once. Here the second thread waits.
        importlib.import_module("transformers")
    return _import_name(name)


register_with_transformers()
