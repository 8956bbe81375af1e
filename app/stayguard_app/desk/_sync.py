"""One pass over the channel: read what has changed, draft for whoever waits, tell the host."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Final, TypeAlias

from attrs import define, evolve, field

from stayguard import StayguardError
from stayguard_adapters.ledger import KnownThread
from stayguard_adapters.ports import AdapterError, Thread

from ._advice import ADVICE
from ._calendar import calendars, other_reads
from ._case import Case, case_of
from ._claims import advance, is_overdue, needing_person, settle
from ._drafting import draft_with_model
from ._inbox import INBOX_SPAN, Entry, known_threads, ordered
from ._office import Office
from ._sending import alert_unsettled
from ._showing import escalation_codes
from .views import SyncReport

# Called with "reading" or "drafting", how many threads are done, and how many there are.
Progress: TypeAlias = Callable[[str, int, int], object]

# Channels show some messages late, and some write their times without a zone.
_OVERLAP: Final = timedelta(days=1)
_HORIZON: Final = timedelta(days=730)
_FEEDS_EVERY: Final = timedelta(hours=1)
_FEED_DAYS: Final = timedelta(days=60)
_BATCH: Final = 50
# After this many failures in a row the other side is down, and each try would only cost time.
_GIVE_UP_AFTER: Final = 3


def last_sync(office: Office, name: str = "synced") -> datetime | None:
    mark = office.ledger.mark(name)
    return datetime.fromisoformat(mark) if mark else None


@define
class Sync:
    office: Office
    progress: Progress
    problems: list[str] = field(factory=list)
    read: int = 0
    drafted: int = 0

    def run(self) -> SyncReport:
        self.refresh()
        with self._reported("the calendar feeds"):
            self._compare_feeds()
        places = ordered(self.office)
        # Before the drafts, which can take minutes: an emergency does not wait for a model.
        for entry, place in places:
            self._alert(entry, is_emergency="emergency" in place.topics)
        waiting = [entry for entry, place in places if place.waiting]
        self._draft(waiting)
        problems = tuple(dict.fromkeys(self.problems))
        return SyncReport(self.read, self.drafted, len(waiting), problems)

    def refresh(self) -> None:
        office, started = self.office, self.office.now()
        last = last_sync(office)
        since = max(min(last, started) - _OVERLAP, started - INBOX_SPAN) if last else None
        heads = office.channel.inbox(since or started - INBOX_SPAN)
        for head in heads:
            known = office.ledger.thread(head.thread_id)
            if known is None or known.head.version != head.version:
                office.ledger.put_thread(evolve(known, head=head) if known else KnownThread(head))
        with self._reported("changed reservations"):
            if since:
                self._follow_reservations(since)
            # Each change is on disk by now, so a later pass reads what this one cannot.
            office.ledger.put_mark("synced", started.isoformat())
        self._read_changed()
        for claim in office.ledger.unfinished_claims():
            if is_overdue(office, claim):
                advance(office, claim, "not_seen")

    @contextmanager
    def _reported(self, what: str) -> Iterator[None]:
        try:
            yield
        except StayguardError as error:
            if error.code == "storage":
                raise
            self.problems.append(f"{what}: {error.message}")

    def _follow_reservations(self, since: datetime) -> None:
        office, today = self.office, self.office.today(None)
        start, end = today - INBOX_SPAN, today + _HORIZON
        for changed in office.channel.reservations(start, end, changed_since=since):
            known = office.ledger.thread(changed.thread_id) if changed.thread_id else None
            if known and known.thread and known.thread.reservation != changed:
                # The list may lag behind the thread's own read, so that is asked for again.
                office.ledger.put_thread(evolve(known, read_version=None))

    def _read_changed(self) -> None:
        office = self.office
        unfinished = {claim.thread_id for claim in office.ledger.unfinished_claims()}
        due = [
            known
            for known in known_threads(office)
            if known.head.reservation_id is not None
            if known.read_version != known.head.version
            or (known.head.thread_id in unfinished and self._awaits_message(known))
        ]
        # Newest first, and those that failed before last, so that they never hold up the rest.
        due.sort(key=lambda each: (each.problem is not None, -each.head.last_at.timestamp()))
        failures = 0
        batch: dict[str, Thread] = {}
        for index, known in enumerate(due):
            self.progress("reading", index, len(due))
            if index % _BATCH == 0:
                batch = {}
                with suppress(AdapterError):
                    ids = [each.head.thread_id for each in due[index : index + _BATCH]]
                    batch = dict(office.channel.threads(ids))
            code = self._read_one(known, batch.get(known.head.thread_id))
            failures = failures + 1 if code == "unavailable" else 0
            is_down = failures >= _GIVE_UP_AFTER and not self._channel_answers()
            if code in {"rate_limited", "unhealthy_identity"} or is_down:
                self.problems.append(f"{len(due) - index} threads are left for the next sync")
                break
        self.progress("reading", len(due), len(due))

    def _channel_answers(self) -> bool:
        return self.office.channel.status().mode != "unavailable"

    def _awaits_message(self, known: KnownThread) -> bool:
        claims = self.office.ledger.claims(known.head.thread_id)
        open_claims = (*claims[-1:], *needing_person(claims))
        return any(claim.state in {"attempted", "unconfirmed"} for claim in open_claims)

    def _read_one(self, known: KnownThread, thread: Thread | None) -> str | None:
        """Give the code of the error, if there is one."""
        office, thread_id = self.office, known.head.thread_id
        try:
            thread = thread or office.channel.thread(thread_id)
            office.remember(thread, known.head)
            settle(office, thread)
            other_reads(office, thread.reservation)
        except StayguardError as error:
            if error.code == "storage":
                raise
            self.problems.append(f"thread {thread_id}: {error.message}")
            newest = office.ledger.thread(thread_id) or known
            office.ledger.put_thread(evolve(newest, problem=error.message))
            return error.code
        self.read += 1
        return None

    def _compare_feeds(self) -> None:
        office, now = self.office, self.office.now()
        homes = [home for home in office.homes.values() if home.feeds]
        last = last_sync(office, "feeds compared")
        if not homes or (last and abs(now - last) < _FEEDS_EVERY):
            return
        start = office.today(None)
        for calendar in calendars(office, homes, start, start + _FEED_DAYS, with_prices=False):
            self.problems += (f"{calendar.listing}: {each}" for each in calendar.problems)
            for flag in calendar.flags:
                if flag.code in {"dates_disagree", "double_booking"}:
                    body = f"Night of {flag.day}. {ADVICE[flag.code]}"
                    self.problems.append(f"{calendar.listing}: {body}")
                    about = " ".join(flag.reservation_ids) or flag.day
                    name = f"{flag.code} {calendar.listing_id} {about}"
                    office.alert(name, f"{calendar.listing}: check the calendar", body)
        office.ledger.put_mark("feeds compared", now.isoformat())

    def _alert(self, entry: Entry, *, is_emergency: bool) -> None:
        office, head = self.office, entry.known.head
        if office.notify is None:
            return
        listing = office.listing_name(entry.listing_id) or "A guest"
        done = [
            alert_unsettled(office, claim, entry.listing_id or "")
            for claim in needing_person(entry.claims)
        ]
        if is_emergency:
            last = max(each.sent_at for each in entry.messages if each.sender == "guest")
            name = f"emergency {head.thread_id} {last.timestamp()}"
            body = f"Thread {head.thread_id}. Read the guest's message now."
            done.append(office.alert(name, f"{listing}: possible emergency", body))
        for code in escalation_codes(office, head.reservation_id or "", entry.claims):
            if code not in {"unconfirmed", "failed"}:
                body = f"Thread {head.thread_id}. {ADVICE[code]}"
                done.append(office.alert(f"{code} {head.thread_id}", f"{listing}: look", body))
        if not all(done):
            self.problems.append("a notification could not be sent; check its address")

    def _draft(self, waiting: Sequence[Entry]) -> None:
        office, failures = self.office, 0
        if office.model is None:
            return
        for index, entry in enumerate(waiting):
            self.progress("drafting", index, len(waiting))
            thread_id = entry.known.head.thread_id
            known = office.ledger.thread(thread_id)
            if not known or not known.thread or known.read_version != known.head.version:
                continue
            with self._reported(f"thread {thread_id}"):
                case = case_of(office, known.thread, office.ledger.claims(thread_id), live=False)
                if self._wants_draft(case):
                    try:
                        self.drafted += draft_with_model(case, None) is not None
                        failures = 0
                    except AdapterError as error:
                        self.problems.append(f"the model: {error.message}")
                        failures += error.code != "bad_answer"
            if failures >= _GIVE_UP_AFTER:
                break
        self.progress("drafting", len(waiting), len(waiting))

    def _wants_draft(self, case: Case) -> bool:
        if case.house is None:
            self.problems.append(f"thread {case.thread.id}: {case.obstacles[0].message}")
        last = max(reversed(case.thread.messages), key=lambda each: each.sent_at)
        is_claimed = any(claim.answers == case.answers for claim in case.claims)
        if case.obstacles or case.is_over or is_claimed or last.sender == "host":
            return False
        draft = case.draft
        # The host's own words are never replaced, however stale.
        return draft is None or (draft.author != "host" and bool(case.staleness(draft)[0]))
