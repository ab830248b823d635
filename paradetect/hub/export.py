"""Copy the models' code into a model folder, so that the folder loads where this package is not installed.

transformers runs a repo's code only if it is flat, so `modeling/gru.py` becomes `modeling_gru.py` and its
imports are rewritten. The exported modules must import their siblings as `from .module import name`.
"""

import json
import re
from pathlib import Path
from typing import Any

TASK = "paraphrase-detection"
IS_REMOTE_COPY = __name__.startswith("transformers_modules.")
# Every Auto class points at this one file. transformers fetches only what that file imports, so a remote
# copy then holds all of the code, and can be saved again.
ENTRY = "modeling_paradetect"
_MODULES = {
    "SiameseConfig": "configuration.siamese",
    "GruConfig": "configuration.gru",
    "EnsembleConfig": "configuration.ensemble",
    "SiameseModel": "modeling.siamese",
    "GruEncoder": "modeling.gru",
    "GruTranslationModel": "modeling.translation",
    "EnsembleModel": "modeling.ensemble",
    "WordTokenizer": "tokenization.word",
    "GruTokenizer": "tokenization.gru",
    "EnsembleTokenizer": "tokenization.ensemble",
    "ParaphraseDetectionPipeline": "pipeline.task",
}
_CLASSES = {
    "paradetect-siamese": ("SiameseConfig", "SiameseModel"),
    "paradetect-gru": ("GruConfig", "GruEncoder"),
    "paradetect-ensemble": ("EnsembleConfig", "EnsembleModel"),
}
_RELATIVE_IMPORT = re.compile(r"^(\s*from )(\.+)([\w.]+)(?= import )", re.MULTILINE)


def export_code(folder: str | Path) -> None:
    """Add the code to the saved model or tokenizer in `folder`, and point its configs at it.

    A stock model type is left alone: with `custom_pipelines`, it would demand `trust_remote_code` from everyone.
    """
    folder = Path(folder)
    config, tokenizer = _read(folder / "config.json"), _read(folder / "tokenizer_config.json")
    has_model, has_tokenizer = (
        config.get("model_type") in _CLASSES,
        tokenizer.get("tokenizer_class") in _MODULES,
    )
    if has_model:
        config_class, model_class = _CLASSES[config["model_type"]]
        classes = {"AutoConfig": config_class, "AutoModel": model_class}
        classes["AutoModelForSequenceClassification"] = model_class
        if model_class == "GruEncoder":
            classes["AutoModelForSeq2SeqLM"] = "GruTranslationModel"
        config["auto_map"] = {auto: f"{ENTRY}.{name}" for auto, name in classes.items()}
        pipeline = {
            "impl": f"{ENTRY}.ParaphraseDetectionPipeline",
            "pt": ["AutoModelForSequenceClassification"],
        }
        write_json(folder / "config.json", config | {"custom_pipelines": {TASK: pipeline | {"type": "text"}}})
    if has_tokenizer:
        auto_map = {"AutoTokenizer": [None, f"{ENTRY}.{tokenizer['tokenizer_class']}"]}
        write_json(folder / "tokenizer_config.json", tokenizer | {"auto_map": auto_map})
    if has_model or has_tokenizer:
        for name, source in _flat_sources().items():
            (folder / f"{name}.py").write_text(source, encoding="utf-8")


def _flat_sources() -> dict[str, str]:
    imports = "".join(f"from .{_flat(module)} import {name}\n" for name, module in _MODULES.items())
    sources = {ENTRY: f'"""The classes of paradetect (Apache-2.0) that config.json names."""\n\n{imports}'}
    waiting = [_flat(module) if IS_REMOTE_COPY else module for module in _MODULES.values()]
    while waiting:
        module = waiting.pop()
        if _flat(module) not in sources:
            sources[_flat(module)], needed = _flatten(module)
            waiting += needed
    return sources


def _flatten(module: str) -> tuple[str, list[str]]:
    """A module's source with flat imports, and the modules that it imports."""
    parts, needed = module.split("."), []

    def rewrite(found: re.Match[str]) -> str:
        needed.append(".".join([*parts[: -len(found[2])], found[3]]))
        return f"{found[1]}.{_flat(needed[-1])}"

    source = (
        Path(__file__)
        .parents[0 if IS_REMOTE_COPY else 1]
        .joinpath(*parts)
        .with_suffix(".py")
        .read_text(encoding="utf-8")
    )
    return _RELATIVE_IMPORT.sub(rewrite, source), needed


def _flat(module: str) -> str:
    return module.replace(".", "_")


def _read(path: Path) -> dict[str, Any]:
    return json.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


def write_json(path: Path, content: Any) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(content, indent=2, sort_keys=True) + "\n", encoding="utf-8")
