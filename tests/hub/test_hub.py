"""Pushes and pulls with the real client. It reads its endpoint at import, so each side is a process of its own."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import ModelCard, RepoCard

import paradetect
from paradetect import InputError
from paradetect.hub.failures import explained_upload_errors
from tests import fake_hub, tiny
from tests.close import close_to

PAIR = tiny.PAIRS[1]
ROUTES = ("model", "pipeline", "publish")
REPOS = [f"{route}-{name}" for route in ROUTES for name in tiny.BUILDERS if (route, name) != ("model", "cross-encoder")]


@pytest.fixture(scope="module")
def hub():
    with fake_hub.serve() as server:
        yield server


@pytest.fixture(scope="module")
def run(hub, tmp_path_factory):
    """Run a script against the small Hub with an empty cache, and return the `found` that it fills."""

    def run_script(script, endpoint=hub.url, **names):
        home = tmp_path_factory.mktemp("home")
        environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        environment |= {"HF_ENDPOINT": endpoint, "HF_HOME": str(home), "HF_TOKEN": fake_hub.TOKEN}
        environment |= {"HF_HUB_DISABLE_XET": "1", "PARADETECT_CACHE": str(home / "paradetect")}
        head = f"import json, os, sys\nglobals().update({names!r})\nfound = {{}}\n"
        command = [sys.executable, "-c", f"{head}{script}\nprint(json.dumps(found))"]
        done = subprocess.run(command, capture_output=True, text=True, env=environment, cwd=home, timeout=600)
        assert done.returncode == 0, done.stderr[-3000:]
        return json.loads(done.stdout.splitlines()[-1])

    return run_script


@pytest.fixture(scope="module")
def nli_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nli")
    for part in tiny.entailment_model(("LABEL_0", "LABEL_1", "LABEL_2")):
        part.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def pushed(run, hub, folders, nli_folder):
    script = """
import paradetect, torch
from paradetect.cli import main
from transformers import AutoModel, AutoModelForSeq2SeqLM, pipeline
for name, folder in folders.items():
    if name != "cross-encoder":
        (AutoModelForSeq2SeqLM if name == "gru" else AutoModel).from_pretrained(folder).push_to_hub(f"model-{name}")
    pipeline("paraphrase-detection", model=folder).push_to_hub(f"tester/pipeline-{name}")
    assert main(["publish", folder, f"tester/publish-{name}", "--private"]) == 0
AutoModel.from_pretrained(folders["ensemble"]).save_pretrained("flag", push_to_hub=True)
assert main(["publish", "siamese", "tester/bundled"]) == 0
model = AutoModel.from_pretrained(paradetect.checkpoint("siamese"))
model.push_to_hub("same-weights")
torch.nn.init.normal_(model.projection.weight)
model.push_to_hub("new-weights", tags=["mine"])
assert main(["publish", nli_folder, "tester/nli", "--positive-label", "LABEL_2"]) == 0
"""
    run(script, folders=folders, nli_folder=nli_folder)
    return {name.removeprefix("tester/"): repo for name, repo in hub.repos.items()}


def test_each_route_gives_a_complete_repo_without_local_paths(pushed, folders):
    for name in [*REPOS, "flag", "bundled"]:
        files = pushed[name]["files"]
        assert {"config.json", "model.safetensors", "tokenizer.json", "README.md"} <= set(files), name
        assert ("modeling_paradetect.py" in files) != name.endswith("cross-encoder")
        assert pushed[name]["private"] == name.startswith("publish")
        card = ModelCard(files["README.md"].decode())
        assert card.data.library_name == "transformers" and f'MODEL = "tester/{name}"' in card.text
        for path in (Path(folders["gru"]).parents[1], Path(paradetect.__file__).parent):
            assert not [file for file, data in files.items() if str(path).encode() in data]


def test_a_card_keeps_its_figures_only_while_the_weights_are_the_same(pushed):
    cards = {name: pushed[name]["files"]["README.md"].decode() for name in ("bundled", "same-weights", "new-weights")}
    assert all("non-commercial" in card for card in cards.values())
    assert ["| MRPC test |" in card for card in cards.values()] == [True, True, False]
    assert "mine" in ModelCard(cards["new-weights"]).data.tags


def test_a_published_entailment_model_keeps_its_label_and_its_card_tells_of_relations(pushed, nli_folder, tmp_path):
    for name, data in pushed["nli"]["files"].items():
        (tmp_path / name).write_bytes(data)
    expected = paradetect.load(nli_folder, positive_label="LABEL_2", backend="fp32")(*PAIR)
    assert "relation" in expected and paradetect.load(tmp_path, backend="fp32")(*PAIR) == close_to(expected)
    assert "`relation`" in ModelCard.load(tmp_path / "README.md").text


PULL = """
import torch
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoModelForSequenceClassification, AutoTokenizer, pipeline
for name in repos:
    repo, stock = f"tester/{name}", name.endswith("cross-encoder")
    inputs = AutoTokenizer.from_pretrained(repo, **trust)(*pair, return_tensors="pt")
    autos = [AutoModelForSequenceClassification] + [AutoModel] * (not stock)
    models = [auto.from_pretrained(repo, **trust) for auto in autos]
    found[name] = [model(**inputs).logits.softmax(-1)[0, 1].item() for model in models]
    if not (stock and trust):
        detect = pipeline("paraphrase-detection", model=repo, backend="fp32", **trust)
        found[name].append(detect(*pair, explain=True)["score"])
    if trust and not stock:
        detect.save_pretrained(f"again-{name}")
        found[name].append(pipeline("paraphrase-detection", model=f"again-{name}", **trust)(*pair)["score"])
if trust:
    pipeline("paraphrase-detection", model="tester/publish-ensemble", **trust).push_to_hub("tester/handed-on")
    detect = pipeline("paraphrase-detection", model="tester/handed-on", **trust)
    found["publish-ensemble"].append(detect([pair[0]], [pair[1]])[0]["score"])
tokenizer = AutoTokenizer.from_pretrained("tester/publish-gru", **trust)
translator = AutoModelForSeq2SeqLM.from_pretrained("tester/publish-gru", **trust)
found["translation"] = translator.generate(**tokenizer(pair[0], return_tensors="pt")).tolist()
"""


@pytest.mark.parametrize("installed", [True, False])
def test_a_pulled_repo_gives_the_same_scores_with_or_without_the_package(run, pushed, folders, detectors, installed):
    start = "import paradetect" if installed else "sys.modules['paradetect'] = None"
    found = run(start + PULL, repos=REPOS, pair=PAIR, trust={} if installed else {"trust_remote_code": True})
    for name in REPOS:
        expected = detectors[name.partition("-")[2]](*PAIR)["score"]
        assert found[name] == pytest.approx([expected] * len(found[name]), abs=1e-5), name
    translator = paradetect.GruTranslationModel.from_pretrained(folders["gru"])
    assert (
        found["translation"] == translator.generate(**detectors["gru"].tokenizer(PAIR[0], return_tensors="pt")).tolist()
    )


def test_a_cards_example_runs(run, pushed):
    example = re.search(r"```python\n(.*?)```", pushed["bundled"]["files"]["README.md"].decode(), re.DOTALL)[1]
    found = run(example + "found = detect('A dog ran.', 'A dog was running.')")
    assert found == close_to(paradetect.load("siamese")("A dog ran.", "A dog was running."))


FAILURES = """
import contextlib, io, time
from paradetect.cli import main
time.sleep = lambda seconds: None  # the client waits between its retries
for name, (token, arguments) in cases.items():
    os.environ["HF_TOKEN"] = token
    with contextlib.redirect_stderr(io.StringIO()) as error:
        found[name] = [main(arguments), error.getvalue().splitlines()[-1:]]
"""


def assert_each_says_its_name(found):
    for words, (status, lines) in found.items():
        assert status == 2 and words in lines[0], (words, lines)


def test_each_refusal_has_a_clear_message(run, pushed, folders, tmp_path):
    shutil.copytree(folders["siamese"], tmp_path / "odd")
    (tmp_path / "odd/README.md").write_text("---\nlicense: mine\n---\n")
    publish, token = ["publish", folders["gru"]], fake_hub.TOKEN
    cases = {
        "needs a Hub token": ("", [*publish, "tester/x"]),
        "did not accept your token": ("hf_wrong", [*publish, "tester/x"]),
        "no permission": (token, [*publish, "other/x"]),
        "not a valid repo id": (token, [*publish, "a/b/c"]),
        "exists and is public": (token, [*publish, "tester/bundled", "--private"]),
        "not a model folder": (token, ["publish", ".", "tester/x"]),
        "no Hub repo": (token, ["score", "a", "b", "--model", "tester/absent"]),
        '"license" is unknown': (token, ["publish", str(tmp_path / "odd"), "tester/odd"]),
        "no room": (token, [*publish, "tester/no-room"]),
        "Cannot upload tester/down. The Hub is busy": (token, [*publish, "tester/down"]),
        "not cached. The Hub is busy": (token, ["score", "a", "b", "--model", "tester/down"]),
        "--hardware zerogpu": (token, ["space", "space", "--push", "tester/demo"]),
    }
    assert_each_says_its_name(run(FAILURES, cases=cases))


def test_without_a_network_the_message_says_what_to_do(run, folders):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        cases = {
            "Cannot reach the Hub": (fake_hub.TOKEN, ["publish", folders["gru"], "tester/x"]),
            "connect to the network": ("", ["score", "a", "b", "--model", "tester/x"]),
            "--model ensemble": ("", ["score", "a", "b"]),
            "": ("", ["score", "a", "b", "--model", "ensemble"]),
        }
        found = run(FAILURES, endpoint=f"http://127.0.0.1:{deaf.getsockname()[1]}", cases=cases)
    assert found.pop("")[0] == 0
    assert_each_says_its_name(found)


def test_a_space_is_pushed_whole(run, hub):
    arguments = ["space", "space", "--push", "tester/demo", "--hardware", "zerogpu"]
    assert run(FAILURES, cases={"push": (fake_hub.TOKEN, arguments)})["push"][0] == 0
    request, files = (hub.repos["tester/demo"][key] for key in ("request", "files"))
    assert (request["type"], request["sdk"], request["hardware"]) == ("space", "gradio", "zero-a10g")
    assert {"paradetect/checkpoints/bundled/ensemble/model.safetensors", "paradetect/demo/style.css", "NOTICE"} <= set(
        files
    )
    front_matter = RepoCard(files["README.md"].decode()).data
    assert (front_matter["sdk"], front_matter["app_file"], front_matter["python_version"]) == (
        "gradio",
        "app.py",
        "3.12",
    )
    assert b"@spaces.GPU" in files["app.py"] and b"transformers" in files["requirements.txt"]


def test_publishing_again_removes_our_old_files_and_sets_the_hardware_that_is_named(run, hub, pushed, folders):
    own = {"notes.py": b"", "mine.safetensors": b""}
    hub.repos["tester/again"] = {"files": pushed["publish-gru"]["files"] | own, "private": False}
    for name in ("moved", "kept"):
        hub.repos[f"tester/{name}"] = {
            "files": {"paradetect/old.py": b"", **own},
            "private": False,
            "hardware": "t4-small",
        }
    commands = [
        ["publish", folders["siamese"], "tester/again"],
        ["space", "space", "--push", "tester/moved", "--hardware", "zerogpu"],
        ["space", "space", "--push", "tester/kept"],
    ]
    found = run(FAILURES, cases={str(place): (fake_hub.TOKEN, command) for place, command in enumerate(commands)})
    assert [status for status, _ in found.values()] == [0, 0, 0], found
    assert set(hub.repos["tester/again"]["files"]) == {*pushed["publish-siamese"]["files"], *own}
    moved, kept = hub.repos["tester/moved"], hub.repos["tester/kept"]
    assert (moved["hardware"], kept["hardware"]) == ("zero-a10g", "t4-small")
    assert "paradetect/old.py" not in moved["files"] and "notes.py" in moved["files"]


def test_a_failed_transfer_gives_one_line():
    with pytest.raises(InputError, match=r"failed: No block\. Repeat"), explained_upload_errors("tester/x"):
        raise RuntimeError("No\nblock")


def test_an_edited_space_is_not_overwritten(cli, tmp_path):
    assert cli("space", tmp_path)[0] == cli("space", tmp_path)[0] == 0
    (tmp_path / "app.py").write_text("mine")
    assert cli("space", tmp_path)[0] == 2 and (tmp_path / "app.py").read_text() == "mine"
