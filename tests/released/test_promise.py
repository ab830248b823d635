"""A program that follows the user docs of a release keeps working. Each JSON file records what they showed."""

import importlib
import json
import pkgutil
from pathlib import Path

import pytest

from tests.released import interface
from tests.released.outputs import printed_keys

RELEASES = {path.stem: json.loads(path.read_text()) for path in sorted(Path(__file__).parent.glob("*.json"))}
SEARCH = ["model", "encoder", "device", "cache", "on_progress"]
DEDUPE = [*SEARCH, "threshold", "candidates", "engine"]
CHECK = [*SEARCH, "ignore", "skip", "max_characters"]
# What the release took through **options, which no signature shows.
OPTIONS = {
    "paradetect.check_document": CHECK,
    "paradetect.check_documents": CHECK,
    "paradetect.find_duplicates": DEDUPE,
    "paradetect.find_overlap": DEDUPE,
    "paradetect.dedupe_table": DEDUPE,
    "paradetect.load": ["backend", "device", "positive_label", "threshold", "explain", "batch_size"],
}
# The changelog names these new defaults, each with its reason or its upgrade step.
NEW_DEFAULTS = [("model", "strict", None), ("threshold", 0.14, 0.5)]


def offered(section):
    return [
        pytest.param(name, released, id=f"{version} {name}")
        for version, record in RELEASES.items()
        for name, released in record[section].items()
    ]


def assert_takes_the_same_calls(released, now):
    by_position = [name for name, kind, _ in released if kind.startswith("POSITIONAL")]
    assert [name for name, kind, _ in now if kind.startswith("POSITIONAL")][: len(by_position)] == by_position
    defaults = {name: default for name, kind, default in now if not kind.startswith("VAR")}
    for name, kind, default in released:
        if not kind.startswith("VAR"):
            assert name in defaults
            # A config's format rises with what is saved.
            if default == "<given>" or name == "format_version":
                assert defaults[name] != "<required>", name
            elif default != "<required>":
                assert defaults[name] == default or (name, default, defaults[name]) in NEW_DEFAULTS, name
    required_before = {name for name, _, default in released if default == "<required>"}
    assert {name for name, default in defaults.items() if default == "<required>"} <= required_before


@pytest.mark.parametrize(("path", "released"), offered("names"))
def test_a_released_name_keeps_its_arguments_and_fields(path, released):
    module_name, _, name = path.rpartition(".")
    module = importlib.import_module(module_name)
    assert name in module.__all__
    value = getattr(module, name)
    now = interface.describe(value)
    if "parameters" in released:
        assert_takes_the_same_calls(released["parameters"], now["parameters"])
        return
    for member, parameters in released["members"].items():
        assert hasattr(value, member) or member in now["members"], member
        if parameters and now["members"].get(member):
            assert_takes_the_same_calls(parameters, now["members"][member])


@pytest.mark.parametrize("path", OPTIONS)
def test_released_options_are_still_taken(path):
    now = interface.parameters(pkgutil.resolve_name(path))
    assert any(kind == "VAR_KEYWORD" for _, kind, _ in now) or set(OPTIONS[path]) <= {name for name, _, _ in now}


def test_the_one_documented_path_below_the_public_modules_works():
    assert callable(pkgutil.resolve_name("paradetect.training.ensemble:fit_ensemble"))


@pytest.mark.parametrize(("command", "released"), offered("commands"))
def test_a_released_command_keeps_its_flags(command, released):
    now = interface.commands()[command]
    assert now["arguments"] == released["arguments"]
    for flag, before in released["flags"].items():
        assert now["flags"][flag]["values"] == before["values"], flag
        assert now["flags"][flag]["repeats"] or not before["repeats"], flag
    required, required_before = (
        {f for f, about in each["flags"].items() if about["required"]} for each in (now, released)
    )
    assert required <= required_before


def test_the_demos_routes_keep_their_arguments_and_results():
    now = interface.routes()
    for route, released in (entry for record in RELEASES.values() for entry in record["routes"].items()):
        count = len(released["parameters"])
        assert now[route]["parameters"][:count] == released["parameters"], route
        assert all(has_default for _, has_default in now[route]["parameters"][count:]), route
        assert now[route]["returns"] == released["returns"], route


def test_printed_json_keeps_its_keys(tmp_path):
    now = printed_keys(tmp_path)
    for record in RELEASES.values():
        for command, keys in record["json"].items():
            assert set(keys) <= set(now[command]), command
