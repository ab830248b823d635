"""Describe what the user docs offer. `python -m tests.released.interface` prints the record of a release."""

import dataclasses
import importlib
import inspect
import json
import re
import tempfile
from pathlib import Path

import typer

from tests.released.outputs import printed_keys

ROOT = Path(__file__).parents[2]
PUBLIC_MODULES = ["paradetect", "paradetect.files", "paradetect.training", "paradetect.training.baselines"]


def parameters(function):
    """Each parameter as [name, kind, default]. A default that JSON cannot hold counts only as being there."""

    def default(value):
        if value is inspect.Parameter.empty:
            return "<required>"
        return value if isinstance(value, str | int | float | None) else "<given>"

    found = inspect.signature(function).parameters.values()
    return [[each.name, each.kind.name, default(each.default)] for each in found]


def is_ours(value):
    return (getattr(value, "__module__", None) or "").startswith("paradetect")


def describe(value):
    if not inspect.isclass(value):
        return {"parameters": parameters(value)}
    own = {name for base in value.__mro__ if is_ours(base) for name in vars(base)}
    members = {}
    for name in sorted(name for name in own if not name.startswith("_") or name in ("__call__", "__init__")):
        member = getattr(value, name, None)
        members[name] = parameters(member) if inspect.isroutine(member) and is_ours(member) else None
    fields = [field.name for field in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    return {"members": dict.fromkeys([*fields, *getattr(value, "_fields", ())]) | members}


def as_documented(path, description):
    """As much of a name's description as the user docs show, or None if they do not show the name."""
    pages = {page.name: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
    entry = re.search(rf"(?ms)^### `{path}`$.*?(?=^##+ [^`]|^### |\Z)", pages.pop("api.md"))
    manual, name = "".join(pages.values()), path.rpartition(".")[2]
    if not entry and not re.search(rf"[`.]{name}\b|import .*\b{name}\b", manual):
        return None
    if "members" not in description:
        return description
    own = entry[0] if entry else ""
    # Each field of a recipe's settings is a documented flag.
    is_settings = name.endswith("Settings")
    members = {
        member: takes
        for member, takes in description["members"].items()
        if re.search(rf"[`.]{member}\b", own)
        or re.search(rf"\.{member}[(`,\n]", manual)
        or (is_settings and f"--{member.replace('_', '-')}" in manual)
    }
    # Users make some classes themselves. The others are results, whose constructors are free to change.
    if "Arguments:" in own.partition("####")[0] or (not entry and f"{name}(" in manual):
        members["__init__"] = description["members"].get("__init__")
    return {"members": members}


def names():
    modules = map(importlib.import_module, PUBLIC_MODULES)
    values = {f"{module.__name__}.{name}": getattr(module, name) for module in modules for name in module.__all__}
    found = {path: as_documented(path, describe(value)) for path, value in values.items() if callable(value)}
    return {path: description for path, description in found.items() if description}


def commands(command=None, path="paradetect"):
    """For each command: its flags with the number of values that each takes, and the same for its arguments."""
    command = command or typer.main.get_command(importlib.import_module("paradetect.cli").app)
    flags, arguments = {}, []
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            arguments.append(parameter.nargs)
            continue
        takes = 0 if parameter.is_flag else parameter.nargs
        for flag in parameter.opts + parameter.secondary_opts:
            flags[flag] = {"values": takes, "repeats": parameter.multiple, "required": parameter.required}
    found = {path: {"flags": flags, "arguments": arguments}}
    for name, child in getattr(command, "commands", {}).items():
        found |= commands(child, f"{path} {name}")
    return found


def routes():
    from paradetect.demo.app import build
    from paradetect.demo.models import Models

    endpoints = build(Models.load("ensemble")).get_api_info()["named_endpoints"]
    return {
        route: {
            "parameters": [[each["parameter_name"], each["parameter_has_default"]] for each in about["parameters"]],
            "returns": [each["python_type"]["type"] for each in about["returns"]],
        }
        for route, about in endpoints.items()
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record = {"names": names(), "commands": commands(), "routes": routes(), "json": printed_keys(Path(folder))}
    sections = []
    for section, entries in record.items():
        lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        sections.append(f'"{section}": {{\n{lines}\n}}')
    print("{\n" + ",\n".join(sections) + "\n}")
