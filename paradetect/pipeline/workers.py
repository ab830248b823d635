"""Share batches among the processor's cores.

Threads that share every step of one batch wait for the slowest at each step, so one busy core stalls them all.
Threads that each take whole batches wait for no one.
"""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

import joblib
import torch

Batch = TypeVar("Batch")
Result = TypeVar("Result")
_cpu_limit = cache(joblib.cpu_count)
_IMPORTING_PROCESS = os.getpid()


def use_one_thread_if_forked() -> None:
    """A forked process would wait for ever for its parent's threads. torch's DataLoader takes the same way out."""
    if os.getpid() != _IMPORTING_PROCESS:
        torch.set_num_threads(1)


def own_threads() -> int:
    """How many threads the caller may use: torch's setting, within a container's CPU limit."""
    use_one_thread_if_forked()
    return min(torch.get_num_threads(), _cpu_limit())


def map_on_cores(work: Callable[[Batch], Result], batches: Sequence[Batch]) -> list[Result]:
    """Each batch's result, in order. Too few batches for the cores run one by one, each on all of them."""
    threads = own_threads()
    is_within_limit = threads == torch.get_num_threads()
    # Python shuts every pool down when the main thread ends, though a server's threads may go on.
    if (is_within_limit and (threads == 1 or len(batches) < threads)) or not threading.main_thread().is_alive():
        return [work(batch) for batch in batches]
    return list(_pool(os.getpid(), threads).map(torch.no_grad()(work), batches))


@cache
def _pool(_process: int, size: int) -> ThreadPoolExecutor:
    """Workers in which torch uses one thread."""
    callers_threads = torch.get_num_threads()
    all_started = threading.Barrier(size)

    def start(_: int) -> None:
        torch.get_num_threads()  # makes torch set this thread up now, and not over our setting later
        torch.set_num_threads(1)
        all_started.wait()

    pool = ThreadPoolExecutor(size, thread_name_prefix="paradetect")
    list(pool.map(start, range(size)))
    # The setting is each thread's own, but the last one made is also what new threads start with.
    torch.set_num_threads(callers_threads)
    return pool
