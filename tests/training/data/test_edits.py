from random import Random

import pytest

from paradetect.training.data.edits import change_a_fact, drop_a_fact


def results(edit, text, other):
    return {edit(text, other, Random(seed)) for seed in range(30)}


def test_a_fact_is_changed_only_where_the_rewording_has_it_too():
    text = "The old shop has 12 red doors."
    changed = results(change_a_fact, text, "There are 12 doors in the old shop.")
    assert len(changed) > 1 and not changed & {None, text}
    # The rewording is silent on the colour, so another colour would not contradict it.
    assert all("red" in edited for edited in changed)


def test_no_fact_is_changed_against_a_rewording_with_other_words():
    assert results(change_a_fact, "The old shop has 12 doors.", "A dozen entrances lead into that store.") == {None}


@pytest.mark.parametrize(
    ("text", "other", "shorter"),
    [
        ("She closed the door quietly.", "Quietly she shut the door.", "She closed the door."),
        ("They found an unusable boat.", "The boat that they found was unusable.", "They found a boat."),
        ("We met in Paris, by chance.", "Paris is where chance had us meet.", "We met, by chance."),
        ("The fee (about ten euros) is due.", "Pay the fee of about ten euros.", "The fee is due."),
        ("We saw the mill, which grinds barley.", "We saw the mill that grinds barley.", "We saw the mill."),
    ],
)
def test_a_part_that_the_rewording_has_is_dropped(text, other, shorter):
    assert results(drop_a_fact, text, other) == {shorter}


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("She closed the door quietly.", "She shut the door without a sound."),  # the rewording lacks the word
        ("It will probably rain.", "Rain is probably coming."),  # without its hedge, the text would say more
    ],
)
def test_a_doubtful_part_is_not_dropped(text, other):
    assert results(drop_a_fact, text, other) == {None}
