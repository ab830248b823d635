"""The method of `compare`, with a model whose answers are known."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paradetect import InputError, assert_same_meaning, compare
from paradetect.files import limits
from paradetect.judge.engine import TOO_LONG, UNREADABLE
from tests.samples import word_paragraph, write_docx, write_pdf

FERRY = "The ferry leaves Oban at noon."
TICKETS = "Tickets cost 12 pounds, and bicycles travel free."
DOGS = "Dogs stay on the upper deck."
CAFE = "The café serves hot soup."
ORIGINAL = f"{FERRY} {TICKETS} {DOGS}"


def found(result):
    return [(finding.kind, *result.quotes(finding)) for finding in result.findings]


@pytest.mark.parametrize(
    "rewrite",
    [
        f"{DOGS} {FERRY} {TICKETS}",
        f"{FERRY} Tickets cost 12 pounds. Bicycles travel free. {DOGS}",
        f"The ferry leaves Oban at noon, and dogs stay on the upper deck. {TICKETS}",
        f"- {FERRY}\n- {TICKETS}\n- {DOGS}",
        f"{FERRY}\r\n\r\nTickets cost 12\u00a0pounds, and\nbicycles tra\u200bvel free.  {DOGS}",
    ],
    ids=["reordered", "split", "merged", "list", "spacing"],
)
def test_the_same_facts_in_another_shape_give_no_finding(literal, rewrite):
    result = compare(ORIGINAL, rewrite, model=literal)
    assert result.same and result and str(result).startswith("The same facts")


@pytest.mark.parametrize(
    ("rewrite", "expected"),
    [
        (f"{FERRY} {TICKETS}", ("dropped", DOGS, None)),
        (f"{FERRY} {CAFE} {TICKETS} {DOGS}", ("added", None, CAFE)),
        (f"{FERRY} Tickets cost 12 pounds. {DOGS}", ("dropped", "and bicycles travel free.", None)),
        (ORIGINAL.replace("12", "21"), ("changed", "Tickets cost 12 pounds", "Tickets cost 21 pounds")),
    ],
)
def test_one_fact_is_one_finding_narrowed_to_its_clause(literal, rewrite, expected):
    result = compare(ORIGINAL, rewrite, model=literal)
    assert found(result) == [expected] and not result.same and not result

    kind, lost, new = expected
    mirrored = {"dropped": "added", "added": "dropped", "changed": "changed"}[kind]
    assert found(compare(rewrite, ORIGINAL, model=literal)) == [(mirrored, new, lost)]


def test_findings_come_in_reading_order(literal):
    result = compare(ORIGINAL, f"{DOGS.replace('upper', 'lower')} {TICKETS}", model=literal)
    assert [kind for kind, *_ in found(result)] == ["dropped", "changed"]


def test_a_pronoun_gets_its_antecedent_only_where_the_pair_needs_it(literal):
    text = "Our ferry is red. {} leaves Oban at noon."
    assert compare(text.format("The ferry"), text.format("It"), model=literal).same
    assert [premise.startswith("Our ferry") for premise, _ in literal.asked] == [False, False, True]


def test_every_edit_is_listed_with_its_words_section_and_reason(literal):
    text = "# 4. Fees\n\n## Refunds\n\n{} {} {}"
    result = compare(
        text.format(FERRY, TICKETS, DOGS),
        text.format(TICKETS.replace("12", "21"), DOGS.replace("the", "an"), FERRY),
        model=literal,
    )
    assert [(edit.kind, edit.reason) for edit in result.edits] == [
        ("changed", "12 pounds became 21 pounds"),
        ("reworded", "only the wording differs"),
        ("moved", "only the place differs"),
    ]
    assert [
        [(result.original[slice(*a)], result.rewrite[slice(*b)]) for a, b in edit.words] for edit in result.edits
    ] == [[("12", "21")], [("the", "an")], []]
    assert {edit.section for edit in result.edits} == {"4. Fees > Refunds"}
    assert (
        result.headline == "Not the same: 1 change of meaning, 1 rewording, 1 move"
        and result.findings == result.edits[:1]
    )
    assert "reworded" in result.to_text(every_edit=True) and "reworded" not in str(result)


def test_an_edit_gets_one_verdict_whatever_else_was_edited(literal):
    original, edited = f"{ORIGINAL} {CAFE}", DOGS.replace("upper deck", "upper ferry deck")
    alone = compare(original, original.replace(DOGS, edited), model=literal)
    among_others = compare(
        original, f"The ferry leaves Oban at noon daily. {TICKETS} {edited} Soup is hot.", model=literal
    )
    assert found(alone)[0] in found(among_others)


def test_a_summary_may_leave_things_out_and_is_shown_with_its_support(literal):
    summary = "Here is a short summary:\n\nThe ferry leaves at noon, and dogs stay on deck. Cats pay 9 pounds."
    result = compare(ORIGINAL, summary, model=literal, summary=True, threshold=0.6)
    assert found(result) == [("added", None, "Cats pay 9 pounds.")]
    assert [ORIGINAL[slice(*span)] for span in result.support[0].sources] == [FERRY, DOGS]
    assert result.support[0].score > 0.6 > result.support[1].score


def test_an_item_is_read_with_the_line_that_leads_into_its_list(literal):
    items = "\n- a helmet\n- a lamp"
    assert compare(f"Visitors bring:{items}", "Visitors bring a helmet and a lamp.", model=literal).same
    assert not compare(f"Visitors bring:{items}", f"Visitors receive:{items}", model=literal).same


def test_a_changed_lead_in_is_one_finding(literal):
    items = "\n- a helmet\n- a lamp\n- a rope"
    result = compare(f"All visitors must bring:{items}", f"All visitors will receive:{items}", model=literal)
    assert found(result) == [("changed", "All visitors must bring:", "All visitors will receive:")]


def test_unchanged_sentences_cost_no_call_and_an_edited_one_two(literal):
    assert compare(ORIGINAL, f"{DOGS} {TICKETS} {FERRY}", model=literal).model_calls == 0 and not literal.asked

    def stock(item):
        return " ".join(f"Shed {n} holds {item}, and {n + 50} {item} rot, but {item} sell well." for n in range(30))

    result = compare(f"{ORIGINAL} {stock('pears')}", f"{ORIGINAL} {stock('plums')}", model=literal)
    assert result.reworded == 60 and result.model_calls == len(literal.asked) == 2 * 30
    assert not {FERRY, TICKETS, DOGS} & {statement for _, statement in literal.asked}


@pytest.mark.parametrize(
    ("original", "rewrite", "note"),
    [
        ("Я люблю чай.", "Я ненавижу чай.", UNREADABLE),
        ("The sign at the gate says открыто.", "The sign at the gate says закрыто.", UNREADABLE),
        ("The ferry " + "rolls and " * 70 + "docks.", "A ferry " + "rolls and " * 70 + "docks.", TOO_LONG),
    ],
)
def test_what_the_model_cannot_read_is_never_passed(literal, original, rewrite, note):
    result = compare(f"{DOGS} {original}", f"{DOGS} {rewrite}", model=literal)
    assert not result.same and {(finding.note, finding.score) for finding in result.findings} == {(note, 0)}
    assert note in str(result)


def test_an_empty_side_loses_or_adds_everything():
    assert [kind for kind, *_ in found(compare(ORIGINAL, " "))] == ["dropped"] * 3
    assert found(compare("", FERRY)) == [("added", None, FERRY)]
    assert compare("", "").same


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(*[st.lists(st.sampled_from([FERRY, TICKETS, DOGS, CAFE, "\n- ", "\n\n# ", "é😀 ", "\r\n", "1. ", ": "]))] * 2)
def test_spans_lie_in_the_texts_and_fit_their_kind(literal, first, second):
    original, rewrite = " ".join(first), " ".join(second)
    result = compare(original, rewrite, model=literal)
    for finding in result.findings:
        assert (finding.original is None, finding.rewrite is None) == (
            finding.kind == "added",
            finding.kind == "dropped",
        )
        for span, text in ((finding.original, original), (finding.rewrite, rewrite)):
            assert span is None or 0 <= span[0] < span[1] <= len(text)
    assert json.loads(json.dumps(result.to_dict()))["same"] == (not result.findings)


def test_documents_of_each_format_give_the_same_finding(literal, tmp_path):
    (tmp_path / "a.txt").write_text(ORIGINAL, encoding="utf-16")
    (tmp_path / "b.md").write_text(f"* **{FERRY}**\n* {TICKETS}", encoding="utf-8")
    (tmp_path / "b.html").write_text(f"<p>{FERRY}<p>{TICKETS}", encoding="utf-8")
    write_docx(tmp_path / "b.docx", word_paragraph(FERRY) + word_paragraph(TICKETS))
    write_pdf(tmp_path / "b.pdf", f"{FERRY} Tickets cost 12 pounds,\nand bicycles travel free.")
    for rewrite in sorted(tmp_path.glob("b.*")):
        assert found(compare(tmp_path / "a.txt", rewrite, model=literal)) == [("dropped", DOGS, None)]


def test_a_document_with_a_scanned_page_is_refused(literal, tmp_path):
    scanned = write_pdf(tmp_path / "a.pdf", ORIGINAL, None)
    with pytest.raises(InputError, match=r"page 2 may be scanned.*nothing was compared"):
        compare(scanned, ORIGINAL, model=literal)


def test_file_names_given_as_texts_get_a_notice(literal):
    assert "give each as a Path" in compare("old.txt", "new.txt", model=literal).notices[0]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((None, FERRY), {}, "original is of type NoneType"),
        ((FERRY, [DOGS]), {}, "rewrite is of type list"),
        ((Path("missing.txt"), FERRY), {}, "no file missing.txt"),
        ((FERRY, DOGS), {"threshold": 0}, "threshold= must be a number above 0"),
        ((FERRY, DOGS), {"model": "ensemble"}, "only the gist.*model='strict'"),
        (("a" * (limits.MAX_DOCUMENT_CHARACTERS + 1), FERRY), {}, "The original"),
    ],
    ids=["none", "list", "missing", "threshold", "gist model", "too long"],
)
def test_mistakes_are_named(arguments, options, message):
    with pytest.raises(InputError, match=message):
        compare(*arguments, **options)


def test_the_assertion_lists_what_to_mend(literal):
    assert assert_same_meaning(ORIGINAL, f"{TICKETS} {DOGS} {FERRY}", model=literal) is None
    with pytest.raises(AssertionError) as raised:
        assert_same_meaning(ORIGINAL, f"{FERRY} {TICKETS.replace('12', '21')}", model=literal)
    assert str(raised.value).splitlines() == [
        "Not the same: 2 changes of meaning.",
        "",
        "1. changed: 12 pounds became 21 pounds",
        "   original: Tickets cost 12 pounds",
        "   rewrite:  Tickets cost 21 pounds",
        "",
        "2. dropped: the sentence was dropped",
        f"   original: {DOGS}",
    ]


def test_a_long_list_of_findings_says_how_many_more_there_are():
    result = compare(" ".join(f"Shed {number} is full." for number in range(25)), "")
    assert len(result.to_dict()["findings"]) == 25 and str(result).endswith("lists them all.")
    assert "And 5 more" in str(result)
