import numpy as np
import pytest

from paradetect.cache.memo import JsonMemo, Memo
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
