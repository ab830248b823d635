from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paradetect.text.sentences import sentence_spans
from paradetect.text.stops import split_at_stops


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("{} {}", ["Dr. Lee 🐝 paid $3.50 on Monday.", "It was enough."]),
        ("{} {}", ["She left.", '"Sit down," he said.']),
        ("{} {}", ["The line was wrapped in the\nUnited States on Monday.", "That is all."]),
        ("{}\n{}", ["# Terms", "rent is due on the first day."]),
        ("{}\r\n{}", ["1. Lock the gate", "2. Log the time"]),
        ("{}\n\n{}", ["no stop here", "nor here"]),
    ],
)
def test_where_sentences_end(layout, expected):
    assert sentences(layout.format(*expected)) == expected


@given(st.text(st.sampled_from("ab Z1.\n\r\"'-#(\u200bé😀\ud800") | st.characters(), max_size=200))
def test_the_sentences_are_in_order_and_hold_all_but_white_space(text):
    assert all(end <= start for (_, end), (start, _) in pairwise(sentence_spans(text)))
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_splitting_at_stops_passes_over_titles_and_initials():
    expected = ["Dr. J. Lee won.", 'He said "Good!"', "Then he left"]
    assert split_at_stops(" ".join(expected)) == expected
