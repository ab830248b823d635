import pytest

from paradetect.text.units import changes_a_unit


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
    assert changes_a_unit(first, second) == changes_a_unit(second, first) == changed
