"""Layout is form, and where a statement stands can be part of its meaning."""

import pytest

from paradetect import compare
from paradetect.comparison.statements import read_version
from paradetect.files.documents.blocks import DocumentText

STEPS = "1. Unplug the mixer.\n2. Remove the blade.\n3. Rinse the bowl."


def reasons(original, rewrite, model):
    return [finding.reason for finding in compare(original, rewrite, model=model).findings]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Bring:**\n+ A hat\n+ A **warm** coat", ["Bring:", "A hat", "A warm coat"]),
        ("You must:\n(a) sign in;\n(b) sign out.", ["You must:", "sign in;", "sign out."]),
        (
            "Kit:\n• a lamp. It is red.\n• a rope\nWe meet at the gate. Be early.",
            ["Kit:", "a lamp.", "It is red.", "a rope", "We meet at the gate.", "Be early."],
        ),
        ("| Plan | Fee |\n|---|---|\n| Basic | |", ["Plan | Fee", "Basic | "]),
        (
            "The minimum age for entry to the club is\n18. Bring your passport.",
            ["The minimum age for entry to the club is 18.", "Bring your passport."],
        ),
        ("2.5 million came.\n\nA. Smith left.", ["2.5 million came.", "A. Smith left."]),
        ("It is ~~not~~ [open](https://example.org/a_b_c).", ["It is open."]),
        ("Use 2 * 3 * 4 and `a*b*c`.", ["Use 2 * 3 * 4 and `a*b*c`."]),
    ],
)
def test_a_text_is_read_as_its_reader_sees_it(text, expected):
    assert [one.words for one in read_version(DocumentText(text)).statements] == expected


@pytest.mark.parametrize(
    "layout",
    [
        "# Adults\n\n{}\n\n# Children\n\n{}",
        "# Adults\n## Fee\n{}\n# Children\n## Fee\n{}",
        "Adults\n\n{}\n\nChildren\n\n{}",
        "Adults:\n\n{}\n\nChildren:\n\n{}",
        "**Adults:**\n- {}\n\n**Children:**\n- {}",
        "- Adults\n  - {}\n- Children\n  - {}",
        "- Adults. {}\n- Children. {}",
        "Adults | Any day. {}\n\nChildren | Sundays. {}",
        "This is for adults.\n- {}\n\nThis is for children.\n- {}",
        "And for adults? {} And for children? {}",
    ],
)
def test_statements_that_swap_their_parents_are_findings(layout, literal):
    dear, cheap = "Entry costs £9.", "Entry costs £5."
    assert not compare(layout.format(dear, cheap), layout.format(cheap, dear), model=literal).same


def test_whole_sections_may_move(literal):
    leave, pay = "# {}. Leave\nAsk first.\n", "# {}. Pay\nWages come monthly.\n"
    result = compare(leave.format(1) + pay.format(2), pay.format(1) + leave.format(2), model=literal)
    assert result.same and {edit.kind for edit in result.edits} == {"moved"} and not literal.asked


def test_steps_keep_their_order_and_other_items_need_not(literal):
    swapped = "1. Remove the blade.\n2. Unplug the mixer.\n3. Rinse the bowl."
    assert "order of the steps changed" in reasons(STEPS, swapped, literal)[0]
    assert reasons("Bring:\n- a hat\n- a coat", "Bring:\n- a coat\n- a hat", literal) == []
    assert reasons("Do these in order:\n- wash\n- dry", "Do these in order:\n- dry\n- wash", literal)


def test_a_reference_must_follow_a_renumbering(literal):
    longer = (
        "1. Put on gloves.\n2. Unplug the mixer.\n3. Remove the blade.\n4. Rinse the bowl.\n\nTake care at step {}."
    )
    original = f"{STEPS}\n\nTake care at step 2."
    assert reasons(original, longer.format(3), literal) == ["the item was added"]
    assert reasons(original, longer.format(2), literal)[1] == "“step 2” now points to “Unplug the mixer.”"


def test_a_moved_pronoun_points_elsewhere(literal):
    ann, bea, she = "Ann runs the shop.", "Bea keeps the books.", "She signs the cheques."
    assert "now follows" in reasons(f"{ann} {she} {bea}", f"{ann} {bea} {she}", literal)[0]


@pytest.mark.parametrize(
    ("original", "rewrite", "reason"),
    [
        ("Bill\n\nTea, £3\nTea, £3\nCake, £4", "Bill\n\nTea, £3\nCake, £4", "the sentence was dropped"),
        ("# Included\n\nTea.\n\n# Extra\n\nCake.", "# Included\n\nTea.\n\nCake.", "the heading was dropped"),
        ("# Allowed\n\n- Dogs", "# Banned\n\n- Dogs", "“Allowed” became “Banned”"),
        ("See [the form](/a).", "See [the form](/b).", "the link to /a became /b"),
        ("- [ ] Lock up", "- [x] Lock up", "“☐” became “☒”"),
        ("```\nrm a\n```", "```\nrm -r a\n```", "the code differs"),
        ("---\nvalid: May\n---\nTea.", "---\nvalid: July\nlayout: x\n---\nTea.", "“May” became “July”"),
        (
            "| Paid | Owed |\n| £4 | |",
            "| Paid | Owed |\n| | £4 |",
            "“£4” was dropped under “Paid”; “£4” was added under “Owed”",
        ),
    ],
)
def test_structure_counts(original, rewrite, reason, literal):
    assert reasons(original, rewrite, literal) == [reason]


def test_columns_go_by_their_names(literal):
    table = "| {} | {} |\n| {} | {} |"
    assert compare(table.format("Paid", "Owed", 1, 2), table.format("Owed", "Paid", 2, 1), model=literal).same
    assert not compare(table.format("Paid", "Owed", 1, 2), table.format("Owed", "Paid", 1, 2), model=literal).same


def test_a_name_that_is_replaced_throughout_is_one_finding(literal):
    text = "You pay {0} monthly. We thank {0} warmly. Ask {0} for {1} keys."
    result = compare(text.format("Acme", 2), text.format("Zenith", 3), model=literal)
    renamed, changed = result.findings
    assert renamed.reason == "“Acme” became “Zenith” in 3 places" and changed.reason == "2 became 3"
    assert [result.rewrite[slice(*span)] for _, span in renamed.words] == ["Zenith"] * 3
