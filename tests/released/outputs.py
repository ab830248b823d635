"""Run each command that prints JSON, and list the keys in it."""

import io
import json
from contextlib import redirect_stdout
from pathlib import Path

from paradetect.cli import main

PAIR = ["The ferry leaves the north pier at 9 every weekday morning.", "The ferry leaves the north pier at 10."]
ESSAY = "The council closed the old bridge on Monday after engineers found deep cracks in two of its supports."


def key_paths(value, path=""):
    """Every key as a dotted path. A list stands for its items, and the keys that a user's data gives are left out."""
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, path)}
    if not isinstance(value, dict) or path.endswith((".source_shares", ".notes")):
        return set()
    return {found for key, item in value.items() for found in {f"{path}.{key}", *key_paths(item, f"{path}.{key}")}}


def printed_keys(folder: Path):
    rows = [f"{PAIR[0]},{PAIR[0]},1", f"{PAIR[0]},Tea is ready.,1", f"{PAIR[1]},Coal is black.,0"]
    pairs, lines, essay, source = (folder / name for name in ("pairs.csv", "lines.txt", "essay.txt", "source.txt"))
    pairs.write_text("\n".join(["text,text_pair,label", *rows]))
    lines.write_text("\n".join([ESSAY, ESSAY, PAIR[0]]))
    essay.write_text(f"I walk to work. {ESSAY}")
    source.write_text(ESSAY)
    commands = {
        "score": ["score", *PAIR, "--explain"],
        "score --input": ["score", "--input", pairs, "--output", folder / "scored.csv"],
        "evaluate": ["evaluate", pairs],
        "dedupe": ["dedupe", lines, "--output", folder / "grouped.csv"],
        "check": ["check", essay, "--sources", source],
    }
    found = {}
    for name, arguments in commands.items():
        with redirect_stdout(io.StringIO()) as printed:
            assert main([*map(str, arguments), "--model", "ensemble", "--json"]) == 0
        found[name] = sorted(key_paths(json.loads(printed.getvalue())))
    with redirect_stdout(io.StringIO()) as printed:
        assert main(["space", str(folder / "space"), "--json"]) == 0
    return found | {"space": sorted(key_paths(json.loads(printed.getvalue())))}
