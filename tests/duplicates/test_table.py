"""De-duplicating a table from Python. test_find.py covers the command."""

import json

import pytest

import paradetect
from paradetect import InputError, TextColumn, dedupe_table, find_duplicates
from tests import tiny

LOCK, LOCK_AGAIN, FEE = "How do I lock my card?", "How can I lock my card?", "What does a transfer abroad cost?"


@pytest.fixture
def faq(tmp_path):
    path = tmp_path / "faq.csv"
    path.write_text(f"question,answer\n{LOCK},Use the app.\n{FEE},Use the app.\n{LOCK_AGAIN},Call us up.\n")
    return path


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.jsonl"


def column_of(path, name):
    return [json.loads(line)[name] for line in path.read_text().splitlines()]


def test_the_column_is_an_argument_or_part_of_the_source(faq, output):
    summary = dedupe_table(faq, output, column="question")
    assert column_of(output, "duplicate_of") == [None, None, 2]
    assert dedupe_table(TextColumn(faq, "question"), output) == summary
    assert dedupe_table(faq, output, column=2, drop=True).column == "answer"
    assert column_of(output, "question") == [LOCK, LOCK_AGAIN]


def test_the_other_table_has_the_same_column_unless_it_is_named(faq, output, tmp_path):
    other = tmp_path / "other.csv"
    other.write_text(f"question,asked\n{FEE},{LOCK}\n")
    dedupe_table(faq, output, column="question", against=other)
    assert column_of(output, "duplicate_of") == [None, 2, None]
    dedupe_table(faq, output, column="question", against=other, against_column="asked")
    assert column_of(output, "duplicate_of") == [2, None, 2]


def test_the_input_is_not_needed_once_it_is_read(faq, output):
    dedupe_table(faq, output, cache=False, on_progress=lambda *step: faq.unlink(missing_ok=True))
    assert not faq.exists() and column_of(output, "question") == [LOCK, FEE, LOCK_AGAIN]


def test_mistakes_are_worded_for_python(faq, output):
    for options, message in [
        ({"against": faq}, "^against= names the same texts"),
        ({"against_column": "asked"}, "^against_column= is for another table: name that with against="),
        ({"colum": "question"}, "no option 'colum'"),
    ]:
        with pytest.raises(InputError, match=message):
            dedupe_table(faq, output, **options)


def test_an_entailment_model_merges_only_what_holds_both_ways(tmp_path):
    for part in tiny.entailment_model():
        part.save_pretrained(tmp_path)
    detect = paradetect.load(tmp_path, backend="fp32")
    texts = ["the cat sees the big dog", "the cat sees the dog"]
    lower, higher = sorted(tiny.probability(detect.model, detect.tokenizer, *pair) for pair in (texts, texts[::-1]))
    assert find_duplicates(texts, model=detect, threshold=lower * 0.99).groups == [[0, 1]]
    assert find_duplicates(texts, model=detect, threshold=(lower + higher) / 2).groups == []
