"""What the desk stores, and the interface of its store.

Every method is one short transaction, and races are settled by unique rows. So no lock is held
across a network call, and a server database fits the same interface.
"""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Literal, Protocol, TypeAlias

from attrs import field, frozen

from stayguard import Stay

from .ports import Thread, ThreadHead

Author: TypeAlias = Literal["model", "agent", "host"]
ClaimState: TypeAlias = Literal["attempted", "confirmed", "unconfirmed", "failed"]


@frozen
class KnownThread:
    """A thread as last read. `thread` is None until a read has worked."""

    head: ThreadHead
    thread: Thread | None = None
    # It lags behind `head.version` while a change is still to be read.
    read_version: str | None = None
    problem: str | None = None
    # Until then the thread counts as recent, however old its messages are.
    keep_until: datetime | None = None
    # The inbox row told of a fresh message that the read did not show.
    read_again: bool = False

    @property
    def active_at(self) -> datetime:
        return max(self.head.last_at, self.keep_until or self.head.last_at)


@frozen
class SavedDraft:
    """Drafts are never changed: an edit is the thread's next `number`."""

    id: str
    thread_id: str
    number: int
    text: str = field(repr=False)
    author: Author
    # The guest message that it answers, and a digest of its text, which a guest can edit.
    answers: str
    answers_digest: str
    stay: Stay
    created_at: datetime
    # Prices that a model wrote and that still stand in the text. No one can confirm these.
    model_prices: tuple[str, ...] = field(default=(), repr=False)
    # The booking's listing, and whether its codes were open, when the draft was written.
    listing_id: str | None = None
    codes_open: bool | None = None


@frozen
class Approval:
    """A person's word for one text, on a thread as they saw it. Any later claim spends it."""

    draft_id: str
    thread_id: str
    answers: str
    text: str = field(repr=False)
    thread_digest: str
    claims_seen: int
    confirmed_seen: int
    allow: tuple[str, ...]
    confirmed_prices: tuple[str, ...] = field(repr=False)
    approved_at: datetime


@frozen
class Claim:
    """The right to one send call. `number` counts the claims of the thread from 1."""

    thread_id: str
    number: int
    answers: str
    attempt: int
    key: str
    draft_id: str
    text: str = field(repr=False)
    seen_before: tuple[str, ...]
    attempted_at: datetime
    # The number of the claim whose text this one tries again.
    retries: int | None = None
    state: ClaimState = "attempted"
    # The id that the channel gave in its answer, and the message that a re-read showed.
    announced_id: str | None = None
    message_id: str | None = None
    visible_at: datetime | None = None
    detail: str = ""
    # A person has dealt with it.
    settled: bool = False


@frozen
class StayNotes:
    registered: bool = False
    codes: tuple[str, ...] = field(default=(), repr=False)
    check_out: date | None = None


@frozen
class AuditEntry:
    """It holds no text of a message, no name and no door code."""

    at: datetime
    event: str
    thread_id: str | None = None
    detail: str = ""


class Ledger(Protocol):
    """A write is on disk when it returns, with its audit entry.

    A store that cannot be read or written raises `StayguardError` with the code `storage`.
    """

    def add_claim(self, claim: Claim, entry: AuditEntry) -> bool:
        """Give False if (thread, answers, attempt) or (thread, number) is taken."""

    def change_claim(self, old: Claim, new: Claim, entry: AuditEntry) -> bool:
        """Give False if the row is no longer `old`, or the message confirms another claim."""

    def claims(self, thread_id: str) -> Sequence[Claim]:
        """Oldest first."""

    def unfinished_claims(self) -> Sequence[Claim]:
        """Those that are neither confirmed nor settled."""

    def add_draft(self, draft: SavedDraft, entry: AuditEntry | None) -> bool:
        """Give False if (thread, number) is taken."""

    def draft(self, draft_id: str) -> SavedDraft | None: ...

    def newest_draft(self, thread_id: str) -> SavedDraft | None: ...

    def add_approval(self, approval: Approval, entry: AuditEntry) -> None: ...

    def approval(self, draft_id: str) -> Approval | None:
        """The newest one."""

    def put_thread(self, known: KnownThread) -> None: ...

    def thread(self, thread_id: str) -> KnownThread | None: ...

    def thread_ids(self, since: datetime) -> Sequence[str]:
        """The threads whose `active_at` is after `since`."""

    def quiet_thread_ids(self, since: datetime) -> Sequence[str]:
        """All the other threads."""

    def forget(self, thread_id: str, reservation_id: str | None, entry: AuditEntry) -> None:
        """Delete a thread, its drafts and approvals and its stay's notes.

        Its claims stay, so that none can be made again. They become settled and lose their text.
        """

    def put_stay_notes(self, reservation_id: str, notes: StayNotes, entry: AuditEntry) -> None: ...

    def stay_notes(self, reservation_id: str) -> StayNotes: ...

    def stays_with_codes(self) -> Mapping[str, StayNotes]:
        """The notes that hold door codes, by reservation."""

    def put_mark(self, name: str, value: str, entry: AuditEntry | None = None) -> None:
        """Keep a small fact, such as the time of the last sync."""

    def mark(self, name: str) -> str | None: ...

    def record(self, entry: AuditEntry) -> None: ...

    def audit_trail(self, thread_id: str | None, limit: int, skip: int) -> Sequence[AuditEntry]:
        """Newest first."""

    def close(self) -> None: ...
