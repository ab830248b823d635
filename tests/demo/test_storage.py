import os
import time
from pathlib import Path

import pytest

from paradetect import InputError
from paradetect.demo.limits import KEEP_FILES_MINUTES
from paradetect.demo.storage import Storage


@pytest.fixture
def storage(tmp_path):
    return Storage(tmp_path)


def new_file(storage, name, minutes_old=0):
    path = storage.new_path(name)
    path.write_text("private")
    then = time.time() - 60 * minutes_old
    os.utime(path, (then, then))
    return str(path)


def names(storage):
    return sorted(path.name for path in storage.folder.rglob("*") if path.is_file())


def test_a_replaced_upload_takes_its_result_with_it(storage):
    old, new, result, other = (new_file(storage, name) for name in ("old", "new", "result", "other"))
    storage.keep("ana", "upload", [old])
    storage.keep("ana", "result", [result], made_from=[old])
    storage.keep("ana", "another tab", [other])
    storage.keep("ana", "upload", [old, new])
    assert names(storage) == ["new", "old", "other", "result"]
    storage.keep("ana", "upload", [new])
    assert names(storage) == ["new", "other"]


def test_a_shared_file_goes_with_its_last_holder(storage):
    handout = new_file(storage, "handout")
    for visitor in ("ana", "ben"):
        storage.keep(visitor, "upload", [handout])
    storage.leave("ana")
    assert names(storage) == ["handout"]
    storage.close()
    assert names(storage) == []


def test_a_file_goes_when_its_time_is_up_unless_it_was_used(storage):
    ages = {"held": 1, "used": 1, "left by a killed server": 1, "young": -1}
    paths = {name: new_file(storage, name, KEEP_FILES_MINUTES + more) for name, more in ages.items()}
    storage.keep("ana", "upload", [paths["held"], paths["used"]])
    storage.use([paths["used"]])
    storage.sweep()
    assert names(storage) == ["used", "young"]
    with pytest.raises(InputError, match=r"^held has been deleted"):
        storage.use([paths["held"]])


def test_an_emptied_folder_is_swept_too(storage):
    folder = Path(storage.new_path("result")).parent
    os.utime(folder, (0, 0))
    storage.sweep()
    assert not folder.exists()
