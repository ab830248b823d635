"""The bundled models, each as a standard model folder."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from transformers import AutoTokenizer

from ..cache.folders import cache_root, cached_folder, content_key
from ..errors import InputError, as_argument, option
from ..modeling.ensemble import EnsembleModel
from ..modeling.translation import GruTranslationModel
from ..pipeline.backends import INT8_MARGIN_KEY
from ..pipeline.classifiers import LANGUAGE_KEY, MANY
from ..tokenization.gru import GruTokenizer
from ..tokenization.word import WordTokenizer
from .adapter import ADAPTER_NAME, merge_adapters

BUNDLED = Path(__file__).parent / "bundled"
NAMES = ("default", "default-0.1", "ensemble", "gru", "matching", "multilingual", "siamese", "strict", "strict-small")
# Where a config says how `Matcher` weighs the model against the cosine.
MATCH_WEIGHTS_KEY = "paradetect_match_weights"
# Beside the matching model: the mean vector of its training queries, by the default encoder.
CENTRE_NAME = "centre.safetensors"
# Of these the package holds what training changed, and their backbones are downloaded. Each is the sum of these
# adapters, and has these settings in its config. `python -m benchmarks.margin` measures the margins.
_ADAPTED: dict[str, tuple[list[str], dict[str, Any]]] = {
    "default": (["default-0.1", "default"], {LANGUAGE_KEY: "en", INT8_MARGIN_KEY: 0.3}),
    "default-0.1": (["default-0.1"], {LANGUAGE_KEY: "en"}),
    "strict": (["strict"], {LANGUAGE_KEY: "en", INT8_MARGIN_KEY: 0.3}),
    "strict-small": (["strict-small"], {LANGUAGE_KEY: "en", INT8_MARGIN_KEY: 0.3}),
    "matching": (
        ["matching"],
        {LANGUAGE_KEY: "en", INT8_MARGIN_KEY: 0.0, MATCH_WEIGHTS_KEY: [0.5, 10, -5.9, 0.5, 0.75]},
    ),
    "multilingual": (["multilingual"], {LANGUAGE_KEY: MANY, "paradetect_latin_only": False, INT8_MARGIN_KEY: 0.5}),
}
# The judge asks the small model first, and the large one only where that is in doubt.
FIRST_OPINIONS = {"strict": "strict-small"}
# The model that has half of the say on two requests of one sender.
REQUEST_OPINIONS = {"default": "matching"}
# The ensemble holds the GRU's encoder. These two files hold the rest of the translation model.
DECODER_NAME, TARGET_TOKENIZER_NAME = "decoder.safetensors", "second_tokenizer.json"


def checkpoint(name: str | os.PathLike[str] = "default") -> str:
    """The folder of a bundled model, which `pipeline` and the Auto classes take as any other.

    The package holds each weight once, so all but the ensemble are put together in the cache on first use.
    All but the paper's three need the network for that, to download their backbones.

    Args:
        name: "default", "strict", "strict-small", "matching", "multilingual", "ensemble", "gru", "siamese", or
            "default-0.1", which was the default of release 0.1. Or the folder of an adapted model.
    """
    name = os.fspath(name)
    if name not in NAMES and adapters_of(name):
        return _merged(Path(name))
    if name not in NAMES:
        raise InputError(f"There is no bundled model {name!r}: choose from {', '.join(NAMES)}.")
    if name == "ensemble":
        return str(BUNDLED / name)

    parts, settings = _ADAPTED.get(name, (["ensemble", name], {}))

    def build(folder: Path) -> None:
        if name in _ADAPTED:
            merge_adapters(adapters_of(name), folder, _offline_cure(name), settings)
        elif name == "gru":
            _join_translator(folder)
        else:
            _extract_siamese(folder)
        for path in (BUNDLED / parts[-1]).iterdir():
            if path.name not in (ADAPTER_NAME, DECODER_NAME):
                shutil.copyfile(path, folder / path.name)

    key = content_key([json.dumps(settings), *(path for part in parts for path in sorted((BUNDLED / part).iterdir()))])
    return str(cached_folder(f"{name}-{key}", build))


def resolve_model(model: str) -> str:
    """A folder or a Hub id for a bundled name, a folder or a Hub id. `./gru` names a folder called gru."""
    return checkpoint(model) if model in NAMES or adapters_of(model) else model


def adapters_of(model: str) -> list[Path]:
    """Of a bundled model that is made of adapters, or of a folder that holds an adapter in place of its weights."""
    if model in NAMES:
        return [BUNDLED / part / ADAPTER_NAME for part in _ADAPTED.get(model, ([], {}))[0]]
    adapter = Path(model, ADAPTER_NAME)
    return [adapter] if os.path.isfile(adapter) and not any(adapter.parent.glob("model*.safetensors")) else []


def _merged(adapted: Path) -> str:
    """The whole model that an adapted folder stands for."""
    files = [path for path in sorted(adapted.iterdir()) if path.is_file()]

    def build(folder: Path) -> None:
        config = json.loads((adapted / "config.json").read_text(encoding="utf-8"))
        settings = {name: value for name, value in config.items() if name.startswith("paradetect_")}
        cure = "try again where the Hub can be reached"
        merge_adapters([adapted / ADAPTER_NAME], folder, cure, settings)
        for path in files:
            if path.name not in (ADAPTER_NAME, "config.json"):
                shutil.copyfile(path, folder / path.name)

    return str(cached_folder(f"adapted-{content_key(files)}", build))


def bundled_name(folder: Path) -> str | None:
    """The name for which `checkpoint` gives such a folder, if there is one."""
    name = folder.name if folder.parent == BUNDLED else folder.name.rpartition("-")[0]
    return name if name in NAMES and folder.parent in (BUNDLED, cache_root()) else None


def portable_name(name: str) -> str:
    """A bundled model by its name, since its folder is in this machine's cache; any other folder by its whole path."""
    if not name:
        raise InputError("The model is to be loaded again by its name: save it to a folder, and load it from there.")
    return bundled_name(Path(name)) or (str(Path(name).absolute()) if Path(name).is_dir() else name)


def _offline_cure(name: str) -> str:
    if not name.startswith("default"):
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
    setattr(model.config, LANGUAGE_KEY, "en")
    model.encoder.load_state_dict(encoder.state_dict())
    model.decoder.load_state_dict(load_file(BUNDLED / "gru" / DECODER_NAME))
    model.save_pretrained(folder)
    GruTokenizer(tokenizer_object=source, second_backend=target).save_pretrained(folder)


def _extract_siamese(folder: Path) -> None:
    model = EnsembleModel.from_pretrained(BUNDLED / "ensemble").siamese
    setattr(model.config, LANGUAGE_KEY, "en")
    model.save_pretrained(folder)
    tokenizer = AutoTokenizer.from_pretrained(BUNDLED / "ensemble")
    owner = tokenizer if tokenizer.second is None else tokenizer.second
    WordTokenizer(tokenizer_object=owner.backend_tokenizer).save_pretrained(folder)
