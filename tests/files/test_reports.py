import pytest

from paradetect import InputError
from paradetect.files.reports import SIGNATURE, report_templates, save_report


def test_a_template_escapes_users_text(tmp_path):
    (tmp_path / "page.html").write_text("<p>{{ text }}</p>")
    page = report_templates(tmp_path).get_template("page.html").render(text="<b> & co")
    assert page == "<p>&lt;b&gt; &amp; co</p>"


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
