import random
from xml.etree import ElementTree

import pytest

from paradetect import InputError
from paradetect.files.reports import SIGNATURE, Mark, marked, report_templates, save_report


def test_a_template_escapes_users_text(tmp_path):
    (tmp_path / "page.html").write_text("<p>{{ text }}</p>")
    page = report_templates(tmp_path).get_template("page.html").render(text="<b> & co")
    assert page == "<p>&lt;b&gt; &amp; co</p>"


def test_marks_nest_and_everything_is_escaped():
    marks = [Mark(2, 5, tag="del"), Mark(0, 7, "changed", {"title": '"<', "id": None}), Mark(7, 7, "gap")]
    assert marked("a <b> c d", marks) == (
        '<mark class="changed" title="&#34;&lt;">a <del>&lt;b&gt;</del> c</mark><mark class="gap"></mark> d'
    )


def test_a_mark_that_is_cut_has_its_attributes_once():
    marks = [Mark(0, 2, tag="u"), Mark(1, 3, "k", {"id": 1}, "i")]
    assert marked("abcd", marks) == '<u>a<i class="k" id="1">b</i></u><i class="k">c</i>d'
    assert marked("abcd", marks, 2, 4) == '<i class="k">c</i>d'


def test_each_mark_holds_just_its_characters_however_they_overlap():
    text, draw = "ab<cd&efgh", random.Random(0)
    for _ in range(300):
        (start, end), *spans = (sorted(draw.choices(range(len(text) + 1), k=2)) for _ in range(6))
        marks = [Mark(*span, tag=f"m{number}") for number, span in enumerate(spans)]
        page = ElementTree.fromstring(f"<p>{marked(text, marks, start, end)}</p>")
        assert "".join(page.itertext()) == text[start:end]
        for mark in marks:
            held = "".join(words for piece in page.iter(mark.tag) for words in piece.itertext())
            assert held == text[max(start, mark.start) : min(end, mark.end)]


def test_only_an_earlier_report_is_replaced(tmp_path):
    report, essay = tmp_path / "new" / "report.html", tmp_path / "essay.html"
    for text in ("first", "second é"):
        save_report(SIGNATURE + text, report)
    assert report.read_text(encoding="utf-8") == f"{SIGNATURE}second é"

    essay.write_text("<p>My essay")
    with pytest.raises(InputError, match="not an earlier report"):
        save_report(SIGNATURE, essay)
    assert essay.read_text() == "<p>My essay"


def test_a_report_is_named_as_a_web_page(tmp_path):
    with pytest.raises(InputError, match=r"end the name .* in \.html"):
        save_report(SIGNATURE, tmp_path / "report.docx")
