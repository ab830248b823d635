"""Run a measurement in a fresh process, so that its start-up time and peak memory are its own."""

import json
import os
import subprocess
import sys
from typing import Any


def measured(*arguments: object) -> tuple[Any, float]:
    """Run Python with these arguments. Returns the JSON on its last line, and its peak memory in MB."""
    with subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{' '.join(map(str, arguments))} failed")
    return json.loads(output.splitlines()[-1]), usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
