"""An account's rows in Smoobu's shapes."""

import html
import re
from datetime import datetime, tzinfo
from typing import Any, Final

from ._records import FakeListing, FakeMessage, FakeReservation
from .account import Account

_CHANNELS: Final = {
    "airbnb": (74, "Airbnb"),
    "booking": (14, "Booking.com"),
    "direct": (70, "Homepage"),
    "ical": (1, "Airbnb iCal"),
    "blocked": (11, "Blocked channel"),
    # The kinds of these are not known, so that only their names tell.
    "vrbo": (901, "Vrbo"),
    "expedia": (902, "Expedia"),
}


def _stamp(at: datetime, zone: tzinfo) -> str:
    return at.astimezone(zone).strftime("%Y-%m-%d %H:%M:%S")


def named(listing: FakeListing) -> dict[str, Any]:
    return {"id": int(listing.id), "name": listing.name}


def apartment(listing: FakeListing) -> dict[str, Any]:
    return named(listing) | {
        "location": {"street": "Elm 1", "latitude": "38.7", "longitude": None},
        "timeZone": listing.time_zone,
        "rooms": {"maxOccupancy": 4, "singleBeds": None},
        "amenities": ["Wifi"],
        "currency": listing.currency,
    }


def booking(
    stay: FakeReservation, listing: FakeListing, zone: tzinfo, *, has_email: bool
) -> dict[str, Any]:
    live = "reservation" if stay.changed_at == stay.booked_at else "modification of booking"
    types = {"cancelled": "cancellation", "unknown": "option"}
    blocked = stay.status == "blocked"
    kind, name = _CHANNELS.get("blocked" if blocked else stay.channel, (903, "Other portal"))
    first, _, last = stay.guest.partition(" ")
    as_text = stay.price is not None and int(stay.id) % 2
    return {
        "id": int(stay.id),
        "reference-id": stay.reference,
        "type": types.get(stay.status, live),
        "arrival": stay.check_in.isoformat(),
        "departure": stay.check_out.isoformat(),
        "created-at": _stamp(stay.booked_at, zone)[:16],
        "modifiedAt": _stamp(stay.changed_at, zone),
        "apartment": named(listing),
        # The account's own number for a channel can equal the kind of another.
        "channel": {"id": 14, "channel_id": kind, "name": name},
        "guest-name": stay.guest,
        "firstname": first,
        "lastname": last,
        "email": "guest@example.com" if has_email else None,
        "phone": "",
        "adults": None if blocked else stay.guests,
        "children": None,
        "check-in": listing.check_in_time.strftime("%H:%M"),
        "check-out": listing.check_out_time.strftime("%H:%M"),
        "notice": "The host's own remark",
        "price": str(stay.price) if as_text else stay.price,
        "price-paid": "No",
        "language": "en",
        "is-blocked-booking": blocked,
        "related": [],
    }


def message(each: FakeMessage, zone: tzinfo, flags_notes: bool) -> dict[str, Any]:
    row = {
        "id": int(each.id),
        "subject": each.subject,
        "message": each.text,
        "htmlMessage": "",
        "type": 2 if each.source == "host" else 1,
        "createdAt": _stamp(each.sent_at, zone),
    }
    if each.source == "host":
        is_html = each.text.startswith("<p>")
        inner = each.text if is_html else html.escape(each.text).replace("\n", "<br>")
        row["htmlMessage"] = f"<html><body>\n    {inner}\n</body></html>"
        row["message"] = "" if is_html else "\n    " + re.sub("\n", "\n    ", each.text) + "\n "
    elif each.source != "guest" and flags_notes:
        row["internal"] = True
    return row


def thread(latest: FakeMessage, account: Account, zone: tzinfo) -> dict[str, Any]:
    stay = account.reservations.get(latest.thread_id)
    return {
        "booking": {
            "id": int(stay.id) if stay and stay.status != "inquiry" else None,
            "guest_name": stay.guest if stay else account.strangers[latest.thread_id],
        },
        "apartment": named(account.listings[stay.listing_id]) if stay else {"id": None},
        "latest_message": {
            "id": int(latest.id),
            "subject": latest.subject,
            "text_content": latest.text,
            "html_content": "",
            "created_at": _stamp(latest.sent_at, zone),
        },
    }
