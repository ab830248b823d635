import pytest

from paradetect import InputError, compare

MARKUP = '<img id="injected" src="x" onerror="alert(1)"> & <script>alert(2)</script>'
ORIGINAL = f"Tickets cost 12 pounds. Dogs stay on deck.\n\n{MARKUP} {'unbroken' * 30}"
REWRITE = f"Tickets cost 21 pounds.\n\n{MARKUP} {'unbroken' * 30}"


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

    assert page.locator(".text mark.changed").all_inner_texts() == [
        "Tickets cost 12 pounds.",
        "Tickets cost 21 pounds.",
    ]
    assert page.locator(".text mark.dropped").all_inner_texts() == ["Dogs stay on deck."]
    left, right = (side.bounding_box() for side in page.locator(".text").all())
    assert (left["y"] == right["y"]) == (width > 640)
    page.evaluate("document.querySelectorAll('.number').forEach(number => number.remove())")
    assert page.locator(".text").all_text_contents() == [ORIGINAL, REWRITE]


def test_only_an_earlier_report_is_replaced(tmp_path):
    result = compare("It rained.", "It rained.")
    result.write_report(tmp_path / "report.html")
    result.write_report(tmp_path / "report.html")
    (tmp_path / "essay.html").write_text("<p>Mine.")
    with pytest.raises(InputError, match=r"essay\.html"):
        result.write_report(tmp_path / "essay.html")
    assert (tmp_path / "essay.html").read_text() == "<p>Mine."
