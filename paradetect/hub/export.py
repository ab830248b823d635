"""Put a model's code into its folder, so that the folder loads where this package is not installed.

The folder gets the modules that define its classes, and those that they import. transformers runs a repo's code only
if it is flat, so `modeling/gru.py` becomes `modeling_gru.py`, and its imports are renamed to match. Nothing else is
changed. These modules must therefore import each other as `from .module import name`, and never from a package.
"""

import ast
import json
import re
from pathlib import Path
from typing import Any

from ..configuration.saving import ENTRY, replace_code, write_json

TASK = "paraphrase-detection"
_PACKAGE = Path(__file__).parents[1]
_RELATIVE_IMPORT = re.compile(r"^(?P<start> *from )(?P<dots>\.+)(?P<module>[\w.]+)(?= import )", re.MULTILINE)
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
    "FolderPipeline": "pipeline.remote",
}
# Each model type's config, model and tokenizer.
_CLASSES = {
    "paradetect-siamese": ("SiameseConfig", "SiameseModel", "WordTokenizer"),
    "paradetect-gru": ("GruConfig", "GruEncoder", "GruTokenizer"),
    "paradetect-ensemble": ("EnsembleConfig", "EnsembleModel", "EnsembleTokenizer"),
}
_MODEL_TYPE_BY_TOKENIZER = {tokenizer: model_type for model_type, (_, _, tokenizer) in _CLASSES.items()}
_ENTRY_SOURCE = '''"""The classes that this folder's configs name. Its code is these modules of paradetect (Apache-2.0):

{contents}
"""

{imports}
'''


def export_code(folder: str | Path) -> None:
    """Add the code to the saved model or tokenizer in `folder`, and point its configs at it.

    A stock model type is left alone: with `custom_pipelines`, it would demand `trust_remote_code` from everyone.
    """
    folder = Path(folder)
    config, tokenizer = _read(folder / "config.json"), _read(folder / "tokenizer_config.json")
    tokenizer_class = tokenizer.get("tokenizer_class", "")
    if config.get("model_type") in _CLASSES:
        model_type = config["model_type"]
        classes = _auto_classes(model_type, has_decoder=bool(config.get("target_vocab_size")))
        pipeline = {"impl": f"{ENTRY}.FolderPipeline", "pt": ["AutoModelForSequenceClassification"], "type": "text"}
        auto_map = {auto: f"{ENTRY}.{name}" for auto, name in classes.items()}
        write_json(folder / "config.json", config | {"auto_map": auto_map, "custom_pipelines": {TASK: pipeline}})
    elif tokenizer_class in _MODEL_TYPE_BY_TOKENIZER:
        # A tokenizer that is uploaded alone replaces the code in its model's repo, so it brings the model's too.
        model_type = _MODEL_TYPE_BY_TOKENIZER[tokenizer_class]
        classes = _auto_classes(model_type, has_decoder=bool(tokenizer.get("has_second_vocabulary")))
    else:
        return

    wanted = {*_CLASSES[model_type], *classes.values(), "FolderPipeline"}
    if tokenizer_class in _MODEL_TYPE_BY_TOKENIZER:
        wanted.add(tokenizer_class)
        pointer = {"auto_map": {"AutoTokenizer": [None, f"{ENTRY}.{tokenizer_class}"]}}
        write_json(folder / "tokenizer_config.json", tokenizer | pointer)
    sources = _flat_sources([_MODULES[name] for name in wanted])
    replace_code(folder, sources | {ENTRY: _entry_source(wanted, sources)})


def _auto_classes(model_type: str, has_decoder: bool) -> dict[str, str]:
    """The name of the class that each Auto class is to give."""
    config, model, _ = _CLASSES[model_type]
    classes = {"AutoConfig": config, "AutoModel": model, "AutoModelForSequenceClassification": model}
    if model_type == "paradetect-gru" and has_decoder:
        classes["AutoModelForSeq2SeqLM"] = "GruTranslationModel"
    return classes


def _flat_sources(modules: list[str]) -> dict[str, str]:
    """The source of these modules and of all that they import, by their flat names."""
    sources: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if _flat_name(module) not in sources:
            sources[_flat_name(module)], imported = _flatten(module)
            waiting += imported
    return sources


def _flatten(module: str) -> tuple[str, list[str]]:
    """A module's source with flat imports, and the modules that it imports."""
    path = module.split(".")
    imported = []

    def rename(found: re.Match[str]) -> str:
        package = path[: -len(found["dots"])]
        target = ".".join([*package, found["module"]])
        imported.append(target)
        return f"{found['start']}.{_flat_name(target)}"

    source = _PACKAGE.joinpath(*path).with_suffix(".py").read_text(encoding="utf-8")
    return _RELATIVE_IMPORT.sub(rename, source), imported


def _entry_source(classes: set[str], sources: dict[str, str]) -> str:
    """The module that the configs name. Its docstring tells a reader what each of the other files is for."""
    contents = []
    for name, source in sorted(sources.items()):
        summary = (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0]
        contents.append(f"{name}.py\n    {summary}")
    imports = sorted(f"from .{_flat_name(_MODULES[name])} import {name}" for name in classes)
    return _ENTRY_SOURCE.format(contents="\n".join(contents), imports="\n".join(imports))


def _flat_name(module: str) -> str:
    return module.replace(".", "_")


def _read(path: Path) -> dict[str, Any]:
    return json.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
