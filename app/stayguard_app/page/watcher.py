"""Syncing in the background, so that no request waits for the channel or the model."""

import threading
from typing import Final

from stayguard import StayguardError

from ..desk import Desk
from ..desk.views import Status

_CLOSE_SECONDS: Final = 2


class Watcher:
    """`status` and `problems` are those of the last pass."""

    def __init__(self, desk: Desk, seconds: float) -> None:
        self._desk, self._seconds = desk, seconds
        self.status: Status | None = None
        self.problems: tuple[str, ...] = ()
        self._turn = threading.Condition()
        self._asked, self._answered, self._is_closed = 1, 0, False
        # A model may take minutes, and a pass that is cut off loses nothing.
        self._thread = threading.Thread(target=self._run, name="sync", daemon=True)
        self._thread.start()

    @property
    def is_busy(self) -> bool:
        return self._answered < self._asked

    def check_now(self, patience: float) -> None:
        """Ask for a pass that starts from now, and wait up to `patience` seconds for its end."""
        with self._turn:
            self._asked = asked = self._asked + 1
            self._turn.notify_all()
            self._turn.wait_for(lambda: self._answered >= asked, patience)

    def close(self) -> None:
        with self._turn:
            self._is_closed = True
            self._turn.notify_all()
        self._thread.join(_CLOSE_SECONDS)

    def _run(self) -> None:
        while not self._is_closed:
            asked = self._asked
            self.problems = self._sync()
            with self._turn:
                self._answered = asked
                self._turn.notify_all()
                self._turn.wait_for(lambda: self._is_closed or self.is_busy, self._seconds)

    def _sync(self) -> tuple[str, ...]:
        try:
            problems = self._desk.sync().problems
            self.status = self._desk.report_status()
        except StayguardError as error:
            return (error.message,)
        except Exception as error:  # noqa: BLE001 - Or the inbox would stand still without a word.
            return (f"the sync failed with {type(error).__name__}",)
        alarms = (each.message for each in self.status.escalations if each.thread_id is None)
        return tuple(dict.fromkeys([*problems, *self.status.problems, *alarms]))
