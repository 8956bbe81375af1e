"""From the bytes of a feed to reservations. Messages continue "the calendar feed …"."""

import hashlib
import re
from collections import defaultdict
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Final

import attrs
from icalendar import Calendar, Component

from .._saved import narrowed, western_text
from ..ports import AdapterError, BookingStatus, Reservation

_MAKERS: Final = {
    "airbnb": "airbnb",
    "booking.com": "booking",
    "homeaway": "vrbo",
    "vrbo": "vrbo",
}
# The channels' own titles, as Vrbo's sister sites also translate them.
_STAY: Final = re.compile(
    r"(?:reserved|r[ée]serv[ée]e?|reserviert|reservad[oa]|riservat[oa]|prenotat[oa]|gereserveerd)"
    r"(?: [-–—] ?(?P<guest>.*))?",
    re.IGNORECASE,
)
_BLOCK: Final = re.compile(
    r"airbnb \(not available\)|blocked|bloqu[ée]e?|blockiert|bloquead[oa]|bloccat[oa]",
    re.IGNORECASE,
)
_REQUEST: Final = re.compile(r"tentative(?: [-–—].*)?", re.IGNORECASE)
# All that is taken from DESCRIPTION. Its phone digits are often the door code.
_AIRBNB_CODE: Final = re.compile(r"/reservations/details/(HM[A-Z0-9]{8})(?![A-Za-z0-9])")
_FOLD: Final = re.compile(rb"\n[ \t]")
_STRUCTURE: Final = re.compile("(BEGIN|END):(.*)", re.IGNORECASE)


def reservations_in(raw: bytes, listing_id: str, zone: tzinfo | None) -> tuple[Reservation, ...]:
    versions: defaultdict[str, dict[int, list[Reservation]]] = defaultdict(dict)
    events = [(each, event) for each in _calendars(raw) for event in each.walk("VEVENT")]
    for number, (calendar, event) in enumerate(events, 1):
        try:
            found = _reservation(event, _text(calendar, "PRODID"), listing_id, zone)
            sequence = int(event.get("SEQUENCE", 0))
        except AdapterError:
            raise
        except (ValueError, TypeError, AttributeError, OverflowError):
            raise AdapterError(
                "bad_answer", f"has no readable dates in event {number}; export it again"
            ) from None
        versions[found.id].setdefault(sequence, []).append(found)
    stays = []
    for by_sequence in versions.values():
        # Some feeds give one UID to several periods, and each of them holds its nights.
        first, *others = dict.fromkeys(by_sequence[max(by_sequence)])
        stays.append(first)
        stays += [attrs.evolve(each, id=f"{each.id}-{n}") for n, each in enumerate(others, 2)]
    return tuple(sorted(stays, key=lambda stay: (stay.check_in, stay.check_out, stay.id)))


def _calendars(raw: bytes) -> list[Component]:
    rows = narrowed(raw).lstrip().split(b"\n")
    if rows[0] != rows[0].rstrip():  # An editor padded the lines; else a last space is text.
        rows = [row.rstrip() for row in rows]
    # Unfolded as bytes, because a fold may split a character.
    unfolded = _FOLD.sub(b"", b"\n".join(filter(None, rows)))
    lines = [line.strip() for line in western_text(unfolded).strip().split("\n")]
    if lines[0].upper() != "BEGIN:VCALENDAR":
        mend = "use the channel's export address, not the address of its calendar page"
        raise AdapterError("bad_answer", f"is empty or not an iCal calendar; {mend}")
    if lines[-1].upper() != "END:VCALENDAR" or not _is_balanced(lines):
        raise AdapterError("bad_answer", "is cut short or has lost lines; download it again")
    try:
        return list(Calendar.from_ical("\r\n".join(lines).encode(), multiple=True))
    except Exception:  # noqa: BLE001  The library raises many kinds, and each quotes the feed.
        raise AdapterError("bad_answer", "has a line that is not iCal; export it again") from None


def _is_balanced(lines: list[str]) -> bool:
    """The library lets any END close any BEGIN, which can swallow an event."""
    opened: list[str] = []
    for line in lines:
        if not (mark := _STRUCTURE.fullmatch(line.upper())):
            if opened == ["VCALENDAR"] and line.upper().startswith(("DTSTART", "DTEND")):
                return False
        elif mark[1] == "BEGIN":
            opened.append(mark[2])
        elif not opened or opened.pop() != mark[2]:
            return False
        if len(opened) > 8:
            return False
    return not opened


def _reservation(event: Component, maker: str, listing_id: str, zone: tzinfo | None) -> Reservation:
    if any(name in event for name in ("RRULE", "RDATE", "RECURRENCE-ID")):
        raise AdapterError("not_supported", "has a repeating event; enter its periods one by one")
    uid, title = _text(event, "UID"), _text(event, "SUMMARY")
    origin = f"{maker} {uid.partition('@')[2]}".lower()
    channel = min(
        ((origin.index(word), name) for word, name in _MAKERS.items() if word in origin),
        default=(0, "ical"),
    )[1]
    start, end = _days(event, zone)
    status = _status(title, _text(event, "STATUS").upper(), channel)
    stay = _STAY.fullmatch(title)
    code = _AIRBNB_CODE.search(_text(event, "DESCRIPTION"))
    identity = f"{listing_id}\n{uid or (start, end)}"  # Hashed: a UID may be an e-mail address.
    return Reservation(
        id="ical:" + hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:16],
        listing_id=listing_id,
        check_in=min(start, end),
        check_out=max(start, end) if start != end else start + timedelta(1),
        status="unknown" if end < start and status != "cancelled" else status,
        guest=(stay["guest"] or "") if stay and channel == "vrbo" else "",
        channel=channel,
        reference=code[1] if code else None,
    )


def _status(title: str, stated: str, channel: str) -> BookingStatus:
    if stated == "CANCELLED":
        return "cancelled"
    if stated == "TENTATIVE" or _REQUEST.fullmatch(title):
        return "inquiry"
    if channel == "booking":  # It gives stays and closed days the same title.
        return "unknown"
    if _BLOCK.fullmatch(title) or (channel == "airbnb" and title.lower() == "not available"):
        return "blocked"
    return "confirmed" if _STAY.fullmatch(title) else "unknown"


def _days(event: Component, zone: tzinfo | None) -> tuple[date, date]:
    start = event.get("DTSTART").dt
    if "DTEND" in event:
        end = event.get("DTEND").dt
    elif "DURATION" in event:
        end = start + event.get("DURATION").dt
    elif event.errors:
        raise ValueError("the broken line may have been the end")
    else:
        end = start
    # Midnight at both ends is how some exporters write whole days.
    is_whole = all(not isinstance(at, datetime) or at.time() == time() for at in (start, end))
    return _day(start, zone, is_whole), _day(end, zone, is_whole)


def _day(value: object, zone: tzinfo | None, is_whole: bool) -> date:
    if not isinstance(value, date):
        raise TypeError("not a date")
    if not isinstance(value, datetime):
        return value
    if is_whole or value.tzinfo is None:
        return value.date()
    if zone is None and value.tzname() == "UTC":
        raise AdapterError("bad_answer", "gives its times in UTC; set the listing's time_zone")
    return (value.astimezone(zone) if zone else value).date()


def _text(component: Component, name: str) -> str:
    value = component.get(name, "")
    return " ".join(str(value[0] if isinstance(value, list) else value).split())
