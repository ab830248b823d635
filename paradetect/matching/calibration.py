"""The threshold at which a matcher can promise a rate of wrong answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np
from scipy.special import bdtr

from ..errors import InputError, option

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Calibration:
    """What `Matcher.calibrate` chose. Printing it gives the promise in words.

    Attributes:
        threshold: The matcher's new threshold.
        max_wrong: With 95% confidence, at most this share of queries like the examples gets a wrong answer.
        found: The share of the examples with an answer that get it at this threshold.
        wrong: The share of all the examples that get a wrong answer at this threshold.
        examples: How many there were.
    """

    threshold: float
    max_wrong: float
    found: float
    wrong: float
    examples: int

    def __str__(self) -> str:
        return (
            f"At the threshold {self.threshold:.3f}, at most {100 * self.max_wrong:g}% of queries like these "
            f"{self.examples:,} get a wrong answer, with {CONFIDENCE:.0%} confidence, and {self.found:.0%} of the "
            "answers are found."
        )


def check_examples(count: int, max_wrong: float) -> None:
    if not isinstance(max_wrong, Real) or not 0 < max_wrong < 1:
        raise InputError(f"{option('max_wrong')} is a share between 0 and 1, such as 0.02, not {max_wrong!r}.")
    needed = math.ceil(math.log(1 - CONFIDENCE) / math.log1p(-max_wrong))
    if count < needed:
        raise InputError(
            f"A promise of at most {100 * max_wrong:g}% wrong answers needs {needed:,} examples, and there are "
            f"{count:,}: give more, or raise {option('max_wrong')}."
        )


def calibrated(scores: Sequence[float], is_right: Sequence[bool], answerable: int, max_wrong: float) -> Calibration:
    """From each example's best score, and whether that entry is the right one.

    A higher threshold never adds a wrong answer. So the bound of the binomial distribution holds for the lowest
    threshold that lets few enough through, with no correction for having tried the others.
    """
    count = len(scores)
    check_examples(count, max_wrong)
    right, wrong = np.array(scores)[np.array(is_right)], np.sort(np.array(scores)[~np.array(is_right)])[::-1]
    allowed = int(np.sum(bdtr(np.arange(count), count, max_wrong) <= 1 - CONFIDENCE)) - 1
    least = float(np.nextafter(wrong[allowed] if allowed < len(wrong) else 0, 2))
    if least > 1:
        raise InputError(
            f"No threshold keeps that promise, since {np.sum(wrong >= 1):,} examples are word for word an entry with "
            f"another id: correct their ids, or raise {option('max_wrong')}."
        )
    # Going below the last right answer would gain nothing.
    threshold = max(least, float(right[right > 0].min(initial=1)) if right.any() else least)
    found = np.sum(right >= threshold) / max(1, answerable)
    return Calibration(threshold, max_wrong, float(found), float(np.sum(wrong >= threshold) / count), count)
