import pytest

from paradetect.comparison.outline import read_statements


def texts(text):
    return [statement.text for statement in read_statements(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Leave out:\n- Tools:\n  - Saws\n- Dogs", ["Leave out: Tools.", "Leave out: Saws.", "Leave out: Dogs."]),
        ("**Bring:**\n+ A hat\n+ A **warm** coat", ["Bring: A hat.", "Bring: A warm coat."]),
        ("Bring:\n- A hat.\n  It gets cold.\n- A coat.", ["Bring: A hat.", "It gets cold.", "Bring: A coat."]),
        ("You must:\n(a) sign in;\n(b) sign out.", ["You must: sign in.", "You must: sign out."]),
        ("## 1. Scope\nAll staff.\n## 2.1 Kit:\n- A hat", ["Scope.", "All staff.", "Kit.", "A hat."]),
        ("| Plan | Fee |\n|---|---|\n| Basic | 5 |\n| Pro | 9 |", ["Plan | Fee.", "Basic | 5.", "Pro | 9."]),
        ("3. Stir\n4. Serve", ["Stir.", "Serve."]),
    ],
)
def test_lists_headings_and_tables_are_read_as_such(text, expected):
    assert texts(text) == expected


def test_a_number_at_the_start_of_a_wrapped_line_is_no_mark():
    assert "18" in " ".join(texts("The minimum age for entry to the club is\n18. Bring your passport."))


@pytest.mark.parametrize(
    ("heading", "is_label"),
    [
        *((words, True) for words in ("Summary", "Opening hours", "Fees and charges", "How we can help", "Access")),
        *((words, False) for words in ("Contains nuts", "Pets allowed", "Status: Paid", "The shop is shut")),
        *((words, False) for words in ("Refunds within thirty days", "No parking", "Fares from 2031")),
    ],
)
def test_a_heading_that_says_something_is_no_label(heading, is_label):
    for mark in ("# ", ""):
        assert read_statements(f"Mix well.\n\n{mark}{heading}\n\nServe it cold.")[1].is_label == is_label


def test_no_heading_of_a_foreign_text_is_taken_for_a_mere_label():
    german = "# Rauchen verboten\n\nDas Museum öffnet jeden Tag um neun Uhr und schließt am Abend."
    english = "# Opening hours\n\nThe museum opens at nine every day."
    assert [read_statements(text)[0].is_label for text in (german, english)] == [False, True]
