import multiprocessing
import os
import subprocess
import sys
import time

import pytest
from safetensors import SafetensorError

from paradetect import InputError
from paradetect.cache import folders
from paradetect.cache.folders import cached_folder, content_key
from paradetect.cache.memo import CacheMemo

# The children only touch files, so they need none of the threads that a fork leaves behind.
processes = multiprocessing.get_context("fork")


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PARADETECT_CACHE", str(tmp_path / "cache"))


def test_a_build_that_was_killed_leaves_nothing_behind():
    def die(folder):
        (folder / "half").write_text("")
        os._exit(9)

    child = processes.Process(target=cached_folder, args=("model", die))
    child.start()
    child.join()
    assert child.exitcode == 9
    folder = cached_folder("model", lambda folder: (folder / "whole").write_text(""))
    assert [path.name for path in folder.iterdir()] == ["whole"]


def test_processes_that_start_at_once_build_once_and_all_get_the_whole(tmp_path):
    def build(folder):
        with (tmp_path / "builds").open("a") as log:
            log.write("built\n")
        time.sleep(0.3)
        (folder / "whole").write_text("")

    children = [processes.Process(target=lambda: (cached_folder("model", build) / "whole").stat()) for _ in range(3)]
    for child in children:
        child.start()
    for child in children:
        child.join()
    assert [child.exitcode for child in children] == [0, 0, 0]
    assert (tmp_path / "builds").read_text() == "built\n"


def test_the_key_follows_the_content_and_not_the_name(tmp_path):
    for name, text in {"a": "one", "b": "one", "c": "two"}.items():
        (tmp_path / name).write_text(text)
    assert content_key([tmp_path / "a"]) == content_key([tmp_path / "b"]) != content_key([tmp_path / "c"])


def test_an_unwritable_cache_names_the_cure(tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    with pytest.raises(InputError, match="PARADETECT_CACHE"):
        cached_folder("model", print)
    with pytest.raises(InputError, match="PARADETECT_CACHE"):
        CacheMemo("scores", "model").find(["a"])


def test_the_cache_and_the_files_import_without_torch():
    program = "import sys, paradetect.files, paradetect.cache.memo\nsys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize(
    "error", [OSError(28, "No space left on device"), SafetensorError("I/O error: No space left on device")]
)
def test_a_full_disk_is_named_and_leaves_no_half_folder(tmp_path, error):
    def build(folder):
        (folder / "half").write_text("")
        raise error

    with pytest.raises(InputError, match="the disk is full"):
        cached_folder("model", build)
    assert not [path for path in (tmp_path / "cache").iterdir() if path.is_dir()]


def built(name):
    return cached_folder(f"{name}-{content_key([name])}", lambda folder: (folder / "weights").write_bytes(bytes(100)))


def test_the_folder_that_was_used_longest_ago_makes_room(monkeypatch):
    monkeypatch.setattr(folders, "MAX_FOLDER_BYTES", 250)
    first, second = built("first"), built("second")
    for age, folder in enumerate((first, second)):
        os.utime(folder, (age, age))
    built("first")
    assert [folder.exists() for folder in (built("third"), first, second)] == [True, True, False]


def test_the_command_shows_and_clears_our_files_alone(cli):
    folder = built("model")
    scores, notes = folder.with_name("pair-scores.sqlite"), folder.with_name("notes.txt")
    scores.write_bytes(bytes(2_000_000))
    notes.write_text("mine")
    status, shown, _ = cli("cache")
    assert status == 0 and folder.name in shown and "2.0 MB" in shown and "notes" not in shown and folder.exists()
    assert "Removed 2.0 MB" in cli("cache", "--clear")[1]
    assert [path.exists() for path in (folder, scores, notes)] == [False, False, True]
