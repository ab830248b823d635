"""Keep the import paths of earlier releases working, for programs and pickles that name them."""

import importlib
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_TABLE_MODULES = (
    *("annotate", "arrow_reader", "cells", "columns", "dialect", "labelled", "reader", "resumable", "table"),
    *("workbook", "writer"),
)
# A module or package of 0.1.0, and where it is now. A package's modules moved with it.
MOVED = {
    "demo.space": "hub.space",
    "documents.words": "text.words",
    "duplicates.neighbours": "embedding.neighbours",
    "files.document_formats": "files.documents.formats",
    **{f"files.{name}": f"files.tables.{name}" for name in _TABLE_MODULES},
    "hub.adapter": "checkpoints.adapter",
    "hub.checkpoints": "checkpoints.catalog",
    "hub.loading": "checkpoints.loading",
    "hub.publish": "checkpoints.publish",
    "hub.registration": "checkpoints.registration",
    "memo": "cache.memo",
    "pipeline.differences": "text.differences",
    "publishing": "hub",
    "remote_code": "hub.export",
    "retrieval": "embedding",
    "tables": "scoring.table",
    "tokenization.normalization": "text.normalization",
    "training.corpora": "training.data.corpora",
    "training.evaluation": "scoring.evaluation",
    "training.metrics": "scoring.metrics",
    "training.minimal_pairs": "training.data.minimal_pairs",
    "training.mix": "training.data.mix",
    "training.reproduction": "reproduction",
    "training.word_vectors": "training.data.word_vectors",
}


class MovedModules(MetaPathFinder, Loader):
    """Answers an old name with the very module that has the new one, so that no class exists twice."""

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        for old, new in MOVED.items():
            if f"{fullname}.".startswith(f"paradetect.{old}."):
                return ModuleSpec(fullname, self, loader_state=fullname.replace(f".{old}", f".{new}", 1))
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        sys.modules[module.__name__] = importlib.import_module(module.__spec__.loader_state)


def keep_old_paths() -> None:
    sys.meta_path.insert(0, MovedModules())
