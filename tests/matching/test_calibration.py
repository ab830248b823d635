"""The promise of a rate of wrong answers."""

import json

import numpy as np
import pytest

from paradetect import InputError, Matcher
from paradetect.matching.calibration import calibrated

FAQ = {"renew": "How do I renew a book?", "hours": "When is the library open?"}
EXAMPLES = [("how can i renew my book", "renew"), ("what time do you open", "hours"), ("How do I return a book?", None)]


def test_the_promise_holds_in_nineteen_samples_of_twenty():
    rng = np.random.default_rng(0)
    scores = rng.random(100_000)
    is_right = rng.random(100_000) < scores
    rates = []
    for rows in rng.integers(len(scores), size=(400, 300)):
        result = calibrated(scores[rows], is_right[rows], 300, 0.05)
        rates.append(np.mean((scores >= result.threshold) & ~is_right))
    assert 0.005 < np.mean(np.array(rates) > 0.05) <= 0.06


def test_calibrating_sets_the_threshold_and_says_what_it_gives():
    faq = Matcher(FAQ)
    result = faq.calibrate(*zip(*EXAMPLES * 10, strict=True), max_wrong=0.1)
    assert faq.threshold == result.threshold and (result.found, result.wrong) == (1, 0)
    assert [match and match.id for match in faq.match([query for query, _ in EXAMPLES])] == ["renew", "hours", None]
    assert "at most 10% of queries" in str(result)


@pytest.mark.parametrize(
    ("queries", "ids", "max_wrong", "message"),
    [
        (["Why?"] * 148, [None] * 148, 0.02, "needs 149 examples, and there are 148"),
        (["Why?"], [], 0.5, "0 ids for 1 queries"),
        (["Why?"], ["fees"], 0.5, "no entry with the id 'fees'"),
        (["Why?"], [None], 2, "share between 0 and 1"),
        ([FAQ["hours"]] * 9, ["renew"] * 9, 0.3, "No threshold keeps"),
    ],
)
def test_what_cannot_be_promised_is_refused(queries, ids, max_wrong, message):
    faq = Matcher(FAQ, threshold=0.3)
    with pytest.raises(InputError, match=message):
        faq.calibrate(queries, ids, max_wrong)
    assert faq.threshold == 0.3


def test_the_command_calibrates_a_list_with_repeated_ids_and_saves_it(cli, tmp_path):
    rows = [*FAQ.items(), ("hours", "What are your opening times?")]
    (tmp_path / "faq.csv").write_text("\n".join(["id,question", *map(",".join, rows)]))
    (tmp_path / "asked.csv").write_text(
        "\n".join(["query,id", *(f"{query},{one or ''}" for query, one in EXAMPLES * 10)])
    )
    options = "--against", tmp_path / "faq.csv", "--calibrate", tmp_path / "asked.csv", "--max-wrong", 0.1
    status, out, err = cli("match", *options, "--save", tmp_path / "m", "--json")
    summary = json.loads(out)
    assert (status, summary["entries"], summary["matched"]) == (0, 2, 20) and "95% confidence" in err
    assert Matcher.load(tmp_path / "m").threshold == summary["calibration"]["threshold"]
