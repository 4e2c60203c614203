"""Requests work one after another, in the order in which they came."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from fastapi.concurrency import run_in_threadpool

T = TypeVar("T")

_TURN_SECONDS = 0.02


class Turns:
    """Threads that run together pass the GIL around at every query, which doubles what each request costs.

    Work that outlasts its turn goes on beside the next, so that a long edit or a slow node holds up nobody.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, work: Callable[[], T]) -> T:
        async with self._turn:
            task = asyncio.ensure_future(run_in_threadpool(work))
            await asyncio.wait([task], timeout=_TURN_SECONDS)
        return await task
