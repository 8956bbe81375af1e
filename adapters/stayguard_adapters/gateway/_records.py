"""From a path's JSON-shaped values to records. What is needed and unreadable fails the read."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, time, tzinfo
from decimal import Decimal
from typing import Any, Final, TypeAlias, cast, get_args

from attrs import field, frozen

from stayguard import Message, find_prices

from .._channels.text import shortened
from ..ports import AdapterError, BookingStatus, Listing, Night, Reservation, ThreadHead
from ._roles import Operation

Row: TypeAlias = Mapping[str, Any]

_RESERVATION: Final = (
    *("id", "listing_id", "check_in", "check_out", "status", "guest", "guests", "price"),
    *("currency", "channel", "reference", "thread_id", "unit"),
)
# The fields that each operation needs come first; `NEEDED` counts them.
FIELDS: Final[Mapping[Operation, tuple[str, ...]]] = {
    "listings": ("id", "name", "time_zone", "check_in_time", "check_out_time", "currency", "units"),
    "reservations": _RESERVATION,
    "reservation": _RESERVATION,
    "inbox": (
        *("thread_id", "last_at", "version", "reservation_id", "listing_id", "guest", "snippet"),
    ),
    "thread": ("reservation_id", "id", "sender", "text", "sent_at"),
    "calendar": ("day", "available", "price"),
    "send": ("thread_id", "text", "message_id"),
}
NEEDED: Final[Mapping[Operation, int]] = {
    "listings": 2,
    "reservations": 5,
    "reservation": 5,
    "inbox": 2,
    "thread": 5,
    "calendar": 1,
}
# What `[values]` may translate, and into what.
VALUES: Final[Mapping[str, tuple[str, ...]]] = {
    "status": get_args(BookingStatus),
    "sender": ("guest", "host", "note", "system"),
    "available": ("true", "false"),
    "channel": ("airbnb", "booking", "vrbo", "expedia", "direct", "ical", "other"),
}
# "1.200" is not among these: on a page it may be twelve hundred.
_PLAIN_AMOUNT: Final = re.compile(r"[0-9]{1,12}(?:\.[0-9]{1,2})?")
_COUNT: Final = re.compile(r"([0-9]{1,4})(?: [^0-9]*)?")


@frozen
class Dialect:
    """How one deployment writes its values."""

    values: Mapping[str, Mapping[str, str]] = field(factory=dict)
    zone: tzinfo | None = None
    date_format: str | None = None

    def listings(self, answer: object) -> list[Listing]:
        return [
            Listing(
                _needed(row, "id"),
                _needed(row, "name"),
                _text(row, "time_zone"),
                _clock(row, "check_in_time"),
                _clock(row, "check_out_time"),
                _currency(row),
                _count(row, "units") or 1,
            )
            for row in _rows(answer)
        ]

    def reservations(self, answer: object) -> list[Reservation]:
        return [self._reservation(row) for row in _rows(answer)]

    def reservation(self, answer: object, wanted: str) -> Reservation:
        [found] = self.reservations([answer])
        if found.id != wanted:
            raise AdapterError("bad_answer", "it gave another reservation; check its address")
        return found

    def inbox(self, answer: object) -> list[ThreadHead]:
        rows = _rows(answer)
        # A thread with no message has no time. If none has one, the field is misnamed.
        return [self._head(row) for row in [row for row in rows if row.get("last_at")] or rows]

    def thread(self, answer: object) -> tuple[str, tuple[Message, ...]]:
        """Give the reservation's id and the messages."""
        [thread] = _rows([answer])
        messages: dict[str, Message] = {}
        for row in _rows(thread.get("messages")):
            message = self._message(row)
            if message and messages.setdefault(message.id, message) != message:
                raise AdapterError("bad_answer", "two messages have one id; check the field id")
        if not (reservation_id := _text(thread, "reservation_id")):
            raise AdapterError("not_found", "the thread has no reservation_id; answer it by hand")
        return reservation_id, tuple(sorted(messages.values(), key=lambda each: each.sent_at))

    def calendar(self, answer: object) -> list[Night]:
        return [
            Night(
                self._day(row, "day"),
                {"true": True, "false": False}.get(self._word(row, "available") or ""),
                _price(row),
            )
            for row in _rows(answer)
        ]

    def _reservation(self, row: Row) -> Reservation:
        check_in, check_out = self._day(row, "check_in"), self._day(row, "check_out")
        if check_out < check_in:
            raise AdapterError("bad_answer", "a check_out is before its check_in; check the fields")
        return Reservation(
            _needed(row, "id"),
            _needed(row, "listing_id"),
            check_in,
            check_out,
            cast(BookingStatus, self._word(row, "status") or "unknown"),
            guest=_text(row, "guest") or "",
            guests=_count(row, "guests"),
            price=_price(row),
            currency=_currency(row),
            channel=self._word(row, "channel") or "other",
            reference=_text(row, "reference"),
            thread_id=_text(row, "thread_id"),
            unit=_text(row, "unit"),
        )

    def _head(self, row: Row) -> ThreadHead:
        last_at, snippet = self._instant(row, "last_at"), _text(row, "snippet") or ""
        digest = hashlib.sha256(f"{last_at.timestamp()} {snippet}".encode(errors="replace"))
        return ThreadHead(
            _needed(row, "thread_id"),
            _text(row, "version") or digest.hexdigest()[:16],
            last_at,
            _text(row, "reservation_id"),
            _text(row, "listing_id"),
            _text(row, "guest") or "",
            snippet,
        )

    def _message(self, row: Row) -> Message | None:
        sender, text = self._word(row, "sender"), row.get("text")
        if sender in {"note", "system"}:
            return None
        # Dropping it could hide a guest's message, and keeping it could show a private note.
        if sender is None:
            raise _unreadable("sender", "translate it under [values.sender]")
        if not isinstance(text, str | None):
            raise _unreadable("text")
        side: Any = sender
        return Message(
            _needed(row, "id"), side, shortened(text or ""), self._instant(row, "sent_at")
        )

    def _word(self, row: Row, name: str) -> str | None:
        value = row.get(name)
        word = " ".join(str(value).lower().split()) if isinstance(value, str | int) else ""
        word = self.values.get(name, {}).get(word, word)
        return word if word in VALUES[name] else None

    def _day(self, row: Row, name: str) -> date:
        text = _needed(row, name)
        with suppress(ValueError):
            return date.fromisoformat(text)
        with suppress(ValueError):
            at = datetime.fromisoformat(text)
            # An hour in UTC may fall on another day at the listing.
            if at.tzname() != "UTC" or at.time() == time():
                return at.date()
            if self.zone:
                return at.astimezone(self.zone).date()
        with suppress(ValueError):
            if self.date_format:
                return datetime.strptime(text, self.date_format).date()
        raise _unreadable(name, "give a day as 2027-03-01, or set date_format or time_zone")

    def _instant(self, row: Row, name: str) -> datetime:
        with suppress(ValueError):
            at = datetime.fromisoformat(_needed(row, name))
            if at.tzinfo or self.zone:
                return at if at.tzinfo else at.replace(tzinfo=self.zone)
        raise _unreadable(name, "give it as 2027-03-01T10:00:00+01:00, or set time_zone")


def _unreadable(name: str, mend: str = "check its entry under fields") -> AdapterError:
    return AdapterError("bad_answer", f"a row has no readable {name}; {mend}")


def _rows(answer: object) -> list[Row]:
    if not isinstance(answer, list | tuple) or not all(isinstance(row, Mapping) for row in answer):
        raise AdapterError("bad_answer", "the answer has no list of rows; check items")
    return list(answer)


def _text(row: Row, name: str) -> str | None:
    value = row.get(name)
    is_plain = isinstance(value, str | int | date | time) and not isinstance(value, bool)
    return str(value).strip() or None if is_plain else None


def _needed(row: Row, name: str) -> str:
    if (text := _text(row, name)) is None:
        raise _unreadable(name)
    return text


def _count(row: Row, name: str) -> int | None:
    match = _COUNT.fullmatch(_text(row, name) or "")
    return int(match[1]) if match else None


def _clock(row: Row, name: str) -> time | None:
    with suppress(ValueError):
        return time.fromisoformat(_text(row, name) or "")
    return None


def _currency(row: Row) -> str | None:
    code = (_text(row, "currency") or "").upper()
    return code if re.fullmatch("[A-Z]{3}", code) else None


def _price(row: Row) -> Decimal | None:
    value = row.get("price")
    if isinstance(value, Decimal | float):
        amount = Decimal(str(value))
        return amount if amount.is_finite() and 0 <= amount < 10**12 else None
    text = _text(row, "price") or ""
    if _PLAIN_AMOUNT.fullmatch(text):
        return Decimal(text)
    prices = find_prices(text) if text else ()
    return prices[0].amount if len(prices) == 1 and prices[0].kind == "amount" else None
