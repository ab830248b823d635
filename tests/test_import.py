"""The package imports lightly, and yet registers with transformers in every order. Each case needs a fresh process."""

import subprocess
import sys

import pytest

import paradetect

ASSERT_REGISTERED = """
from transformers import AutoConfig, AutoModelForSeq2SeqLM
from transformers.pipelines import get_supported_tasks
assert "paraphrase-detection" in get_supported_tasks()
config = AutoConfig.for_model("paradetect-gru", vocab_size=8, target_vocab_size=8, embedding_size=2, num_cells=2)
import paradetect
assert type(AutoModelForSeq2SeqLM.from_config(config)) is paradetect.GruTranslationModel
"""
IN_THREADS = """
import paradetect
from concurrent.futures import ThreadPoolExecutor
names = ["GruEncoder", "check_document", "WordTokenizer", "load"]
list(ThreadPoolExecutor(4).map(lambda name: getattr(paradetect, name), names))
"""


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=600)
    return done.returncode, done.stdout, done.stderr


def assert_light(import_log):
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in import_log.splitlines()}
    assert "paradetect" in packages
    assert not packages & {"torch", "transformers", "sklearn", "numpy", "pyarrow", "gradio"}


@pytest.mark.parametrize(
    "first",
    [
        "import paradetect",
        "import transformers, paradetect",
        "import paradetect, peft",
        "import paradetect.configuration.base",
        "import paradetect.checkpoints.registration",
        r"import pickle; pickle.loads(b'cparadetect.pipeline.task\nParaphraseDetectionPipeline\n.')",
        pytest.param(IN_THREADS, id="threads"),
    ],
)
def test_the_task_and_the_models_are_registered_whatever_is_imported_first(first):
    status, _, err = python("-c", first + ASSERT_REGISTERED)
    assert status == 0 and "already registered" not in err, err


@pytest.mark.parametrize(
    ("arguments", "status", "text"),
    [
        ("--help", 0, "dedupe"),
        ("--version", 0, paradetect.__version__),
        ("score --help", 0, "--threshold"),
        ("train gru --help", 0, "--plateau-decay"),
        ("score a b --colour", 2, "No such option"),
        ("train gru --output out --cells many", 2, "--cells"),
    ],
)
def test_help_and_mistyped_flags_import_no_heavy_library(arguments, status, text):
    found, out, err = python("-X", "importtime", "-m", "paradetect", *arguments.split())
    assert found == status and text in out + err
    assert_light(err)


def test_a_bare_import_is_light_and_reaches_the_errors_and_the_recipes_settings():
    code = "import paradetect; paradetect.InputError, paradetect.training"
    status, _, err = python("-X", "importtime", "-c", code)
    assert status == 0, err
    assert_light(err)


def test_the_files_package_is_reached_after_a_bare_import():
    assert python("-c", "import paradetect; paradetect.files.open_table") == (0, "", "")


def test_every_public_name_can_be_found_and_no_other():
    assert all(getattr(paradetect, name).__name__ == name for name in paradetect.__all__)
    assert set(paradetect.__all__) < set(dir(paradetect))
    assert not hasattr(paradetect, "no_such_name")


@pytest.mark.parametrize("arguments", ["--help", "--version", "score --colour"])
def test_the_quickest_answers_do_not_wait_for_pydantic(arguments):
    assert "pydantic" not in python("-X", "importtime", "-m", "paradetect", *arguments.split())[2]
