import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paradetect.text.values import find_values, replaces_a_value, with_dates_in_words


@pytest.mark.parametrize(
    ("first", "second", "changed"),
    [
        ("Wash at 60°C.", "Use a wash of 60 degrees Fahrenheit.", True),
        ("A 2.5kg bag", "The bag holds 2.5 lbs", True),
        ("It is twelve feet deep.", "Its depth is 12 m.", True),
        ("The limit is 30 mph.", "You may drive at 30 km/h.", True),
        ("They farm 1,200 acres.", "The farm has 1200 hectares.", True),
        ("The limit is 30 km/h.", "You may drive at 30 kilometres an hour.", False),
        ("It is twelve feet deep.", "It is a 12-foot pool.", False),
        ("It is 3 m deep.", "It is about 10 feet deep.", False),
        ("It is 2 m by 2 ft.", "It is 2 feet by 2 metres.", False),
        ("It is 2 m long.", "It weighs 2 kg.", False),
        ("It took 5 minutes.", "It is 5 miles.", False),
    ],
)
def test_the_same_amount_in_another_unit(first, second, changed):
    assert replaces_a_value(first, second) == replaces_a_value(second, first) == changed


def value(text):
    (found,) = find_values(text)
    return found


@given(st.integers(1, 10**6), st.integers(1, 10**6), st.sampled_from(["{} kg", "£{}", "{}%", "{} days", "{:,}"]))
def test_amounts_are_equal_exactly_when_their_numbers_are(first, second, spelling):
    assert value(spelling.format(first)).equals(value(spelling.format(second))) == (first == second)
    assert not value(f"-{first}").equals(value(f"{first}"))


@given(st.integers(2, 999), st.sampled_from([("km", 1000, "metres"), ("hours", 60, "min"), ("kW", 1000, "W")]))
def test_an_amount_equals_itself_in_a_smaller_unit(amount, units):
    large, factor, small = units
    assert value(f"{amount} {large}").equals(value(f"{amount * factor} {small}"))
    assert not value(f"{amount} {large}").equals(value(f"{amount} {small}"))


@given(st.times(), st.times())
def test_a_time_is_the_same_on_either_clock(first, second):
    twelve = value(first.strftime("%I:%M %p").lstrip("0"))
    assert twelve.equals(value(first.strftime("%H:%M")))
    assert twelve.equals(value(second.strftime("%I:%M %p"))) == (f"{first:%H%M}" == f"{second:%H%M}")


@given(st.dates(datetime.date(1900, 1, 1), datetime.date(2100, 1, 1)))
def test_a_date_in_digits_is_read_as_one_in_words(date):
    assert with_dates_in_words(date.isoformat()) == f"{date.day} {date:%B %Y}"


@given(st.text("0123456789.,:/-+ %£kmgapo½²", max_size=25))
def test_values_lie_in_their_text_and_equal_themselves(text):
    assert all(0 <= one.start < one.end <= len(text) and one.equals(one) for one in find_values(text))
