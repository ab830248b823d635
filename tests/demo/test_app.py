import csv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from gradio_client import Client, handle_file
from gradio_client.exceptions import AppError
from playwright.sync_api import expect

from paradetect.demo import limits
from paradetect.demo.app import launch
from paradetect.demo.models import Models
from tests import samples

MARKUP = '<b id="injected">bold</b> & **stars**'


@pytest.fixture(scope="module")
def models():
    return Models.load()


@pytest.fixture(scope="module")
def server_files(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="module")
def app(models, server_files):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADIO_TEMP_DIR", str(server_files))
        served = launch(models, server_name="127.0.0.1", prevent_thread_lock=True, quiet=True)
        yield served
        served.close()


@pytest.fixture
def connect(app, tmp_path):
    clients = []

    def new_client():
        client = Client(
            app.local_url,
            verbose=False,
            analytics_enabled=False,
            download_files=tmp_path / "downloads",
            httpx_kwargs={"timeout": 120},
        )
        clients.append(client)
        return client

    yield new_client
    for client in clients:
        client.close()


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "tickets.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([["id", "text", "text_pair"], ["007", MARKUP, MARKUP], ["8", "", "Hello."]])
    return path


def test_twenty_clients_at_once_each_get_their_own_answer(connect, models):
    pairs = [(f"I ordered {number} chairs.", "I bought 7 chairs" + " today" * number) for number in range(20)]
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda pair: connect().predict(*pair, api_name="/detect"), pairs))
    assert answers == [models.get("default")(*pair, explain=True) for pair in pairs]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a" * (limits.MAX_TEXT_CHARACTERS + 1), "b"], "up to 5,000"),
        (["a", None], "second text is empty"),
        (["a", "b", 7], "from 0 to 1"),
        (["a", "b", 0.5, "someone/else"], "no such model"),
    ],
)
def test_the_server_enforces_its_limits(connect, arguments, message):
    with pytest.raises(AppError, match=message):
        connect().predict(*arguments, api_name="/detect")


def test_a_table_comes_back_scored_and_the_upload_is_deleted(connect, table, server_files):
    result = connect().predict(handle_file(table), "", 0.5, "csv", api_name="/score_table")[1]
    rows = list(csv.DictReader(Path(result).read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["id"], row["paraphrase_label"]) for row in rows] == [("007", "paraphrase"), ("8", "")]
    assert not list(server_files.rglob(table.name))


@pytest.mark.parametrize(
    ("content", "message"), [("text,text_pair\n" + "a b,c d\n" * 2001, "up to 2,000"), ("\0\1\2", r"^upload\.csv")]
)
def test_a_refused_table_is_deleted_too(connect, tmp_path, server_files, content, message):
    (tmp_path / "upload.csv").write_text(content)
    with pytest.raises(AppError, match=message):
        connect().predict(handle_file(tmp_path / "upload.csv"), api_name="/score_table")
    assert not list(server_files.rglob("upload.csv"))


def test_unclear_columns_can_be_named_without_a_new_upload(connect, tmp_path, server_files):
    (tmp_path / "three.csv").write_text("@old,@new,other\nA cat sat.,A cat sat.,The dog ran off.\n")
    with pytest.raises(AppError, match='"1,2" in the Columns box'):
        connect().predict(handle_file(tmp_path / "three.csv"), api_name="/score_table")
    assert list(server_files.rglob("three.csv"))
    page = connect().predict(handle_file(tmp_path / "three.csv"), "@old, @new", 0.5, "csv", api_name="/score_table")[0]
    assert "same, 100%" in page and not list(server_files.rglob("three.csv"))


def test_a_large_upload_is_refused_and_monitoring_is_off(app, connect, tmp_path):
    (tmp_path / "large.csv").write_text("a,b\n" * 2**21)
    client = connect()
    client.config["max_file_size"] = None  # the client would refuse it itself
    with pytest.raises(Exception, match="413"):
        client.predict(handle_file(tmp_path / "large.csv"), api_name="/score_table")
    with pytest.raises(HTTPError):
        urlopen(f"{app.local_url}monitoring")
    assert not app.analytics_enabled


@pytest.fixture
def page(app, browser):
    expect.set_options(timeout=60_000)
    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.route(lambda url: not url.startswith(app.local_url), lambda route: route.abort())
    page.goto(app.local_url)
    yield page
    assert page.locator("#injected").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def open_tab(page, name):
    """On a narrow screen, the last tabs are in a menu."""
    expect(page.get_by_role("tab", name="Compare")).to_be_visible()
    page.set_viewport_size({"width": 900, "height": 800})
    page.get_by_role("tab", name=name).click()
    page.set_viewport_size({"width": 390, "height": 800})


def test_comparing_in_a_browser(page):
    verdict = page.locator("#verdict")
    page.get_by_role("row", name="The refund was approved").first.click()
    expect(verdict.locator("h2")).to_have_text("These do not say the same thing")
    expect(verdict.locator(".pd-text mark")).to_have_text(["not"])
    expect(verdict.locator(".pd-row")).to_have_count(4 + 8)
    page.get_by_label("number input for Threshold").first.fill("0")
    expect(verdict.locator("h2")).to_have_text("These say the same thing")

    page.get_by_label("First text").fill(MARKUP)
    page.get_by_role("button", name="Compare").last.click()
    expect(verdict.locator(".pd-text").first).to_have_text(MARKUP)


def test_scoring_a_table_in_a_browser(page, table):
    open_tab(page, "Table")
    page.locator("#upload input[type=file]").set_input_files(table)
    expect(page.locator("#upload a[download]")).to_be_visible()
    page.get_by_role("button", name="Score the rows").click()
    cells = [MARKUP, MARKUP, "same, 100%", "", "Hello.", "the first text is empty"]
    expect(page.locator("#rows td")).to_have_text(cells)
    with page.expect_download() as download:
        page.locator("#download a[download]").click()
    assert download.value.suggested_filename == "tickets-scored.xlsx"


def test_drawing_a_map_in_a_browser(page):
    open_tab(page, "Map")
    page.get_by_label("Sentences, one a line").fill(f"A dog ran.\n\nA dog ran.\n{MARKUP}\n你好世界")
    page.get_by_role("button", name="Draw the map").click()
    expect(page.locator("#map circle")).to_have_count(4)
    expect(page.locator("#map li").nth(2)).to_have_text(MARKUP)
    expect(page.locator("#map li").nth(3)).to_contain_text("mostly unknown")


def test_checking_a_document_in_a_browser(page, tmp_path, server_files):
    (tmp_path / "news.txt").write_text(samples.SOURCE)
    open_tab(page, "Documents")
    page.get_by_role("textbox", name="Document").fill(samples.essay(f"{samples.BRIDGE} {MARKUP}"))
    page.locator("#sources input[type=file]").set_input_files(tmp_path / "news.txt")
    expect(page.locator("#sources a[download]")).to_be_visible()
    page.get_by_role("button", name="Find shared passages").click()
    report = page.frame_locator("#report iframe")
    expect(report.locator(".own")).to_have_text(samples.BRIDGE)
    expect(report.locator(".source b")).to_have_text("news.txt")
    report.locator("#sources a").click()
    expect(report.locator(".plain").last).to_contain_text(MARKUP)
    assert not list(server_files.rglob("news.txt"))


def test_finding_duplicates_in_a_browser(page):
    open_tab(page, "Duplicates")
    page.get_by_label("Items").fill(f"{MARKUP}\nHow do I lock my card?\nHow do I unlock my card?\n{MARKUP}")
    page.get_by_role("button", name="Find duplicates").click()
    expect(page.locator("#groups td")).to_have_text(["2 rows", MARKUP, MARKUP])
    with page.expect_download() as download:
        page.locator("#download-groups a[download]").click()
    assert download.value.suggested_filename == "items-deduplicated.xlsx"


@pytest.mark.parametrize(
    ("route", "arguments", "message"),
    [
        ("/check", ["Only a document."], "Give a document and a source"),
        ("/check", ["word " * 30_000, "other " * 30_000], "limit of 200,000"),
        ("/dedupe", ["line\n" * 2001], "up to 2,000"),
        ("/dedupe", [None], "nothing to de-duplicate"),
    ],
    ids=["no source", "long texts", "many rows", "no rows"],
)
def test_documents_and_duplicates_have_limits_too(connect, route, arguments, message):
    with pytest.raises(AppError, match=message):
        connect().predict(*arguments, api_name=route)
