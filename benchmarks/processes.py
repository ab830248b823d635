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


class Child:
    """Python with these arguments, which speaks in lines of JSON."""

    def __init__(self, *arguments: object) -> None:
        command = [sys.executable, "-c", _LAUNCHER, *map(str, arguments)]
        self._process: Any = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, question: Any) -> Any:
        print(json.dumps(question), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def finish(self) -> tuple[list[str], float]:
        """The lines that it had left to say, and its peak memory in MB."""
        output, _ = self._process.communicate()
        if self._process.returncode:
            raise subprocess.CalledProcessError(self._process.returncode, self._process.args)
        *lines, megabytes = output.splitlines()
        return lines, float(megabytes)


def measured(*arguments: object) -> tuple[Any, float]:
    """Run Python with these arguments. Returns the JSON on its last line, and its peak memory in MB."""
    lines, megabytes = Child(*arguments).finish()
    return json.loads(lines[-1]), megabytes
