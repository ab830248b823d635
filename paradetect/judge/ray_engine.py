"""The engine that runs the models as Ray Data tasks. Ray runs a task again if its worker dies."""

import json
import logging
import os
import site
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import joblib
import numpy as np
from huggingface_hub import constants

from ..errors import InputError, LostWorkerError, option
from ..extras import require
from ..pipeline.task import ParaphraseDetectionPipeline
from .encoder import VECTOR_TYPE, SentenceEncoder
from .engine import Engine, Pairs, Results
from .ray_tasks import EmbedTask, ScoreTask, run_task

_CHUNKS_PER_WORKER = 8
# Fewer are scored here in less time than a Ray job takes to start.
MIN_SHARED_PAIRS = 16
# Ray would try without end a chunk that kills every worker, as one that needs too much memory does.
_RETRIES = 3


class RayEngine(Engine):
    """Runs the models on Ray's workers. Give one as `engine=` to `score_table`, `find_duplicates` or `dedupe_table`.

    Args:
        address: A running cluster's address, or "auto". Without one: the Ray that this program has started, then
            `RAY_ADDRESS`, and else a new one on this machine.
        workers: How many models run at once. By default, one for each of the cluster's CPUs, or for each of its GPUs.
    """

    def __init__(self, address: str | None = None, workers: int | None = None) -> None:
        if workers is not None and (not isinstance(workers, int) or workers < 1):
            raise InputError(f"The number of workers is a whole number from 1 up, not {workers!r}.")
        self.address, self.workers = address or os.environ.get("RAY_ADDRESS"), workers
        self._data, self._ray = require("ray.data", "ray"), require("ray", "ray")
        self._blocks: list[ExitStack] = []
        # Describing a model digests its weights, and one run asks many times.
        self._score_task = lru_cache(maxsize=1)(ScoreTask.like)

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            if not self._ray.is_initialized():
                self._connect(stack)
            self.appetite = _CHUNKS_PER_WORKER * self._workers("CPU")
            self._blocks.append(stack.pop_all())
        return self

    def __exit__(self, *_: object) -> None:
        self._score_task.cache_clear()
        self._blocks.pop().close()

    def score(
        self, detect: ParaphraseDetectionPipeline, chunks: Sequence[Pairs], threshold: float
    ) -> Iterator[Results]:
        if sum(map(len, chunks)) < MIN_SHARED_PAIRS:
            return super().score(detect, chunks, threshold)
        return map(json.loads, self._map(self._score_task(detect, threshold), chunks))

    def answer(self, detect: ParaphraseDetectionPipeline, chunks: Sequence[Pairs]) -> Iterator[np.ndarray]:
        if sum(map(len, chunks)) < MIN_SHARED_PAIRS:
            return super().answer(detect, chunks)
        return (np.array(json.loads(result)) for result in self._map(self._score_task(detect, None), chunks))

    def embed(self, encoder: SentenceEncoder, chunks: Sequence[Sequence[str]]) -> Iterator[np.ndarray]:
        for chunk, result in zip(chunks, self._map(EmbedTask.like(encoder), chunks), strict=True):
            yield np.frombuffer(result, VECTOR_TYPE).reshape(len(chunk), -1)

    def _connect(self, stack: ExitStack) -> None:
        options: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
        try:
            if self.address not in (None, "local"):
                self._ray.init(self.address, **options)
            else:
                home = stack.enter_context(tempfile.TemporaryDirectory(prefix="paradetect-ray-"))
                with private_ray_environment(Path(home)):
                    # joblib counts the CPUs that a container may use, and `os` those of the whole machine.
                    cpus = max(self.workers or 1, joblib.cpu_count())
                    self._ray.init("local", num_cpus=cpus, include_dashboard=False, **options)
        except (ConnectionError, ValueError, RuntimeError) as error:
            reason = next(iter(str(error).splitlines()), type(error).__name__)
            raise InputError(f"Cannot reach Ray at {self.address or 'this machine'}: {reason}") from error
        stack.callback(self._ray.shutdown)

    def _workers(self, resource: str) -> int:
        return self.workers or max(1, int(self._ray.cluster_resources().get(resource, 1)))

    def _map(self, task: ScoreTask | EmbedTask, chunks: Sequence[Any]) -> Iterator[bytes]:
        """Results come in any order, and each is handed on once, in its turn."""
        early: dict[int, bytes] = {}
        turn, has_failed = 0, False
        while turn < len(chunks):
            # Ray does not say which chunk it gave up on, so after a failure the first unfinished one runs alone.
            numbers = [turn] if has_failed else [number for number in range(turn, len(chunks)) if number not in early]
            has_failed = False
            try:
                for row in self._results(self._dataset(task, {number: chunks[number] for number in numbers})):
                    early[int(row["number"])] = row["result"]
                    while turn in early:
                        yield early.pop(turn)
                        turn += 1
            except (self._ray.exceptions.WorkerCrashedError, self._ray.exceptions.OutOfMemoryError) as error:
                if len(numbers) == 1:
                    raise LostWorkerError(chunks[turn]) from error
                has_failed = True
            except self._ray.exceptions.RayError as error:
                reason = str(error).strip().splitlines()[-1]
                raise InputError(f"Ray could not finish ({reason}). Run the job again to go on.") from error
            if turn <= numbers[-1] and not has_failed:
                raise RuntimeError(f"Ray returned {turn} of {len(chunks)} chunks.")

    def _dataset(self, task: ScoreTask | EmbedTask, chunks: dict[int, Any]) -> Any:
        on_gpu = task.device == "cuda"
        if on_gpu and not self._ray.cluster_resources().get("GPU"):
            raise InputError(f"The Ray cluster has no GPU: load the models with {option('device', 'cpu')}.")
        workers = self._workers("GPU" if on_gpu else "CPU")
        nodes = [int(node["Resources"].get("CPU", 0)) for node in self._ray.nodes() if node["Alive"]]
        cpus = 1 if on_gpu else max(1, min(sum(nodes) // workers, max(nodes)))

        rows = [{"number": number, "chunk": json.dumps(chunk)} for number, chunk in chunks.items()]
        with _quiet(self._data):
            return self._data.from_items(rows, override_num_blocks=len(rows)).map(
                run_task,
                fn_kwargs={"task": task, "threads": cpus},
                compute=self._data.TaskPoolStrategy(size=min(workers, len(rows))),
                num_cpus=cpus,
                num_gpus=1 if on_gpu else 0,
                # A worker that has used a GPU would otherwise exit after each task, and its model with it.
                max_calls=0,
                max_retries=_RETRIES,
            )

    def _results(self, dataset: Any) -> Iterator[dict[str, Any]]:
        next_row: Callable[[], Any] = iter(dataset.iter_rows()).__next__
        while True:
            try:
                with _quiet(self._data):
                    row = next_row()
            except StopIteration:
                return
            if row["error"]:
                raise InputError(f"On a Ray worker: {row['error']}")
            yield row


def make_engine(engine: str | Engine, ray_address: str | None = None, workers: int | None = None) -> Engine:
    if isinstance(engine, Engine):
        return engine
    if engine == "ray":
        return RayEngine(ray_address, workers)
    if engine != "local":
        raise InputError(f"There is no engine {engine!r}: choose local or ray.")
    if ray_address is not None or workers is not None:
        raise InputError(f"{option('ray_address')} and {option('workers')} are for Ray: add {option('engine', 'ray')}.")
    return Engine()


@contextmanager
def private_ray_environment(home: Path) -> Iterator[None]:
    """What a Ray that is started within the block needs to stay on loopback and talk to no one else."""
    from ray._private import ray_constants

    # Without this file in its home, Ray asks the clouds' metadata servers where it runs, even with statistics off.
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    settings = {
        "RAY_USAGE_STATS_ENABLED": "0",
        ray_constants.ENABLE_RAY_CLUSTERS_ENV_VAR: "0",
        "HOME": str(home),
        "USERPROFILE": str(home),
        "HF_HOME": constants.HF_HOME,
        "PYTHONUSERBASE": site.getuserbase(),
    }
    before, was_open = {name: os.environ.get(name) for name in settings}, ray_constants.ENABLE_RAY_CLUSTER
    os.environ.update(settings)
    ray_constants.ENABLE_RAY_CLUSTER = False
    try:
        yield
    finally:
        ray_constants.ENABLE_RAY_CLUSTER = was_open
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value


@contextmanager
def _quiet(data: Any) -> Iterator[None]:
    """The commands have their own progress bars, and standard output is for results."""
    context, logger = data.DataContext.get_current(), logging.getLogger("ray.data")
    bars, level = context.enable_progress_bars, logger.level
    context.enable_progress_bars = False
    logger.setLevel(logging.ERROR)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        context.enable_progress_bars = bars
        logger.setLevel(level)
