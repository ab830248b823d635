"""The library's messages name the running command's own flags."""

import inspect

import pytest
import typer

import paradetect
from paradetect.cli import app
from paradetect.errors import option
from paradetect.pipeline.backends import BACKENDS


def command(path):
    found = typer.main.get_command(app)
    for name in path.split():
        found = found.commands[name]
    return found


@pytest.mark.parametrize(
    ("path", "name", "value", "worded"),
    [
        ("score", "positive_label", None, "--positive-label"),
        ("score", "device", "cpu", "--device cpu"),
        ("score", "source", "my pairs.csv", "--input 'my pairs.csv'"),
        ("score", "columns", [1, 2], "--columns 1,2"),
        ("score", "explain", True, "--explain"),
        ("score", "escape", False, "--no-escape"),
        ("dedupe", "source", None, "FILE"),
        ("dedupe", "candidates", 0, "--candidates 0"),
        ("check", "sources", ["a", "b"], "--sources a --sources b"),
        ("train cross-encoder", "start", "default", "--from default"),
        ("train gru", "languages", ("en", "de"), "--languages en de"),
    ],
)
def test_an_option_is_worded_as_the_commands_flag(path, name, value, worded):
    assert command(path).as_flag(name, value) == worded


def test_the_wording_holds_while_a_command_runs_and_no_longer(cli, tmp_path):
    status, _, err = cli("train", "gru", "--output", tmp_path, "--plateau-decay", 2)
    assert (status, err) == (2, "error: --plateau-decay must be below 1, not 2.0.\n")
    assert option("plateau_decay") == "plateau_decay="


def test_the_help_names_every_backend(cli):
    assert ", ".join(BACKENDS) in " ".join(cli("score", "--help")[1].split())


@pytest.mark.parametrize("name", ["siamese", "gru", "ensemble", "cross-encoder", "strict"])
def test_a_recipe_has_a_flag_for_each_keyword(name):
    keywords = inspect.signature(getattr(paradetect.training, f"train_{name.replace('-', '_')}")).parameters
    flags = {parameter.name for parameter in command(f"train {name}").params}
    assert flags - {"as_json"} == set(keywords) - {"settings", "labels"}
