"""The desk's verbs. Each front end calls these and nothing else."""

import time
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, date, datetime
from typing import Self

from attrs import evolve

import stayguard
from stayguard import StayguardError
from stayguard_adapters.ledger import AuditEntry, Ledger
from stayguard_adapters.ports import Channel, Model

from . import _deciding, _drafting, _reports, _sending
from ._calendar import as_range, calendars
from ._case import open_case
from ._home import Home
from ._inbox import inbox_rows, ordered
from ._office import Office
from ._reading import Progress, Reading
from ._showing import house_facts, thread_view
from ._sync import Sync
from .views import (
    BookingSummary,
    Calendar,
    Decision,
    Duplicate,
    InboxRow,
    Lookup,
    Send,
    SendResult,
    Status,
    SyncReport,
    ThreadView,
)


class Desk:
    """One channel account's guests. Many threads and processes may share one ledger.

    The methods down to `sync` are safe to offer to an agent: they show no closed door code and
    cannot approve. Those from `review` on speak for a person; never let a model call them.
    """

    def __init__(
        self,
        channel: Channel,
        ledger: Ledger,
        homes: Iterable[Home],
        *,
        model: Model | None = None,
        notify: Callable[[str, str], object] | None = None,
        grace_days: int = 2,
        keep_days: int = 90,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        """`notify(title, body)` gets no guest's name or words. It may give False for "not sent".

        `sync` deletes what is stored of a thread `keep_days` after its stay and its last message.
        """
        by_id = {home.listing_id: home for home in homes}
        self._office = Office(
            channel, ledger, by_id, model, notify, now, sleep, grace_days, keep_days
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the channel and the ledger."""
        try:
            self._office.channel.close()
        finally:
            self._office.ledger.close()

    def check_inbox(self, *, live: bool = True, limit: int | None = None) -> tuple[InboxRow, ...]:
        """List the threads, most urgent first. Never drafts or sends."""
        if live:
            Reading(self._office).refresh()
        return inbox_rows(self._office, ordered(self._office)[:limit])

    def read_thread(self, thread_id: str) -> ThreadView:
        """Read the live thread, with the guest's intent and the draft's checks."""
        return thread_view(open_case(self._office, thread_id, live=True), for_host=False)

    def read_house(self, thread_id: str) -> str:
        """Give the house file and the stay as a model gets them: no price, no closed code."""
        return house_facts(open_case(self._office, thread_id, live=True))

    def lookup_reservation(self, query: str) -> Lookup:
        """Find a reservation by its id, the channel's code for it, or the guest's name."""
        return _reports.look_up(self._office, query)

    def booking_summary(self, *, days: int = 30, listing_id: str | None = None) -> BookingSummary:
        """List current and coming stays by check-in."""
        homes = self._homes(listing_id)
        start, end = as_range(self._first_day(homes), days)
        return _reports.summarise(self._office, start, end, listing_id)

    def inspect_calendar(
        self, *, listing_id: str | None = None, start: date | None = None, days: int = 60
    ) -> tuple[Calendar, ...]:
        """Give each listing's spans and flags. Nothing is changed."""
        homes = self._homes(listing_id)
        first, end = as_range(start or self._first_day(homes), days)
        return tuple(calendars(self._office, homes, first, end, with_prices=True))

    def verify_sent(self, thread_id: str) -> tuple[Send, ...]:
        """Re-read the thread, and give the state of every send in it."""
        return self.read_thread(thread_id).sends

    def draft_reply(
        self, thread_id: str, *, intent: str | None = None, text: str | None = None
    ) -> ThreadView:
        """Have the model draft a reply, or store an agent's `text`, which counts as a model's."""
        if intent is not None and text is not None:
            raise StayguardError("invalid_input", "give an intent or a text, not both")
        case = open_case(self._office, thread_id, live=True)
        _drafting.draft_for_agent(case, intent, text)
        return thread_view(case, for_host=False)

    def send_reply(self, draft_id: str) -> SendResult:
        """Re-read, check, claim, send once and verify a draft that a person has approved."""
        return _sending.send(self._office, draft_id)

    def report_status(self) -> Status:
        """Give the mode, and everything that waits for a person."""
        return _reports.status(self._office)

    def dedupe_check(self, thread_id: str, text: str) -> Duplicate:
        """Tell whether this text may already have gone to this thread, by the ledger.

        A text with a code that is closed by now counts as not sent, or a guess could be tested.
        """
        key = stayguard.dedupe_key(thread_id, text)
        tries = [claim for claim in self._office.ledger.claims(thread_id) if claim.key == key]
        if not tries or open_case(self._office, thread_id, live=False).holds_closed_code(text):
            return Duplicate(key, False, None, None)
        may_be_out = any(claim.state != "failed" for claim in tries)
        return Duplicate(key, may_be_out, tries[-1].state, tries[-1].attempted_at)

    def check_operation(self, operation: str) -> Decision:
        """Refuse a mutation or an unknown operation, and hand it to the host."""
        return _reports.check_operation(self._office, operation)

    def sync(self, *, progress: Progress = lambda *_: None) -> SyncReport:
        """Read what has changed, notify, and draft for every waiting thread. Never sends."""
        return Sync(Reading(self._office, progress)).run()

    def review(self, thread_id: str, *, live: bool = False) -> ThreadView:
        """Show a thread to the host, codes included. Without `live` it is as last read."""
        return thread_view(open_case(self._office, thread_id, live=live), for_host=True)

    def save_draft(
        self, thread_id: str, text: str, *, seen: str, based_on: str | None, keep: bool = False
    ) -> ThreadView:
        """Store the host's edit of the draft `based_on`, or with None a reply of their own.

        An edit of a stale draft stays stale until the host, having read the news, says to `keep`.
        """
        case = open_case(self._office, thread_id, live=False)
        _drafting.draft_by_host(case, text, seen, based_on, keep=keep)
        return thread_view(case, for_host=True)

    def redraft(self, thread_id: str, *, intent: str | None = None) -> ThreadView:
        """Have the model replace any draft, the host's own too."""
        case = open_case(self._office, thread_id, live=False)
        _drafting.draft_with_model(case, intent)
        return thread_view(case, for_host=True)

    def approve(
        self,
        draft_id: str,
        *,
        seen: str,
        confirmed_prices: Sequence[str] = (),
        allow: Sequence[str] = (),
        by: str = "program",
    ) -> Decision:
        """Record a person's approval of a draft in the view `seen`. It allows one send call.

        `confirmed_prices` are the texts of the draft's `prices`, and `allow` the codes of its
        `needs`, that the person has each agreed to. `by` names the front end in the audit trail.
        """
        return _sending.approve(self._office, draft_id, seen, confirmed_prices, allow, by)

    def dismiss(self, thread_id: str, *, seen: str) -> Decision:
        """Say that the thread needs nothing more: no reply, and no retry of an unsettled send."""
        return _deciding.dismiss(self._office, thread_id, seen)

    def note_stay(
        self,
        reservation_id: str,
        *,
        registered: bool | None = None,
        codes: Sequence[str] | None = None,
    ) -> None:
        """Mark a stay as registered, or set the door codes that belong to it alone."""
        office = self._office
        reservation = office.channel.reservation(reservation_id)
        notes = evolve(office.ledger.stay_notes(reservation.id), check_out=reservation.check_out)
        changes = []
        if registered is not None:
            notes = evolve(notes, registered=registered)
            changes.append("registered" if registered else "not registered")
        if codes is not None:
            given = [codes] if isinstance(codes, str) else codes
            notes = evolve(notes, codes=tuple(filter(None, map(str.strip, given))))
            changes.append("own codes set" if notes.codes else "own codes removed")
        entry = office.entry("stay_noted", reservation.thread_id, ", ".join(changes))
        office.ledger.put_stay_notes(reservation.id, notes, entry)

    def audit_trail(
        self, *, thread_id: str | None = None, limit: int = 100, skip: int = 0
    ) -> Sequence[AuditEntry]:
        """List what happened, newest first."""
        return self._office.ledger.audit_trail(thread_id, limit, skip)

    @property
    def homes(self) -> tuple[Home, ...]:
        return tuple(self._office.homes.values())

    @property
    def has_model(self) -> bool:
        return self._office.model is not None

    def now(self) -> datetime:
        return self._office.now()

    def _homes(self, listing_id: str | None) -> Sequence[Home]:
        if listing_id is None:
            return self.homes
        if listing_id not in self._office.homes:
            known = ", ".join(self._office.homes) or "none"
            raise StayguardError("not_found", f"no listing has that id; the ids are: {known}")
        return [self._office.homes[listing_id]]

    def _first_day(self, homes: Sequence[Home]) -> date:
        days = (self._office.today(home.listing_id) for home in homes)
        return min(days, default=self._office.today(None))
