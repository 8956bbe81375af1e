"""Beds24's rows as the ports' records. Only the fields named here leave the adapter."""

from collections.abc import Iterator
from datetime import UTC, date, timedelta
from typing import Any, Final

from .._channels.rows import Problems, Row
from .._channels.text import plain
from .._channels.values import (
    as_day,
    as_id,
    as_instant,
    as_int,
    as_map,
    as_number,
    as_text,
    as_time,
    digest,
    head_count,
)
from ..ports import BookingStatus, Listing, Night, Reservation

STATUSES: Final[dict[str, BookingStatus]] = {
    "confirmed": "confirmed",
    "new": "confirmed",
    "request": "inquiry",
    "inquiry": "inquiry",
    "black": "blocked",
    "cancelled": "cancelled",
}
RELAYED: Final = frozenset({"airbnb", "booking", "expedia", "vrbo"})
_SOURCES: Final = {
    46: "airbnb",
    19: "booking",
    14: "expedia",
    30: "vrbo",
    0: "direct",
    1: "direct",
    **dict.fromkeys((10, 40, 21, 28, 29), "ical"),
}
_PRIVATE: Final = frozenset({"internalnote", "internalnotes", "system"})


def listings(house: dict[str, Any], problems: Problems) -> Iterator[Listing]:
    """Give a property's room types. An only one goes by the property's name."""
    rooms = house.get("roomTypes")
    if not isinstance(rooms, list):
        problems.add(f"property {as_id(house.get('id')) or 'without an id'} shows no rooms")
        return
    for room in map(as_map, rooms):
        if not (id := as_id(room.get("id"))):
            problems.add("a room has no id, and was left out")
            continue
        names = list(filter(None, (as_text(each.get("name")).strip() for each in (house, room))))
        yield Listing(
            id,
            " - ".join(names if len(rooms) > 1 else names[:1]) or id,
            check_in_time=as_time(house.get("checkInStart")),
            check_out_time=as_time(house.get("checkOutEnd")),
            currency=as_text(house.get("currency")) or None,
            units=max(1, as_int(room.get("qty")) or 1),
        )


def reservation(row: dict[str, Any]) -> Reservation | None:
    id, listing_id = as_id(row.get("id")), as_id(row.get("roomId"))
    check_in, check_out = as_day(row.get("arrival")), as_day(row.get("departure"))
    if not (id and listing_id and check_in and check_out and check_in <= check_out):
        return None
    return Reservation(
        id,
        listing_id,
        check_in,
        check_out,
        STATUSES.get(as_text(row.get("status")).lower(), "unknown"),
        guest=f"{as_text(row.get('firstName'))} {as_text(row.get('lastName'))}".strip(),
        guests=head_count(row.get("numAdult"), row.get("numChild")),
        price=as_number(row.get("price")),
        channel=_channel(row),
        reference=as_text(row.get("apiReference")) or None,
        thread_id=id,
        unit=as_id(row.get("unitId")),
    )


def _channel(row: dict[str, Any]) -> str:
    name, source = as_text(row.get("channel")).lower(), as_int(row.get("apiSourceId"))
    by_source = "other" if source is None else _SOURCES.get(source, "other")
    if "ical" in name or name == "googlecal" or by_source == "ical":
        return "ical"
    if name in {"direct", "bookingpage"}:
        return "direct"
    if name:
        return name if name in RELAYED else "other"
    return by_source


def message(value: object, problems: Problems) -> tuple[str, Row] | None:
    """Give the booking's id and the message, unless it is private or has no booking."""
    row = as_map(value)
    source, booking_id = as_text(row.get("source")).lower(), as_id(row.get("bookingId"))
    if source in _PRIVATE:
        return None
    text, sent_at = as_text(row.get("message")), as_instant(row.get("time"), UTC)
    id = as_id(row.get("id")) or f"row-{digest(sent_at, source, text)}"
    if booking_id is None:
        problems.add(f"message {id} names no booking, and was left out")
        return None
    where = f"message {id} of booking {booking_id}"
    if source not in {"guest", "host", ""}:
        problems.add(f"{where} has an unknown source, and was left out")
        return None
    if not source:
        problems.add(f"{where} may be a private note, and is shown without its text")
        text = ""
    if sent_at is None:
        problems.add(f"{where} has no readable time")
    rank = as_int(row.get("id")) or 0
    return booking_id, Row(id, rank, source == "host", plain(text), sent_at)


def nights(room: dict[str, Any], start: date, end: date, problems: Problems) -> Iterator[Night]:
    """Spell out the ranges into which Beds24 merges equal nights."""
    ranges = room.get("calendar")
    for run in map(as_map, ranges if isinstance(ranges, list) else [ranges]):
        first, last = as_day(run.get("from")), as_day(run.get("to"))
        if not (first and last):
            problems.add(f"some nights of room {as_id(room.get('roomId'))} have no readable dates")
            continue
        free = as_int(run.get("numAvail"))
        available = None if free is None else free > 0
        if run.get("override") == "blackout":
            available = False
        first, last = max(first, start), min(last, end - timedelta(1))
        for offset in range((last - first).days + 1):
            yield Night(first + timedelta(offset), available, as_number(run.get("price1")))
