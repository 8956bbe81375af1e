"""The parts that every verb works with, and the one way in which a thread is read."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Final

from attrs import define, evolve, field

import stayguard
from stayguard import House, Stay, StayguardError
from stayguard_adapters.ledger import AuditEntry, KnownThread, Ledger
from stayguard_adapters.ports import AdapterError, Channel, Model, Reservation, Thread, ThreadHead

from ._home import Home
from ._threads import tidy

# Showing a thread may use a look at the day's other stays that is this old. A send never does.
_TURNOVER_MEMORY: Final = timedelta(minutes=5)
# For this long, a channel's inbox may be ahead of what a read of the thread shows.
_READ_LAG: Final = timedelta(minutes=15)


@define
class Office:
    channel: Channel
    ledger: Ledger
    homes: Mapping[str, Home]
    model: Model | None
    notify: Callable[[str, str], object] | None
    now: Callable[[], datetime]
    sleep: Callable[[float], object]
    grace_days: int
    keep_days: int
    # The channel's unreadable rows that a sync has reported.
    reported_rows: set[str] = field(factory=set, init=False)
    _houses: dict[str, tuple[str, House]] = field(factory=dict, init=False, repr=False)
    _turnovers: dict[str, tuple[datetime, list[Any]]] = field(factory=dict, init=False)

    def entry(self, event: str, thread_id: str | None = None, detail: str = "") -> AuditEntry:
        return AuditEntry(self.now(), event, thread_id, detail)

    def listing_name(self, listing_id: str | None) -> str:
        home = self.homes.get(listing_id or "")
        return home.name if home else listing_id or ""

    def today(self, listing_id: str | None) -> date:
        home = self.homes.get(listing_id or "")
        return stayguard.local_day(self.now(), home.time_zone if home else UTC)

    def house(self, home: Home) -> House:
        return self.parsed(f"home {home.listing_id}", home.markdown())

    def parsed(self, name: str, markdown: str) -> House:
        parsed = self._houses.get(name)
        if parsed is None or parsed[0] != markdown:
            parsed = self._houses[name] = markdown, stayguard.parse_house(markdown)
        return parsed[1]

    def with_currency(self, reservation: Reservation) -> Reservation:
        home = self.homes.get(reservation.listing_id)
        currency = reservation.currency or (home.currency if home else None)
        return evolve(reservation, currency=currency)

    def stay(self, reservation: Reservation) -> Stay:
        notes = self.ledger.stay_notes(reservation.id)
        home = self.homes.get(reservation.listing_id)
        status, registers = reservation.status, home is None or home.registers_guests
        return Stay(
            reservation.check_in,
            reservation.check_out,
            # What is not known to be a booking keeps the codes closed, as an inquiry does.
            "inquiry" if status == "blocked" or status == "unknown" else status,
            "done" if notes.registered else "pending" if registers else "not_required",
            notes.codes,
        )

    def holds_codes(self, home: Home, reservation: Reservation, stay: Stay, *, live: bool) -> bool:
        now = self.now().astimezone(home.time_zone)
        until, today = home.hold_codes_until, now.date()
        if until is None or today != stay.check_in or now.time() >= until:
            return False  # Whatever the other stays are, so no request is spent on them.
        known = self._turnovers.get(home.listing_id)
        if live or not known or known[0].date() != today or now - known[0] > _TURNOVER_MEMORY:
            try:
                others = self.channel.reservations(today, today, listing_id=home.listing_id)
            except AdapterError:
                return True  # The last guest may still be inside.
            known = self._turnovers[home.listing_id] = now, [as_booking(each) for each in others]
        return stayguard.codes_held(
            stay, now, until.isoformat("minutes"), known[1], reservation_id=reservation.id
        )

    def read(self, thread_id: str) -> Thread:
        """Read the live thread, and remember it."""
        return self.remember(self.channel.thread(thread_id))

    def remember(self, thread: Thread, head: ThreadHead | None = None) -> Thread:
        """Keep a thread. `head` is the inbox row that was read before it, if there was one."""
        thread = tidy(thread)
        known = self.ledger.thread(thread.id)
        version = head.version if head else known.read_version if known else None
        reservation = thread.reservation
        times = [message.sent_at for message in thread.messages]
        head = head or (known.head if known else None)
        if head is None:
            version = ""
            head = ThreadHead(thread.id, version, max(times, default=self.now()))
        is_ahead = all(head.last_at > each for each in times)
        read_again = is_ahead and bool(head.version) and self.now() - head.last_at < _READ_LAG
        head = evolve(head, last_at=max([head.last_at, *times]), reservation_id=reservation.id)
        until = known.keep_until if known else None
        fresh = KnownThread(head, thread, version, keep_until=until, read_again=read_again)
        if any(each.sender == "guest" for each in thread.messages[-1:]):
            fresh = kept_for_stay(fresh, reservation)
        if fresh != known:
            self.ledger.put_thread(fresh)
        return thread

    def keep_in_inbox(self, thread: Thread) -> None:
        known = self.ledger.thread(thread.id)
        if known and (kept := kept_for_stay(known, thread.reservation)) != known:
            self.ledger.put_thread(kept)

    def alert(self, name: str, title: str, body: str) -> bool:
        """Notify the host once of the event `name`. Give False if that is still to be done."""
        if self.notify is None or self.ledger.mark(f"notified {name}"):
            return True
        with suppress(StayguardError, OSError):
            if self.notify(title, body) is not False:
                self.ledger.put_mark(f"notified {name}", self.now().isoformat())
                return True
        return False


def kept_for_stay(known: KnownThread, reservation: Reservation) -> KnownThread:
    return evolve(known, keep_until=datetime.combine(reservation.check_out, time(), UTC))


def as_booking(reservation: Reservation) -> dict[str, Any]:
    keys = ("id", "check_in", "check_out", "status", "unit")
    return {key: getattr(reservation, key) for key in keys}
