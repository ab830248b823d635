"""The routes, their guards, and the command that serves them."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

import pytest
from fastapi.testclient import TestClient
from starlette.exceptions import HTTPException

from paradetect import Matcher, compare
from paradetect.server import app, batching, guard
from tests.close import close_to

LOCK, LOCK_AGAIN, UNLOCK = "How do I lock my card?", "How can I lock my card?", "How do I unlock my card?"


@pytest.fixture(scope="module")
def client(default, ensemble):
    served = app.make_app({"default": default, "ensemble": ensemble}, Matcher({"lock": LOCK}))
    with TestClient(served, "http://127.0.0.1") as client:
        yield client


def test_each_route_gives_the_librarys_result(client, default, ensemble):
    pairs = [[LOCK, LOCK_AGAIN], [LOCK, UNLOCK]]
    assert client.post("/v1/score", json={"pairs": pairs}).json() == {"results": close_to(default(pairs))}
    other = client.post("/v1/score", json={"pairs": pairs, "model": "ensemble", "threshold": 1}).json()
    assert other == {"results": close_to(ensemble(pairs, threshold=1))}
    texts = {"original": "It costs £5.", "rewrite": "It costs £6."}
    assert client.post("/v1/compare", json=texts).json() == compare(**texts).to_dict()
    deduped = client.post("/v1/dedupe", json={"texts": [LOCK, LOCK_AGAIN, LOCK, None], "keys": [1, 1, 2, 2]}).json()
    assert deduped["groups"] == [[0, 1]] and deduped["kept"] == [0, 2, 3]
    matches = client.post("/v1/match", json={"queries": [LOCK_AGAIN, UNLOCK, ""]}).json()["matches"]
    assert [match and match["id"] for match in matches] == ["lock", None, None]
    assert client.get("/health").json()["status"] == "ok" and "/v1/match" in client.get("/openapi.json").json()["paths"]


@pytest.mark.parametrize(
    ("route", "body", "status", "named"),
    [
        ("score", b"{", 400, "no JSON object"),
        ("score", b"[]", 400, "no JSON object"),
        ("score", b"\xff", 400, "body"),
        ("score", {}, 422, "pairs: Field required"),
        ("score", {"pairs": [["a"]]}, 422, "pairs.0.1"),
        ("score", {"pairs": [["a", " "]]}, 422, "empty"),
        ("score", {"pairs": [], "treshold": 1}, 422, "treshold"),
        ("score", {"pairs": [], "threshold": float("nan")}, 422, "threshold"),
        ("score", {"pairs": [], "model": "/etc"}, 422, "model: this server has only default, ensemble"),
        ("compare", {"original": 1, "rewrite": "a"}, 422, "original"),
        ("dedupe", {"texts": ["a"], "keys": []}, 422, "keys"),
        ("match", {"queries": "a"}, 422, "queries"),
        ("match", b" " * (guard.MAX_BODY_BYTES + 1), 413, "2,000,000 bytes"),
        ("match", iter([b" " * guard.MAX_BODY_BYTES, b"{}"]), 413, "2,000,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_refused_by_name(client, route, body, status, named):
    content = json.dumps(body) if isinstance(body, dict) else body
    answer = client.post(f"/v1/{route}", content=content, headers={"content-type": "application/json"})
    assert answer.status_code == status and named in answer.json()["error"]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("score", {"pairs": [["a\ud800", "b"]]}),
        ("compare", {"original": "a\ud800", "rewrite": "b"}),
        ("dedupe", {"texts": ["a\ud800", "a"]}),
        ("match", {"queries": ["\ud800"]}),
    ],
)
def test_half_a_character_is_no_crash(client, route, body):
    assert (
        client.post(f"/v1/{route}", content=json.dumps(body), headers={"content-type": "application/json"}).status_code
        < 500
    )


def test_a_crash_is_logged_without_the_users_text(client, monkeypatch, caplog):
    monkeypatch.setattr(app, "compare", lambda original, *_, **__: int(original))
    assert client.post("/v1/compare", json={"original": "private", "rewrite": "b"}).status_code == 500
    assert "ValueError" in caplog.text and "private" not in caplog.text


def test_a_token_guards_the_routes_and_without_one_only_this_machines_names_are_served(client, ensemble):
    assert client.get("/health", headers={"host": "shop.example"}).status_code == 403
    guarded = TestClient(app.make_app({"ensemble": ensemble}, token="secret"))
    headers = [{}, {"authorization": "Bearer wrong"}, {"authorization": "Bearer secret"}]
    assert [guarded.post("/v1/score", json={"pairs": []}, headers=one).status_code for one in headers] == [
        401,
        401,
        200,
    ]
    assert guarded.get("/health").status_code == 200
    assert "--matcher" in guarded.post("/v1/match", json={"queries": []}, headers=headers[2]).json()["error"]


def test_requests_share_a_batch_and_a_full_queue_refuses(monkeypatch):
    monkeypatch.setattr(batching, "MAX_WAITING", 3)
    batches = []

    def double(items):
        batches.append(items)
        return [2 * item for item in items]

    async def ask():
        queue = batching.Queue()
        return await asyncio.gather(
            *(queue.together("a", items, double) for items in ([1], [2, 3], [], [4])), return_exceptions=True
        )

    with ThreadPoolExecutor(1) as pool:  # a browser's test may have left a loop running in this thread
        *answers, refusal = pool.submit(asyncio.run, ask()).result()
    assert answers == [[2], [4, 6], []] and batches == [[1, 2, 3]]
    assert isinstance(refusal, HTTPException) and (refusal.status_code, refusal.headers) == (503, {"Retry-After": "1"})


def test_another_address_needs_a_token(cli, monkeypatch):
    monkeypatch.delenv(guard.TOKEN_VARIABLE, raising=False)
    status, _, err = cli("serve", "--host", "0.0.0.0")
    assert status == 2 and guard.TOKEN_VARIABLE in err


@pytest.mark.skipif(os.name == "nt", reason="needs SIGTERM: run it on Linux or macOS")
def test_the_command_finishes_its_requests_on_sigterm():
    command = [sys.executable, "-m", "paradetect", "serve", "--model", "ensemble", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        address = next(found[0] for line in server.stderr if (found := re.search(r"http://[\d.:]+", line)))
        assert urlopen(f"{address}/health").status == 200
        body = json.dumps({"pairs": [["private words", "other words"]]}).encode()

        def slowly():
            yield body[:5]
            time.sleep(0.5)
            server.send_signal(signal.SIGTERM)
            time.sleep(0.5)
            yield body[5:]

        answer = urlopen(Request(f"{address}/v1/score", slowly(), {"content-type": "application/json"}))
        assert len(json.load(answer)["results"]) == 1
        assert server.wait(60) == 0 and "private" not in server.stderr.read()
