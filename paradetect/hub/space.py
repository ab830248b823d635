"""Write a folder that runs as a Hugging Face Space."""

import shutil
import tempfile
from importlib import metadata
from pathlib import Path

from huggingface_hub import SpaceCardData

from ..cache.folders import content_key
from ..errors import InputError
from .upload import upload

# Our names for the hardware, and the Hub's.
HARDWARE = {"cpu": "cpu-basic", "zerogpu": "zero-a10g"}
_STAMP = ".paradetect-space"
_APP = """from paradetect.demo.app import launch
from paradetect.demo.models import Models

launch(Models.load(device="cpu"))
"""
_ZEROGPU = '''import spaces


@spaces.GPU
def unused() -> None:
    """ZeroGPU starts a Space only if it has such a function. The models run on the CPU, and use no GPU quota."""


'''
_CARD = """---
{front_matter}
---

Do these two texts say the same thing? This is the demo of paradetect, whose package is beside `app.py`.
The code is Apache-2.0. The bundled weights carry their training data's terms, some non-commercial: see NOTICE.
"""


def write_space(folder: str | Path, hardware: str = "cpu") -> None:
    """A Space installs its requirements before it has its files, so the package is copied and not installed."""
    if hardware not in HARDWARE:
        raise InputError(f"There is no hardware {hardware!r}: choose {' or '.join(HARDWARE)}.")
    folder = Path(folder).resolve()
    package = Path(__file__).resolve().parents[1]
    if folder.is_relative_to(package):
        raise InputError(f"{folder} is inside the package that it would hold: choose another folder.")
    # An untouched earlier export may be replaced, so that a failed upload can be run again.
    if folder.exists() and not (folder.is_dir() and _is_replaceable(folder)):
        raise InputError(f"{folder} holds other files or edits: choose a new folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "space")
        shutil.copytree(package, draft / package.name, ignore=shutil.ignore_patterns("__pycache__"))
        _write_files(draft, hardware)
        (draft / _STAMP).write_text(_fingerprint(draft))
        if not folder.exists():
            draft.rename(folder)
            return
        shutil.rmtree(folder / package.name, ignore_errors=True)
        for path in draft.iterdir():
            path.replace(folder / path.name)


def _is_replaceable(folder: Path) -> bool:
    stamp = folder / _STAMP
    return stamp.read_text() == _fingerprint(folder) if stamp.is_file() else not any(folder.iterdir())


def _fingerprint(folder: Path) -> str:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.name != _STAMP)
    return content_key(path for path in files if "__pycache__" not in path.parts)


def push_space(folder: str | Path, repo_id: str, hardware: str | None = None, private: bool = False) -> str:
    """Upload a folder that `write_space` wrote. Returns the commit's address.

    Without `hardware`, a new Space gets a CPU, and one that exists keeps what it has.
    """

    def fill(draft: Path) -> None:
        shutil.copytree(folder, draft, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__", ".*"))

    space = {"space_sdk": "gradio", "space_hardware": HARDWARE[hardware or "cpu"]}
    return upload(
        repo_id,
        fill,
        private=private or None,
        space=space,
        set_hardware=hardware is not None,
        commit_message="Upload the paradetect demo",
    )


def _write_files(folder: Path, hardware: str) -> None:
    distribution = metadata.distribution("paradetect")
    requirements = [line for line in distribution.requires or () if "extra ==" not in line]
    app, python_version = _APP, "3.11"
    if hardware == "zerogpu":
        app, python_version = _ZEROGPU + _APP, "3.12"
        requirements.append("spaces")
    front_matter = SpaceCardData(
        title="paradetect",
        emoji="🔁",
        short_description="Do these two texts say the same thing?",
        sdk="gradio",
        sdk_version=metadata.version("gradio"),
        python_version=python_version,
        app_file="app.py",
        license="other",
    )
    files = {
        "README.md": _CARD.format(front_matter=front_matter.to_yaml()),
        "app.py": app,
        "requirements.txt": "\n".join(requirements) + "\n",
    }
    files |= {path.name: path.read_text() for path in distribution.files or () if path.name in ("LICENSE", "NOTICE")}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
