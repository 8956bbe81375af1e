"""Bringing the stored threads up to date with the channel."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Final, TypeAlias

from attrs import define, evolve, field

from stayguard import StayguardError
from stayguard_adapters.ledger import KnownThread
from stayguard_adapters.ports import AdapterError, Thread, ThreadHead

from ._calendar import other_reads
from ._claims import advance, is_overdue, needing_person, settle
from ._inbox import INBOX_SPAN, is_given_up, known_threads
from ._office import Office

# Called with "reading" or "drafting", how many threads are done, and how many there are.
Progress: TypeAlias = Callable[[str, int, int], object]

# After this many failures in a row the other side is down, and each try would only cost time.
GIVE_UP_AFTER: Final = 3
# Channels show some messages late, and some write their times without a zone.
_OVERLAP: Final = timedelta(days=1)
_HORIZON: Final = timedelta(days=730)
_BATCH: Final = 50
_SNIPPET_LENGTH: Final = 5_000


def last_sync(office: Office, name: str = "synced") -> datetime | None:
    mark = office.ledger.mark(name)
    return datetime.fromisoformat(mark) if mark else None


def _explained(error: Exception) -> StayguardError:
    """Nothing in one thread may stop a pass, but without the ledger no step is safe."""
    if not isinstance(error, StayguardError):  # Its own words could quote a guest.
        return StayguardError("bad_answer", f"it failed with {type(error).__name__}")
    if error.code == "storage":
        raise error
    return error


@define
class Reading:
    office: Office
    progress: Progress = lambda *_: None
    problems: list[str] = field(factory=list)
    read: int = 0

    def refresh(self, meanwhile: Callable[[Sequence[str]], object] = bool) -> None:
        """`meanwhile` gets the threads of each batch that more are still to follow."""
        office, started = self.office, self.office.now()
        last = last_sync(office)
        since = min(last, started) - _OVERLAP if last else None
        for head in office.channel.inbox(since or started - INBOX_SPAN):
            with self.reported("a row of the inbox"):
                self._note_head(head, started)
        with self.reported("changed reservations"):
            if since:
                self._follow_reservations(since)
            # Each change is on disk by now, so a later pass reads what this one cannot.
            office.ledger.put_mark("synced", started.isoformat())
        self._read_changed(meanwhile)
        for claim in office.ledger.unfinished_claims():
            if is_overdue(office, claim):
                advance(office, claim, "not_seen")

    @contextmanager
    def reported(self, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # noqa: BLE001
            self.problems.append(f"{what}: {_explained(error).message}")

    def _note_head(self, head: ThreadHead, now: datetime) -> None:
        if head.last_at.utcoffset() is None:
            raise StayguardError("bad_answer", f"the time of thread {head.thread_id} has no zone")
        head = evolve(head, snippet=head.snippet[:_SNIPPET_LENGTH])
        known = self.office.ledger.thread(head.thread_id)
        if known is None:
            self._put_due(KnownThread(head), now)
        elif known.head.version != head.version:
            head = evolve(head, reservation_id=head.reservation_id or known.head.reservation_id)
            self._put_due(evolve(known, head=head), now)

    def _put_due(self, known: KnownThread, now: datetime) -> None:
        """After a long pause, what is still to be read may be older than the inbox reaches."""
        if now - known.active_at > INBOX_SPAN - _OVERLAP:
            known = evolve(known, keep_until=now)
        self.office.ledger.put_thread(known)

    def _follow_reservations(self, since: datetime) -> None:
        office, today = self.office, self.office.today(None)
        start, end = today - INBOX_SPAN, today + _HORIZON
        try:
            listed = office.channel.reservations(start, end, changed_since=since)
        except AdapterError as error:
            if error.code != "not_supported":
                raise
            return  # A change then shows when the thread is read, as it is before each send.
        for changed in listed:
            known = office.ledger.thread(changed.thread_id) if changed.thread_id else None
            if known and known.thread and known.thread.reservation != changed:
                # The list may lag behind the thread's own read, so that is asked for again.
                self._put_due(evolve(known, read_version=None), office.now())

    def _read_changed(self, meanwhile: Callable[[Sequence[str]], object]) -> None:
        office = self.office
        unfinished = {claim.thread_id for claim in office.ledger.unfinished_claims()}
        due = [
            known
            for known in known_threads(office)
            if known.read_version != known.head.version
            or known.read_again
            or (known.head.thread_id in unfinished and self._awaits_message(known))
        ]
        # Newest first, and those that failed before last, so that they never hold up the rest.
        due.sort(key=lambda each: (each.problem is not None, -each.head.last_at.timestamp()))
        failures = 0
        batch: dict[str, Thread] = {}
        ids = [each.head.thread_id for each in due]
        for index, known in enumerate(due):
            if index and index % _BATCH == 0:
                meanwhile(ids[index - _BATCH : index])
            self.progress("reading", index, len(due))
            if index % _BATCH == 0:
                batch = {}
                with suppress(Exception):  # Each is then read by itself, and fails by itself.
                    batch = dict(office.channel.threads(ids[index : index + _BATCH]))
            code = self._read_one(known, batch.get(known.head.thread_id))
            failures = failures + 1 if code == "unavailable" else 0
            is_down = failures >= GIVE_UP_AFTER and not self._channel_answers()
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
            thread = office.remember(thread or office.channel.thread(thread_id), known.head)
            settle(office, thread)
            other_reads(office, thread.reservation)
        except Exception as cause:  # noqa: BLE001
            error = _explained(cause)
            newest = office.ledger.thread(thread_id) or known
            if error.code == "not_found" and newest.head.reservation_id is None:
                # No fault: there is no booking yet, and the inbox shows the snippet.
                read = evolve(newest, read_version=known.head.version, problem=None)
                office.ledger.put_thread(read)
                return None
            if not is_given_up(office, known):
                self.problems.append(f"thread {thread_id}: {error.message}")
            office.ledger.put_thread(evolve(newest, problem=error.message))
            return error.code
        self.read += 1
        return None
