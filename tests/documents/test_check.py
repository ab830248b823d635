"""Checking, with the default models."""

import csv
import json
import textwrap
from pathlib import Path

import pytest

from paradetect import InputError, check_document, check_documents
from paradetect.documents import find, links
from paradetect.documents.align import Draft
from paradetect.documents.runs import Piece, Stretch
from paradetect.judge.encoder import SentenceEncoder
from tests import samples
from tests.documents import essays
from tests.samples import BEES, BRIDGE, SOURCE, essay, word_paragraph, write_docx


def found_texts(result):
    return [
        (result.text[one.start : one.end], result.sources[one.source][one.source_start : one.source_end], one.kind)
        for one in result.passages
    ]


def test_a_copied_passage_has_exact_offsets_and_its_share_of_the_words():
    result = check_document(essay(BRIDGE), {"other": BEES, "news": SOURCE})
    assert found_texts(result) == [(BRIDGE, BRIDGE, "verbatim")]
    assert (result.passages[0].source, result.passages[0].score) == ("news", 1)
    assert result.reused_share == len(BRIDGE.split()) / len(result.text.split())


@pytest.mark.parametrize(
    "disguised",
    [
        textwrap.fill(BRIDGE, 30),
        BRIDGE.replace("discovered", "dis-\r\ncovered").replace("fi", "ﬁ"),
        "\u200b".join(BRIDGE),
        BRIDGE.translate(str.maketrans("aeopcT", "аеорсТ")),
    ],
    ids=["wrapped", "typeset", "zero-width", "cyrillic"],
)
def test_disguises_hide_nothing(disguised):
    [passage] = check_document(essay(disguised), {"news": SOURCE}).passages
    assert (passage.kind, passage.source_end - passage.source_start) == ("verbatim", len(BRIDGE))
    assert passage.end - passage.start >= len(disguised) - 2


def test_a_rewording_is_found_and_a_text_on_the_same_subject_is_not():
    sources = {"bees": f"{samples.FILLER} {BEES}"}
    assert found_texts(check_document(essay(samples.BEES_REWORDED), sources)) == [
        (samples.BEES_REWORDED, BEES, "reworded")
    ]
    independent = check_document(essay(samples.BEES_INDEPENDENT), sources)
    assert (independent.passages, independent.reused_share) == ([], 0)


def test_one_sentence_may_come_from_two():
    merged = (
        "After engineers found that two supports of the old bridge had deep cracks, the council decided on closing it "
        "for repairs that should last eighteen months or more and cost an estimated 4 million pounds."
    )
    [(text, source, _)] = found_texts(check_document(essay(merged), {"news": SOURCE}))
    assert (text, source) == (merged, BRIDGE[: BRIDGE.index(" In the meantime")])


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [("4 million", "9 million", True), ("are expected", "are not expected", True), ("at least", "a minimum of", False)],
)
def test_a_copied_sentence_is_marked_if_its_meaning_changed(old, new, changed):
    result = check_document(essay(BRIDGE.replace(old, new)), {"news": SOURCE})
    [passage] = result.passages
    marked = [result.text[match.start : match.end] for match in passage.matches if match.meaning_changed]
    assert (passage.kind, passage.meaning_changed) == ("edited", changed)
    assert [text.split()[0] for text in marked] == ["Repairs"] * changed


def test_quotations_and_references_are_shown_and_not_counted():
    entry = (
        "Lee, A., Novak, P. and Okafor, C. (2019). Fatigue cracks in Victorian river bridges. Civil Works, 12, 1-20."
    )
    text = f"{essay(f'The paper wrote: “{BRIDGE}”')}\n\nReferences\n\n{entry}"
    result = check_document(text, {"news": SOURCE, "thesis": f"{BEES}\n\n{entry}"})
    assert [(one.excused, one.counted) for one in result.passages] == [("quotation", False), ("reference", False)]
    assert result.reused_share == 0


@pytest.mark.parametrize("marks", ['“"', '"”', "“'", "‘'", '‘"', '”"'])
def test_a_quotation_whose_marks_are_no_pair_is_a_quotation(marks):
    result = check_document(essay(f"The paper wrote: {marks[0]}{BRIDGE}{marks[1]}"), {"news": SOURCE})
    assert ([passage.excused for passage in result.passages], result.reused_share) == (["quotation"], 0)


def test_a_place_in_a_source_is_a_paragraph_and_a_heading_is_none(tmp_path):
    (tmp_path / "news.md").write_text(f"# News\n\n{BEES}\n\n## Roads\n\n{BRIDGE}")
    [passage] = check_document(essay(BRIDGE), tmp_path / "news.md").passages
    assert (passage.source_paragraph, passage.source_page) == (2, None)


def test_the_lead_in_to_a_short_quotation_is_not_reuse():
    quoted = BEES.partition(". ")[0]
    result = check_document(
        essay(f"As one of the oldest books on my shelf so nicely puts it, “{quoted}.”"), {"a": BEES}
    )
    assert found_texts(result) == [(f"“{quoted}.”", f"{quoted}.", "verbatim")]
    assert (result.passages[0].excused, result.reused_share) == ("quotation", 0)


def test_a_paragraph_of_the_writers_own_is_not_bridged():
    first, second = BRIDGE.split(" In the ")
    result = check_document(f"{first}\n\nThat made me sad.\n\nIn the {second}", {"news": SOURCE})
    assert [text for text, _, _ in found_texts(result)] == [first, f"In the {second}"]


def test_a_quotation_does_not_excuse_what_is_copied_after_it():
    result = check_document(f"“{BRIDGE} {samples.OPENING}” {BEES[:82]}", {"a": f"{BRIDGE} {samples.OPENING} {BEES}"})
    assert result.reused_share == 14 / len(result.text.split())


def test_in_other_scripts_only_copied_words_count():
    copied = "市议会投票决定关闭那座旧桥，因为工程师在两个桥墩上发现了很深的裂缝。"
    other = "Совет закрыл старый мост после того, как инженеры нашли глубокие трещины в двух опорах и в настиле. "
    unrelated = "Пчёлы сообщают друг другу о цветах танцем внутри улья, показывая направление и расстояние до них. "
    result = check_document(f"{unrelated * 3}\n\n{copied}", {"a": f"{other * 3}\n\n{copied}"})
    assert [text for text, _, _ in found_texts(result)] == [copied]
    assert "2 texts not in English" in result.notices[0]


def test_a_class_is_compared_within_itself_without_the_prompt(tmp_path):
    prompt = "Describe an event that changed daily life in your town, and explain who gained and who lost by it."
    texts = {"ann": essay(BRIDGE), "bo": SOURCE, "cy": samples.BEES_INDEPENDENT}
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(f"{prompt}\n\n{text}")
    (tmp_path / "link.txt").symlink_to(tmp_path / "cy.txt")

    def partners(*sources, **options):
        documents = check_documents(tmp_path, *sources, **options).documents
        return [sorted(name.rpartition("/")[2] for name in document.source_shares) for document in documents]

    assert partners()[2] == ["ann.txt", "bo.txt"]
    assert partners(ignore={"prompt": prompt}) == [["bo.txt"], ["ann.txt"], []]
    assert partners(tmp_path / ".." / tmp_path.name, ignore={"prompt": prompt}) == [["bo.txt"], ["ann.txt"], []]


def test_a_sentence_is_embedded_once_and_the_cache_holds_no_text(tmp_path, monkeypatch):
    monkeypatch.setenv("PARADETECT_CACHE", str(tmp_path))
    seen, embed = [], SentenceEncoder.embed
    monkeypatch.setattr(SentenceEncoder, "embed", lambda self, texts: seen.extend(texts) or embed(self, texts))
    options = {"model": "ensemble"}
    first = check_documents({"a": essay(BRIDGE), "b": SOURCE}, **options)
    assert len(seen) == len(set(seen)) == 8
    assert check_documents({"a": essay(BRIDGE), "b": SOURCE}, **options) == first
    check_document("Something quite new is said here.", {"renamed": SOURCE}, **options)
    assert len(seen) == 9
    assert b"bridge" not in (tmp_path / "sentence-vectors.sqlite").read_bytes()


def test_repetitive_text_gives_work_in_proportion_to_its_length(monkeypatch):
    made = []

    def recorded(*arguments):
        found = links.find_links(*arguments)
        made.extend(found)
        return found

    monkeypatch.setattr(find, "find_links", recorded)
    sentence = "The quick brown fox jumps over the lazy dog again. "
    assert check_document(sentence * 2000, {"same": sentence * 2000}).reused_share == 1
    assert not made
    assert check_document(sentence.replace("over", "across") * 500, {"alike": sentence * 500}).reused_share > 0.99
    assert 0 < len(made) <= 500 * links.LINKS_PER_SENTENCE


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (["", {"a": BRIDGE}], {}, "document has no text"),
        ([None, {"a": BRIDGE}], {}, "of type NoneType"),
        ([BRIDGE, {}], {}, "no source"),
        ([BRIDGE, [SOURCE]], {}, "texts go in a dict"),
        ([BRIDGE, {"a": b"bytes"}], {}, "of type bytes"),
        (["word " * 400_001, {"a": BRIDGE}], {}, "limit of 2,000,000"),
        ([BRIDGE, {"a": SOURCE}], {"max_characters": 100}, "limit of 100"),
        ([BRIDGE, {"a": SOURCE}], {"ignor": "x"}, "no option 'ignor'"),
    ],
)
def test_bad_input_is_refused(arguments, options, message):
    with pytest.raises(InputError, match=message):
        check_document(*arguments, **options)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sources").mkdir()
    samples.write_docx(tmp_path / "essay.docx", "".join(map(samples.word_paragraph, essay(BRIDGE).split("\n\n"))))
    samples.write_pdf(tmp_path / "sources/news.pdf", textwrap.fill(BRIDGE, 70).replace("engineers", "engi-\nneers"))
    samples.write_pdf(tmp_path / "sources/scan.pdf", None)
    return tmp_path


@pytest.mark.parametrize("kind", [str, Path])
def test_a_lone_path_is_one_file(files, kind):
    (files / "sources/bees.txt").write_text(BEES)
    result = check_documents(kind("essay.docx"), kind("sources"), skip=kind("sources/scan.pdf"), model="ensemble")
    assert (list(result.sources), result.unread) == (["sources/bees.txt", "sources/news.pdf"], [])
    assert result.documents[0].reused_share > 0
    ignoring = check_document(Path("essay.docx"), kind("sources"), ignore=kind("sources/news.pdf"), model="ensemble")
    assert ignoring.passages == []


def test_missing_sources_are_asked_for_as_the_caller_gives_them(cli, files):
    with pytest.raises(InputError, match="with sources="):
        check_documents("essay.docx")
    assert "with --sources" in cli("check", "essay.docx")[2]


def test_the_command_names_what_it_could_not_read_and_goes_on(cli, files):
    command = ("check", "essay.docx", "--sources", "sources", "--report", "sources/report.html")
    status, out, _ = cli(*command)
    assert status == 0 and "sources/news.pdf: 1 verbatim" in out
    assert "Not checked (source): sources/scan.pdf is scanned" in out
    assert "sources/scan.pdf is scanned" in (files / "sources/report.html").read_text()

    result = json.loads(cli(*command, "--json")[1])
    [document], [source] = result["documents"], result["sources"]
    [passage] = document["passages"]
    assert document["text"][passage["start"] : passage["end"]] == BRIDGE
    assert source["text"][passage["source_start"] : passage["source_end"]].endswith("ten miles.")
    assert [file["name"] for file in result["unread"]] == ["sources/scan.pdf"]
    assert "report.html is an earlier report" in cli(*command[:4])[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["essay.docx"], "nothing to be checked against"),
        (["essay.docx", "--sources", "essay.docx"], "nothing to be checked against"),
        (["essay.docx", "--sources", "sources/scan.pdf"], "is scanned"),
        (["essay.docx", "--sources", "absent"], "no file or folder absent"),
        (["essay.docx", "--sources", "sources", "--ignore", "sources"], "text to ignore cannot be read"),
        (["essay.docx", "--sources", "sources", "--report", "essay.docx"], "end the name"),
        (["page.html", "--sources", "sources", "--report", "page.html"], "not an earlier report"),
    ],
)
def test_the_command_refuses_in_one_line(cli, files, arguments, message):
    (files / "page.html").write_text(f"<p>{BRIDGE}")
    status, out, err = cli("check", *arguments)
    assert (status, out, len(err.splitlines())) == (2, "", 1) and message in err


@pytest.mark.real_data
def test_short_answers_written_from_the_source_stand_out(shared_data):
    folder = shared_data / "documents/short-answers"
    with (folder / "labels.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["Task"] == "a"]
    answers = {row["File"]: folder / "answers" / row["File"] for row in rows}
    result = check_documents(answers, folder / "sources/orig_taska.txt")
    assert [one.reused_share >= 0.2 for one in result.documents] == [row["Category"] != "non" for row in rows]


@pytest.mark.parametrize("quoted_first", [False, True])
def test_a_quotation_beside_a_copy_is_excused_and_the_copy_is_not(quoted_first):
    first, second = BRIDGE.split(" In the ")
    parts = [f"“{first}”", f"In the {second}"] if quoted_first else [first, f"“In the {second}”"]
    result = check_document(essay(" ".join(parts)), {"news": SOURCE})
    assert [text for text, _, _ in found_texts(result)] == parts
    assert [passage.counted for passage in result.passages] == [not quoted_first, quoted_first]


def test_fillers_in_place_of_spaces_are_read_through_and_named():
    result = check_document(essay(BRIDGE.replace(" ", "\u3164")), {"news": SOURCE})
    assert result.reused_share == check_document(essay(BRIDGE), {"news": SOURCE}).reused_share
    assert len(result.hidden) == BRIDGE.count(" ") and "filler characters" in result.notices[0]


@pytest.mark.parametrize(("old", "new"), [("three weeks", "six weeks"), ("can extend", "cannot extend")])
def test_a_rewording_with_one_changed_fact_is_reuse_and_the_change_is_marked(old, new):
    source = (
        "Members may borrow books for three weeks at a time. Loans are renewable online if nobody is waiting. "
        "Late returns incur a small daily fine."
    )
    text = (
        "A member is allowed to take out a book for three weeks. You can extend a loan on the website when no one "
        "is waiting. There is a little fine for each day that it is overdue."
    )
    kept, changed = (check_document(one, {"rules": source}) for one in (text, text.replace(old, new)))
    assert kept.reused_share == changed.reused_share == 1
    assert [passage.meaning_changed for passage in kept.passages + changed.passages] == [False, True]


def test_a_large_class_aligns_few_pairs_and_finds_what_aligning_all_would(monkeypatch):
    texts = {f"own {number}": text for number, text in enumerate([*essays.OWN, essays.TIDES, samples.CLOSING])}
    texts |= {"copy": f"{samples.OPENING} {BRIDGE}", "news": SOURCE, "twin": SOURCE, "bees": BEES}
    texts |= {"reworded": samples.BEES_REWORDED, "independent": samples.BEES_INDEPENDENT}
    aligned = []
    monkeypatch.setattr(find, "find_links", lambda *given: aligned.append(1) or links.find_links(*given))
    shortlisted = check_documents(texts)
    assert len(aligned) < 20 and sum(bool(document.passages) for document in shortlisted.documents) == 5
    monkeypatch.setattr(find, "FEW_SOURCES", len(texts))
    assert check_documents(texts) == shortlisted


def test_words_that_were_swapped_and_shuffled_are_found_from_the_first_to_the_last():
    source = (
        "The ferry leaves the north pier at dawn. Passengers on foot board first, and cars follow by the rear ramp. "
        "Hot drinks are sold on the upper deck. Dogs must stay on a lead during the crossing."
    )
    shuffled = (
        "Pier ferry dawn. Leaves the north traveller on foot plank first, and autos follow by the rear incline hot. "
        "Are sold on the upper dogs. Must stay on a tether drinks. Deck crossing."
    )
    own = "My grandmother never liked the sea."
    result = check_document(f"{own} {shuffled} {own}", {"ferry": source})
    assert [text for text, _, _ in found_texts(result)] == [shuffled]


def test_a_copied_note_counts_and_an_own_one_does_not_lower_the_share(tmp_path):
    def share(*notes):
        path = write_docx(
            tmp_path / "a.docx", word_paragraph(essay(BRIDGE)), footnotes="".join(map(word_paragraph, notes))
        )
        return check_document(path, {"news": SOURCE, "bees": BEES}).reused_share

    assert share() == share("I owe this thought to my sister, who disagrees with it.") < share(BEES)


def test_a_lone_like_sentence_needs_more_evidence_among_many_sources():
    stretch = Stretch(0, 15, 0, 15)
    link = Piece(stretch, is_run=False, score=0.45, meaning=0.7, is_mutual=True)
    lone, in_step = (Draft(stretch, [link._replace(is_in_step=is_so)], evidence=1.0) for is_so in (False, True))
    assert lone.stands_out_among(1) and not lone.stands_out_among(200) and in_step.stands_out_among(200)
