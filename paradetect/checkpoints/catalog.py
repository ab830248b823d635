"""The bundled models, each as a standard model folder."""

import shutil
from pathlib import Path

from transformers import AutoTokenizer

from ..cache.folders import cache_root, cached_folder, content_key
from ..errors import InputError, as_argument, option
from ..modeling.ensemble import EnsembleModel
from ..tokenization.gru import GruTokenizer
from ..tokenization.word import WordTokenizer
from .adapter import ADAPTER_NAME, merge_adapter

BUNDLED = Path(__file__).parent / "bundled"
NAMES = ("default", "ensemble", "gru", "siamese", "strict")
# These are adapters: the package holds what training changed, and their backbones are downloaded.
_ADAPTERS = ("default", "strict")


def checkpoint(name: str = "default") -> str:
    """The folder of a bundled model, which `pipeline` and the Auto classes take as any other.

    The package holds each weight once, so all but the ensemble are put together in the cache on first use.
    Only "default" and "strict" need the network for that, to download their backbones.

    Args:
        name: "default", "strict", "ensemble", "gru" or "siamese".
    """
    if name not in NAMES:
        raise InputError(f"There is no bundled model {name!r}: choose from {', '.join(NAMES)}.")
    own = BUNDLED / name
    if name == "ensemble":
        return str(own)

    def build(folder: Path) -> None:
        if name in _ADAPTERS:
            merge_adapter(own / ADAPTER_NAME, folder, _offline_cure(name))
        else:
            _extract_member(name, folder)
        for path in own.iterdir():
            if path.name != ADAPTER_NAME:
                shutil.copyfile(path, folder / path.name)

    sources = [own] if name in _ADAPTERS else [own, BUNDLED / "ensemble"]
    key = content_key(path for source in sources for path in sorted(source.iterdir()))
    return str(cached_folder(f"{name}-{key}", build))


def resolve_model(model: str) -> str:
    """A folder or a Hub id for a bundled name, a folder or a Hub id. `./gru` names a folder called gru."""
    return checkpoint(model) if model in NAMES else model


def bundled_name(folder: Path) -> str | None:
    """The name for which `checkpoint` gives such a folder, if there is one."""
    name = folder.name.partition("-")[0]
    return name if name in NAMES and folder.parent in (BUNDLED, cache_root()) else None


def _offline_cure(name: str) -> str:
    if name == "strict":
        return f"give {option('model')} the folder of an entailment model"
    cure = option("model", "ensemble")
    if cure == as_argument("model", "ensemble"):
        # Unlike our own functions, transformers' pipeline() does not know the bundled names.
        cure = 'model=paradetect.checkpoint("ensemble")'
    return f"use {cure}, which needs no download"


def _extract_member(name: str, folder: Path) -> None:
    source = BUNDLED / "ensemble"
    getattr(EnsembleModel.from_pretrained(source), name).save_pretrained(folder)
    tokenizer = AutoTokenizer.from_pretrained(source)
    owner = tokenizer.second if name == "siamese" and tokenizer.second is not None else tokenizer
    tokenizer_class = GruTokenizer if name == "gru" else WordTokenizer
    tokenizer_class(tokenizer_object=owner.backend_tokenizer).save_pretrained(folder)
