"""Register the task and the models as soon as transformers is in use, without importing it any sooner.

Importing transformers and torch takes seconds, which `paradetect --help` should not pay. An ordinary post-import hook
would fire too early: one of our own modules may be what imports transformers, and registering needs that module whole.
So this watches the imports of both packages, and registers when the outermost of them has finished.
"""

import importlib
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_inside_an_import = ContextVar("inside_an_import", default=False)  # each thread has its own value
_registered = False


def register_with_transformers() -> None:
    """Register now if transformers has been imported, and otherwise when it is."""
    with _registering_afterwards():
        sys.meta_path.insert(0, _WatchingFinder())


@contextmanager
def _registering_afterwards() -> Iterator[None]:
    global _registered
    if _inside_an_import.get():
        yield
        return
    token = _inside_an_import.set(True)
    try:
        yield
        if "transformers" in sys.modules:
            importlib.import_module("transformers")  # waits, if another thread is still importing it and will register
            if not _registered:
                importlib.import_module(".checkpoints.registration", __package__).register()
                _registered = True
    finally:
        _inside_an_import.reset(token)


class _WatchingFinder(MetaPathFinder):
    """Lets the other finders find a module, and wraps the loader that they give."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if _registered or not (name == "transformers" or name.startswith(f"{__package__}.")):
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if spec := finder.find_spec(name, path, target):
                if spec.loader is not None:
                    spec.loader = _WatchedLoader(spec.loader)  # type: ignore[assignment]
                return spec
        return None


class _WatchedLoader:
    def __init__(self, loader: Loader) -> None:
        self.loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self.loader, name)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        module.__loader__ = module.__spec__.loader = self.loader
        with _registering_afterwards():
            self.loader.exec_module(module)
