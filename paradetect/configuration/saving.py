"""What runs only when a model is saved or uploaded: it writes this code into the new folder."""

import json
from pathlib import Path
from typing import Any, ClassVar

from transformers.dynamic_module_utils import get_relative_imports
from transformers.utils import PushToHubMixin

# Whether this code runs from a saved folder, and not from the installed package.
IS_REMOTE_COPY = __name__.startswith("transformers_modules.")
# The configs name this module alone. It imports the others, so that transformers fetches them all.
ENTRY = "modeling_paradetect"


class Publisher:
    """Saves and uploads with no more than a saved folder's code has.

    The installed package puts its own in `Publisher.current`, which also writes cards. That code thus stays out of
    saved folders, and the models need not import it.
    """

    current: ClassVar["Publisher"]

    def add_code(self, folder: Path) -> None:
        """Write the code that loads `folder`. A copy hands on its own files."""
        own_files = code_files(Path(__file__).parent)
        replace_code(folder, {path.stem: path.read_text(encoding="utf-8") for path in own_files})

    def save_pipeline(self, pipeline: Any, folder: Path, **options: Any) -> None:
        pipeline.model.save_pretrained(folder, **options)
        pipeline.tokenizer.save_pretrained(folder)

    def push(self, model_or_pipeline: Any, repo_id: str, **options: Any) -> str:
        return PushToHubMixin.push_to_hub(model_or_pipeline, repo_id, **options)


Publisher.current = Publisher()


def code_files(folder: Path) -> list[Path]:
    """Our modules in a folder: the entry, and all that it imports. Any other file there is its owner's."""
    found: list[Path] = []
    waiting = [ENTRY]
    while waiting:
        path = folder / f"{waiting.pop()}.py"
        if path not in found and path.is_file():
            found.append(path)
            waiting += [name for name in get_relative_imports(path) if name.isidentifier()]
    return found


def replace_code(folder: Path, sources: dict[str, str]) -> None:
    """Write modules, given by name, and remove those of an earlier save that are no longer needed."""
    earlier = code_files(folder)
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
    for path in earlier:
        if path.stem not in sources:
            path.unlink()


def write_json(path: Path, content: Any) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(content, indent=2, sort_keys=True) + "\n", encoding="utf-8")
