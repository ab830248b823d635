"""Keys, several columns, and messages with courtesies around them."""

import csv

import pytest
from scipy.special import logit

from paradetect import InputError, dedupe_table, find_duplicates, find_overlap
from paradetect.duplicates import results
from paradetect.judge.judge import Judge, Policy

LOCK, LOCK_AGAIN = "How do I lock my card?", "How can I lock my card?"
TICKETS = [
    ["customer", "subject", "body"],
    [
        "ada",
        "Heater",
        "Hi,\n\nThe heater you fitted trips the fuse. Can you repair it?\n\nRegards,\nAda Elst\n0113 4960000",
    ],
    ["bo", "Heater", "Hi,\n\nThe heater you fitted trips the fuse. Can you repair it?\n\nRegards,\nBo Lund"],
    ["ada", "Gutter", "Hi,\n\nThe gutter above the porch is leaking.\n\nRegards,\nAda Elst\n0113 4960000"],
    ["ada ", "Fuse trips", "Dear team,\nThe fuse is tripped by the heater that you installed. Could you fix it?\nAda"],
    ["", "Heater", "Hi,\n\nThe heater you fitted trips the fuse. Can you repair it?"],
]


def write(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_only_rows_with_equal_keys_are_merged_or_even_verified():
    found = find_duplicates([LOCK, LOCK, LOCK_AGAIN, LOCK, LOCK, LOCK], keys=["a", 7, "a", 7, None, float("nan")])
    assert found.groups == [[0, 2], [1, 3]] and [verdict[:2] for verdict in found.verdicts] == [(2, 0)]
    assert found.notes[4:] == [results.NO_KEY] * 2


def test_keys_hold_between_two_lists():
    found = find_overlap([LOCK_AGAIN] * 3, [LOCK] * 2, keys=["b", "c", "a"], against_keys=["a", "b"])
    assert found.duplicate_of == [1, None, 0]


def test_mistakes_with_keys_are_named(tmp_path):
    for call, message in [
        (lambda: find_duplicates([LOCK] * 2, keys=["a"]), "1 keys for 2 texts"),
        (lambda: find_duplicates([LOCK] * 2, keys="ab"), "`keys` is of type str"),
        (lambda: find_duplicates([LOCK], keys=[["a"]]), "Row 0 of `keys`"),
        (lambda: find_overlap([LOCK], [LOCK], keys=["a"]), "give both"),
        (lambda: dedupe_table(write(tmp_path / "t.csv", TICKETS), "-", column=3, key="client"), "no column 'client'"),
        (lambda: dedupe_table(write(tmp_path / "t.csv", TICKETS), "-", column=3, key="body"), "their own key"),
    ]:
        with pytest.raises(InputError, match=message):
            call()


def test_a_customers_repeat_is_merged_and_shown_beside_the_first_ticket(cli, tmp_path):
    columns = ["--column", "subject", "--column", "body", "--key", "customer"]
    assert cli("dedupe", write(tmp_path / "t.csv", TICKETS), *columns, "--output", tmp_path / "out.csv")[0] == 0
    rows = read(tmp_path / "out.csv")
    assert [row["duplicate_of"] for row in rows] == ["", "", "", "2", ""]
    assert rows[3]["duplicate_of_text"] == "\n".join(TICKETS[1][1:])
    assert [row["body"] for row in rows] == [ticket[2] for ticket in TICKETS[1:]]
    assert rows[4]["paraphrase_note"] == results.NO_KEY


@pytest.mark.parametrize("other_body", ["Please do this for me today.", "Could you please do this for me today?"])
def test_a_short_column_can_keep_two_rows_apart(tmp_path, other_body):
    rows = [["subject", "body"], ["Lock my card", "Please do this for me today."], ["Unlock my card", other_body]]
    assert dedupe_table(write(tmp_path / "t.csv", rows), tmp_path / "out.csv", column=[1, 2]).duplicates == 0


def test_courtesies_count_on_request():
    texts = [f"Hi,\n{LOCK}\nRegards,\n{name}" for name in ("Ada 1", "Bo 2")]
    assert find_duplicates(texts).groups == [[0, 1]] and find_duplicates(texts, strip_mail=False).groups == []


def test_the_matching_model_has_a_say_on_the_requests_of_one_sender():
    pairs = [("My heater is cold. Can someone come?", "Please send an engineer, since the heater does not warm up.")]
    alone, keyed = (Judge().verdicts(pairs, Policy(0.55, of_one_sender=is_one))[0].score for is_one in (False, True))
    asks = [answer.score for answer in Judge("matching").answers([pairs[0], pairs[0][::-1]])]
    assert logit(keyed) == pytest.approx(logit(alone) / 2 + logit(asks).mean() / 2, abs=1e-3)
    assert find_duplicates(pairs[0], keys=["a", "a"], threshold=0.01).scores[1] == pytest.approx(keyed, abs=1e-3)
