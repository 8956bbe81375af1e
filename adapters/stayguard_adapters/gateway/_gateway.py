"""The `Channel` over the paths."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from typing import Final, Self

from attrs import evolve

from stayguard import desk_mode

from .._channels.refusals import booking_refusal, text_refusal
from ..ports import (
    AdapterError,
    Channel,
    ChannelStatus,
    Listing,
    Night,
    Reservation,
    SendOutcome,
    Thread,
    ThreadHead,
)
from ._file import ROLES, read_file
from ._records import Dialect
from ._roles import AgentBrowser, DevTools, Endpoint, Operation, Playwright, Reader
from ._router import Router

_NEEDED_TO_ANSWER: Final[tuple[Operation, ...]] = ("inbox", "thread", "reservation", "send")


class Gateway(Channel):
    """A `Channel`. Set `same_message_ids` only if all paths give a message the same id."""

    # A time without an offset is refused, unless the file names a zone, which may be wrong.
    clock_error_hours = 0

    def __init__(
        self,
        *,
        endpoint: Endpoint | Reader | None = None,
        agent_browser: AgentBrowser | DevTools | None = None,
        devtools: DevTools | None = None,
        playwright: Playwright | DevTools | None = None,
        same_message_ids: bool = False,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        given = zip(ROLES, (endpoint, agent_browser, devtools, playwright), strict=True)
        paths = {role: path for role, path in given if path is not None}
        self._router = Router(paths, same_message_ids, sleep)
        self._dialect = Dialect()
        self._first_opinions: dict[str, str] = {}
        self._prepared: str | None = None

    @classmethod
    def from_file(
        cls, path: str | os.PathLike[str], *, sleep: Callable[[float], None] = time.sleep
    ) -> Self:
        """Read a gateway file. It can name code to run, so trust it as you would a script."""
        arguments, dialect = read_file(Path(os.path.expanduser(path)))
        gateway = cls(**arguments, sleep=sleep)
        gateway._dialect = dialect
        if dialect.zone:
            gateway.clock_error_hours = Channel.clock_error_hours
        return gateway

    def __repr__(self) -> str:
        return f"Gateway({', '.join(self._router.paths)})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with ExitStack() as closing:
            for path in self._router.paths.values():
                closing.callback(path.close)

    def status(self) -> ChannelStatus:
        router = self._router
        checked = {role: self._fault_of(role) for role in router.paths}
        faults = {role: fault for role, fault in checked.items() if fault}
        problems = [f"{role}: {fault.message}" for role, fault in faults.items()]
        lacking = [each for each in _NEEDED_TO_ANSWER if not router.covering(each)]
        if lacking:
            problems.append(f"to answer guests, add {', '.join(lacking)} to a gateway role")
        # Reads go round an endpoint that is down, but not round one that says no.
        is_down = "endpoint" in faults and faults["endpoint"].code == "unavailable"
        paths = router.described(faults)
        mode = desk_mode(paths[1:] if is_down else paths)
        waits = is_down and "send" in router.covers["endpoint"]
        if mode == "sending" and (waits or "reservation" in lacking):
            mode = "read_only"
        is_alive = all(fault.code != "unhealthy_identity" for fault in faults.values())
        return ChannelStatus(mode, tuple(problems), identity_alive=is_alive)

    def _fault_of(self, role: str) -> AdapterError | None:
        if role != "endpoint":
            return self._router.identity_fault(role)
        now = datetime.now(UTC)
        day = str(now.date())
        probes: dict[Operation, dict[str, str]] = {
            "listings": {},
            "inbox": {"since": now.isoformat(timespec="seconds")},
            "reservations": {"start": day, "end": day},
        }
        operation = next((each for each in probes if each in self._router.covers[role]), None)
        try:
            if operation:
                convert = getattr(self._dialect, operation)
                self._router.read_by(role, operation, convert, probes[operation])
        except AdapterError as error:
            return error
        return None

    def listings(self) -> Sequence[Listing]:
        return self._router.read("listings", self._dialect.listings)[1]

    def reservations(
        self,
        start: date,
        end: date,
        *,
        listing_id: str | None = None,
        changed_since: datetime | None = None,
    ) -> Sequence[Reservation]:
        arguments = {"start": str(start), "end": str(end)}
        if listing_id is not None:
            arguments["listing_id"] = listing_id
        if changed_since is not None:
            arguments["changed_since"] = changed_since.isoformat(timespec="seconds")
        _, found = self._router.read("reservations", self._dialect.reservations, **arguments)
        return [
            each
            for each in {each.id: each for each in found}.values()  # Pages may overlap.
            if each.check_out >= start and each.check_in <= end
            if listing_id in {None, each.listing_id}
        ]

    def reservation(self, reservation_id: str) -> Reservation:
        convert = partial(self._dialect.reservation, wanted=reservation_id)
        role, found = self._router.read("reservation", convert, reservation_id=reservation_id)
        self._first_opinions[reservation_id] = role
        return found

    def second_opinions(self, reservation_id: str) -> Sequence[Reservation]:
        """Read it once by each live path but the one that last gave it. Failures are left out."""
        convert = partial(self._dialect.reservation, wanted=reservation_id)
        arguments = {"reservation_id": reservation_id}
        roles, opinions = self._router.covering("reservation"), []
        for role in roles:
            is_other = role != self._first_opinions.get(reservation_id, roles[0])
            if is_other and not self._router.identity_fault(role):
                with suppress(AdapterError):
                    opinions.append(self._router.read_by(role, "reservation", convert, arguments))
        return opinions

    def inbox(self, since: datetime) -> Sequence[ThreadHead]:
        moment = since.isoformat(timespec="seconds")
        _, heads = self._router.read("inbox", self._dialect.inbox, since=moment)
        newest = {head.thread_id: head for head in sorted(heads, key=lambda head: head.last_at)}
        return list(newest.values())  # Not cut at `since`: a page may round its times down.

    def thread(self, thread_id: str) -> Thread:
        _, (reservation_id, messages) = self._router.read(
            "thread", self._dialect.thread, thread_id=thread_id
        )
        reservation = evolve(self.reservation(reservation_id), thread_id=thread_id)
        return Thread(thread_id, reservation, messages)

    def calendar(self, listing_id: str, start: date, end: date) -> Sequence[Night]:
        arguments = {"listing_id": listing_id, "start": str(start), "end": str(end)}
        _, nights = self._router.read("calendar", self._dialect.calendar, **arguments)
        by_day = {night.day: night for night in nights if start <= night.day < end}
        return [by_day[day] for day in sorted(by_day)]

    def refusal(self, reservation: Reservation, text: str) -> str | None:
        if not self._router.covering("send"):
            return "no gateway path can send; add send to a role, or answer in the channel's app"
        if reservation.channel == "ical":
            return "this entry has no guest to write to; answer where the stay was booked"
        return text_refusal(text) or booking_refusal(reservation, text)

    def prepare_send(self) -> None:
        self._prepared = None
        self._prepared = self._send_role()

    def _send_role(self) -> str:
        # A send that cannot be read back is not made.
        self._router.choose("thread")
        self._router.choose("reservation")
        return self._router.choose("send")

    def send(self, thread_id: str, text: str) -> SendOutcome:
        """Make one call on one path. Whatever comes of it, no other path is tried."""
        prepared, self._prepared = self._prepared, None
        if refusal := text_refusal(text):
            return SendOutcome("refused", detail=refusal)
        try:
            role = prepared or self._send_role()
        except AdapterError as error:
            return SendOutcome("refused", detail=error.message)
        try:
            outcome = self._router.paths[role].send(thread_id, text)
        except Exception as error:  # noqa: BLE001  It may have gone out before the path broke.
            return SendOutcome("maybe_sent", detail=f"{role} raised {type(error).__name__}")
        if isinstance(outcome, SendOutcome) and outcome.event in {"accepted", "refused"}:
            return outcome
        detail = outcome.detail if isinstance(outcome, SendOutcome) else f"{role} gave no outcome"
        return SendOutcome("maybe_sent", detail=detail)
