"""Run a measurement in a fresh process, so that its start-up time and peak memory are its own."""

import json
import subprocess
import sys
from typing import Any

# A process starts with its parent's peak memory, so a small one stands between the benchmark and what it measures.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""


def measured(*arguments: object) -> tuple[Any, float]:
    """Run Python with these arguments. Returns the JSON on its last line, and its peak memory in MB."""
    output = subprocess.check_output([sys.executable, "-c", _LAUNCHER, *map(str, arguments)], text=True)
    *_, result, megabytes = output.splitlines()
    return json.loads(result), float(megabytes)
