import datasets
import numpy as np
import pandas as pd
import pytest

from paradetect.errors import InputError
from paradetect.scoring.labelled import labelled_pairs

PAIRS = [("It is late.", "It is not early."), ("yes", "no"), ("We left, sadly.", "We went away.")]
LABELS = [1, 0, 1]
TRIPLES = [(*pair, label) for pair, label in zip(PAIRS, LABELS, strict=True)]
FRAME = pd.DataFrame(TRIPLES, columns=["sentence1", "sentence2", "label"], index=[7, 5, 3]).assign(idx=[0, 1, 1])


@pytest.mark.parametrize(
    ("data", "labels"),
    [
        (PAIRS, LABELS),
        (PAIRS, ["paraphrase", "not_paraphrase", "Yes"]),
        (np.array(PAIRS), np.array(LABELS, bool)),
        (pd.Series(PAIRS), FRAME["label"]),
        (pd.DataFrame(PAIRS), np.array(LABELS, np.float32)),
        (FRAME.assign(label=0), LABELS),
        (TRIPLES, None),
        (np.array(TRIPLES), None),
        (FRAME, None),
        (FRAME.to_dict("records"), None),
        (FRAME.to_dict("list"), None),
        (datasets.Dataset.from_dict(FRAME.to_dict("list")), None),
        (datasets.Dataset.from_dict(FRAME.to_dict("list")).with_format("numpy"), None),
    ],
)
def test_every_shape_gives_the_same_pairs(data, labels):
    found = labelled_pairs(data, labels)
    assert (found.pairs, found.labels, found.rows, found.skipped) == (PAIRS, LABELS, [0, 1, 2], [])


def test_iterators_and_files(tmp_path):
    assert labelled_pairs(iter(PAIRS), iter(LABELS)).pairs == PAIRS
    FRAME.to_csv(path := tmp_path / "pairs.csv", index=False)
    assert labelled_pairs(path).pairs == labelled_pairs(str(path)).pairs == PAIRS


def test_columns_are_chosen_by_name():
    frame = FRAME.set_axis(["old", "new", "verdict", "other"], axis=1)
    found = labelled_pairs(frame, columns=["new", "old", "other"])
    assert (found.pairs, found.labels) == ([pair[::-1] for pair in PAIRS], [0, 1, 1])


def test_class_names_outrank_their_numbers():
    data = datasets.Dataset.from_dict(FRAME.to_dict("list"))
    data = data.cast_column("label", datasets.ClassLabel(names=["duplicate", "not_duplicate"]))
    assert labelled_pairs(data).labels == labelled_pairs(PAIRS, data["label"]).labels == [0, 1, 0]


def test_missing_values_are_listed_and_never_read_as_text():
    frame = FRAME.convert_dtypes()
    frame.loc[7, "sentence2"] = frame.loc[3, "label"] = pd.NA
    found = labelled_pairs(frame)
    assert found.pairs == [PAIRS[1]]
    assert found.skipped == [(0, "the second text is empty"), (2, "the label is empty")]


@pytest.mark.parametrize(
    ("data", "labels", "message"),
    [
        (PAIRS, None, "no labels: give labels="),
        (PAIRS, [1, 0], "3 pairs and 2 labels"),
        (PAIRS, [1, "maybe", 0], "Row 1 .* unknown label 'maybe'"),
        (PAIRS, "101", "labels= is of type str"),
        ([], [], "empty"),
        (["ab", "cd"], [1, 0], "Row 0 of the data is of type str"),
        ([("a", "b", 1), ("a", "b")], None, "Row 1 of the data has 2 parts"),
        (set(PAIRS), LABELS, "of type set"),
        ({"a": ["x"], "b": []}, [1], "differ in length"),
        ("pairs.csv", LABELS, "its own labels"),
        (datasets.DatasetDict(train=datasets.Dataset.from_dict({"a": ["x"]})), None, "splits train"),
    ],
)
def test_unclear_data_is_refused(data, labels, message):
    with pytest.raises(InputError, match=message):
        labelled_pairs(data, labels)
