import pytest
from deepeval import assert_test
from deepeval.test_case import LLMTestCase

from paradetect import InputError
from paradetect.integrations.deepeval import SameMeaningMetric

EXPECTED = "The gate shuts at 6 pm. Entry costs £5."


def case(output):
    return LLMTestCase(input=EXPECTED, actual_output=output, expected_output=EXPECTED)


def test_deepeval_passes_a_rewording_and_fails_a_change_with_its_finding(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_test(case("The gate shuts at 18:00. Entry costs £5."), [SameMeaningMetric()], run_async=False)
    with pytest.raises(AssertionError, match="£5 became £6"):
        assert_test(case("The gate shuts at 6 pm. Entry costs £6."), [SameMeaningMetric()], run_async=False)


def test_a_summary_of_the_input_may_leave_things_out():
    metrics = [SameMeaningMetric("input", summary) for summary in (True, False)]
    assert [metric.measure(case("Entry costs £5.")) for metric in metrics] == [1, 0]
    assert [metric.is_successful() for metric in metrics] == [True, False]


def test_a_missing_field_is_named():
    with pytest.raises(InputError, match="no expected_output"):
        SameMeaningMetric().measure(LLMTestCase(input="a", actual_output="b"))
