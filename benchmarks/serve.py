"""`paradetect serve` under many clients, beside one batch in the library; and under a long mix with bad requests."""

import json
import re
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psutil

import paradetect

from . import corpora
from .contender import timed

CLIENTS, PAIRS, PARTS = 16, 1600, 4
BAD = [b"{", b"[]", b'{"pairs": [[1, 2]]}', b'{"pairs": [["", "a"]]}', b'{"pairs": [], "model": "other"}']


class Client(threading.local):
    """One connection for each thread."""

    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port)

    def post(self, route: str, body: Any) -> tuple[int, Any]:
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.connection.request("POST", f"/v1/{route}", content, {"content-type": "application/json"})
        answer = self.connection.getresponse()
        return answer.status, json.load(answer)


def main(data: Path, requests: int) -> None:
    pairs, detect = corpora.pairs(data, corpora.MRPC_TEST).pairs[:PAIRS], paradetect.load()
    command = [sys.executable, "-m", "paradetect", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = next(int(found[1]) for line in server.stderr if (found := re.search(r"127.0.0.1:(\d+)", line)))
            scores = throughput(port, detect, pairs)
            soak(Client(port), psutil.Process(server.pid), scores, requests)
        finally:
            server.terminate()


def throughput(port: int, detect: Any, pairs: list[tuple[str, str]]) -> dict[tuple[str, str], float]:
    """Returns the library's scores."""

    def by_server(some: list[tuple[str, str]]) -> None:
        client = Client(port)
        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(lambda pair: client.post("score", {"pairs": [pair]}), some))

    by_server(pairs[:64]), detect.verdicts(pairs[:64])
    scores, library, served = {}, 0.0, 0.0
    for some in (pairs[part::PARTS] for part in range(PARTS)):
        results, seconds = timed(detect.verdicts, some)
        scores |= zip(some, (result["score"] for result in results), strict=True)
        library, served = library + seconds, served + timed(by_server, some)[1]
    ways = {"One batch in the library": library, f"{CLIENTS} clients, one pair a request": served}
    rows = [[name, f"{len(pairs) / taken:.0f}", f"{library / taken:.2f}×"] for name, taken in ways.items()]
    corpora.print_table(["Way", "Pairs a second", "Against the library"], rows)
    return scores


def soak(client: Client, server: psutil.Process, scores: dict[tuple[str, str], float], requests: int) -> None:
    pairs = sorted(scores, key=lambda pair: len("".join(pair)))[: len(scores) // 4]

    def ask(number: int) -> str:
        """Each answer is checked against its own request."""
        pair = pairs[number % len(pairs)]
        if number % 10 == 0:
            status, _ = client.post("score", BAD[number // 10 % len(BAD)])
            return "refused" if 400 <= status < 500 else f"status {status}"
        if number % 10 == 1:
            status, answer = client.post("compare", {"original": f"It costs £{number}.", "rewrite": "It costs £0."})
            is_its_own = status == 200 and answer["findings"][0]["reason"] == f"£{number} became £0"
        elif number % 10 == 2:
            status, answer = client.post("dedupe", {"texts": [pair[0]] * (2 + number % 7)})
            is_its_own = status == 200 and answer["groups"] == [list(range(2 + number % 7))]
        else:
            status, answer = client.post("score", {"pairs": [pair]})
            is_its_own = status == 200 and abs(answer["results"][0]["score"] - scores[pair]) < 1e-3
        return "right" if is_its_own else "wrong" if status == 200 else f"status {status}"

    outcomes, rows = Counter(), []
    with ThreadPoolExecutor(CLIENTS) as pool:
        for part in range(PARTS):
            outcomes.update(pool.map(ask, range(part * requests // PARTS, (part + 1) * requests // PARTS)))
            rows.append([f"{outcomes.total():,}", dict(outcomes), f"{server.memory_info().rss / 1e6:,.0f}"])
    corpora.print_table(["Requests", "Answers", "Memory, MB"], rows)


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("--requests", type=int, default=10_000)
    main(**vars(options.parse_args()))
