"""The finished rows that version 0.1.0 left behind when it was interrupted."""

import json
from pathlib import Path
from typing import Any


def journal_rows(path: Path, identity: dict[str, Any]) -> list[list[Any]]:
    """The added values of each finished row. There are none if the file is of another job or another format.

    The file is JSON Lines: first what identifies the job, then one chunk of rows a line.
    """
    heading = json.dumps({"format": 1, **identity}).encode() + b"\n"
    with path.open("rb") as journal:
        if journal.read(len(heading)) != heading:
            return []
        rows = []
        for line in journal:
            try:
                rows += json.loads(line)
            except ValueError:  # the process died while it wrote this line
                break
        return rows
