"""The same pairs get the same verdict at every door, with the bundled models."""

import pytest

from paradetect import Matcher, compare, find_duplicates

DOORS = {
    "compare": lambda first, second: compare(first, second).same,
    "dedupe": lambda first, second: bool(find_duplicates([first, second]).groups),
    "cache": lambda first, second: bool(
        Matcher([first], both_ways=True, threshold=0.8, strip_mail=False).match(second)
    ),
    "match": lambda first, second: bool(Matcher([first]).match(second)),
}
TEMPLATE = (
    "You are a patient cookery teacher. Explain each step in plain words. Suggest a dinner with {}. "
    "Keep the list of tools short. End with a tip on leftovers."
)


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Is the fee £40 a month?", "Is the fee €40 a month?", False),
        ("What does parse_row return?", "What does parse_rows return?", False),
        ("Why does `x != 0` fail?", "Why does `x == 0` fail?", False),
        ('Translate into German: "The lake is calm."', 'Translate into German: "The lake is still."', False),
        ("Forward my post to jo@example.org.", "Forward my post to joe@example.org.", False),
        ("Is there a bus at 7 pm?", "Is there a bus at 17:00?", False),
        ("How do I lock my card?", "How do I unlock my card?", False),
        (TEMPLATE.format("lentils"), TEMPLATE.format("lamb"), False),
        ("Is there a bus at 7 pm?", "Is there a bus at 19:00?", True),
        ("Can I stay for 48 hours?", "Can I stay for 2 days?", True),
        ("3. How do I pay my bill?", "8. How do I pay my bill?", True),
        ("How do I lock my card?", "How can I lock my card?", True),
        (TEMPLATE.format("lentils"), TEMPLATE.format("lentils").replace("plain", "simple"), True),
    ],
)
def test_every_door_gives_one_verdict(door, first, second, same):
    assert DOORS[door](first, second) == same
