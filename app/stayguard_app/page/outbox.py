"""Approved replies on their way. The host moves on while each is sent and verified."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from typing import Final

from attrs import define, field, frozen

from stayguard import Finding, StayguardError

from ..desk import Desk

_CONFIRMED_SHOWS: Final = timedelta(seconds=30)
_AT_ONCE: Final = 8


@define
class _Job:
    draft_id: str
    guest: str = field(repr=False)
    sends_before: int
    ended_at: datetime | None = None
    refusals: tuple[Finding, ...] = ()


@frozen
class Delivery:
    """`state` is a claim's, `sending` before there is one, or `not_sent` if there will be none."""

    thread_id: str
    guest: str = field(repr=False)
    state: str


class Outbox:
    """It only reports. That a reply goes out once is the ledger's doing."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._pool = ThreadPoolExecutor(_AT_ONCE, "send")
        self._lock = threading.Lock()
        self._jobs: dict[str, _Job] = {}

    def close(self) -> None:
        self._pool.shutdown()

    def send(self, thread_id: str, draft_id: str, guest: str, sends_before: int) -> None:
        with self._lock:
            self._jobs[thread_id] = job = _Job(draft_id, guest, sends_before)
        self._pool.submit(self._send, job)

    def is_sending(self, thread_id: str) -> bool:
        job = self._jobs.get(thread_id)
        return job is not None and job.ended_at is None

    @property
    def is_busy(self) -> bool:
        return any(map(self.is_sending, list(self._jobs)))

    def refusals(self, thread_id: str) -> tuple[Finding, ...]:
        job = self._jobs.get(thread_id)
        return job.refusals if job else ()

    def forget(self, thread_id: str) -> None:
        """Drop the news of a finished send, on which the host has acted."""
        with self._lock:
            if not self.is_sending(thread_id):
                self._jobs.pop(thread_id, None)

    def deliveries(self) -> Iterator[Delivery]:
        with self._lock:
            jobs = list(self._jobs.items())
        for thread_id, job in jobs:
            ended_at = job.ended_at  # Before the claims, which may be written meanwhile.
            sends = self._desk.review(thread_id).sends[job.sends_before :]
            state = sends[-1].state if sends else "not_sent" if ended_at else "sending"
            is_old = ended_at and abs(self._desk.now() - ended_at) > _CONFIRMED_SHOWS
            if sends and is_old and not (sends[-1].needs_person or state == "attempted"):
                self.forget(thread_id)
            else:
                yield Delivery(thread_id, job.guest, state)

    def _send(self, job: _Job) -> None:
        try:
            job.refusals = self._desk.send_reply(job.draft_id).refusals
        except Exception as error:  # noqa: BLE001 - No caller is left; the host must be told.
            cause = error.message if isinstance(error, StayguardError) else type(error).__name__
            job.refusals = (Finding("error", None, None, cause),)
        job.ended_at = self._desk.now()
