import pytest
from hypothesis import given
from hypothesis import strategies as st

from paradetect.text.clauses import clause_spans


@pytest.mark.parametrize(
    "clauses",
    [
        ["It costs 1,200 pounds at 10:30."],
        ["A large skip is provided every spring."],
        ["Pets may stay", "provided that they are quiet."],
        ["We stock salt and pepper."],
        ["Refunds are paid", "only if you keep the receipt."],
        ["The lift works", "(we tested it twice)", "but it is slow."],
    ],
)
def test_a_sentence_is_cut_only_between_clauses(clauses):
    sentence = " ".join(clauses)
    assert [sentence[start:end] for start, end in clause_spans(sentence)] == clauses


@given(st.lists(st.sampled_from(["the lift", "works", "and", "if", "now,", "(yes)", "—", "so;"]), min_size=1))
def test_clauses_keep_every_word_in_order(words):
    sentence = " ".join(words)
    kept = "".join(sentence[start:end] for start, end in clause_spans(sentence))
    assert list(filter(str.isalpha, kept)) == list(filter(str.isalpha, sentence))
