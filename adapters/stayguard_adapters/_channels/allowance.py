"""What is left of a vendor's rate limit, as its own answers tell it."""

import math
import threading
from collections.abc import Callable
from datetime import datetime

from ..ports import AdapterError


class Allowance:
    def __init__(
        self,
        vendor: str,
        *,
        window: float,
        max_wait: float,
        now: Callable[[], datetime],
        sleep: Callable[[float], None],
    ) -> None:
        self._vendor, self._window, self._max_wait = vendor, window, max_wait
        self._now, self._sleep = now, sleep
        self._lock = threading.Lock()
        self._remaining = self._ends = 0.0
        self._cost = 1.0

    def is_known(self) -> bool:
        return self._now().timestamp() < self._ends

    def note(self, remaining: float, seconds: float, cost: float | None = None) -> None:
        # Vendors count in whole seconds, so one more is needed to be past the window's end.
        ends = self._now().timestamp() + min(max(seconds, 0), self._window) + 1
        with self._lock:
            # Answers to several threads arrive in any order; within a window, credit only falls.
            is_same_window = self.is_known() and abs(ends - self._ends) < 2
            self._remaining = min(remaining, self._remaining) if is_same_window else remaining
            self._ends, self._cost = ends, cost or self._cost

    def wait_for(self, credits: float) -> None:
        self._take(0, keep=credits, max_wait=self._max_wait)

    def spend(self, *, keep: float = 0, may_wait: bool = True) -> None:
        """Count one request, which must leave `keep` credits."""
        self._take(1, keep=keep, max_wait=self._max_wait if may_wait else 0)

    def spent(self) -> AdapterError:
        seconds = max(1, math.ceil(self._ends - self._now().timestamp()))
        return AdapterError(
            "rate_limited",
            f"{self._vendor}'s rate limit is used up; try again in {seconds} "
            f"second{'s' * (seconds > 1)}",
        )

    def _take(self, requests: int, *, keep: float, max_wait: float) -> None:
        with self._lock:
            ends = self._ends
            wait = ends - self._now().timestamp()
            # A vendor serves any request while some credit is left, whatever it then costs.
            needed = keep + requests * (self._cost if keep else 0)
            if wait <= 0 or (self._remaining >= needed and self._remaining > 0):
                self._remaining -= requests * min(self._cost, 1)
                return
        if wait > max_wait:
            raise self.spent()
        self._sleep(wait)
        with self._lock:
            if self._ends == ends:
                self._ends = 0
