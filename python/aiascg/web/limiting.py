"""A limit on how often each caller may ask."""

import time

from aiascg.workflow.hosted.uploads import BusyError

_MOST_CALLERS = 10_000


class RateLimit:
    """A caller may use a minute's share at once, and regains it evenly. Only the event loop's thread uses it."""

    def __init__(self, per_minute: int) -> None:
        self._cost = 60 / per_minute
        self._rested: dict[str, float] = {}  # when each caller will have its whole share again

    def take(self, caller: str) -> None:
        now = time.monotonic()
        rested = max(self._rested.pop(caller, now), now)
        is_spent = rested + self._cost > now + 60.001
        self._rested[caller] = rested if is_spent else rested + self._cost
        if len(self._rested) > _MOST_CALLERS:
            del self._rested[next(iter(self._rested))]
        if is_spent:
            raise BusyError("too-many-requests", "Too many requests. Wait a few seconds.", "请求过于频繁。请稍候几秒。")
