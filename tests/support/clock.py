from datetime import datetime, timedelta


class Clock:
    """A clock that moves only when it is told to."""

    def __init__(self, now="2027-03-01T09:00:00+08:00"):
        self.set(now)

    def __call__(self):
        return self.now

    def set(self, now):
        self.now = datetime.fromisoformat(now) if isinstance(now, str) else now

    def advance(self, **period):
        self.now += timedelta(**period)
