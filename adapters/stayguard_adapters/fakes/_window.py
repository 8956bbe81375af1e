"""A vendor's rate limit, on the account's clock."""

import math

from .account import Account


class Window:
    """`limit` credits for `seconds`, counted from the first call. None is no limit."""

    def __init__(self, account: Account, limit: float | None, seconds: int) -> None:
        self.limit = 10**9 if limit is None else limit
        self.remaining = self.limit
        self.ends = 0.0
        self._account = account
        self._seconds = seconds

    def spend(self, credits: float) -> bool:
        """Also the way to play the host's other tools."""
        with self._account.lock:
            now = self._account.now().timestamp()
            if now >= self.ends:
                self.remaining, self.ends = self.limit, math.floor(now) + self._seconds
            allowed = self.remaining > 0
            self.remaining = max(0, round(self.remaining - credits, 1))
            return allowed
