"""A clock that only moves when someone sleeps on it."""

import threading
from datetime import UTC, datetime, timedelta


class FakeClock:
    """Hand `now` to the account and the adapter, and `sleep` to the adapter."""

    def __init__(self, start: datetime = datetime(2027, 1, 15, 9, 30, tzinfo=UTC)) -> None:
        self._now = start
        self._lock = threading.Lock()
        self.slept = 0.0

    def now(self) -> datetime:
        return self._now

    def sleep(self, seconds: float) -> None:
        with self._lock:
            self._now += timedelta(seconds=seconds)
            self.slept += seconds
