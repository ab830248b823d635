"""Install the project as users do, each way into a new venv outside the checkout, and use it there.

The ways are wheel, git (the last commit) and space; by default, all three.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import Request, urlopen

from gradio_client import Client

ROOT = Path(__file__).resolve().parents[1]
PAIR = ("The man had a white dog.", "The man had a dog that was white.")


def run(*command: object, cwd: Path) -> str:
    return subprocess.run(list(map(str, command)), cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def requirement(way: str, folder: Path) -> list[object]:
    if way == "git":
        return [f"git+{ROOT.as_uri()}"]
    if way == "space":
        run(sys.executable, "-m", "paradetect", "space", "space", cwd=folder)
        return ["--requirement", folder / "space/requirements.txt"]
    # From a copy, so that nothing stale in build/ gets into the wheel.
    source = shutil.copytree(
        ROOT, folder / "source", ignore=shutil.ignore_patterns(".*", "runs", "build", "*.egg-info", "__pycache__")
    )
    run(sys.executable, "-m", "build", "--wheel", "--outdir", "dist", source, cwd=folder)
    return list(folder.glob("dist/*.whl"))


@contextmanager
def serving(*command: object, cwd: Path) -> Iterator[str]:
    """The address of a server, which takes its port from GRADIO_SERVER_PORT or from an argument `{port}`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    arguments = [str(port if part == "{port}" else part) for part in command]
    server = subprocess.Popen(arguments, cwd=cwd, env=os.environ | {"GRADIO_SERVER_PORT": str(port)})
    try:
        for _ in range(300):
            assert server.poll() is None, "the server stopped"
            time.sleep(1)
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def check_demo(*command: object, cwd: Path) -> None:
    with serving(*command, cwd=cwd) as address:
        client = Client(address, verbose=False, analytics_enabled=False)
        assert client.predict(*PAIR, api_name="/detect")["label"] == "paraphrase"
        client.close()


def check_compare(program: Path, folder: Path) -> None:
    for name, text in zip(("old.txt", "new.txt"), PAIR, strict=True):
        (folder / name).write_text(text)
    for report in ("changes.html", "changes.docx"):
        assert "1 rewording" in run(program, "compare", "old.txt", "new.txt", "--report", report, cwd=folder)
    with serving(program, "serve", "--port", "{port}", cwd=folder) as address:
        body = json.dumps({"original": "It costs £45.", "rewrite": "It costs £54."}).encode()
        with urlopen(Request(f"{address}/v1/compare", body, {"Content-Type": "application/json"})) as answer:
            assert json.load(answer)["findings"][0]["reason"] == "£45 became £54"


def check(way: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv/bin"
    install = ["install", "--quiet", "--no-compile", "--constraint", ROOT / "constraints.txt"]
    run(programs / "pip", *install, *requirement(way, folder), cwd=folder)
    if way == "space":
        return check_demo(programs / "python", "app.py", cwd=folder / "space")
    for model in ("default", "ensemble"):
        result = json.loads(run(programs / "paradetect", "score", *PAIR, "--model", model, "--json", cwd=folder))
        assert result["label"] == "paraphrase", result
    (folder / "lines.txt").write_text("\n".join(PAIR * 2))
    run(programs / "paradetect", "dedupe", "lines.txt", "--drop", "--output", "kept.txt", cwd=folder)
    assert (folder / "kept.txt").read_text() == f"{PAIR[0]}\n"
    run(programs / "paradetect", "check", "lines.txt", "kept.txt", "--report", "report.html", cwd=folder)
    report = re.sub(r"</?(?:mark|u)>", "", (folder / "report.html").read_text(encoding="utf-8"))
    assert PAIR[1] in report and "@media print" in report
    check_compare(programs / "paradetect", folder)
    check_demo(programs / "paradetect", "demo", cwd=folder)


if __name__ == "__main__":
    for way in sys.argv[1:] or ["wheel", "git", "space"]:
        with tempfile.TemporaryDirectory() as name:
            os.environ["PARADETECT_CACHE"] = str(Path(name, "cache"))
            check(way, Path(name))
        print(f"{way}: works")
