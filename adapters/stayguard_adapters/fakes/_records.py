"""The rows of a fake account. Ids are strings of digits, as both vendors use numbers."""

from datetime import date, datetime, time
from decimal import Decimal
from typing import Literal, TypeAlias

from attrs import define, field, frozen

from ..ports import BookingStatus
from ._faults import SendFault

Source: TypeAlias = Literal["guest", "host", "note", "system"]


@frozen
class FakeListing:
    id: str
    name: str
    time_zone: str
    check_in_time: time
    check_out_time: time
    currency: str
    units: int
    nightly_price: Decimal | None
    prices: dict[date, Decimal | None] = field(factory=dict)

    def price_on(self, day: date) -> Decimal | None:
        return self.prices.get(day, self.nightly_price)


@frozen
class FakeReservation:
    id: str
    listing_id: str
    check_in: date
    check_out: date
    status: BookingStatus
    guest: str
    guests: int
    price: Decimal | None
    channel: str
    reference: str
    unit: int
    booked_at: datetime
    changed_at: datetime


@define
class FakeMessage:
    id: str
    thread_id: str
    source: Source
    text: str
    sent_at: datetime
    # Templates have one.
    subject: str = ""
    visible: bool = True
    # How many more reads of its thread miss a late message. None: until it is released.
    hidden_reads: int | None = None


@frozen
class SendCall:
    """One send request that arrived. `message` is what the guest got, if anything."""

    thread_id: str
    text: str
    at: datetime
    fault: SendFault | None = None
    message: FakeMessage | None = None
