"""An account's rows in Beds24's shapes. Each listing is the one room type of a property."""

import itertools
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from typing import Any, Final

from ._records import FakeListing, FakeMessage, FakeReservation

_CHANNELS: Final = {
    "airbnb": ("airbnb", 46),
    "booking": ("booking", 19),
    "expedia": ("expedia", 14),
    "vrbo": ("vrbo", 30),
    "direct": ("direct", 0),
    "ical": ("airbnbical", 10),
}
_PHOTOS: Final = (
    '<a href="https://a0.muscache.com/im/1.jpg"><img src="https://a0.muscache.com/im/1.jpg"></a>',
    '<a href="api/booking.com/getattach.php?id=1">attachment</a>',
)


def _stamp(at: datetime) -> str:
    return at.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _place(listing_id: str) -> dict[str, int]:
    return {"roomId": int(listing_id), "propertyId": int(listing_id) + 9_000_000}


def status(stay: FakeReservation) -> str:
    if stay.status == "confirmed":
        return "new" if stay.changed_at == stay.booked_at else "confirmed"
    # "unknown" stands for a status that came after the adapter was written.
    return {"blocked": "black", "unknown": "held"}.get(stay.status, stay.status)


def house(listing: FakeListing, with_rooms: bool) -> dict[str, Any]:
    id = _place(listing.id)["propertyId"]
    room = {"id": int(listing.id), "propertyId": id, "name": "Room 1", "qty": listing.units}
    return {
        "id": id,
        "name": listing.name,
        "currency": listing.currency,
        "checkInStart": listing.check_in_time.strftime("%H:%M"),
        "checkInEnd": "24:00",
        "checkOutEnd": listing.check_out_time.strftime("%H:%M"),
        "templates": {"template1": "Door code 4711"},
    } | ({"roomTypes": [room | {"maxAdult": None}]} if with_rooms else {})


def booking(stay: FakeReservation, personal: bool) -> dict[str, Any]:
    channel, source = _CHANNELS.get(stay.channel, ("agoda", 17))
    first, _, last = stay.guest.partition(" ")
    return {
        "id": int(stay.id),
        "masterId": None,
        **_place(stay.listing_id),
        "unitId": stay.unit,
        "roomQty": 1,
        "status": status(stay),
        "subStatus": "none",
        "arrival": stay.check_in.isoformat(),
        "departure": stay.check_out.isoformat(),
        "numAdult": stay.guests,
        "numChild": 0,
        **({"firstName": first, "lastName": last, "mobile": 5550100} if personal else {}),
        "notes": "The host's own remark",
        "stripeToken": "cus_fake",
        "channel": channel,
        "apiSourceId": source,
        "apiSource": channel.title(),
        "apiReference": stay.reference,
        "price": stay.price,
        "bookingTime": _stamp(stay.booked_at),
        "modifiedTime": _stamp(stay.changed_at),
        "cancelTime": None,
    }


def message(each: FakeMessage, stay: FakeReservation) -> dict[str, Any]:
    return {
        "id": int(each.id),
        "authorOwnerId": None,
        "bookingId": int(stay.id),
        **_place(stay.listing_id),
        "time": _stamp(each.sent_at),
        "read": None if int(each.id) % 2 else True,
        "message": each.text.replace("\n", "\r\n") or _PHOTOS[stay.channel == "booking"],
        "source": "internalNote" if each.source == "note" else each.source,
    }


def calendar(
    listing: FakeListing, taken: Counter[date], first: date, last: date, flags: set[str]
) -> dict[str, Any]:
    def night(day: date) -> dict[str, Any]:
        parts: dict[str, dict[str, Any]] = {
            "includeNumAvail": {"numAvail": listing.units - taken[day]},
            "includePrices": {"price1": listing.price_on(day)},
            "includeOverride": {"override": "none"},
        }
        return {key: value for flag in flags for key, value in parts.get(flag, {}).items()}

    days = (first + timedelta(each) for each in range((last - first).days + 1))
    runs = [(values, list(run)) for values, run in itertools.groupby(days, night) if values]
    ranges = [{"from": str(run[0]), "to": str(run[-1])} | values for values, run in runs]
    return _place(listing.id) | {"calendar": ranges}
