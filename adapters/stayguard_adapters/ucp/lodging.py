"""The dialect of UCP's draft lodging service. An attendee is the lead guest of one room."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, Final

from stayguard import AttendeeField, Choice, Offering, StayguardError

from .catalog import read_window, window_json
from .messages import errors_of, prose
from .profile import LODGING
from .session import Echo
from .shapes import Json, all_objects, at, integer, objects, text

# What the draft needs before it completes: a named lead with a contact, and the occupancy.
_FIELDS: Final = (
    AttendeeField("first_name", "First name"),
    AttendeeField("last_name", "Last name"),
    AttendeeField("email", "Email"),
    AttendeeField("adults", "Number of adults in the room"),
    AttendeeField("child_ages", "Ages of children in the room, such as 4, 9", required=False),
)
_BOOKER: Final = ("first_name", "last_name", "email", "phone_number")
_OCCUPANCY: Final = ("adults", "child_ages")
_ENDS: Final = ("start", "end")
_OLDEST_CHILD: Final = 17


def as_stay(offering: Offering) -> Offering:
    names = {each.name for each in _FIELDS}
    others = (each for each in offering.attendee_fields if each.name not in names)
    # The kernel counts persons by attendees, and here those are rooms.
    is_by_person = offering.per in {"person", "person_night"}
    return replace(
        offering,
        attendee_fields=(*_FIELDS, *others),
        price=None if is_by_person else offering.price,
    )


def occupancy(attendee: Mapping[str, str]) -> dict[str, Any]:
    adults = attendee.get("adults", "").strip()
    ages = attendee.get("child_ages", "").replace(",", " ").split()
    if not re.fullmatch("[1-9][0-9]?", adults):
        raise StayguardError("invalid_input", "give the number of adults in digits, such as 2")
    if not all(re.fullmatch("[0-9]{1,2}", age) and int(age) <= _OLDEST_CHILD for age in ages):
        raise StayguardError("invalid_input", "give each child's age from 0 to 17, such as 4, 9")
    counts = {"adults": int(adults), "children": len(ages), "total": int(adults) + len(ages)}
    return {**counts, "child_ages": [int(age) for age in ages]} if ages else counts


class Lodging:
    service = LODGING
    path = "/booking-sessions"
    tool = "booking_session"
    member = "booking"
    buyer = "booker"
    receipt = "confirmation"

    def __init__(self, stay: Json, asked_of_lead: Collection[str] = ()) -> None:
        self.stay = stay
        self._asked_of_lead = asked_of_lead

    def request(self, choice: Choice, buyer: Mapping[str, str]) -> Json:
        window = window_json(choice.window)
        dates = {"start_date": window["starts_on"], "end_date": window["ends_on"]}
        stay = {**self.stay, "stay_dates": dates}
        body: dict[str, Any] = {"property": {"id": choice.location_id}}
        if not choice.attendees:  # Only the price is being asked.
            return {**body, "stays": [{**stay, "occupancy": occupancy({"adults": "1"})}]}
        lead = {key: value for key, value in choice.attendees[0].items() if key in _BOOKER}
        body |= {"stays": [], "guests": [], "booker": {**lead, **buyer}}
        for number, attendee in enumerate(choice.attendees, 1):
            elsewhere = (*_OCCUPANCY, *(lead.keys() - self._asked_of_lead if number == 1 else ()))
            details = {key: value for key, value in attendee.items() if key not in elsewhere}
            body["guests"].append({**details, "id": f"g{number}"})
            guests = [{"guest_id": f"g{number}", "role": "primary"}]
            body["stays"].append(
                {**stay, "occupancy": occupancy(attendee), "guest_assignments": guests}
            )
        return body

    def echo(self, answer: Json, choice: Choice) -> Echo:
        stays = all_objects(answer, "stays")
        windows = {
            read_window({f"{end}s_on": text(each, "stay_dates", f"{end}_date") for end in _ENDS})
            for each in stays
        }
        is_ours = stays and all(map(self._is_the_room, stays))
        attendees = tuple(
            _echoed(answer, number, stay, sent)
            for number, (stay, sent) in enumerate(zip(stays, choice.attendees, strict=False), 1)
            if sent
        )
        return Echo(
            offering_id=choice.offering.id if is_ours else "",
            window=windows.pop() if len(windows) == 1 else None,
            location_id=text(answer, "property", "id"),
            quantity=len(stays),
            attendees=attendees or None,
            people=(*objects(answer, "guests"), answer.get("booker")),
            notes=tuple(filter(None, map(_described, stays))),
        )

    def _is_the_room(self, stay: Json) -> bool:
        if "id" in self.stay:
            return bool(stay.get("id") == self.stay["id"])
        return all(at(stay, key, "id") == named["id"] for key, named in self.stay.items())


def room_title(stay: Json) -> str:
    titles = (text(stay, key, "title") for key in ("accommodation_type", "rate_plan"))
    return ", ".join(filter(None, titles))


def asked_of_lead(answer: Json) -> list[str]:
    """The booker's details are repeated on the first guest only where the merchant asks."""
    paths = {text(each, "path") for each in errors_of(answer)}
    return [name for name in _BOOKER if paths & {"$.guests[0]", f"$.guests[0].{name}"}]


def _described(stay: Json) -> str:
    return ": ".join(filter(None, (room_title(stay), prose(stay.get("rate_plan")))))


def _echoed(answer: Json, number: int, stay: Json, sent: Mapping[str, str]) -> dict[str, str]:
    """The draft lets a merchant leave people out of its answer; what it does say must match."""
    guests = [each for each in objects(answer, "guests") if each.get("id") == f"g{number}"]
    holders = [*guests, answer.get("booker")] if number == 1 else guests
    echoed = {
        key: next(filter(None, (text(each, key) for each in holders)), value)
        for key, value in sent.items()
    }
    asked = {"child_ages": [], **occupancy(sent)}
    if any(at(stay, "occupancy", key) not in (None, value) for key, value in asked.items()):
        echoed["adults"] = f"{integer(stay, 'occupancy', 'total')} guests in all"
    return echoed
