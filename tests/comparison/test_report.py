import zipfile
from xml.etree.ElementTree import fromstring

import docx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paradetect import InputError, compare

MARKUP = '<img id="injected" src="x" onerror="alert(1)"> & <script>alert(2)</script>'
ORIGINAL = f"# Fares\n\n**Tickets** cost 12 pounds. Dogs stay on deck.\n\n{MARKUP} {'unbroken' * 30}"
REWRITE = f"# Fares\n\n**Tickets** cost 21 pounds.\n\n{MARKUP} {'unbroken' * 30}"


@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (1200, "light")])
def test_the_report_in_a_browser(browser, literal, tmp_path, width, scheme):
    report = tmp_path / "report.html"
    compare(ORIGINAL, REWRITE, model=literal).write_report(report)
    page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme, offline=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    assert requests == [report.as_uri()] and page.locator("#injected, script").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    is_white = page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    assert is_white == (scheme == "light")

    assert page.locator(".changed del, .changed ins").all_inner_texts() == ["12", "21"]
    assert page.locator(".dropped del").inner_text().strip() == "Dogs stay on deck."
    assert page.locator("h2").inner_text() == "Fares" and "**" not in page.content()
    assert page.locator("details p").is_hidden() and MARKUP in page.locator("details p").text_content()


def test_only_an_earlier_report_is_replaced(tmp_path):
    result = compare("It rained.", "It rained.")
    result.write_report(tmp_path / "report.html")
    result.write_report(tmp_path / "report.html")
    (tmp_path / "essay.html").write_text("<p>Mine.")
    with pytest.raises(InputError, match=r"essay\.html"):
        result.write_report(tmp_path / "essay.html")
    assert (tmp_path / "essay.html").read_text() == "<p>Mine."


def resolved(path, left_out):
    """The text of a Word file once its insertions ("ins") or its deletions ("del") are taken out."""
    word = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
    text = ""
    for paragraph in fromstring(zipfile.ZipFile(path).read("word/document.xml")).iter(f"{word}p"):
        text += "".join("".join(child.itertext()) for child in paragraph if child.tag != word + left_out)
        text += "\n" * (paragraph.find(f"{word}pPr/{word}rPr/{word}{left_out}") is None)
    return text.strip()


SENTENCES = ["Tea is hot.", "Tea is very hot.", "Dogs stay on deck.", "Fares are 12 pounds.", "Fares are 21 pounds."]
PARAGRAPHS = st.lists(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3).map(" ".join), max_size=4)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(PARAGRAPHS, PARAGRAPHS)
def test_accepting_all_gives_the_rewrite_and_rejecting_all_the_original(literal, tmp_path, original, rewrite):
    result = compare("\n\n".join(original), "\n\n".join(rewrite), model=literal)
    result.write_report(report := tmp_path / "changes.docx")
    assert (resolved(report, "ins"), resolved(report, "del")) == ("\n".join(original), "\n".join(rewrite))
    comments = [comment.text for comment in docx.Document(report).comments]
    assert comments == [f"{finding.kind}: {finding.reason}" for finding in result.findings]


def test_a_word_report_that_someone_has_saved_since_is_theirs(tmp_path):
    result = compare("It rained.\x01", "It rained.")
    result.write_report(report := tmp_path / "changes.docx")
    edited = docx.Document(report)
    edited.core_properties.last_modified_by = "Ada"
    edited.save(report)
    with pytest.raises(InputError, match="not an earlier report"):
        result.write_report(report)
