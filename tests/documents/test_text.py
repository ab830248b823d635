"""The parts that need no model."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.pan import plagdet
from paradetect.documents.excuses import excused_words
from paradetect.documents.runs import shared_runs
from paradetect.documents.segment import MAX_SENTENCE_WORDS, segment


def sentences(text):
    found = segment(text)
    return [text[slice(*found.span(*found.words_of(index)))] for index in range(found.sentences)]


def marked(text, excuse):
    found = segment(text)
    return " ".join(key for key, is_marked in zip(found.keys, excused_words(found)[excuse], strict=True) if is_marked)


def test_sentences_end_at_stops_and_blocks_but_not_at_wrapped_lines():
    expected = [
        "A heading",
        "Dr. Lee 🐝 paid $3.50 in the\nUnited States on Monday morning.",
        'She said "Go now.',
        'It is late."',
        "first item",
        "second item",
    ]
    assert sentences("{}\n{} {} {}\n- {}\n- {}".format(*expected)) == expected


@pytest.mark.parametrize(
    "spelling",
    [
        "Eﬃcient",
        "effi-\ncient",
        "effi-  \r\n  cient",
        "ef\u200bfi\u00adcient",
        "еffісіеnt",
        "EFFІCІENT",
        "ｅfficient",
        "efficient²",
    ],
)
def test_a_word_is_the_same_however_it_is_disguised(spelling):
    assert segment(f"an {spelling} way").keys == ["an", "efficient", "way"]


@given(st.text(st.sampled_from("ab Z.\n\r\"'-\u200b\u0301é😀\ud800") | st.characters(), max_size=300))
def test_any_text_is_cut_into_ordered_sentences_that_hold_every_word(text):
    found = segment(text)
    assert found.cuts[0] == 0 and found.cuts[-1] == len(found.keys)
    assert all(0 < size <= MAX_SENTENCE_WORDS for size in np.diff(found.cuts))
    assert all(found.ends[:-1] <= found.starts[1:]) and all(found.ends <= len(text))


@given(*[st.lists(st.integers(0, 2), max_size=60)] * 2)
def test_runs_are_true_and_miss_no_shared_phrase(ids, source_ids):
    runs = shared_runs(np.array(ids, int), np.array(source_ids, int), 4)
    assert all(ids[run.first : run.stop] == source_ids[run.source_first : run.source_stop] for run in runs)
    phrases = {tuple(source_ids[at : at + 4]) for at in range(len(source_ids) - 3)}
    for at in range(len(ids) - 3):
        assert tuple(ids[at : at + 4]) not in phrases or any(run.first <= at < run.stop for run in runs)


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('He said "go now" and “come\nback”.', "go now come back"),
        ("The dogs' owner said ‘it isn’t mine’ twice, and John's 'fine'.", "it isnt mine fine"),
        ('He wrote,"go now"1 and “the “old” way”.', "go now the old way"),
        ("“One part.\n\n“Another.” Mine.", "one part another"),
        ("“He said 'no' to the workers' pay.\n\n“Another.” Mine.", "he said no to the workers pay another"),
        ('He wrote “go now."Then he left.', "go now"),
        ("In the '90s it changed. It hurt the workers' pay.", ""),
        ('A 12" pipe and a 3" nail.', ""),
        ('She said "never.\n\nA new paragraph" follows.', ""),
        ("Before.\n\n> Set off.\n\nAfter.", "set off"),
        ('"' + "word " * 400 + 'end"', ""),
    ],
)
def test_quotations(text, quoted):
    assert marked(text, "quotation") == quoted


@pytest.mark.parametrize(
    ("entries", "after"),
    [
        ("Lee, A. (2019). On bees and\nother insects\n\nNg, Ann. Wasps. Oxford, 2001", "Appendix\n\nLee Met Ng, 2020."),
        ("[1] https://example.org/bees\r\n[2] The Hive Handbook", "That was all that I could find about them."),
        ("", "The war began in 1914, and it was not until 1917 that the last of the great powers joined it."),
    ],
)
def test_a_reference_list_ends_where_prose_begins_again(entries, after):
    text = f"Its references matter.\n\nSources\n\n{entries}\n\n{after}"
    assert marked(text, "reference").split() == ["sources", *segment(entries).keys]


def test_plagdet_by_hand():
    case, halves, elsewhere = (0, 100, 0, 100), [(0, 50, 0, 50), (50, 75, 50, 75)], (0, 100, 500, 600)
    score, precision, recall, granularity = plagdet([([case], halves), ([], [elsewhere]), ([case], [elsewhere])])
    assert (precision, recall, granularity) == (0.5, 0.375, 2)
    assert score == pytest.approx(2 * 0.5 * 0.375 / 0.875 / np.log2(3))
