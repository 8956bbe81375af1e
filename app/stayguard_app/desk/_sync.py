"""One pass over the channel: read what has changed, draft for whoever waits, tell the host."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Final

from attrs import define, field

from stayguard import InboxRow
from stayguard_adapters.ports import AdapterError

from ._advice import ADVICE
from ._calendar import calendars
from ._case import Case, case_of
from ._claims import needing_person
from ._drafting import draft_with_model
from ._forgetting import forget_old_threads
from ._inbox import Entry, ordered
from ._office import Office
from ._reading import GIVE_UP_AFTER, Reading, last_sync
from ._sending import alert_unsettled
from ._showing import escalation_codes
from .views import SyncReport

_FEEDS_EVERY: Final = timedelta(hours=1)
_FEED_DAYS: Final = timedelta(days=60)
# A first sync meets emergencies that the host answered long ago, in the channel's own app.
_EMERGENCY_LASTS: Final = timedelta(days=1)
# An answer that is refused or cut off is paid for, and a watch would ask again each minute.
_QUICK_TRIES: Final = 3
_RETRY_EVERY: Final = timedelta(hours=1)
_NO_DRAFT: Final = "the model keeps giving no draft; redraft or write it in `stayguard review`"


@define
class Sync:
    reading: Reading
    drafted: int = 0
    _model_failures: int = 0
    _asked: set[str] = field(factory=set)

    @property
    def office(self) -> Office:
        return self.reading.office

    @property
    def problems(self) -> list[str]:
        return self.reading.problems

    def run(self) -> SyncReport:
        try:
            # A first sync can take an hour, and the newest threads are read first.
            self.reading.refresh(meanwhile=self._attend)
        except AdapterError as error:
            self._alert_locked_out(error)
            raise
        with self.reading.reported("the calendar feeds"):
            self._compare_feeds()
        waiting = self._attend(None)
        forget_old_threads(self.office)
        problems = tuple(dict.fromkeys([*self.problems, *self._new_unreadable_rows()]))
        return SyncReport(self.reading.read, self.drafted, waiting, problems)

    def _attend(self, thread_ids: Sequence[str] | None) -> int:
        """Give the number of guests who wait."""
        places = ordered(self.office, thread_ids)
        # Before the drafts, which can take minutes: an emergency does not wait for a model.
        for entry, place in places:
            with self.reading.reported("a notification"):
                self._alert(entry, place)
        waiting = [entry for entry, place in places if place.waiting]
        self._draft(waiting)
        return len(waiting)

    def _new_unreadable_rows(self) -> list[str]:
        told = self.office.reported_rows
        rows = [each for each in self.office.channel.unreadable_rows() if each not in told]
        told.update(rows)
        return rows

    def _alert_locked_out(self, error: AdapterError) -> None:
        """An unattended sync that cannot log in would otherwise look like a quiet day."""
        if error.code in {"unauthorized", "unhealthy_identity"}:
            name = f"{error.code} {self.office.now().date()}"
            self.office.alert(name, "Guests' messages cannot be read", error.message)

    def _compare_feeds(self) -> None:
        office, now = self.office, self.office.now()
        homes = [home for home in office.homes.values() if home.feeds]
        last = last_sync(office, "feeds compared")
        if not homes or (last and abs(now - last) < _FEEDS_EVERY):
            return
        start = office.today(None)
        for calendar in calendars(office, homes, start, start + _FEED_DAYS, with_prices=False):
            self.problems.extend(f"{calendar.listing}: {each}" for each in calendar.problems)
            for flag in calendar.flags:
                if flag.code in {"dates_disagree", "double_booking"}:
                    body = f"Night of {flag.day}. {ADVICE[flag.code]}"
                    self.problems.append(f"{calendar.listing}: {body}")
                    about = " ".join(flag.reservation_ids) or flag.day
                    name = f"{flag.code} {calendar.listing_id} {about}"
                    office.alert(name, f"{calendar.listing}: check the calendar", body)
        office.ledger.put_mark("feeds compared", now.isoformat())

    def _alert(self, entry: Entry, place: InboxRow) -> None:
        office, head = self.office, entry.known.head
        if office.notify is None:
            return
        listing = office.listing_name(entry.listing_id) or "A guest"
        done = [
            alert_unsettled(office, claim, entry.listing_id or "")
            for claim in needing_person(entry.claims)
        ]
        if "emergency" in place.topics:
            last = max(each.sent_at for each in entry.messages if each.sender == "guest")
            name = f"emergency {head.thread_id} {last.timestamp()}"
            body = f"Thread {head.thread_id}. Read the guest's message now."
            if place.waiting or office.now() - last < _EMERGENCY_LASTS:
                done.append(office.alert(name, f"{listing}: possible emergency", body))
        for code in escalation_codes(office, head.reservation_id or "", entry.claims):
            if code not in {"unconfirmed", "failed"}:
                body = f"Thread {head.thread_id}. {ADVICE[code]}"
                done.append(office.alert(f"{code} {head.thread_id}", f"{listing}: look", body))
        if not all(done):
            self.problems.append("a notification could not be sent; check its address")

    def _draft(self, waiting: Sequence[Entry]) -> None:
        if self.office.model is None:
            return
        for index, entry in enumerate(waiting):
            if self._model_failures >= GIVE_UP_AFTER:
                break
            self.reading.progress("drafting", index, len(waiting))
            if (thread_id := entry.known.head.thread_id) not in self._asked:
                with self.reading.reported(f"thread {thread_id}"):
                    self._draft_one(thread_id)
        self.reading.progress("drafting", len(waiting), len(waiting))

    def _draft_one(self, thread_id: str) -> None:
        office = self.office
        known = office.ledger.thread(thread_id)
        if not known or not known.thread or known.read_version != known.head.version:
            return
        case = case_of(office, known.thread, office.ledger.claims(thread_id), live=False)
        if not self._wants_draft(case):
            return
        self._asked.add(thread_id)
        bad = _bad_answers(case)
        if len(bad) >= _QUICK_TRIES and abs(office.now() - bad[-1]) < _RETRY_EVERY:
            self.problems.append(f"thread {thread_id}: {_NO_DRAFT}")
            return
        try:
            self.drafted += draft_with_model(case, None) is not None
            self._model_failures = 0
        except AdapterError as error:
            if error.code == "bad_answer":
                self.problems.append(f"thread {thread_id}: {error.message}")
                _note_bad_answers(case, [*bad, office.now()])
            else:
                self.problems.append(f"the model: {error.message}")
                self._model_failures += 1

    def _wants_draft(self, case: Case) -> bool:
        if case.house is None:
            self.problems.append(f"thread {case.thread.id}: {case.obstacles[0].message}")
        guest_is_last = any(each.sender == "guest" for each in case.thread.messages[-1:])
        is_claimed = any(claim.answers == case.answers for claim in case.claims)
        if case.obstacles or case.is_over or is_claimed or not guest_is_last:
            return False
        draft = case.draft
        if draft is None or draft.author == "host":  # Never replaced, however stale.
            return draft is None
        # "The code comes on your check-in day" is the wrong reply on that day.
        codes_changed = draft.codes_open not in {None, case.codes == "open"}
        is_approved = case.office.ledger.approval(draft.id) is not None
        return bool(case.staleness(draft)[0]) or (codes_changed and not is_approved)


def _bad_answers(case: Case) -> list[datetime]:
    """When the model last gave nothing of use for the thread as it is now."""
    about, *times = (case.office.ledger.mark(f"bad answers {case.thread.id}") or "-").split()
    return list(map(datetime.fromisoformat, times)) if about == case.thread_digest else []


def _note_bad_answers(case: Case, times: Sequence[datetime]) -> None:
    words = [case.thread_digest, *(each.isoformat() for each in times[-_QUICK_TRIES:])]
    case.office.ledger.put_mark(f"bad answers {case.thread.id}", " ".join(words))
