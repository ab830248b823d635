"""Each tab in a browser, with a stranger's second steps."""

import csv
import os
import re
import shutil
import threading
from pathlib import Path

import pytest
import xlsxwriter
from playwright.sync_api import expect, sync_playwright

from paradetect.demo import rewrite
from tests import samples
from tests.demo.conftest import MARKUP, eventually

PHONE, DESKTOP = 360, 1200
OUTDATED = re.compile("^The input has changed")


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        pytest.skip("to run this test, put Chromium on the PATH, as `apt-get install chromium` does")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_context(color_scheme="dark")


@pytest.fixture
def page(app, browser):
    page = browser.new_page()
    page.set_viewport_size({"width": PHONE, "height": 800})
    errors = []
    page.on("pageerror", errors.append)
    page.goto(app.local_url)
    yield page
    if not page.is_closed():
        assert_fits(page)
        page.close()
    assert errors == []


def assert_fits(page):
    assert page.locator("#injected").count() == 0
    for width in (DESKTOP, PHONE):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def control(page, role, name):
    return page.get_by_role(role, name=name).locator("visible=true").first


def press(page, name):
    control(page, "button", name).click()


def pick(page, label, option):
    control(page, "combobox", label).click()
    page.get_by_role("option", name=option).click()
    page.keyboard.press("Escape")


def upload(page, box, *paths):
    page.locator(f"#{box} input[type=file]").first.set_input_files(paths)
    expect(page.locator(f"#{box} a[download='{paths[-1].name}']")).to_be_visible()


def downloaded_rows(page, result):
    with page.expect_download() as download:
        page.locator(f"#{result} .pd-download a").click()
    return list(csv.DictReader(Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()))


def test_compare(page):
    verdict = page.locator("#verdict")
    page.get_by_role("row", name="The refund was approved").first.click()
    expect(verdict.locator("h2")).to_be_in_viewport()
    expect(verdict.locator(".pd-text mark")).to_have_text(["not"])
    expect(verdict.locator(".pd-french li").nth(1)).to_contain_text("pas")

    threshold = control(page, "spinbutton", "Threshold")
    score = re.search(r"paraphrase: .*?%", verdict.inner_text())[0]
    expect(verdict.locator(".pd-row").first).to_be_hidden()
    expect(verdict.locator(".pd-secondary .pd-yes")).to_have_count(0)
    threshold.fill("1")
    press(page, "Compare")
    expect(verdict).to_contain_text("Threshold: 1.")
    expect(verdict.locator("h2")).to_have_text("These do not say the same thing")
    expect(verdict).to_contain_text(score)
    threshold.fill("80")
    press(page, "Compare")
    expect(verdict).to_contain_text("Threshold takes a number from 0 to 1")
    threshold.fill("")
    press(page, "Compare")
    expect(threshold).to_have_value("0.5")
    expect(verdict).to_contain_text("Threshold: 0.5.")

    control(page, "textbox", "First text").fill("")
    expect(verdict.locator(".pd")).to_have_text(OUTDATED)
    press(page, "Compare")
    expect(verdict.locator(".pd")).to_have_text("Please checkThe first text is empty: type or paste something.")

    control(page, "textbox", "First text").fill("Il est tard")
    control(page, "textbox", "Second text").fill("Il se fait tard")
    control(page, "radio", "Strict").check()
    expect(verdict.locator("h2")).to_have_text("This model cannot judge these texts")
    expect(verdict).to_contain_text("“Multilingual” under Model")
    expect(verdict).to_contain_text("their scores are not shown")
    expect(verdict.locator(".pd-row")).to_have_count(0)

    for label in ("First text", "Second text"):
        control(page, "textbox", label).fill(MARKUP)
    control(page, "radio", "Multilingual").check()
    expect(verdict).to_contain_text("Each text follows from the other.")
    expect(verdict.locator(".pd-text")).to_have_text([MARKUP, MARKUP])


def test_rewrite_and_an_answer_that_comes_too_late(page, monkeypatch):
    open_tab(page, "Rewrite")
    control(page, "textbox", "Original").fill("The dog likes water. The cat sees 2 bird.")
    control(page, "textbox", "Rewrite").fill("The dog likes water. The cat sees 3 bird.")
    press(page, "Find the changes")
    expect(page.locator("#changes h2")).to_have_text("Not the same: 1 change of meaning")
    expect(page.locator("#changes .changed :is(del, ins)")).to_have_text(["2", "3"])

    calls, may_finish, compare = [], threading.Event(), rewrite.compare

    def slow(*texts, **options):
        calls.append(texts)
        assert may_finish.wait(60)
        return compare(*texts, **options)

    monkeypatch.setattr(rewrite, "compare", slow)
    control(page, "button", "Find the changes").dblclick()
    expect(page.locator("#changes h2")).to_be_hidden()
    control(page, "textbox", "Rewrite").fill(MARKUP)
    may_finish.set()
    expect(page.locator("#changes .pd-outdated")).to_be_visible()
    assert len(calls) == 1

    monkeypatch.setattr(rewrite, "compare", lambda *texts, **options: 1 / 0)
    press(page, "Find the changes")
    expect(page.locator("#changes h2")).to_have_text("There is no result")


def test_duplicates_in_a_numbered_list(page):
    open_tab(page, "Duplicates")
    control(page, "textbox", "Items").fill(f"11. {MARKUP}\n\n12. The ferry is late.\n13. {MARKUP}")
    control(page, "radio", "csv").check()
    press(page, "Find duplicates")
    expect(page.locator("#groups td")).to_have_text(["11", MARKUP, "kept", "13", MARKUP, "100%"])
    rows = downloaded_rows(page, "groups")
    assert [(row["item"], row["duplicate_of"]) for row in rows] == [("11", ""), ("12", ""), ("13", "11")]


def test_duplicates_in_a_workbook_that_outlives_mistakes(page, tmp_path, server_files):
    tickets = [["Ana", "The app crashes."], ["Ben", "The app crashes."], [], ["Ana", "The app crashes."]]
    with xlsxwriter.Workbook(tmp_path / "desk.xlsx") as book:
        notes, sheet = book.add_worksheet("Notes"), book.add_worksheet("Tickets")
        notes.write_column(0, 0, ["text", *(f"A note of number {number}." for number in range(9))])
        for number, row in enumerate([["May", "Help desk"], ["who", "what"], *tickets]):
            sheet.write_row(number, 0, row)
    open_tab(page, "Duplicates")
    upload(page, "dedupe-upload", tmp_path / "desk.xlsx")
    expect(page.locator("#dedupe-preview")).to_contain_text("A note of number 0.")
    expect(page.get_by_label("Items, one a line")).to_be_hidden()
    control(page, "combobox", "Sheet").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#dedupe-preview")).to_contain_text("The app crashes.")
    pick(page, "Header row", "Row 2: who, what")
    expect(page.locator("#dedupe-preview th")).to_have_text(["Row", "who", "what"])

    pick(page, "Key", "what")
    press(page, "Find duplicates")
    expect(page.locator("#groups")).to_contain_text("have the same column, 'what'")
    pick(page, "Key", "who")
    # A look at a picker is no choice, and keeps those after it.
    control(page, "combobox", "Sheet").click()
    control(page, "combobox", "Sheet").blur()
    press(page, "Find duplicates")
    expect(page.locator("#groups td:first-child")).to_have_text(["3", "6"])

    control(page, "radio", "csv").check()
    control(page, "radio", "Only the kept").check()
    expect(page.locator("#groups .pd")).to_have_text(OUTDATED)
    press(page, "Find duplicates")
    expect(page.locator("#groups")).to_contain_text("Text columns: “what”. Key: “who”.")
    assert [(row["row"], row["who"]) for row in downloaded_rows(page, "groups")] == [("3", "Ana"), ("4", "Ben")]
    assert sorted(path.name for path in server_files.rglob("desk*")) == ["desk-deduplicated.csv", "desk.xlsx"]

    page.locator("#dedupe-upload").get_by_label("Clear").click()
    expect(page.get_by_label("Items, one a line")).to_be_visible()
    expect(page.locator("#dedupe-preview table")).to_be_hidden()
    assert eventually(lambda: not list(server_files.rglob("desk*")))


def test_match(page):
    open_tab(page, "Match")
    control(page, "textbox", "Question").fill("Do you ship abroad?")
    press(page, "Use an example file")
    expect(page.locator("#match-preview")).to_contain_text("faq.csv")
    press(page, "Find the match")
    expect(page.locator("#matches h2")).to_have_text("Row 8 matches")
    expect(page.locator("#matches .pd-answer").first).to_have_text("We ship to every country in Europe.")
    control(page, "textbox", "Question").fill("Volcanic soil suits coffee.")
    press(page, "Find the match")
    expect(page.locator("#matches h2")).to_have_text("No entry matches")


def test_documents_and_their_example(page, tmp_path):
    report = page.frame_locator("#report iframe")
    open_tab(page, "Documents")
    press(page, "Use example files")
    expect(page.locator("#source-files")).to_contain_text("bees")
    press(page, "Find shared passages")
    expect(report.locator("body")).to_contain_text("essay-ana.txt")

    (tmp_path / "news.txt").write_text(f"{samples.SOURCE}\n\n{samples.BEES}")
    page.locator("#source-files").get_by_label("Clear").click()
    upload(page, "source-files", tmp_path / "news.txt")
    expect(page.locator("#document-files a[download]")).to_have_count(0)
    expect(control(page, "textbox", "Assignment's prompt")).to_have_value("")

    control(page, "textbox", "Document").fill(f"{samples.BEES}\n\n{samples.essay(f'{samples.BRIDGE} {MARKUP}')}")
    control(page, "textbox", "Assignment's prompt").fill(samples.BEES)
    press(page, "Find shared passages")
    expect(report.locator(".own")).to_have_text([samples.BRIDGE])
    expect(report.locator(".source b")).to_have_text("news.txt")
    report.locator("#sources a").click()
    expect(report.locator(".plain").last).to_contain_text(MARKUP)


def test_a_table_is_kept_until_its_time_is_up_or_its_visitor_leaves(page, tmp_path, server_files):
    table = tmp_path / "mine.csv"
    with table.open("w", newline="") as file:
        csv.writer(file).writerows([["text", "text_pair"], [MARKUP, MARKUP], ["", "x" * 9000]])
    open_tab(page, "Table")
    press(page, "Score the rows")
    expect(page.locator("#rows")).to_contain_text("There is no file yet")
    upload(page, "score-upload", table)
    expect(page.locator("#score-preview td").nth(1)).to_have_text(MARKUP)
    press(page, "Score the rows")
    cells = ["2", MARKUP, MARKUP, "same, 100%", "3", "", "x" * 9000, "the first text is empty"]
    expect(page.locator("#rows td")).to_have_text(cells)
    assert_fits(page)
    assert page.locator("#rows tr").last.bounding_box()["height"] < 250

    control(page, "radio", "csv").check()
    control(page, "radio", "Strict").check()
    press(page, "Score the rows")
    assert [row["relation"] for row in downloaded_rows(page, "rows")] == ["same", ""]

    for path in server_files.rglob("mine*"):
        os.unlink(path)
    page.locator("#rows .pd-download a").click()
    expect(page.locator("#rows .pd-download")).to_contain_text("has been deleted")
    press(page, "Score the rows")
    expect(page.locator("#rows")).to_contain_text("mine.csv has been deleted")

    page.locator("#score-upload").get_by_label("Clear").click()
    press(page, "Use an example file")
    expect(page.locator("#score-preview")).to_contain_text("pairs.csv")
    press(page, "Score the rows")
    expect(page.locator("#rows h2")).to_contain_text("8 scored rows")
    own = [*server_files.rglob("paradetect-example-*/pairs.csv"), *server_files.rglob("pairs-scored.csv")]
    assert len(own) == 2
    page.goto("about:blank")
    assert eventually(lambda: not any(path.exists() for path in own))


def test_two_subjects_form_two_clusters_in_the_map(page):
    cooking = "Boil the pasta for ten minutes.|Add salt and pepper to the sauce.|Bake the bread.|Chop the onions."
    football = "The striker scored twice.|Our team lost the match.|The referee gave a penalty.|The goalkeeper saved it."
    open_tab(page, "Map")
    control(page, "textbox", "Sentences").fill(f"{cooking}|{football}".replace("|", "\n"))
    press(page, "Draw the map")
    expect(page.locator("#map circle")).to_have_count(8)
    boxes = [dot.bounding_box() for dot in page.locator("#map circle").all()]
    places = [complex(box["x"], box["y"]) for box in boxes]
    within = max(abs(a - b) for subject in (places[:4], places[4:]) for a in subject for b in subject)
    assert 1.3 * within < min(abs(a - b) for a in places[:4] for b in places[4:])

    control(page, "textbox", "Sentences").fill(f"A dog ran.\n\nA dog ran.\n{MARKUP}\n你好世界")
    control(page, "radio", "GRU encoder").check()
    expect(page.locator("#map circle")).to_have_count(4)
    expect(page.locator("#map li").nth(2)).to_contain_text(MARKUP)
    expect(page.locator("#map li").nth(3)).to_contain_text("mostly unknown")


def test_the_page_says_when_the_server_has_restarted(page, app, monkeypatch):
    for tab in ("Compare", "Map"):
        expect(page.get_by_role("tab", name=tab)).to_be_in_viewport(ratio=1)
    monkeypatch.setattr(app, "app_id", app.app_id // 2)
    expect(page.locator("#pd-server")).to_contain_text("The server has restarted")


def test_two_files_give_a_redline_and_two_downloads(page, tmp_path):
    open_tab(page, "Rewrite")
    for role, text in {"original": "The dog likes water. Tea costs £2.", "rewrite": "Tea costs £2."}.items():
        upload(page, f"{role}-file", samples.write_docx(tmp_path / f"{role}.docx", samples.word_paragraph(text)))
    press(page, "Find the changes")
    expect(page.locator("#changes .dropped del")).to_have_text("The dog likes water.")
    expect(page.locator("#changes .pd-download a")).to_have_text(["Download changes.html", "Download changes.docx"])
    with page.expect_download() as download:
        page.locator("#changes .pd-download a").first.click()
    report = Path(download.value.path()).read_text(encoding="utf-8")
    assert page.locator("#changes h2").inner_text() in report and "From original.docx to rewrite.docx." in report
    control(page, "checkbox", "summary").check()
    press(page, "Find the changes")
    expect(page.locator("#changes h2")).to_have_text("The same facts")


def test_tables_as_visitors_have_them(page, tmp_path):
    open_tab(page, "Table")
    (tmp_path / "one.csv").write_text("text\nTea is hot.\nCoal is black.\n")
    upload(page, "score-upload", tmp_path / "one.csv")
    press(page, "Score the rows")
    expect(page.locator("#rows")).to_contain_text("take this file to the Duplicates tab")

    page.locator("#score-upload").get_by_label("Clear").click()
    header = "The question as the customer first wrote it,The question after our editor had reworded it"
    (tmp_path / "report.v2.csv").write_text(f"{header}\nIs tea hot?,Is the tea hot?\nIs coal black?,Is coal dark?\n")
    upload(page, "score-upload", tmp_path / "report.v2.csv")
    expect(page.locator("#score-preview th").nth(1)).to_have_text("The question as the …omer first wrote it")
    press(page, "Use an example file")
    expect(page.get_by_text("Your own input stays")).to_be_visible()
    press(page, "Score the rows")
    expect(page.locator("#rows h2")).to_contain_text("2 scored rows")
    expect(page.locator("#rows .pd-download a")).to_have_text("Download report.v2-scored.xlsx")


def test_a_numbered_faq_with_a_title_and_answers(page):
    open_tab(page, "Match")
    faq = "Our FAQ\n4. When do you open?\nAt nine.\n5. Do you ship abroad?\nYes, to Europe."
    control(page, "textbox", "Entries").fill(faq)
    control(page, "textbox", "Question").fill("do you ship abroad?")
    press(page, "Find the match")
    expect(page.locator("#matches h2")).to_have_text("Item 5 matches")
    expect(page.locator("#matches .pd-answer").first).to_have_text("Yes, to Europe.")


def test_one_file_in_two_tabs_outlives_a_clearing_and_a_lost_connection(page, tmp_path):
    (table := tmp_path / "both.csv").write_text("text,text_pair\nTea is hot.,The tea is hot.\n")
    for tab, box in (("Table", "score"), ("Duplicates", "dedupe")):
        open_tab(page, tab)
        upload(page, f"{box}-upload", table)
        expect(page.locator(f"#{box}-preview")).to_contain_text("both.csv")
    page.locator("#dedupe-upload").get_by_label("Clear").click()
    control(page, "textbox", "Items").fill("Mine")
    page.context.set_offline(True)
    press(page, "Find duplicates")
    expect(page.locator("#pd-server")).to_contain_text("does not answer")
    page.context.set_offline(False)
    expect(page.locator("#pd-server")).to_have_count(0)
    expect(page.locator("#groups h2")).to_have_text("No duplicates")
    expect(control(page, "textbox", "Items")).to_have_value("Mine")
    open_tab(page, "Table")
    press(page, "Score the rows")
    expect(page.locator("#rows h2")).to_contain_text("1 scored row")


def test_what_was_typed_outlives_an_answer_that_breaks_off(page):
    page.route("**/queue/data*", lambda route: route.fulfill(status=502), times=1)
    with page.expect_event("load"):
        control(page, "textbox", "First text").fill("Mine")
        press(page, "Compare")
    expect(control(page, "textbox", "First text")).to_have_value("Mine")


def test_documents_as_visitors_have_them(page, tmp_path):
    name = "final-essay-for-the-history-course-second-term-by-{}.txt"
    ana, ben, large = (tmp_path / name.format(who) for who in ("ana", "ben", "cy"))
    ana.write_text(samples.essay(f'“{samples.BRIDGE}"'), encoding="utf-8")
    ben.write_text(samples.SOURCE)
    large.write_bytes(b"a " * 3_000_000)
    open_tab(page, "Documents")
    page.locator("#document-files input[type=file]").first.set_input_files([ana, large])
    expect(page.locator(".pd-refused")).to_contain_text(large.name)
    expect(page.locator("#document-files a[download]")).to_have_count(1)
    upload(page, "source-files", ana, ben)
    press(page, "Use example files")
    expect(page.get_by_text("Your own input stays")).to_be_visible()
    press(page, "Find shared passages")
    report = page.frame_locator("#report iframe")
    expect(report.locator(".source b")).to_have_text([ben.name])
    expect(report.locator(".source")).to_contain_text("quotation, not counted")
    expect(report.locator(".source .place")).to_have_text("paragraph 2")
    assert page.locator("#source-files .filename *").evaluate_all(
        "all => all.every(one => one.scrollWidth <= one.clientWidth + 1)"
    )
