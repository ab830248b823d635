import numpy as np
import pytest

from paradetect.cache import memo
from paradetect.cache.memo import CacheMemo, JsonMemo, Memo
from paradetect.errors import InputError


def test_a_memo_keeps_what_was_finished_before_a_stop(tmp_path):
    asked = []

    def compute(items):
        asked.append(items)
        for item in items:
            if item == "c" and len(asked) == 1:
                raise KeyboardInterrupt
            yield [item], [np.array([ord(item)])]

    with pytest.raises(KeyboardInterrupt):
        Memo(tmp_path / "memo", "model").get(list("abac"), compute)
    assert np.concatenate(Memo(tmp_path / "memo", "model").get(list("abac"), compute)).tolist() == [97, 98, 97, 99]
    Memo(tmp_path / "memo", "another model").get(["a"], compute)
    assert asked == [["a", "b", "c"], ["c"], ["a"]]

    (tmp_path / "memo").write_text("not a database" * 20)
    with pytest.raises(InputError, match="delete that file"):
        Memo(tmp_path / "memo", "model").get(["a"], compute)


def test_json_values_are_the_same_when_new_and_when_found(tmp_path):
    new = JsonMemo(tmp_path / "memo", "steps").keep({"a": {"scores": (0.5, None)}, "b": None})
    assert new == {"a": {"scores": [0.5, None]}, "b": None}
    assert JsonMemo(tmp_path / "memo", "steps").find("abc") == new


def lengths(items):
    yield items, [np.full(500, len(item)) for item in items]


@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 20, lambda data: data[: len(data) // 2]])
def test_a_damaged_cache_file_starts_again_by_itself(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("PARADETECT_CACHE", str(tmp_path))
    kept, items = CacheMemo("memo", "model"), ["a" * length for length in range(50)]
    kept.get(items, lengths)
    kept.path.write_bytes(damage(kept.path.read_bytes()))
    assert [value[0] for value in kept.get(items, lengths)] == list(range(50))
    assert len(kept.find(items)) == 50


def test_a_cache_file_stops_growing_and_keeps_the_newest(tmp_path, monkeypatch):
    monkeypatch.setenv("PARADETECT_CACHE", str(tmp_path))
    monkeypatch.setattr(memo, "MAX_FILE_BYTES", 200_000)
    kept = CacheMemo("memo", "model")
    for start in range(0, 500, 10):
        kept.get([str(number) for number in range(start, start + 10)], lengths)
    assert kept.path.stat().st_size < 250_000
    assert list(kept.find(["0", "499"])) == ["499"]
