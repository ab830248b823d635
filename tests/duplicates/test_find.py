"""De-duplicating, with the default models."""

import csv
import json
import signal
import subprocess
import sys

import pytest

from paradetect import InputError, find_duplicates, find_overlap
from paradetect.duplicates import results
from paradetect.pipeline.scorer import Scorer

LOCK, UNLOCK, LOCK_AGAIN = "How do I lock my card?", "How do I unlock my card?", "How can I lock my card?"
FEE, FEE_AGAIN = "What does a transfer abroad cost?", "How much does it cost to transfer money abroad?"
FAQ = [LOCK, UNLOCK, FEE, None, LOCK_AGAIN, FEE_AGAIN, " ", f" {LOCK}\u200b"]


@pytest.fixture
def judged(monkeypatch):
    pairs, judge = [], Scorer.judge
    monkeypatch.setattr(Scorer, "judge", lambda self, new, *rest: pairs.extend(new) or judge(self, new, *rest))
    return pairs


def test_every_member_was_verified_against_the_kept_row(default):
    found = find_duplicates(FAQ)
    assert found.groups == [[0, 4, 7], [2, 5]]
    assert found.kept == [0, 1, 2, 3, 6]
    for kept, *members in found.groups:
        for row in members:
            assert found.scores[row] == pytest.approx(default(FAQ[kept], FAQ[row])["score"], abs=0.05)
    assert found.notes == ["", "", "", "empty", "", "", "empty", "identical text"]
    assert any(verdict[:2] == (1, 0) and verdict.score < 0.5 for verdict in found.verdicts)


def test_another_threshold_scores_nothing_again(judged):
    found = find_duplicates(FAQ)
    judged.clear()
    assert found.with_threshold(1).groups == [[0, 7]]
    assert found.with_threshold(0).groups[0] == [0, 1, 4, 7]
    assert found.with_threshold(0).with_threshold(found.threshold).groups == found.groups
    assert not judged


@pytest.mark.parametrize(
    ("texts", "groups"),
    [
        ([], []),
        ([LOCK], []),
        ([LOCK] * 3, [[0, 1, 2]]),
        ([LOCK, FEE], []),
        (["", None, float("nan"), ""], []),
        ([LOCK] * 300 + [FEE, FEE_AGAIN], [list(range(300)), [300, 301]]),
        (["???", "!!!", "😀", "😡", 7, "7"], [[4, 5]]),
    ],
)
def test_edge_cases(texts, groups):
    assert find_duplicates(iter(texts)).groups == groups


def test_a_group_may_be_larger_than_the_number_of_candidates():
    openings = ("How do I", "How can I", "How could I", "how do I", "how can I")
    texts = [
        f"{opening} {verb} my password{end}" for opening in openings for verb in ("reset", "Reset") for end in ("?", "")
    ]
    assert find_duplicates(texts, candidates=1).groups == [list(range(20))]


def test_rows_that_the_cap_left_unverified_are_noted():
    texts = [f"Please paint the {part} of my house." for part in ("door", "roof", "fence", "walls", "windows")]
    assert find_duplicates(texts, candidates=1).notes[-1] == results.CAPPED
    assert find_duplicates(texts, candidates=4).notes == [""] * 5


def test_rows_of_one_template_need_no_verdicts(judged):
    texts = [f"Ticket {number} is still open" for number in range(300)]
    assert find_duplicates([*texts, "Ticket 150 remains open"], cache=False).groups == [[150, 300]]
    assert len(judged) == 1


def test_a_row_without_a_number_absorbs_none_that_has_one():
    texts = ["The ticket is still open", *(f"Ticket {number} is still open" for number in range(30))]
    assert find_duplicates([*texts, "Ticket 7 remains open"]).groups == [[8, 31]]
    assert find_overlap(texts[1:], texts[:1]).matches == []


def test_long_and_unreadable_rows_stay_apart_with_a_note():
    template = "Thank you for writing to us about your order. " * 40
    texts = [template + "We will refund it.", template + "We will not.", "我要锁卡", "我要解锁卡", "我要锁卡"]
    found = find_duplicates(texts)
    assert found.groups == [[2, 4]]
    assert found.notes[:4] == [results.TOO_LONG] * 2 + [results.FOREIGN] * 2
    assert find_duplicates(["Please send it to Иван today.", "Please send it to Ольга today."]).groups == []


def test_overlap_is_with_the_other_list_alone():
    found = find_overlap([FEE, FEE_AGAIN, LOCK_AGAIN, None, UNLOCK, LOCK, LOCK_AGAIN], ["", LOCK, LOCK])
    assert found.matches == [(2, 1), (5, 1), (6, 1)]
    assert find_overlap([LOCK], []).matches == find_overlap([], [LOCK]).matches == []


KILLED_AFTER_TWO_PAIRS = """
import json, os, signal, sys
from paradetect.duplicates import find
from paradetect.judge import judge

def kill(stage, done, total):
    if (stage, done) == ("Verifying", 2):
        os.kill(os.getpid(), signal.SIGKILL)

judge._PAIRS_PER_CHUNK = 1
find.find_duplicates(json.loads(sys.argv[1]), model=sys.argv[2], on_progress=kill)
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL: run it on Linux or macOS")
def test_a_killed_run_goes_on(default, tmp_path, monkeypatch, judged):
    monkeypatch.setenv("PARADETECT_CACHE", str(tmp_path))
    killed = subprocess.run([sys.executable, "-c", KILLED_AFTER_TWO_PAIRS, json.dumps(FAQ), default.model.name_or_path])
    assert killed.returncode == -signal.SIGKILL
    embedded = []
    found = find_duplicates(FAQ, model=default, on_progress=lambda stage, *_: embedded.append(stage == "Embedding"))
    assert found.groups == [[0, 4, 7], [2, 5]]
    assert 0 < len(judged) <= len(found.verdicts) - 2
    assert not any(embedded)


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (LOCK, {}, "of type str"),
        ([(LOCK, FEE)], {}, "Row 0"),
        (["a" * 1_000_001], {}, "limit"),
        (FAQ, {"threshold": 2}, "from 0 to 1"),
        (FAQ, {"candidates": 0}, "from 1 up"),
        (FAQ, {"engine": "spark"}, "no engine"),
    ],
)
def test_bad_input_is_refused(texts, options, message):
    with pytest.raises(InputError, match=message):
        find_duplicates(texts, **options)


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with open("faq.csv", "w", newline="") as file:
        csv.writer(file).writerows([["id", "question"], *([f"0{row}", text] for row, text in enumerate(FAQ))])
    (tmp_path / "list.txt").write_text(f'text\n"Yes", she said, twice.\n\n{LOCK_AGAIN}\r\n{LOCK}\n=1+1')
    return lambda *arguments: cli("dedupe", *arguments)


def rows_of(path):
    with open(path, encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_the_command_keeps_every_row_and_column(run):
    status, out, err = run("faq.csv", "--output", "out.csv")
    rows = rows_of("out.csv")
    assert (status, out) == (0, "") and "3 repeating another, in 2 groups; 5 kept" in err and LOCK in err
    assert [(row["id"], row["question"]) for row in rows] == [(f"0{row}", text or "") for row, text in enumerate(FAQ)]
    assert [row["duplicate_group"] for row in rows] == ["1", "", "2", "", "1", "2", "", "1"]
    assert [row["duplicate_of"] for row in rows] == ["", "", "", "", "2", "4", "", "2"]
    assert rows[7]["paraphrase_score"] == "1.0"

    summary = json.loads(run("faq.csv", "--column", "question", "--drop", "--output", "out.csv", "--json")[1])
    assert [row["id"] for row in rows_of("out.csv")] == ["00", "01", "02", "03", "06"]
    assert summary["largest_groups"][0] == {"row": 2, "text": LOCK, "duplicates": [6, 9], "example": LOCK_AGAIN}


def test_a_plain_list_comes_back_as_one(run, tmp_path):
    assert run("list.txt", "--drop", "--output", "out.txt")[0] == 0
    assert (tmp_path / "out.txt").read_text() == f'text\n"Yes", she said, twice.\n\n{LOCK_AGAIN}\n=1+1\n'


def test_the_command_finds_rows_of_another_table(run):
    assert run("faq.csv", "--column", "question", "--against", "list.txt", "--output", "out.csv")[0] == 0
    assert [row["duplicate_of"] for row in rows_of("out.csv")] == ["5", "", "", "", "4", "", "", "5"]


def test_the_command_tells_of_the_other_tables_rows_that_it_cannot_read(run, tmp_path):
    (tmp_path / "other.txt").write_text(f"{LOCK}\n我要锁卡\n{'word ' * 300}\n", encoding="utf-8")
    status, _, err = run("list.txt", "--against", "other.txt", "--output", "out.csv")
    assert status == 0 and "not in English in 1 row" in err
    assert "cannot read 1 text of the other table, the first in row 3" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--output", "faq.csv"], "is the input file"),
        (["--against", "list.txt", "--output", "list.txt"], "is the input file"),
        (["--against", "faq.csv", "--output", "out.csv"], "every row would match itself"),
        (["--column", "answer", "--output", "out.csv"], "no column 'answer'"),
        (["--workers", "2", "--output", "out.csv"], "add --engine ray"),
    ],
)
def test_the_command_refuses_in_one_line(run, arguments, message):
    status, _, err = run("faq.csv", *arguments)
    assert (status, len(err.splitlines())) == (2, 1) and message in err


def test_rows_that_differ_in_a_sign_an_order_of_digits_or_an_emoji_stay_apart():
    templates = {
        "The lease ends on {}": ("2027-01-12", "2027-12-01"),
        "Set the freezer to {} degrees": ("-4", "4"),
        "Our stay was {}": ("😍", "🤮"),
        "Service: {}": ("★★", "★★★★"),
    }
    assert find_duplicates([template.format(one) for template, both in templates.items() for one in both]).groups == []


def test_html_formatting_does_not_keep_rows_apart():
    assert find_duplicates([LOCK, '<p style="margin: 0">How do I <b>lock</b> my&nbsp;card?</p>']).groups == [[0, 1]]


def test_only_identical_texts_are_called_identical():
    found = find_duplicates([f"Q1. {LOCK}", f"Q1. {LOCK}", f"Q2. {LOCK}", f"Hello,\n{LOCK}\nThanks, Bo"])
    assert found.notes == ["", "identical text", results.VARIANT, results.VARIANT]


def test_a_rule_keeps_rows_apart_at_every_threshold_and_says_why():
    found = find_duplicates(["The fee is £20.", "The fee is $20."], threshold=0)
    assert found.groups == [] and found.reasons == ["", "£20 became $20"]


def test_a_small_list_verifies_rows_that_are_far_apart():
    assert find_duplicates(["Can I get my money back?", "Is a refund possible?", LOCK]).groups == [[0, 1]]
