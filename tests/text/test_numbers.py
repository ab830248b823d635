from fractions import Fraction

import pytest

from paradetect.text.numbers import find_numbers, is_numeral


def read(text):
    return [(text[start:end], value) for start, end, value in find_numbers(text)]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1,200.50", Fraction(2401, 2)),
        ("-5", -5),
        ("minus five", -5),
        ("21st", 21),
        ("twenty-first", 21),
        ("a dozen", 12),
        ("2.5 million", 2_500_000),
        ("two thousand three hundred and forty-five", 2345),
        ("1\u200b2", 12),
    ],
)
def test_a_number_has_its_value_however_it_is_written(written, value):
    assert read(f"It was {written} in all.") == [(written, value)]


@pytest.mark.parametrize("code", ["007", "6:30", "1.2.3", "10²", "A320", "1" * 5000], ids=lambda code: code[:5])
def test_a_code_is_a_number_without_a_value(code):
    assert read(f"See {code} here.") == [(code, None)]


def test_neighbouring_numbers_are_not_added_up():
    assert [value for _, value in read("one two, twenty and five, the first hundred")] == [1, 2, 20, 5, 1, None]


def test_a_numeral_is_a_whole_cell_in_any_locale():
    cells = ["-1.5", "1.000,50", "2e3", "5%", "5 apples", "", "five", "1-2"]
    assert [cell for cell in cells if is_numeral(cell)] == cells[:4]
