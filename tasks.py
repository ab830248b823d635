"""Set the project up in .venv, and run a task there: `python tasks.py run`, `demo` or `test`.

The Makefile calls this, and on Windows it stands in for make. An old Python must be able to read it, to be told so.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON, NEWEST_PINNED_PYTHON = (3, 11), (3, 14)
DEEPEVAL = "deepeval==4.3.1"
CPU_TORCH_INDEX = "https://download.pytorch.org/whl/cpu"
# For each task: whether it needs the development tools, and what the venv's Python then runs.
TASKS = {
    "install": (False, []),
    "install-dev": (True, []),
    "run": (False, ["examples/verdicts.py"]),
    "demo": (False, ["-m", "paradetect", "demo"]),
    "test": (True, ["-m", "pytest", "--numprocesses", "2", "--dist", "loadfile"]),
}


def python_of(venv: Path) -> str:
    return str(venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))


def has_nvidia_gpu() -> bool:
    return bool(shutil.which("nvidia-smi")) or Path("/dev/nvidiactl").exists()


def install(venv: Path, dev: bool) -> None:
    stamps = [venv / "installed-dev", venv / "installed"] if dev else [venv / "installed"]
    changed = max((ROOT / name).stat().st_mtime for name in ("pyproject.toml", "constraints.txt"))
    if stamps[0].exists() and stamps[0].stat().st_mtime >= changed:
        return
    print(f"Installing into {venv}, which takes a few minutes.", file=sys.stderr)
    if not stamps[-1].exists():
        subprocess.check_call([sys.executable, "-m", "venv", str(venv)])
    pip = [python_of(venv), "-m", "pip", "install", "--quiet"]
    # The pinned versions have no builds for a later Python.
    if sys.version_info[:2] <= NEWEST_PINNED_PYTHON:
        pip += ["--constraint", "constraints.txt"]
    # On Linux, the default index's torch brings gigabytes of CUDA. Elsewhere it brings none.
    if sys.platform == "linux" and not has_nvidia_gpu():
        cpu_torch = [*pip, "--no-deps", "--retries", "1", "--timeout", "15", "--index-url", CPU_TORCH_INDEX, "torch"]
        if subprocess.call(cpu_torch, cwd=ROOT, stderr=subprocess.DEVNULL):
            print("PyTorch's CPU build cannot be reached, so its larger CUDA build is installed.", file=sys.stderr)
    if dev:
        # It pins an older click than the package allows, and works with the one that the next step installs.
        subprocess.check_call([python_of(venv), "-m", "pip", "install", "--quiet", DEEPEVAL])
    subprocess.check_call([*pip, "--editable", ".[dev]" if dev else "."], cwd=ROOT)
    for stamp in stamps:
        stamp.touch()


def main(arguments: "list[str]") -> "int | str":
    if sys.version_info < OLDEST_PYTHON:
        version = sys.version.split()[0]
        return f"paradetect needs Python 3.11 or later, and this is {version}: try `python3.12 tasks.py run`."
    if len(arguments) != 1 or arguments[0] not in TASKS:
        return f"Name one task: {', '.join(TASKS)}."
    dev, command = TASKS[arguments[0]]
    venv = ROOT / os.environ.get("VENV", ".venv")
    try:
        install(venv, dev)
    except subprocess.CalledProcessError:
        return "The installation failed for the reason above. Mend that, and repeat the command."
    # The tests run in two processes, so each gets one thread.
    threads = {"OMP_NUM_THREADS": "1"} if arguments[0] == "test" else {}
    return subprocess.call([python_of(venv), *command], cwd=ROOT, env={**os.environ, **threads}) if command else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
