"""Installing on other systems and Pythons. Windows is simulated: its paths, its console and its venv's layout."""

import io
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from paradetect import InputError, extras
from paradetect.cli import main
from paradetect.files.tables.arrow_reader import hub_parts
from paradetect.training.run import _for_the_record

TASKS = Path(__file__).parents[1] / "tasks.py"


@pytest.fixture
def task(monkeypatch, tmp_path):
    """Run a task as on a platform, and return its status with the commands that it would have run."""
    monkeypatch.setenv("VENV", str(tmp_path))
    run_task = runpy.run_path(TASKS)["main"]

    def run(name, platform="linux", has_gpu=False, failing="nothing"):
        commands = []

        def call(command, **_):
            commands.append(" ".join(command))
            return int(failing in commands[-1])

        with monkeypatch.context() as patch:
            patch.setattr(subprocess, "call", call)
            patch.setattr(sys, "platform", platform)
            patch.setitem(run_task.__globals__, "has_nvidia_gpu", lambda: has_gpu)
            return run_task([name]), commands

    return run


@pytest.mark.parametrize(
    ("platform", "has_gpu", "is_cpu_build"), [("linux", False, True), ("linux", True, False), ("darwin", False, False)]
)
def test_the_cpu_build_of_torch_is_for_linux_without_a_gpu(task, platform, has_gpu, is_cpu_build):
    status, commands = task("run", platform, has_gpu)
    assert (status, any("/whl/cpu" in command for command in commands)) == (0, is_cpu_build)
    assert task("run", platform, has_gpu) == (0, commands[-1:])


def test_the_default_build_serves_where_the_cpu_build_cannot_be_had(task, capsys):
    status, commands = task("run", failing="/whl/cpu")
    assert status == 0 and "--editable" in commands[-2] and "CUDA build" in capsys.readouterr().err


def test_a_failed_install_is_tried_again(task):
    assert "failed" in task("run", failing="--editable")[0]
    assert any("--editable" in command for command in task("run")[1])


def test_windows_runs_the_python_in_scripts(task, tmp_path):
    assert task("test", "win32")[1][-1].startswith(f"{tmp_path / 'Scripts' / 'python.exe'} -m pytest")


def test_an_old_python_gets_one_line_before_anything_is_installed(task, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 10, 13))
    status, commands = task("run")
    assert "needs Python 3.11" in status and commands == []


def test_a_package_with_no_build_for_this_python_is_not_blamed_on_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    monkeypatch.setattr(extras.sys, "version_info", (3, 14, 0))
    with pytest.raises(InputError, match=r"use Python 3\.13"):
        extras.require("gensim", "reproduce")


@pytest.mark.parametrize(
    ("setting", "recorded"),
    [
        (r"C:\Users\ann\pairs.csv@200", "pairs.csv@200"),
        ("C:/Users/ann/pairs.csv", "pairs.csv"),
        (r"\\server\ann\pairs.csv", "pairs.csv"),
        (r"encoder:D:\ann\models\mini", "encoder:mini"),
        (r"hf:D:\ann\corpus:main:train", "hf:corpus:main:train"),
        ("/home/ann/pairs.csv", "pairs.csv"),
        ("hf:nyu-mll/glue:mrpc:train[:10]", "hf:nyu-mll/glue:mrpc:train[:10]"),
    ],
)
def test_no_folder_gets_into_a_card(setting, recorded):
    assert _for_the_record(setting) == recorded


def test_a_drive_letter_is_no_data_sets_name():
    assert hub_parts(r"hf:D:\data\corpus:main:train[:5]") == (r"D:\data\corpus", "main", "train[:5]")


def test_a_cp1252_console_gets_the_codes_of_what_it_cannot_show(folders, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    assert main(["score", "the cat → 北京", "the dog → é", "--explain", "--model", folders["gru"]]) == 0
    assert "\\u5317" in console.buffer.getvalue().decode("cp1252")
