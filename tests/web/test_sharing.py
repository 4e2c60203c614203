"""How requests share the server."""

import asyncio
import os
import signal
import threading
from concurrent.futures import BrokenExecutor
from contextlib import suppress

import pytest

from aiascg.model.errors import NotFoundError
from aiascg.web.turns import Turns
from aiascg.workflow.hosted.processes import Workers
from aiascg.workflow.showing import load


def test_work_that_outlasts_its_turn_holds_up_nobody():
    async def both():
        turns, done = Turns(), threading.Event()
        return await asyncio.gather(turns.run(lambda: done.wait(30)), turns.run(done.set))

    assert asyncio.run(both()) == [True, None]


def test_workers_pass_on_refusals_and_are_replaced_when_killed(site):
    workers = Workers(site.workspace)
    try:
        with pytest.raises(NotFoundError, match="no contract named “absent”"):
            workers.submit(load, "absent").result()
        waiting = workers.submit(getattr, "path")
        assert waiting.result() == site.workspace.path
        (worker, *_) = workers._pool._processes.values()
        os.kill(worker.pid, signal.SIGKILL)
        worker.join()
        with suppress(BrokenExecutor):  # a request that meets the death fails, and only that one
            workers.submit(getattr, "path").result()
        assert workers.submit(getattr, "path").result() == site.workspace.path
    finally:
        workers.close()
