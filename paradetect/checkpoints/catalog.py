"""The bundled models, each as a standard model folder."""

import shutil
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from transformers import AutoTokenizer

from ..cache.folders import cache_root, cached_folder, content_key
from ..errors import InputError, as_argument, option
from ..modeling.ensemble import EnsembleModel
from ..modeling.translation import GruTranslationModel
from ..tokenization.gru import GruTokenizer
from ..tokenization.word import WordTokenizer
from .adapter import ADAPTER_NAME, merge_adapter

BUNDLED = Path(__file__).parent / "bundled"
NAMES = ("default", "ensemble", "gru", "siamese", "strict")
# These are adapters: the package holds what training changed, and their backbones are downloaded.
_ADAPTERS = ("default", "strict")
# The ensemble holds the GRU's encoder. These two files hold the rest of the translation model.
DECODER_NAME, TARGET_TOKENIZER_NAME = "decoder.safetensors", "second_tokenizer.json"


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
        elif name == "gru":
            _join_translator(folder)
        else:
            _extract_siamese(folder)
        for path in own.iterdir():
            if path.name not in (ADAPTER_NAME, DECODER_NAME):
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


def portable_name(name: str) -> str:
    """A bundled model by its name, since its folder is in this machine's cache; any other folder by its whole path."""
    if not name:
        raise InputError("The model is to be loaded again by its name: save it to a folder, and load it from there.")
    return bundled_name(Path(name)) or (str(Path(name).absolute()) if Path(name).is_dir() else name)


def _offline_cure(name: str) -> str:
    if name == "strict":
        return f"give {option('model')} the folder of an entailment model"
    cure = option("model", "ensemble")
    if cure == as_argument("model", "ensemble"):
        # Unlike our own functions, transformers' pipeline() does not know the bundled names.
        cure = 'model=paradetect.checkpoint("ensemble")'
    return f"use {cure}, which needs no download"


def _join_translator(folder: Path) -> None:
    encoder = EnsembleModel.from_pretrained(BUNDLED / "ensemble").gru
    source = AutoTokenizer.from_pretrained(BUNDLED / "ensemble").backend_tokenizer
    target = Tokenizer.from_file(str(BUNDLED / "gru" / TARGET_TOKENIZER_NAME))
    encoder.config.target_vocab_size = target.get_vocab_size()
    # The new model's random weights are all replaced, and must not use up the caller's seeded random numbers.
    with torch.random.fork_rng(devices=[]):
        model = GruTranslationModel(encoder.config)
    model.encoder.load_state_dict(encoder.state_dict())
    model.decoder.load_state_dict(load_file(BUNDLED / "gru" / DECODER_NAME))
    model.save_pretrained(folder)
    GruTokenizer(tokenizer_object=source, second_backend=target).save_pretrained(folder)


def _extract_siamese(folder: Path) -> None:
    EnsembleModel.from_pretrained(BUNDLED / "ensemble").siamese.save_pretrained(folder)
    tokenizer = AutoTokenizer.from_pretrained(BUNDLED / "ensemble")
    owner = tokenizer if tokenizer.second is None else tokenizer.second
    WordTokenizer(tokenizer_object=owner.backend_tokenizer).save_pretrained(folder)
