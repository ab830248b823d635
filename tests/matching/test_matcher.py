"""Matching with the bundled models."""

import csv
import errno
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save_file

from paradetect import InputError, Matcher, UnknownTextWarning
from paradetect.checkpoints.catalog import portable_name
from paradetect.judge.encoder import load_encoder
from paradetect.matching.entries import Entries, Wording

FAQ = {"renew": "How do I renew a book?", "hours": "When is the library open?", "room": "How do I book room 4?"}
RENEW = "Hi,\n\nnot done with my novel yet, how can i renew it\n\nThanks,\nAda"


@pytest.fixture
def faq():
    return Matcher(FAQ)


def test_a_query_that_says_more_matches_and_a_near_miss_does_not(faq):
    match = faq.match(RENEW)
    assert (match.id, match.text) == ("renew", FAQ["renew"]) and match.score >= faq.threshold
    others = ["How do I return a book?", "How do I book room 5?", "My cat is ill.", "", None]
    assert faq.match([FAQ["hours"], *others])[1:] == [None] * len(others)
    assert faq.match(FAQ["hours"]).score == 1 and faq.match(RENEW, threshold=1) is None and faq.match([]) == []


@pytest.mark.real_data
def test_the_default_threshold_finds_the_answers_and_refuses_the_near_misses(shared_data):
    entries, queries = (
        list(csv.DictReader((shared_data / "cases" / name).read_text("utf-8").splitlines(), delimiter="\t"))
        for name in ("faq.tsv", "faq-queries.tsv")
    )
    found = Matcher({row["id"]: row["question"] for row in entries}).match([row["query"] for row in queries])
    is_right = np.array(
        [(match.id if match else "none") == row["id"] for match, row in zip(found, queries, strict=True)]
    )
    has_answer = np.array([row["id"] != "none" for row in queries])
    assert min(is_right[has_answer].mean(), is_right[~has_answer].mean()) >= 0.8


def test_the_runners_up_come_with_their_scores(faq):
    ranked = faq.rank("How do I return a book?")
    assert ranked[0].score < faq.threshold and len(ranked) > 1
    assert [match.score for match in ranked] == sorted((match.score for match in ranked), reverse=True)
    assert [match.id for match in faq.rank(["How do I return a book?"], 1)[0]] == [ranked[0].id]


def test_both_ways_refuses_a_query_that_says_more():
    entries, query = ["Write a poem about the sea."], "Write a short poem about the sea in French."
    assert Matcher(entries).match(query) and not Matcher(entries, both_ways=True).match(query)


def test_entries_come_and_go_and_no_number_is_given_twice():
    matcher = Matcher()
    assert matcher.match("Anyone there?") is None and matcher.add(FAQ.values()) == [0, 1, 2]
    matcher.remove([2, 0])
    assert matcher.add([FAQ["renew"]]) == [3] and matcher.add({1: "Where is the exit?"}) == [1]
    with pytest.raises(InputError, match="no entry with the id 0, so nothing"):
        matcher.remove([1, 0])
    assert len(matcher) == 2 and 1 in matcher
    assert [match and match.id for match in matcher.match([FAQ["renew"], FAQ["hours"]])] == [3, None]


@given(st.lists(st.tuples(st.booleans(), st.sets(st.integers(0, 7)))))
def test_each_entry_keeps_its_own_vector(steps):
    entries, expected = Entries(8), set()
    for adds, ids in steps:
        if adds:
            entries.put([Wording(one, "", "") for one in [*ids, *ids]], np.eye(8)[[*ids, *ids]])
        else:
            entries.remove(list(ids & expected))
        expected = expected | ids if adds else expected - ids
    assert len(entries) == len(expected)
    for one in expected:
        assert entries.nearest(np.eye(8)[one], 1)[0][:2] == ([Wording(one, "", "")] * 2, 1)


def test_threads_share_a_matcher_while_it_changes(faq):
    def work(number):
        (added,) = faq.add([f"Where is shelf {number}?"])
        found = faq.match([f"Where is shelf {number}?", FAQ["hours"]])
        faq.remove(added)
        return [match.id for match in found] == [added, "hours"]

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(8))) and len(faq) == len(FAQ)


def test_what_the_model_cannot_read_gets_a_warning_and_no_match():
    with pytest.warns(UnknownTextWarning, match="1 of the entries"):
        matcher = Matcher(["Как продлить книгу?"])
    with pytest.warns(UnknownTextWarning, match="2 of the queries"):
        found = matcher.match(["Как вернуть книгу?", "Как продлить книгу?"])
    assert found[0] is None and found[1].id == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Matcher("How do I renew a book?"), "give a list of texts"),
        (lambda: Matcher({"a": " "}), "entry 'a' is empty"),
        (lambda: Matcher({("a", 1): "Why?"}), "use a str or an int"),
        (lambda: Matcher(candidates=0), "candidates= is a whole number"),
        (lambda: Matcher(threshold=2), "from 0 to 1"),
        (lambda: Matcher().match([["a"]]), "Row 0 of `queries`"),
        (lambda: Matcher.load("nowhere"), "holds no matcher.safetensors"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_saved_matcher_keeps_its_entries_and_settings(tmp_path):
    matcher = Matcher({**FAQ, 7: "Is there a café?"}, threshold=0.3)
    matcher.remove(7)
    matcher.save(tmp_path)
    loaded = Matcher.load(tmp_path)
    assert loaded.match(RENEW) == matcher.match(RENEW) and loaded.threshold == 0.3 and loaded.add(["Why?"]) == [8]
    assert Matcher.load(tmp_path, threshold=0.9).threshold == 0.9


@pytest.mark.parametrize(("version", "model"), [(1, "strict"), (2, "matching")])
def test_a_matcher_of_each_format_opens_with_the_model_that_it_names(version, model, tmp_path):
    matcher = Matcher.load(Path(__file__).parents[1] / f"saved/matcher-{version}")
    assert matcher.match(RENEW).id == "renew" and portable_name(matcher._detect.model.name_or_path) == model
    matcher.save(tmp_path)
    assert len(Matcher.load(tmp_path)) == len(matcher) == 3


def test_an_id_may_have_several_wordings(tmp_path):
    Matcher({"pay": ["How do I pay a fine?", "Where is the till?"], **FAQ}).save(tmp_path)
    matcher = Matcher.load(tmp_path)
    found = matcher.match(["how can i pay my fine", "where's the till"])
    assert [(one.id, one.text) for one in found] == [("pay", "How do I pay a fine?"), ("pay", "Where is the till?")]
    assert len(matcher) == 4 and [one.id for one in matcher.rank("how can i pay my fine")].count("pay") == 1
    matcher.add({"pay": "Is the café open?"})
    assert matcher.match("Where is the till?") is None


def test_a_full_disk_leaves_the_saved_matcher_as_it_was(faq, tmp_path, monkeypatch):
    def write_half(path, data):
        with path.open("wb") as file:
            file.write(data[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    faq.save(tmp_path)
    faq.remove("renew")
    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(InputError, match="No space left"):
        faq.save(tmp_path)
    assert "renew" in Matcher.load(tmp_path) and len(list(tmp_path.iterdir())) == 1


def test_another_encoder_a_newer_format_and_damage_are_named(faq, tmp_path):
    faq.save(tmp_path)
    encoder = load_encoder(faq._encoder.name, None)
    changed = type(encoder.model)(encoder.model.config)
    for part in (changed, encoder.tokenizer):
        part.save_pretrained(tmp_path / "other")
    with pytest.raises(InputError, match="saved with another encoder"):
        Matcher.load(tmp_path, encoder=str(tmp_path / "other"))
    save_file({}, tmp_path / "matcher.safetensors", {"format_version": "99"})
    with pytest.raises(InputError, match="format 99"):
        Matcher.load(tmp_path)
    (tmp_path / "matcher.safetensors").write_text("half")
    with pytest.raises(InputError, match="damaged"):
        Matcher.load(tmp_path)


def test_the_command_matches_against_a_list_and_against_what_it_saved(cli, tmp_path):
    (tmp_path / "faq.csv").write_text("\n".join(["id,question", *map(",".join, FAQ.items())]))
    (tmp_path / "asked.txt").write_text("when does the library open\n\nHow do I return a book?\n")
    match = ("match", tmp_path / "asked.txt", "--runners-up", 1, "--output")
    status, out, _ = cli(
        *match, tmp_path / "a.csv", "--against", tmp_path / "faq.csv", "--save", tmp_path / "m", "--json"
    )
    assert status == 0 and json.loads(out)["matched"] == 1
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["match_id"], row["match_note"]) for row in rows] == [("hours", ""), ("", "empty"), ("", "")]
    assert rows[0]["match_text"] == FAQ["hours"] and re.search(r"\(0\.[01]\d\): ", rows[2]["match_runners_up"])
    assert cli(*match, tmp_path / "b.csv", "--against", tmp_path / "m")[0] == 0
    assert (tmp_path / "a.csv").read_text() == (tmp_path / "b.csv").read_text()


def test_the_command_refuses_unclear_ids_and_to_overwrite_the_list(cli, tmp_path):
    (tmp_path / "faq.csv").write_text("code,question\na,Why is it so?\n,When is it open?")
    (tmp_path / "asked.txt").write_text("Why?")
    match = ("match", tmp_path / "asked.txt", "--against", tmp_path / "faq.csv", "--output")
    assert "an entry with no id" in cli(*match, "-", "--id-column", "code")[2]
    assert "is the input file" in cli(*match, tmp_path / "faq.csv")[2]


def test_a_model_of_the_gist_serves_too(default):
    faq = Matcher(["How do I lock my card?", "How do I unlock my card?"], model=default)
    assert faq.match("How can I lock my card?").id == 0
