"""Labelled pairs from files, data sets and the real corpora."""

import gzip
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from paradetect.errors import InputError
from paradetect.files import read_labelled_pairs

DATA = Path(__file__).parents[4] / "shared" / "data"


def read(tmp_path, content, **options):
    path = tmp_path / "pairs.csv"
    path.write_text(content, encoding="utf-8")
    return read_labelled_pairs(path, **options)


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("1", "0"),
        ("1.0", "0,0"),
        ("1.000e+00", "0.000e+00"),
        ("TRUE", "False"),
        (" Yes", "no "),
        ("duplicate", "not_duplicate"),
        ("Paraphrase", "non-paraphrase"),
        ("equivalent", "not equivalent"),
    ],
)
def test_label_spellings(tmp_path, yes, no):
    assert read(tmp_path, f"text;text_pair;label\na;b;{yes}\nc;d;{no}\n").labels == [1, 0]


@pytest.mark.parametrize("label", ["maybe", "2", "-1", "0.5", "10", "NA", "yes?"])
def test_an_unknown_label_is_named_with_its_row(tmp_path, label):
    with pytest.raises(InputError) as refusal:
        read(tmp_path, f"Title\n\ntext,text_pair,label\na,b,1\nc,d,{label}\n")
    assert "Row 5 " in str(refusal.value) and repr(label) in str(refusal.value)


def test_unusable_rows_are_listed(tmp_path):
    result = read(tmp_path, "label,text,text_pair\n1,null,NA\n0, \u200b,b\n,a,b\n1,a,b,c\n\n0,None,007\n")
    assert (result.pairs, result.labels, result.rows) == ([("null", "NA"), ("None", "007")], [1, 0], [2, 7])
    assert result.skipped == [
        (3, "the first text is empty"),
        (4, "the label is empty"),
        (5, "ragged row: more cells than the header"),
    ]


def test_our_own_verdicts_are_not_taken_for_the_truth(tmp_path):
    content = "text,text_pair,paraphrase_label\na,b,paraphrase\n"
    with pytest.raises(InputError, match="which column holds the labels"):
        read(tmp_path, content)
    assert read(tmp_path, content, columns=[2, "text", "paraphrase_label"]).pairs == [("b", "a")]


def test_no_header(tmp_path):
    result = read(tmp_path, "1,Go away now.,Please leave.\n0,It is red.,It is blue.\n")
    assert (result.labels, result.rows, result.pairs[0]) == (
        [1, 0],
        [1, 2],
        ("Go away now.", "Please leave."),
    )


@pytest.fixture
def datasets(monkeypatch, tmp_path):
    """The real library, kept off the network and out of the user's cache."""
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    library = pytest.importorskip("datasets")
    monkeypatch.setattr(library.config, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(library.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    monkeypatch.setattr(library.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    return library


def test_data_set_splits(datasets, tmp_path):
    folder = tmp_path / "corpus"
    folder.mkdir()
    (folder / "train.jsonl").write_text('{"sentence1": "a", "sentence2": "b", "label": 1}\n')
    (folder / "validation.jsonl").write_text('{"sentence1": "c", "sentence2": "d", "label": 0}\n')
    both = read_labelled_pairs(f"hf:{folder}:default:train+validation")
    assert (both.pairs, both.labels, both.rows) == ([("a", "b"), ("c", "d")], [1, 0], [1, 2])
    assert read_labelled_pairs(f"hf:{folder}:validation[:1]").pairs == [("c", "d")]
    with pytest.raises(InputError, match="has the splits train, validation"):
        read_labelled_pairs(f"hf:{folder}:default")
    with pytest.raises(InputError, match=r"Cannot load .*nope"):
        read_labelled_pairs(f"hf:{folder}:nope")


def test_class_names_outrank_their_numbers(datasets, monkeypatch):
    dataset = datasets.Dataset.from_dict({"text1": ["a", "c"], "text2": ["b", "d"], "label": [0, 1]})
    dataset = dataset.cast_column("label", datasets.ClassLabel(names=["duplicate", "not_duplicate"]))
    library = SimpleNamespace(load_dataset=lambda *_, **__: dataset, ClassLabel=datasets.ClassLabel)
    monkeypatch.setitem(sys.modules, "datasets", library)
    assert read_labelled_pairs("hf:someone/pairs:all:train").labels == [1, 0]


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "datasets", None)
    with pytest.raises(InputError, match=r"\.\[train\]"):
        read_labelled_pairs("hf:someone/pairs")


@pytest.mark.real_data
@pytest.mark.parametrize(
    ("name", "count", "positive"),
    [
        ("mrpc/msr_paraphrase_train.txt", 4076, 2753),
        ("mrpc/msr_paraphrase_test.txt", 1725, 1147),
        ("pairs/paws-train.tsv.gz", 10000, 5000),
        ("pairs/paws-dev.tsv.gz", 8000, 3539),
        ("pairs/qqp-train.tsv.gz", 37037, 15829),
        ("pairs/qqp-dev.tsv.gz", 10000, 5000),
        ("pairs/pan-train.tsv.gz", 10000, 5000),
        ("pairs/pan-test.tsv.gz", 3000, 1500),
        ("pairs/twitter-dev.tsv.gz", 4142, 1470),
    ],
)
def test_real_corpora_read_exactly(name, count, positive):
    path = DATA / name
    if not path.exists():
        pytest.skip(f"to run this test, put {name} in ../shared/data")
    data = gzip.decompress(path.read_bytes()) if name.endswith(".gz") else path.read_bytes()
    result = read_labelled_pairs(path)
    assert (len(result.pairs), sum(result.labels), result.skipped) == (count, positive, [])
    assert result.pairs == [tuple(line.decode().split("\t")[-2:]) for line in data.splitlines()[1:]]
