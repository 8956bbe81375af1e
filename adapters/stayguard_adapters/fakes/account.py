"""One host's account in memory, which any fake server can show."""

import itertools
import threading
from collections import Counter, deque
from collections.abc import Callable, Collection
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from attrs import evolve

from ..ports import BookingStatus
from . import _faults
from ._faults import QueuedRead, ReadFault, SendFault
from ._records import FakeListing, FakeMessage, FakeReservation, SendCall, Source


class Account:
    """Safe to change from any thread while a server runs. A thread's id is its reservation's."""

    def __init__(self, now: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self.now = now
        self.lock = threading.RLock()
        self.listings: dict[str, FakeListing] = {}
        self.reservations: dict[str, FakeReservation] = {}
        self.messages: dict[str, list[FakeMessage]] = {}
        # The guest's name for each thread that has no reservation.
        self.strangers: dict[str, str] = {}
        self.send_calls: list[SendCall] = []
        self.delivered: list[FakeMessage] = []
        # Runs when a send has arrived and is not yet answered: the place to kill the sender.
        self.on_send: Callable[[SendCall], None] | None = None
        # These rise with each change, so that a server can keep a sorted list between pages.
        self.reservation_changes = self.message_changes = 0
        self._ids = itertools.count(1001)
        self._send_faults: deque[tuple[SendFault, int | None]] = deque()
        self._read_faults: list[QueuedRead] = []

    def add_listing(
        self,
        name: str,
        *,
        time_zone: str = "Europe/Rome",
        check_in_time: time = time(15),
        check_out_time: time = time(10),
        currency: str = "EUR",
        units: int = 1,
        nightly_price: Decimal | None = Decimal(120),
    ) -> str:
        with self.lock:
            id = str(next(self._ids))
            self.listings[id] = FakeListing(
                id, name, time_zone, check_in_time, check_out_time, currency, units, nightly_price
            )
            return id

    def set_price(self, listing_id: str, day: date, price: Decimal | None) -> None:
        self.listings[listing_id].prices[day] = price

    def add_reservation(
        self,
        listing_id: str,
        check_in: date,
        check_out: date,
        *,
        guest: str = "Mia Tan",
        status: BookingStatus = "confirmed",
        channel: str = "airbnb",
        guests: int = 2,
        price: Decimal | None = Decimal(360),
        reference: str | None = None,
        unit: int = 1,
        at: datetime | None = None,
    ) -> str:
        """`at` is when it was booked."""
        with self.lock:
            id, at = str(next(self._ids)), at or self.now()
            self.reservations[id] = FakeReservation(
                id=id,
                listing_id=self.listings[listing_id].id,
                check_in=check_in,
                check_out=check_out,
                status=status,
                guest="" if status == "blocked" else guest,
                guests=guests,
                price=price,
                channel=channel,
                reference=f"HM{id}" if reference is None else reference,
                unit=unit,
                booked_at=at,
                changed_at=at,
            )
            self.messages[id] = []
            self.reservation_changes += 1
            return id

    def change_reservation(self, reservation_id: str, **changes: Any) -> None:
        with self.lock:
            old = self.reservations[reservation_id]
            self.reservations[reservation_id] = evolve(old, changed_at=self.now(), **changes)
            self.reservation_changes += 1

    def cancel_reservation(self, reservation_id: str) -> None:
        self.change_reservation(reservation_id, status="cancelled")

    def guest_writes(self, thread_id: str, text: str, *, at: datetime | None = None) -> str:
        """Give the message's id. An empty text is a photo."""
        return self._write(thread_id, "guest", text, at).id

    def host_writes(
        self, thread_id: str, text: str, *, template: bool = False, at: datetime | None = None
    ) -> str:
        """Write as the host does in the channel's own app, or as an automatic message."""
        return self._write(thread_id, "host", text, at, "Your stay" if template else "").id

    def add_note(
        self, thread_id: str, text: str, *, system: bool = False, at: datetime | None = None
    ) -> str:
        return self._write(thread_id, "system" if system else "note", text, at).id

    def stranger_writes(self, text: str, *, guest: str = "Sam Lee") -> str:
        """Open a thread that has no reservation, and give its id. Beds24 does not show these."""
        with self.lock:
            id = str(next(self._ids))
            self.strangers[id], self.messages[id] = guest, []
            self.guest_writes(id, text)
            return id

    def edit_message(self, thread_id: str, message_id: str, text: str) -> None:
        with self.lock:
            next(each for each in self.messages[thread_id] if each.id == message_id).text = text
            self.message_changes += 1

    def fail_send(self, fault: SendFault, *, reads: int | None = None) -> None:
        """Queue a fault for one send. A `late` message misses `reads` reads, or until `release`."""
        if fault not in _faults.SEND_FAULTS:
            raise ValueError(f"a send fault is one of {', '.join(_faults.SEND_FAULTS)}")
        self._send_faults.append((fault, reads))

    def fail_read(
        self, fault: ReadFault = "5xx", *, times: int | None = 1, thread_id: str | None = None
    ) -> None:
        """Fail the next read requests, or those for one thread's messages. None is for ever."""
        if fault not in _faults.READ_FAULTS:
            raise ValueError(f"a read fault is one of {', '.join(_faults.READ_FAULTS)}")
        with self.lock:
            self._read_faults.append(QueuedRead(fault, times, thread_id))

    def clear_faults(self) -> None:
        with self.lock:
            self._send_faults.clear()
            self._read_faults.clear()

    def release(self, thread_id: str | None = None) -> None:
        """Show the late messages of one thread, or of all."""
        with self.lock:
            for message in self.delivered if thread_id is None else self.messages[thread_id]:
                message.visible = True
            self.message_changes += 1

    # The rest is for servers.

    def _take_send(
        self, thread_id: str, text: str, *, admitted: bool = True, kept: str | None = None
    ) -> SendCall:
        """Record a send request. One that is `admitted` meets the next fault, or is delivered.

        `kept` is what the vendor leaves of the text.
        """
        with self.lock:
            fault, reads, message = None, None, None
            if admitted and thread_id in self.reservations:
                if self._send_faults:
                    fault, reads = self._send_faults.popleft()
                if _faults.delivers(fault):
                    shown = _faults.as_shown(text if kept is None else kept, fault)
                    message = self._write(thread_id, "host", shown, None)
                    message.visible, message.hidden_reads = fault != "late", reads
                    self.delivered.append(message)
            call = SendCall(thread_id, text, self.now(), fault, message)
            self.send_calls.append(call)
        if self.on_send:
            self.on_send(call)
        return call

    def _take_read_fault(self, thread_ids: Collection[str] = ()) -> ReadFault | None:
        with self.lock:
            self._read_faults = [each for each in self._read_faults if each.times != 0]
            for queued in self._read_faults:
                if queued.thread_id is None or queued.thread_id in thread_ids:
                    if queued.times is not None:
                        queued.times -= 1
                    return queued.fault
            return None

    def _count_read(self, thread_id: str) -> None:
        """Bring late messages one read nearer. Call it once, before a thread is shown."""
        with self.lock:
            for message in self.messages.get(thread_id, ()):
                if not message.visible and message.hidden_reads is not None:
                    message.visible = message.hidden_reads == 0
                    message.hidden_reads -= 1
                    self.message_changes += 1

    def _visible(self, thread_id: str) -> list[FakeMessage]:
        """Give a thread oldest first, with its notes."""
        with self.lock:
            shown = [each for each in self.messages.get(thread_id, ()) if each.visible]
        return sorted(shown, key=lambda each: each.sent_at)

    def _occupancy(self, listing_id: str) -> Counter[date]:
        """Count the stays and blocks that hold each night."""
        with self.lock:
            return Counter(
                each.check_in + timedelta(night)
                for each in self.reservations.values()
                if each.listing_id == listing_id and each.status in {"confirmed", "blocked"}
                for night in range((each.check_out - each.check_in).days)
            )

    def _write(
        self, thread_id: str, source: Source, text: str, at: datetime | None, subject: str = ""
    ) -> FakeMessage:
        with self.lock:
            id = str(next(self._ids))
            message = FakeMessage(id, thread_id, source, text, at or self.now(), subject)
            self.messages[thread_id].append(message)
            self.message_changes += 1
            return message
