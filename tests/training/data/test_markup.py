import pytest

from paradetect import InputError
from paradetect.training.data.markup import WRITTEN, read_rewordings, read_side


def test_each_edit_changes_one_place_and_knows_its_words():
    side = read_side("{Ann|Bob} pays[ in cash] {each month|each week|daily}.")
    assert side.text == "Ann pays each month."
    found = [
        (edit.text, edit.text[slice(*edit.span)], side.text[slice(*edit.replaced)], edit.is_addition)
        for edit in side.edits
    ]
    assert found == [
        ("Bob pays each month.", "Bob", "Ann", False),
        ("Ann pays in cash each month.", " in cash", "", True),
        ("Ann pays each week.", "each week", "each month", False),
        ("Ann pays daily.", "daily", "each month", False),
    ]


def test_a_file_holds_one_rewording_a_line(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("It is {red|blue}. || Its colour is red.\n\nGo. || Leave[ now].\n")
    found = [[(side.text, len(side.edits)) for side in sides] for sides in read_rewordings(path)]
    assert found == [[("It is red.", 1), ("Its colour is red.", 0)], [("Go.", 0), ("Leave.", 1)]]


@pytest.mark.parametrize("line", ["One side.", "A || B || C", "It is {red|blue. || B", "A || B now]", "{a|[b]}} || B"])
def test_a_broken_line_is_named(tmp_path, line):
    (tmp_path / "mine.txt").write_text(f"A || B\n{line}\n")
    with pytest.raises(InputError, match="Line 2 of"):
        read_rewordings(tmp_path / "mine.txt")


def test_the_packages_rewordings_are_distinct_and_every_edit_changes_its_text():
    lines = [line for path in WRITTEN.glob("*.txt") for line in read_rewordings(path)]
    assert len({(first.text, second.text) for first, second in lines}) == len(lines) > 2000
    for first, second in lines:
        edited = [edit.text for side in (first, second) for edit in side.edits]
        assert edited and not {first.text, second.text} & set(edited), first.text
        assert "|" not in "".join([first.text, second.text, *edited]), first.text
