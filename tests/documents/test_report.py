import pytest

from paradetect import check_documents
from paradetect.files.documents.reader import read_document
from tests.samples import BEES, BRIDGE, SOURCE, essay

MARKUP = '<img id="injected" src="x" onerror="alert(1)"> & <script>alert(2)</script>'
EDITED = essay(BRIDGE.replace("4 million", "9 million")) + f" {MARKUP}"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    sources = {f"{MARKUP}{number}": SOURCE for number in range(5)}
    check_documents({MARKUP: EDITED, "blank": " "}, sources).write_report(path)
    return path


@pytest.mark.parametrize("width", [390, 1200])
def test_the_report_in_a_browser(browser, report, width):
    page = browser.new_page(viewport={"width": width, "height": 800}, offline=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    assert requests == [report.as_uri()]
    assert page.locator("#injected, script").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    assert page.locator("#document-1 h2").inner_text() == MARKUP
    assert "\n\n".join(page.locator(".plain, .own").all_text_contents()) == EDITED
    assert page.locator(".passage mark").all_inner_texts() == ["9", "4", "4", "4"]
    assert "".join(page.locator(".own u").all_text_contents()).startswith("Repairs are expected")
    assert page.locator(".passage .note").inner_text().count("paragraph ") == 2
    assert page.locator("#documents tr").last.inner_text().split() == ["blank", "not", "checked"]
    own, source = (page.locator(part).first.bounding_box() for part in (".own", ".source"))
    assert (own["y"] == source["y"]) == (width > 640)


def test_the_report_prints_whole(browser, report, tmp_path):
    page = browser.new_page()
    page.goto(report.as_uri())
    page.pdf(path=tmp_path / "printed.pdf")
    printed = " ".join(read_document(tmp_path / "printed.pdf").text.split())
    assert printed.count("nearly ten miles") == 4 and "the owner sings" in printed


def test_a_class_report_opens_with_who_shares_text_and_shows_hidden_text(browser, tmp_path):
    texts = {MARKUP: essay(BRIDGE.replace(" ", "\u3164")), "bo": SOURCE, "cy": BEES}
    check_documents(texts).write_report(tmp_path / "class.html")
    page = browser.new_page(viewport={"width": 390, "height": 800}, color_scheme="dark")
    page.goto((tmp_path / "class.html").as_uri())
    assert (
        page.locator("#picture a").all_text_contents() == [MARKUP, "bo"] and page.locator("#picture path").count() == 1
    )
    assert page.locator("#picture").bounding_box()["y"] < page.locator("#documents").bounding_box()["y"]
    assert page.locator("#document-1 .hidden-text").is_visible() and page.locator("#injected").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(17, 24, 39)"
