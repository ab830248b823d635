"""Compare results whose floats may differ in their last digits, as they do between two loads or two processors."""

import dataclasses

import pytest


def close_to(expected, tolerance=1e-5):
    """`expected`, with a tolerance on every float in it. All else must be equal, in dicts, lists and dataclasses."""
    if isinstance(expected, float):
        return pytest.approx(expected, abs=tolerance)
    if isinstance(expected, dict):
        return {key: close_to(value, tolerance) for key, value in expected.items()}
    if isinstance(expected, list):
        return [close_to(value, tolerance) for value in expected]
    if isinstance(expected, tuple):
        return tuple(close_to(value, tolerance) for value in expected)
    if dataclasses.is_dataclass(expected):
        near = object.__new__(type(expected))
        for field in dataclasses.fields(expected):
            object.__setattr__(near, field.name, close_to(getattr(expected, field.name), tolerance))
        return near
    return expected
