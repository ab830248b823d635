"""What is decided without a model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paradetect.judge.judge import EQUAL_VALUES, FORM, IDENTICAL, Policy, Verdict, by_rules


def decided(first, second, one_way=False):
    """The verdict, or None if it is the model's to give."""
    found = by_rules(first, second, Policy(0.5, one_way=one_way))
    return found if isinstance(found, Verdict) else None


@pytest.mark.parametrize(
    ("later", "kept", "survives"),
    [
        ("Ticket 17", "Ticket 18", False),
        ("Ticket 17", "The ticket", False),
        ("Ticket 7, priority 1", "Ticket 1, priority 1", False),
        ("10 of 20", "10 of 200", False),
        ("1.5 kg", "15 kg", False),
        ("12 eggs", "eleven eggs", False),
        ("Due on 2026-01-11", "It is due on 2026-11-01", False),
        ("Due on 2026-01-01", "It is due on 2026-01-20", False),
        ("We open at 09:11", "Doors open at 11:09", False),
        ("They won 3–2", "They won it 2–3", False),
        ("Use 1/4 of it", "Use about 4/1 of it", False),
        ("Ping 192.168.1.2", "Please ping 192.168.2.1", False),
        ("Move 4 from bay 7 to bay 9.", "move 4 from bay 9 to bay 7", False),
        ("Store it at -8 °C", "Keep it at 8 °C", False),
        ("Store it at 8 °C", "Keep it at −8 °C", False),
        ("The balance is -$20", "The balance was $20", False),
        ("Add .75 g", "Put in 75 g", False),
        ("Add 2,5 g", "Put in 25 g", False),
        ("Install 3.10", "Please install 3.1", False),
        ("Add .75 g, then 2,5 g", "Put in 0.75 g and 2.5 g", True),
        ("Store it at -8 °C", "Keep it at minus eight", True),
        ("They won 3-2", "They won by 3 goals to 2", True),
        ("3 cats and 2 dogs", "2 dogs and 3 cats", True),
        ("COVID-19 in 1,00,000 people", "covid 19 in 100000.0 people", True),
        ("The ticket", "Ticket 17", True),
        ("$1,200.50 at 07", "1200.5 dollars at 7", True),
        ("12 eggs", "a dozen eggs", True),
        ("twelve eggs", "12 eggs", True),
        ("0 of 21 on the 3rd", "Zero of twenty-one on the third", True),
    ],
)
def test_a_text_that_may_say_more_must_have_every_number(later, kept, survives):
    verdict = decided(kept, later, one_way=True)
    assert (verdict is None or verdict.same) == survives


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("The fine is €80.", "You pay a fine of $80.", "€80 became $80"),
        ("It draws 3 mA.", "It draws 3 MA.", "3 mA became 3 MA"),
        ("Bring up to 4 bags.", "Bring at least 4 bags.", "up to 4 became at least 4"),
        ("It needs release 2.6+.", "It needs release 2.6.", "2.6+ became 2.6"),
        ("Give 2 ml/kg.", "Give 2 ml.", "/kg was dropped"),
        ("Write to bo@example.org.", "Write to bob@example.org.", "“bo@example.org” became “bob@example.org”"),
        ("Hello %s, welcome.", "Hello, welcome.", "“%s” was dropped"),
        ("Why is `a < b` slow?", "Why is `a <= b` slow?", "“a < b” became “a <= b”"),
        ("Call load_row first.", "First call load_rows.", "“load_row” became “load_rows”"),
        ("Copy {src} to {dst}.", "Copy {dst} to {src}.", "{src} became {dst}"),
        ('Spell "grey" backwards.', 'Spell "gray" backwards.', "“grey” became “gray”"),
        ("Staff must sign in.", "Staff should sign in.", "“must” became “should”"),
        ("Bring a hat and a coat.", "Bring a hat or a coat.", "“and” became “or”"),
        ("The lift is broken.", "The lift was broken.", "“is” became “was”"),
        ("Entry is free for students.", "Entry is free.", "“for students” was dropped"),
        ("Only staff use the lift.", "The lift is used by staff.", "“only” was dropped"),
        ("We ship to Spain and Malta.", "We ship to Spain.", "“and Malta” was dropped"),
        ("Send it to Marek today.", "Send it to Marko today.", "“Marek” became “Marko”"),
        ("The area is x².", "The area is x³.", "x² became x³"),
    ],
)
def test_a_difference_is_named(first, second, reason):
    verdict = decided(first, second)
    assert (verdict.same, verdict.score, verdict.reason) == (False, 0, reason)
    assert not decided(second, first).same


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("It is late.", "It is late.", IDENTICAL),
        ("It’s  late.", "it's late", FORM),
        ("We shut at 9 pm.", "We shut at 21:00.", EQUAL_VALUES),
        ("It holds 1.5 litres.", "It holds 1500 ml.", EQUAL_VALUES),
        ("It cost $3 million.", "It cost $3,000,000.", EQUAL_VALUES),
    ],
)
def test_form_and_equal_values_need_no_model(first, second, reason):
    assert decided(first, second) == Verdict("same", 1.0, reason)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Tell us now.", "Tell US now."),
        ("Bring 2 pens and 3 pads.", "Bring 3 pads and 2 pens."),
        ("We go unless it snows.", "We go if it does not snow."),
        ("Luckily it works.", "Fortunately it works."),
        ("Run `make` first.", "First, run make."),
    ],
)
def test_the_rest_is_the_models_to_judge(first, second):
    assert decided(first, second) is None


def test_the_indentation_of_code_counts_and_its_margin_does_not():
    code = "Explain:\nif ready:\n    start()\n{}stop()"
    assert not decided(code.format("    "), code.format("")).same
    assert decided(code.format(""), code.format("").replace("\n", "\n  ")).same


WORDS = [
    "one",
    "a",
    "dozen",
    "minus",
    "-",
    "2.5",
    "007",
    "=",
    "½",
    "6:30",
    "`x`",
    "%s",
    "{a}",
    '"',
    "£",
    "kg",
    "Bo",
    "or",
    "\n",
]


@given(*[st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join)] * 2)
def test_what_a_rule_refuses_one_way_round_is_never_the_same_the_other_way(first, second):
    verdicts = [decided(first, second), decided(second, first)]
    assert len({verdict.same for verdict in verdicts if verdict}) <= 1
    assert decided(first, f" {first}").same


def test_a_reason_pairs_like_values_and_names_both_what_came_and_what_went():
    assert decided("Issued in November 2002.", "Issued on 3 November 2008.").reason == "2002 became 2008; 3 was added"
    assert decided("Write to 12 Mill Lane.", "Write to post@example.org.").relation == "differs"
