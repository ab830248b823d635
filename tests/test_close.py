from dataclasses import dataclass

from tests.close import close_to


@dataclass(frozen=True)
class Result:
    label: str
    parts: list


def test_rounding_passes_and_any_real_difference_fails():
    expected = close_to({"found": Result("same", [(1, 0.5)])})
    assert expected == {"found": Result("same", [(1, 0.5 + 1e-7)])}
    for other in (Result("same", [(1, 0.5001)]), Result("same", [(2, 0.5)]), Result("other", [(1, 0.5)])):
        assert expected != {"found": other}
