"""Requests that arrive together share a batch, and a full queue refuses more."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from starlette.exceptions import HTTPException

MAX_WAITING = 256
# After a batch, its clients need about this long to send their next requests.
_GATHERING_SECONDS = 0.003


class Queue:
    """One job runs at a time, in a thread, since the models use every core."""

    def __init__(self) -> None:
        self._waiting, self._turn = 0, asyncio.Lock()
        self._gathered: dict[Hashable, list[tuple[list[Any], asyncio.Future[list[Any]]]]] = defaultdict(list)

    async def alone(self, work: Callable[[], Any]) -> Any:
        with self._place():
            async with self._turn:
                return await asyncio.to_thread(work)

    async def together(self, kind: Hashable, items: list[Any], work: Callable[[list[Any]], list[Any]]) -> list[Any]:
        """A result for each item. The first request of a kind does the work of all that come until it is its turn."""
        with self._place():
            answer: asyncio.Future[list[Any]] = asyncio.get_running_loop().create_future()
            self._gathered[kind].append((items, answer))
            if len(self._gathered[kind]) == 1:
                await asyncio.shield(self._answer_all(kind, work))
            return await answer

    async def _answer_all(self, kind: Hashable, work: Callable[[list[Any]], list[Any]]) -> None:
        async with self._turn:
            await asyncio.sleep(_GATHERING_SECONDS)
            batch = self._gathered.pop(kind)
            try:
                results = iter(await asyncio.to_thread(work, [item for items, _ in batch for item in items]))
            except Exception as error:
                for _, answer in batch:
                    answer.set_exception(error)
            else:
                for items, answer in batch:
                    answer.set_result(list(islice(results, len(items))))

    @contextmanager
    def _place(self) -> Iterator[None]:
        if self._waiting >= MAX_WAITING:
            raise HTTPException(503, "The queue is full: try again in a moment.", {"Retry-After": "1"})
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1
