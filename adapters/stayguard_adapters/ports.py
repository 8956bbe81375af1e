"""What the desk needs from a channel and a model. Implement these to add your own."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from typing import Literal, Protocol, TypeAlias

from attrs import field, frozen

from stayguard import Message, Prompt, StayguardError

# "blocked" is a closed period with no guest; "unknown" is a status that the adapter cannot read.
BookingStatus: TypeAlias = Literal["confirmed", "cancelled", "inquiry", "blocked", "unknown"]
Mode: TypeAlias = Literal["sending", "read_only", "unavailable"]


class AdapterError(StayguardError):
    """An outside system failed. The message names the mend and holds no key or guest data.

    Codes: `unauthorized`, `rate_limited`, `unavailable`, `not_found`, `bad_answer`,
    `not_supported` and `unhealthy_identity`.
    """


@frozen
class Listing:
    id: str
    name: str
    time_zone: str | None = None
    check_in_time: time | None = None
    check_out_time: time | None = None
    currency: str | None = None
    # How many stays it can hold on one night.
    units: int = 1


@frozen
class Reservation:
    id: str
    listing_id: str
    check_in: date
    check_out: date
    status: BookingStatus
    guest: str = field(default="", repr=False)
    guests: int | None = None
    price: Decimal | None = None
    currency: str | None = None
    # Where it was booked: "airbnb", "booking", "vrbo", "expedia", "direct", "ical" or "other".
    channel: str = "other"
    # The code that this channel shows to the guest.
    reference: str | None = field(default=None, repr=False)
    thread_id: str | None = None
    # Which of a listing's several units it holds.
    unit: str | None = None


@frozen
class ThreadHead:
    """A row of the channel's inbox. Reading a thread that has no booking raises `not_found`."""

    thread_id: str
    # Changes whenever the thread does, so that an unchanged thread is not read again.
    version: str
    last_at: datetime
    reservation_id: str | None = None
    listing_id: str | None = None
    guest: str = field(default="", repr=False)
    snippet: str = field(default="", repr=False)


@frozen
class Thread:
    """The whole conversation as plain text, oldest first, without internal notes.

    A guest's photo or file is a message with an empty text.
    """

    id: str
    reservation: Reservation
    messages: tuple[Message, ...]


@frozen
class Night:
    day: date
    available: bool | None = None
    price: Decimal | None = None


@frozen
class SendOutcome:
    """`refused` means that nothing went out; `maybe_sent`, that only a re-read can tell."""

    event: Literal["accepted", "refused", "maybe_sent"]
    message_id: str | None = None
    detail: str = ""


@frozen
class ChannelStatus:
    mode: Mode
    # What does not work, each with its mend.
    problems: tuple[str, ...] = ()
    # False when a browser path is no longer logged in.
    identity_alive: bool = True


class Channel(Protocol):
    """Every read is live, retries by itself, and raises `AdapterError` when it fails."""

    # By how much a message's time may be off, because the channel does not name its zone.
    clock_error_hours: int = 14

    def status(self) -> ChannelStatus:
        """Try the keys. Never raises."""

    def unreadable_rows(self) -> Sequence[str]:
        """Name, by their ids, the rows that reads have had to leave out. Makes no request."""
        return ()

    def listings(self) -> Sequence[Listing]: ...

    def reservations(
        self,
        start: date,
        end: date,
        *,
        listing_id: str | None = None,
        changed_since: datetime | None = None,
    ) -> Sequence[Reservation]:
        """Give those with `check_out >= start` and `check_in <= end`, of every status.

        With `changed_since`, those that have not changed since then may be left out.
        """

    def reservation(self, reservation_id: str) -> Reservation: ...

    def second_opinions(self, reservation_id: str) -> Sequence[Reservation]:
        """Read it by each other path that the channel has, so that a disagreement can show."""
        return ()

    def inbox(self, since: datetime) -> Sequence[ThreadHead]:
        """Give at least every thread that has a message after `since`."""

    def thread(self, thread_id: str) -> Thread: ...

    def threads(self, thread_ids: Sequence[str]) -> Mapping[str, Thread]:
        """Read many threads at once, where that is cheaper. The desk reads the rest one by one."""
        return {}

    def calendar(self, listing_id: str, start: date, end: date) -> Sequence[Night]:
        """Give the known nights from `start` up to, and without, `end`."""

    def refusal(self, reservation: Reservation, text: str) -> str | None:
        """Say why this text could not reach this guest, and the mend. Makes no request."""

    def prepare_send(self) -> None:
        """Renew a token or wait for the rate limit now, so that `send` is one prompt call.

        Raises `AdapterError` if no message could be sent and then re-read.
        """

    def send(self, thread_id: str, text: str) -> SendOutcome:
        """Make at most one call, whatever happens. Never raises."""

    def close(self) -> None: ...


class Feed(Protocol):
    """A second way to read one listing's bookings."""

    def reservations(self) -> Sequence[Reservation]: ...


class Model(Protocol):
    def complete(self, prompt: Prompt) -> str:
        """Give a whole answer, or raise `AdapterError`."""
