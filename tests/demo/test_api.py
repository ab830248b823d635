import csv
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from gradio_client import Client, handle_file
from gradio_client.exceptions import AppError

from paradetect.demo import limits
from tests import samples
from tests.demo.conftest import MARKUP, eventually


def connect(app, folder):
    return Client(
        app.local_url, verbose=False, analytics_enabled=False, download_files=folder, httpx_kwargs={"timeout": 120}
    )


@pytest.fixture(scope="module")
def client(app, tmp_path_factory):
    connected = connect(app, tmp_path_factory.mktemp("downloads"))
    yield connected
    connected.close()


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def test_only_the_released_routes_are_offered(app):
    assert set(app.get_api_info()["named_endpoints"]) == {"/detect", "/score_table", "/check", "/dedupe"}


@pytest.mark.parametrize("model", ["default", "strict"])
def test_detect_gives_the_pipelines_result(client, models, model):
    pair = "the cat sees 2 dog", "the dog sees 3 cat"
    assert client.predict(*pair, model=model, api_name="/detect") == models.get(model)(*pair, explain=True)


@pytest.mark.parametrize(
    ("route", "arguments", "message"),
    [
        ("/detect", ["a" * (limits.MAX_TEXT_CHARACTERS + 1), "b"], "up to 5,000"),
        ("/detect", ["a", None], "second text is empty"),
        ("/detect", ["a", "b", 7], "from 0 to 1"),
        ("/detect", ["a", "b", 0.5, "someone/else"], "no such model"),
        ("/check", ["Only a document."], "Give a document and a source"),
        ("/check", ["word " * 30_000, "other " * 30_000], "limit of 200,000"),
        ("/dedupe", ["line\n" * 2001], "up to 2,000"),
        ("/dedupe", [None], "nothing to de-duplicate"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_server_enforces_its_limits(client, route, arguments, message):
    with pytest.raises(AppError, match=message):
        client.predict(*arguments, api_name=route)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,text_pair\n" + "a b,c d\n" * 2001, "up to 2,000"),
        ("\0\1\2", r"^upload\.csv"),
        ("@old,@new,other\nA cat sat.,A cat sat.,The dog ran off.\n", "columns='1,2'"),
    ],
    ids=["long", "binary", "unclear"],
)
def test_a_table_is_refused_by_its_name_and_in_the_routes_terms(client, tmp_path, content, message):
    (tmp_path / "upload.csv").write_text(content)
    with pytest.raises(AppError, match=message):
        client.predict(handle_file(tmp_path / "upload.csv"), api_name="/score_table")


def test_a_table_comes_back_scored_and_goes_with_its_client(app, tmp_path, server_files):
    table = tmp_path / "scored-by-api.csv"
    with table.open("w", newline="") as file:
        csv.writer(file).writerows([["id", "@old", "@new"], ["007", MARKUP, MARKUP], ["8", "", "Hello."]])
    client = connect(app, tmp_path / "downloads")
    page, result, nothing = client.predict(handle_file(table), "@old, @new", 0.5, "csv", api_name="/score_table")
    assert [(row["id"], row["paraphrase_label"]) for row in rows_of(result)] == [("007", "paraphrase"), ("8", "")]
    assert "same, 100%" in page and "<b id" not in page and nothing is None
    assert list(server_files.rglob(table.name))
    client.close()
    assert eventually(lambda: not list(server_files.rglob(table.name)))


def test_a_pasted_list_comes_back_as_released(client):
    page, result, _ = client.predict("1. Tea.\nCoal is black.\n1. Tea.", output_format="csv", api_name="/dedupe")
    rows = rows_of(result)
    assert next(iter(rows[0])) == "text" and Path(result).name == "items-deduplicated.csv"
    assert [(row["text"], row["duplicate_of"]) for row in rows[::2]] == [("1. Tea.", ""), ("1. Tea.", "1")]
    assert "1 duplicate in 1 group; 2 of 3 rows kept." in page


def test_check_gives_the_report(client):
    page, report, *rest = client.predict(samples.essay(samples.BRIDGE), samples.SOURCE, api_name="/check")
    assert "<iframe" in page and "Pasted source" in Path(report).read_text(encoding="utf-8") and rest == [None, None]


def test_a_large_upload_is_refused_and_monitoring_is_off(app, client, tmp_path, monkeypatch):
    (tmp_path / "large.csv").write_text("a,b\n" * 2**21)
    monkeypatch.setitem(client.config, "max_file_size", None)  # the client would refuse it itself
    with pytest.raises(Exception, match="413"):
        client.predict(handle_file(tmp_path / "large.csv"), api_name="/score_table")
    with pytest.raises(HTTPError):
        urlopen(f"{app.local_url}monitoring")
    assert not app.analytics_enabled
