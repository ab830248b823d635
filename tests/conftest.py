"""Tiny models, built once a test run.

PARADETECT_TEST_BF16=on or off runs the tests as on a processor with or without native bf16.
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
import torch
from hypothesis import settings
from playwright.sync_api import sync_playwright

import paradetect
from paradetect.cli import main
from paradetect.pipeline import hardware
from tests import tiny

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


def pytest_configure(config):
    """A hook and no fixture, so that it also holds for the examples in the package's docstrings."""
    cache = tempfile.TemporaryDirectory(prefix="paradetect-cache-")
    config.add_cleanup(cache.cleanup)
    os.environ["PARADETECT_CACHE"] = cache.name
    os.environ |= {
        "DEEPEVAL_TELEMETRY_OPT_OUT": "YES",
        "DEEPEVAL_FILE_SYSTEM": "READ_ONLY",
        "LANGSMITH_TRACING": "false",
    }
    if choice := os.environ.get("PARADETECT_TEST_BF16"):
        if choice not in ("on", "off"):
            raise pytest.UsageError(f"PARADETECT_TEST_BF16 is on or off, not {choice!r}.")
        force_native_bf16(choice == "on")


def force_native_bf16(native):
    """Replace `has_native_bf16` in its module, and wherever it has been imported. Child processes keep the real one."""
    real = hardware.has_native_bf16
    for name, module in list(sys.modules.items()):
        if name.startswith("paradetect.") and vars(module).get("has_native_bf16") is real:
            module.has_native_bf16 = lambda device: native


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("to run this test, put the corpora in ../shared/data, beside the checkout")
    return folder


@pytest.fixture(scope="session")
def folders(tmp_path_factory):
    """A saved tiny model of each type, by name."""
    root = tmp_path_factory.mktemp("models")
    for name, build in tiny.BUILDERS.items():
        torch.manual_seed(0)
        for part in build():
            part.save_pretrained(root / name)
    return {name: str(root / name) for name in tiny.BUILDERS}


@pytest.fixture(scope="session")
def detectors(folders):
    return {name: paradetect.load(folder, backend="fp32") for name, folder in folders.items()}


@pytest.fixture(scope="session")
def default():
    return paradetect.load()


@pytest.fixture(scope="session")
def ensemble():
    return paradetect.load("ensemble")


@pytest.fixture
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        pytest.skip("to run this test, put Chromium on the PATH, as `apt-get install chromium` does")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def cli(capsys):
    """Run a command in this process. Returns its status, standard output and standard error."""

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def labelled_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "pairs.jsonl"
    data = tiny.labelled_pairs(200)
    rows = [{"text": a, "text_pair": b, "label": label} for (a, b), label in zip(data.pairs, data.labels, strict=True)]
    path.write_text("\n".join(map(json.dumps, rows)))
    return path
