"""Modules that 0.1.0 had in another place still import by their old names."""

import importlib
import pickle

import pytest

from paradetect.moved import MOVED
from paradetect.scoring.metrics import Metrics


@pytest.mark.parametrize(("old", "new"), MOVED.items())
def test_an_old_name_gives_the_very_same_module(old, new):
    assert importlib.import_module(f"paradetect.{old}") is importlib.import_module(f"paradetect.{new}")


def test_the_modules_of_a_moved_package_follow_it():
    from paradetect.training.reproduction.runner import reproduce

    assert reproduce is importlib.import_module("paradetect.reproduction").reproduce


def test_a_pickle_finds_its_class_by_the_old_name():
    assert pickle.loads(b"cparadetect.training.metrics\nMetrics\n.") is Metrics
