import numpy as np
import pytest
import sklearn.metrics
from hypothesis import given
from hypothesis import strategies as st

from paradetect.scoring.metrics import OBJECTIVES, best_threshold, fit_cosine, measure, threshold_for_precision

scored = st.lists(st.tuples(st.integers(0, 1), st.floats(0, 1, width=16)), min_size=2, max_size=30)


def test_figures_worked_by_hand():
    found = measure([1, 1, 1, 0, 0], [0.95, 0.65, 0.25, 0.75, 0.15])
    assert (found.accuracy, found.precision, found.recall, found.f1, found.auc) == pytest.approx((0.6, *[2 / 3] * 4))
    assert found.balanced_accuracy == pytest.approx((2 / 3 + 1 / 2) / 2)
    assert found.calibration_error == pytest.approx((0.05 + 0.35 + 0.75 + 0.75 + 0.15) / 5)
    assert found.accuracy_interval == pytest.approx((0.2307, 0.8824), abs=1e-4)


def test_one_label_has_no_auc_and_nothing_to_balance():
    found = measure([1, 1], [0.2, 1.0])
    assert (found.auc, found.balanced_accuracy) == (None, 0.5)


@pytest.mark.parametrize("objective", OBJECTIVES)
@given(scored)
def test_no_threshold_beats_the_best_one(objective, rows):
    labels, scores = map(np.array, zip(*rows, (0, 0.75), (1, 0.25), strict=True))
    figure = getattr(sklearn.metrics, f"{objective}_score")
    threshold = best_threshold(labels, scores, objective)
    assert 0 <= threshold <= 1
    highest = max(getattr(measure(labels, scores, cut), objective) for cut in {*scores, 1})
    assert figure(labels, scores >= threshold) == pytest.approx(highest)


def test_the_best_threshold_lies_midway_and_parts_neighbouring_scores():
    assert best_threshold([0, 1], [0.6, 0.8], "accuracy") == pytest.approx(0.7)
    assert best_threshold([0, 1], [0.5, np.nextafter(0.5, 1)], "accuracy") > 0.5


@given(scored)
def test_no_threshold_beats_the_fitted_one(rows):
    labels, values = map(np.array, zip(*rows, (0, 0.1), (1, 1.1), strict=True))
    threshold, scale = fit_cosine(labels, values)
    assert scale > 0
    assert ((values >= threshold) == labels).mean() == max(((values >= cut) == labels).mean() for cut in values)


@given(scored, st.floats(0.1, 1))
def test_a_suggested_threshold_does_what_it_says_and_finds_the_most(rows, wanted):
    labels, scores = zip(*rows, strict=True)
    reachable = [found for cut in scores if (found := measure(labels, scores, cut)).precision >= wanted]
    suggestion = threshold_for_precision(labels, scores, wanted)
    assert (suggestion is None) == (not reachable)
    if suggestion:
        found = measure(labels, scores, suggestion.threshold)
        assert (found.precision, found.recall) == (suggestion.precision, suggestion.recall)
        assert found.precision >= wanted and found.recall == max(other.recall for other in reachable)
