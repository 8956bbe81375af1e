"""What a merchant offers, in no dialect. Every rule takes these, or mappings with the same keys.

Amounts are integers in the currency's minor units. None means that the merchant does not say.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias

from .._errors import invalid
from .._values import as_text, as_texts
from ._fields import (
    as_currency,
    as_flag,
    as_record,
    as_records,
    as_window,
    maybe_integer,
    maybe_text,
    one_of,
    optional,
    settle,
)
from .window import DateRange, Shape, Slot

Per: TypeAlias = Literal["night", "booking", "person", "person_night", "hour"]
CardUse: TypeAlias = Literal["none", "charge", "guarantee", "both"]


@dataclass(frozen=True, slots=True)
class Location:
    """One site of a merchant. `zone` is an IANA name, such as Europe/Rome."""

    id: str
    name: str
    zone: str | None = None
    address: str | None = None

    def __post_init__(self) -> None:
        settle(self, "location", id=as_text, name=as_text, zone=maybe_text, address=maybe_text)


@dataclass(frozen=True, slots=True)
class AttendeeField:
    """Something that the merchant asks about each attendee."""

    name: str
    label: str | None = None
    required: bool = True

    def __post_init__(self) -> None:
        settle(self, "field", name=as_text, label=maybe_text, required=as_flag)


@dataclass(frozen=True, slots=True)
class Offering:
    """A room, a table or an appointment. `terms` are the cancellation terms, word for word."""

    id: str
    name: str
    shape: Shape
    price: int | None = None
    currency: str | None = None
    per: Per | None = None
    description: str = ""
    categories: tuple[str, ...] = ()
    locations: tuple[Location, ...] = ()
    attendee_fields: tuple[AttendeeField, ...] = ()
    card: CardUse | None = None
    terms: str | None = None
    link: str | None = None
    bookable: bool = True

    def __post_init__(self) -> None:
        settle(
            self,
            "offering",
            id=as_text,
            name=as_text,
            shape=one_of(Shape),
            price=maybe_integer,
            currency=optional(as_currency),
            per=optional(one_of(Per)),
            description=as_text,
            categories=as_texts,
            locations=partial(as_records, Location),
            attendee_fields=partial(as_records, AttendeeField),
            card=optional(one_of(CardUse)),
            terms=maybe_text,
            link=maybe_text,
            bookable=as_flag,
        )
        if self.price is not None and self.currency is None:
            raise invalid("offering.price needs offering.currency")


@dataclass(frozen=True, slots=True)
class Opening:
    """A published window. The amounts are for one unit, and `units` is how many are left."""

    window: DateRange | Slot
    total: int | None = None
    due_now: int | None = None
    due_later: int | None = None
    units: int | None = None

    def __post_init__(self) -> None:
        numbers = dict.fromkeys(("total", "due_now", "due_later", "units"), maybe_integer)
        settle(self, "opening", window=as_window, **numbers)


@dataclass(frozen=True, slots=True)
class Availability:
    """The merchant's answer for one offering at one location. `asked` is None until it is asked."""

    offering: Offering
    location_id: str | None = None
    asked: DateRange | Slot | None = None
    openings: tuple[Opening, ...] = ()
    partial: bool = False

    def __post_init__(self) -> None:
        settle(
            self,
            "availability",
            offering=partial(as_record, Offering),
            location_id=maybe_text,
            asked=optional(as_window),
            openings=partial(as_records, Opening),
            partial=as_flag,
        )


OfferingLike: TypeAlias = Offering | Mapping[str, Any]
AvailabilityLike: TypeAlias = Availability | Mapping[str, Any]


def location_of(offering: Offering, location_id: str | None) -> Location | None:
    """Find the named location, or the only one if none is named."""
    if location_id is None and len(offering.locations) == 1:
        return offering.locations[0]
    return next((each for each in offering.locations if each.id == location_id), None)
