"""A metric for deepeval that passes an output if it keeps the meaning of the expected one."""

import asyncio
from typing import Any

from ..comparison.compare import compare
from ..errors import InputError
from ..extras import require

require("deepeval", "deepeval")
from deepeval.metrics import BaseMetric  # noqa: E402
from deepeval.test_case import LLMTestCase  # noqa: E402


class SameMeaningMetric(BaseMetric):
    """Its score is 1 if `compare` has no finding, and else 0. Its reason lists the findings.

    Args:
        against: The test case's field that `actual_output` is compared with: "expected_output" or "input".
        summary: Whether the output is a summary, which may leave things out.
        options: Further arguments of `compare`, such as `model` and `threshold`.
    """

    def __init__(
        self, against: str = "expected_output", summary: bool = False, options: dict[str, Any] | None = None
    ) -> None:
        if against not in ("expected_output", "input"):
            raise InputError(f'against= is "expected_output" or "input", not {against!r}.')
        # deepeval copies a metric by the attributes that are named as its arguments.
        self.against, self.summary, self.options = against, summary, options
        self.threshold, self.include_reason = 1.0, True

    def measure(self, test_case: LLMTestCase, *args: Any, **kwargs: Any) -> float:
        for name in (self.against, "actual_output"):
            if getattr(test_case, name) is None:
                raise InputError(f"The test case has no {name}, which this metric compares.")
        texts = getattr(test_case, self.against), test_case.actual_output or ""
        result = compare(*texts, summary=self.summary, **self.options or {})
        self.score, self.success, self.reason = (
            float(result.same),
            result.same,
            "\n\n".join([str(result), *result.notices]),
        )
        return self.score

    async def a_measure(self, test_case: LLMTestCase, *args: Any, **kwargs: Any) -> float:
        return await asyncio.to_thread(self.measure, test_case)

    def is_successful(self) -> bool:
        return bool(self.success) and self.error is None

    @property
    def __name__(self) -> str:
        return "Same meaning"
