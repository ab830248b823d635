"""The code in a saved folder. test_hub.py runs it where the package is absent."""

import shutil
import sys
from pathlib import Path

import pytest
from transformers import AutoModel, AutoTokenizer, pipeline
from transformers.dynamic_module_utils import get_imports

import paradetect
from tests.close import close_to

PACKAGE = Path(paradetect.__file__).parent
OURS = ["siamese", "gru", "ensemble"]


def modules(folder):
    return {path.stem: path for path in Path(folder).glob("*.py")}


@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("siamese", {"siamese"}),
        ("gru", {"gru", "gru_cell", "translation"}),
        ("ensemble", {"ensemble", "siamese", "gru", "gru_cell"}),
    ],
)
def test_a_folder_holds_its_own_model_and_none_of_the_jobs(folders, name, own):
    found = modules(folders[name])
    networks = {module.removeprefix("modeling_") for module in found if module.startswith("modeling_")}
    assert networks == {"paradetect", "base", "cosine", *own}
    folders_copied = {module.partition("_")[0] for module in found}
    assert folders_copied == {"configuration", "modeling", "tokenization", "pipeline", "text", "errors"}
    assert not found.keys() & {"pipeline_backends", "pipeline_task", "text_differences"}
    assert sum(len(path.read_text(encoding="utf-8").splitlines()) for path in found.values()) < 2000


def test_a_stock_model_gets_no_code(folders):
    assert modules(folders["cross-encoder"]) == {}


@pytest.mark.parametrize("name", OURS)
def test_the_code_needs_only_what_comes_with_torch_and_transformers(folders, name):
    libraries = {library for path in modules(folders[name]).values() for library in get_imports(path)}
    allowed = {"torch", "transformers", "tokenizers", "safetensors", "numpy", "regex"}
    assert libraries - sys.stdlib_module_names == allowed


@pytest.mark.parametrize("name", OURS)
def test_the_entry_lists_the_files_and_each_is_the_packages_own(folders, name):
    found = modules(folders[name])
    listed = found.pop("modeling_paradetect").read_text(encoding="utf-8").splitlines()
    assert {line for line in listed if line.endswith(".py")} == {path.name for path in found.values()}
    for path in found.values():
        original = PACKAGE / path.name.replace("_", "/", 1)
        lines = zip(*(file.read_text(encoding="utf-8").splitlines() for file in (path, original)), strict=True)
        assert [copied for copied, ours in lines if copied != ours and not ours.startswith("from .")] == []


def test_saving_again_removes_our_unneeded_modules_and_not_the_owners(folders, tmp_path):
    folder = shutil.copytree(folders["ensemble"], tmp_path / "model")
    (folder / "prepare.py").write_text("print('mine')")
    paradetect.load(folders["siamese"]).save_pretrained(folder)
    assert modules(folder).keys() == {"prepare", *modules(folders["siamese"])}


def test_an_encoder_saved_alone_leaves_out_the_decoders_code(folders, tmp_path):
    AutoModel.from_pretrained(folders["gru"]).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(folders["gru"]).save_pretrained(tmp_path)
    assert modules(folders["gru"]).keys() - modules(tmp_path).keys() == {"modeling_translation"}


def test_trusting_the_folder_beside_the_package_gives_the_whole_pipeline(folders, detectors, tmp_path, monkeypatch):
    monkeypatch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path))
    detect = pipeline("paraphrase-detection", model=folders["ensemble"], trust_remote_code=True)
    pair = ("the 2 cat", "the big 3 cat")
    assert detect(*pair, explain=True) == close_to(detectors["ensemble"](*pair, explain=True))
