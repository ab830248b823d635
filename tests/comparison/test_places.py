"""A statement that is kept, but put in another place, can say something else."""

import pytest

from paradetect.comparison.doubts import reworded
from paradetect.comparison.outline import read_statements
from paradetect.comparison.places import with_places
from paradetect.comparison.vectors import Vectors
from paradetect.defaults import ENCODER
from paradetect.judge.encoder import load_encoder


def asked(original, rewrite):
    """What the model is asked about the original."""
    old, new = with_places(
        read_statements(original), read_statements(rewrite), Vectors(lambda: load_encoder(ENCODER, "cpu"))
    )
    return [old[index].text for index in reworded(old, new)]


@pytest.mark.parametrize(
    ("layout", "question"),
    [
        ("# Adults\n\n{}\n\n# Children\n\n{}", "Adults: It costs £9."),
        ("# Adults\n## Fee\n{}\n# Children\n## Fee\n{}", "Adults: It costs £9."),
        ("Adults\n\n{}\n\nChildren\n\n{}", "Adults: It costs £9."),
        ("Adults:\n\n{}\n\nChildren:\n\n{}", "Adults: It costs £9."),
        ("**Adults:**\n- {}\n\n**Children:**\n- {}", "Adults: It costs £9."),
        ("- Adults\n  - {}\n- Children\n  - {}", "Adults: It costs £9."),
        ("- Adults. {}\n- Children. {}", "Adults: It costs £9."),
        ("Adults | Any day. {}\n\nChildren | Sundays. {}", "Adults | Any day: It costs £9."),
        ("This is for adults.\n- {}\n\nThis is for children.\n- {}", "This is for adults: It costs £9."),
        ("And for adults? {} And for children? {}", "And for adults? It costs £9."),
        ("And for adults?\n\n{}\n\nAnd for children?\n\n{}", "And for adults? It costs £9."),
    ],
)
def test_swapped_statements_are_asked_about_with_their_places(layout, question):
    dear, cheap = "It costs £9.", "It costs £5."
    assert question in asked(layout.format(dear, cheap), layout.format(cheap, dear))
    assert asked(layout.format(dear, cheap), layout.format(dear, cheap)) == []


def test_a_swap_is_seen_through_renamed_headings_and_reworded_statements():
    original = "# Allowed\n- Dogs\n# Banned\n- Knives"
    assert "Allowed: Dogs." in asked(original, "# Permitted\n- Knives\n# Prohibited\n- Dogs")
    doses = "# Adults\n{}\n# Children\n{}"
    original, rewrite = (
        doses.format("Take two tablets.", "Take one tablet."),
        ("Take a single tablet.", "Take 2 tablets."),
    )
    assert "Adults: Take two tablets." in asked(original, doses.format(*rewrite))


@pytest.mark.parametrize(
    "rewrite",
    [
        "# 1. Pay\nIt comes monthly.\n# 2. Leave\nAsk first.",
        "Ask first. It comes monthly.",
        "# Terms\nAsk first. It comes monthly.",
    ],
)
def test_moving_whole_sections_or_losing_their_headings_asks_nothing_of_their_sentences(rewrite):
    assert set(asked("# 1. Leave\nAsk first.\n# 2. Pay\nIt comes monthly.", rewrite)) <= {"Leave.", "Pay."}


def test_steps_that_change_places_or_get_lost_are_asked_about_with_their_numbers():
    steps = "1. Unplug the mixer.\n2. Remove the blade."
    assert "Step 1: Unplug the mixer." in asked(steps, "1. Remove the blade.\n2. Unplug the mixer.")
    assert "Step 1: Unplug the mixer." in asked(steps, "1. Remove the blade.\n2. Disconnect the mixer.")
    twice = asked(f"{steps}\n\n{steps}", f"{steps}\n\n1. Remove the blade.\n2. Unplug the mixer.")
    assert "Step 1: Unplug the mixer." in twice
    assert asked("1. Knead.\n2. Rest.\n3. Shape.\n4. Rest.", "1. Knead.\n2. Rest.\n3. Shape.") == ["Step 4: Rest."]
    assert asked(steps, "1. Put on gloves.\n2. Unplug the mixer.\n3. Remove the blade.") == []
