"""Every writer answers a full disk with one error, and leaves the earlier file as it was."""

import gc
from contextlib import contextmanager
from pathlib import Path

import pytest

from paradetect import InputError
from paradetect.files import open_table, write_table
from paradetect.files.tables import writer

FULL = Path("/dev/full")


@pytest.mark.skipif(not FULL.exists(), reason="needs /dev/full: run it on Linux")
@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("suffix", ["csv", "csv.gz", "jsonl", "parquet", "xlsx"])
def test_a_full_disk_gives_one_error(tmp_path, monkeypatch, suffix):
    atomic_write = writer.atomic_write

    @contextmanager
    def on_a_full_disk(path):
        with atomic_write(path) as draft:
            draft.unlink()
            draft.symlink_to(FULL)
            yield draft

    monkeypatch.setattr(writer, "atomic_write", on_a_full_disk)
    source, output = tmp_path / "in.csv", tmp_path / f"out.{suffix}"
    source.write_text("text\nHello\n")
    output.write_text("earlier")
    with open_table(source) as table, pytest.raises(InputError, match="No space left"):
        write_table(table, output, {"score": float}, [[0.5]])
    gc.collect()  # a file that was left open would fail again here
    assert output.read_text() == "earlier" and set(tmp_path.iterdir()) == {source, output}
