"""What the buyer wants, what the merchant answers, and what is kept of a purchase."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any, Literal, TypeAlias

from .._errors import invalid
from .._time import as_instant
from .._values import as_text, as_texts
from ._fields import (
    MAX_INTEGER,
    as_attendees,
    as_count,
    as_currency,
    as_flag,
    as_integer,
    as_record,
    as_records,
    as_window,
    maybe_integer,
    maybe_text,
    one_of,
    optional,
    settle,
    window_or_none,
)
from .records import Offering
from .window import DateRange, Slot

QuoteStatus: TypeAlias = Literal[
    "incomplete", "needs_buyer", "ready", "in_progress", "completed", "cancelled"
]
PaymentKind: TypeAlias = Literal["card", "allowance"]
PurchaseState: TypeAlias = Literal["stored", "sent", "looked_up", "refused", "booked"]


@dataclass(frozen=True, slots=True)
class Choice:
    """What the buyer means to book. `merchant` is the origin that the requests go to."""

    merchant: str
    offering: Offering
    window: DateRange | Slot
    location_id: str | None = None
    quantity: int = 1
    attendees: tuple[Mapping[str, str], ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        settle(
            self,
            "choice",
            merchant=as_text,
            offering=partial(as_record, Offering),
            window=as_window,
            location_id=maybe_text,
            quantity=as_count,
            attendees=as_attendees,
        )


@dataclass(frozen=True, slots=True)
class Total:
    """One row of a bill. The row whose type is `total` should be the sum of the others."""

    type: str
    amount: int
    label: str | None = None

    def __post_init__(self) -> None:
        signed = partial(as_integer, least=-MAX_INTEGER)
        settle(self, "total", type=as_text, amount=signed, label=maybe_text)


@dataclass(frozen=True, slots=True)
class Disclosure:
    """A warning or notice that the buyer must see in full."""

    text: str = field(repr=False)
    link: str | None = field(default=None, repr=False)
    image: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        settle(self, "disclosure", text=as_text, link=maybe_text, image=maybe_text)


@dataclass(frozen=True, slots=True)
class Quote:
    """The merchant's session as it answered, before or after completing.

    `window` is None if the merchant dropped or garbled it, and `attendees` if it echoes none.
    `schedule` holds the merchant's sentences on when each part is paid.
    """

    id: str
    status: QuoteStatus
    offering_id: str
    currency: str
    totals: tuple[Total, ...]
    due_now: int
    due_later: int
    window: DateRange | Slot | None = None
    location_id: str | None = None
    quantity: int = 1
    attendees: tuple[Mapping[str, str], ...] | None = field(default=None, repr=False)
    schedule: tuple[str, ...] = ()
    guarantee: bool = False
    terms: str | None = None
    disclosures: tuple[Disclosure, ...] = ()
    link: str | None = field(default=None, repr=False)
    expires_at: datetime | None = None
    reference: str | None = None
    contact: str | None = field(default=None, repr=False)
    can_change: bool = False
    can_cancel: bool = False

    def __post_init__(self) -> None:
        settle(
            self,
            "quote",
            id=as_text,
            status=one_of(QuoteStatus),
            offering_id=as_text,
            currency=as_currency,
            totals=partial(as_records, Total),
            due_now=as_integer,
            due_later=as_integer,
            window=window_or_none,
            quantity=as_integer,
            attendees=optional(as_attendees),
            schedule=as_texts,
            disclosures=partial(as_records, Disclosure),
            expires_at=optional(as_instant),
            **dict.fromkeys(("location_id", "terms", "link", "reference", "contact"), maybe_text),
            **dict.fromkeys(("guarantee", "can_change", "can_cancel"), as_flag),
        )


@dataclass(frozen=True, slots=True)
class Payment:
    """A means of payment. `id` is the caller's handle for it, never a token or a card number."""

    id: str = field(repr=False)
    kind: PaymentKind
    can_hold: bool = True
    limit: int | None = None
    currency: str | None = None
    expires_at: datetime | None = None

    def __post_init__(self) -> None:
        settle(
            self,
            "payment",
            id=as_text,
            kind=one_of(PaymentKind),
            can_hold=as_flag,
            limit=maybe_integer,
            currency=optional(as_currency),
            expires_at=optional(as_instant),
        )
        if self.limit is not None and self.currency is None:
            raise invalid("payment.limit needs payment.currency")


@dataclass(frozen=True, slots=True)
class Consent:
    """The buyer's yes to the confirmation with this digest, and its idempotency key."""

    digest: str
    key: str = field(repr=False)

    def __post_init__(self) -> None:
        settle(self, "consent", digest=as_text, key=as_text)


@dataclass(frozen=True, slots=True)
class Purchase:
    """The row that is stored for an idempotency key before the key is first sent."""

    key: str = field(repr=False)
    intent: str
    digest: str
    state: PurchaseState
    payment_id: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        texts = dict.fromkeys(("key", "intent", "digest"), as_text)
        settle(self, "purchase", **texts, state=one_of(PurchaseState), payment_id=maybe_text)


ChoiceLike: TypeAlias = Choice | Mapping[str, Any]
QuoteLike: TypeAlias = Quote | Mapping[str, Any]
PaymentLike: TypeAlias = Payment | Mapping[str, Any]
