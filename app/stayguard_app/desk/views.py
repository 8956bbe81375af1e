"""What the desk's verbs give back."""

from datetime import date, datetime, time
from decimal import Decimal
from typing import Any, Literal

import attrs
from attrs import field, frozen

from stayguard import Finding, Message
from stayguard_adapters.ledger import Author, ClaimState
from stayguard_adapters.ports import Mode, Reservation

from ..rpc import to_json


@frozen
class Send:
    """One claim in the ledger. `needs_person` lasts until it is seen, retried or settled."""

    thread_id: str
    number: int
    draft_id: str
    state: ClaimState
    text: str = field(repr=False)
    dedupe_key: str
    attempted_at: datetime
    visible_at: datetime | None
    detail: str
    needs_person: bool


@frozen
class SendResult:
    """With the state `drafted` nothing was sent. `refusals` say why this call made no send."""

    thread_id: str
    state: Literal["drafted"] | ClaimState
    visible_at: datetime | None = None
    refusals: tuple[Finding, ...] = ()
    detail: str = ""
    needs_person: bool = False


@frozen
class DraftView:
    """No one can approve a draft with `blocks`. A person can confirm `prices` and `needs`."""

    id: str
    text: str = field(repr=False)
    author: Author
    blocks: tuple[Finding, ...]
    prices: tuple[Finding, ...]
    needs: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    approved: bool


@frozen
class Intent:
    """`kind` is None when no guest message awaits an answer."""

    kind: str | None
    topics: tuple[str, ...]
    language: str | None
    questions: tuple[str, ...] = field(repr=False)


@frozen
class ThreadView:
    """`seen` stands for exactly what this view shows; a person's decision is bound to it.

    `codes` is what `codes_state` gives, or `held` on a turnover day before the set hour.
    `obstacles` say why nothing can be sent here, whatever the text.
    """

    thread_id: str
    seen: str
    live: bool
    listing: str
    time_zone: str
    today: date
    reservation: Reservation
    registration: str
    codes: str
    has_own_codes: bool
    messages: tuple[Message, ...]
    intent: Intent
    draft: DraftView | None
    sends: tuple[Send, ...]
    escalations: tuple[Finding, ...]
    obstacles: tuple[Finding, ...]


@frozen
class InboxRow:
    """Without `reservation_id`, the thread can only be read in the channel's own app."""

    thread_id: str
    reservation_id: str | None
    listing: str
    guest: str = field(repr=False)
    snippet: str = field(repr=False)
    last_at: datetime
    group: str
    waiting: bool
    waiting_since: datetime | None
    topics: tuple[str, ...]
    arrives_today: bool
    draft_id: str | None
    send_state: ClaimState | None
    escalations: tuple[str, ...]
    problem: str | None


@frozen
class Decision:
    ok: bool
    refusals: tuple[Finding, ...] = ()

    def __bool__(self) -> bool:
        return self.ok


@frozen
class Lookup:
    """`thread` is given when one reservation fits. `other_reads` come from other read paths."""

    reservations: tuple[Reservation, ...]
    thread: ThreadView | None = None
    other_reads: tuple[Reservation, ...] = ()


@frozen
class BookingSummary:
    start: date
    end: date
    reservations: tuple[Reservation, ...]
    arriving_today: tuple[str, ...]
    leaving_today: tuple[str, ...]


@frozen
class Span:
    starts_on: date
    ends_on: date
    state: str
    reservation_ids: tuple[str, ...]


@frozen
class Flag:
    code: str
    day: date
    reservation_ids: tuple[str, ...]


@frozen
class Calendar:
    """One listing's nights. With no `spans`, nothing is known and `problems` say why."""

    listing_id: str
    listing: str
    start: date
    end: date
    spans: tuple[Span, ...]
    flags: tuple[Flag, ...]
    problems: tuple[str, ...]


@frozen
class Duplicate:
    dedupe_key: str
    already_sent: bool
    last_state: ClaimState | None
    last_at: datetime | None


@frozen
class Escalation:
    code: str
    message: str
    thread_id: str | None = None


@frozen
class Status:
    mode: Mode
    problems: tuple[str, ...]
    last_sync: datetime | None
    waiting: int
    drafts: int
    escalations: tuple[Escalation, ...]


@frozen
class SyncReport:
    read: int
    drafted: int
    waiting: int
    problems: tuple[str, ...]


def as_json(value: object) -> Any:
    """Spell a view, or a list of views, in JSON's types."""
    if attrs.has(kind := type(value)):
        return {each.name: as_json(getattr(value, each.name)) for each in attrs.fields(kind)}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, time):
        return value.isoformat("minutes")
    return format(value, "f") if isinstance(value, Decimal) else to_json(value)
