"""Translations from a data set of several shards, which a local folder stands in for."""

from collections import Counter

import datasets
import pytest

from paradetect.training.data import corpora

SHARDS, ROWS = 16, 100


@pytest.fixture(scope="module")
def sharded(tmp_path_factory):
    """The English of each row is its number in the whole split."""
    folder = tmp_path_factory.mktemp("sharded")
    (folder / "data").mkdir()
    for shard in range(SHARDS):
        rows = [{"en": str(shard * ROWS + row), "fr": "mot"} for row in range(ROWS)]
        path = folder / f"data/train-{shard:05}-of-{SHARDS:05}.parquet"
        datasets.Dataset.from_dict({"translation": rows}).to_parquet(path)
    return folder


@pytest.fixture
def numbers(sharded, tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path)

    def read(split, *arguments):
        rows = corpora.read_translations(f"hf:{sharded}:default:{split}", ("en", "fr"), *arguments)
        return [int(english) for english, _ in rows]

    return read


def test_a_sample_comes_from_all_the_shards_and_from_all_of_each(numbers):
    found = numbers("train", 320)
    assert len(set(found)) == 320
    by_shard = Counter(number // ROWS for number in found)
    assert len(by_shard) == SHARDS and max(by_shard.values()) < 40
    assert 120 < sum(number % ROWS >= ROWS / 2 for number in found) < 200
    assert found == numbers("train", 320) != numbers("train", 320, 1)


def test_a_small_sample_reads_no_shard_to_its_end(numbers, monkeypatch):
    monkeypatch.setattr(corpora, "ROWS_PER_SHARD", 50)
    found = numbers("train", 40)
    assert len(found) == 40 and max(number % ROWS for number in found) < 50
    assert len({number // ROWS for number in found}) > 10


@pytest.mark.parametrize(
    ("split", "expected"),
    [
        ("train", range(1600)),
        ("train[:150]", range(150)),
        ("train[1450:]", range(1450, 1600)),
        ("train[90:110]", range(90, 110)),
        ("train[:10%]", range(160)),
        ("train[-5:]", range(1595, 1600)),
    ],
)
def test_a_slice_is_taken_and_sampled(numbers, split, expected):
    assert numbers(split) == list(expected)
    assert sorted(numbers(split, 5000)) == list(expected)
    assert len(set(numbers(split, 4)) & set(expected)) == 4
