"""Offerings and what is free, as one message each and then one summary."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias, get_args

from .._time import as_instant
from .._values import as_list
from ..text.vocabulary import VocabularyLike, as_vocabulary
from ._fields import as_currency, as_flag, as_record
from ._local import Zones, ZonesLike, as_zones, place, when
from ._money import WARNINGS, listed_total, money, price_flag, price_line
from .cards import card_line
from .choice import Obstacle, location_question, obstacles
from .links import link_lines
from .prose import counted, gist, named, terms_lines
from .records import Availability, AvailabilityLike, Offering, OfferingLike, Opening, location_of
from .remedies import remedy_for
from .window import DateRange, Slot, extent_of

Standing: TypeAlias = Literal[
    "open", "partial", "empty", "not_asked", "location_needed", "not_bookable"
]

# A total that differs from the listed price in any other way may only hold a tax.
OpeningFlag: TypeAlias = Literal["payment_mismatch", "extra_night"]

_WIDER_BY: Final = dt.timedelta(days=7)
_TALLIES: Final[Mapping[Standing, str]] = {
    "open": "free",
    "partial": "partly listed",
    "empty": "with nothing free",
    "not_asked": "awaiting a window",
    "location_needed": "awaiting a location",
    "not_bookable": "on the merchant's site only",
}


@dataclass(frozen=True, slots=True)
class OfferingMessage:
    """`windows` are numbered from 1 in `text`. `wider` is the range to try if nothing is free."""

    offering_id: str
    location_id: str | None
    status: Standing
    windows: tuple[DateRange | Slot, ...]
    wider: DateRange | Slot | None
    flags: tuple[OpeningFlag, ...]
    text: str


@dataclass(frozen=True, slots=True)
class Showing:
    messages: tuple[OfferingMessage, ...]
    summary: str


def show_offerings(
    offerings: Sequence[OfferingLike | AvailabilityLike],
    *,
    zones: ZonesLike = None,
    partial: bool = False,
    currency: str | None = None,
    vocabulary: VocabularyLike = None,
) -> Showing:
    """Word each offering for the buyer. Prohibited ones leave no trace, not even in the count."""
    answers = [_as_availability(each) for each in as_list(offerings, "offerings")]
    words, clocks = as_vocabulary(vocabulary), as_zones(zones)
    own = None if currency is None else as_currency(currency, "currency")
    screened = ((each, obstacles(each.offering, words)) for each in answers)
    messages = tuple(
        _message(each, against, clocks, own)
        for each, against in screened
        if "prohibited" not in against
    )
    counts = Counter(each.status for each in messages)
    tally = ", ".join(f"{counts[key]} {name}" for key, name in _TALLIES.items() if counts[key])
    summary = (
        f"{counted(len(messages), 'offering')}: {tally}." if messages else "Nothing was found."
    )
    if as_flag(partial, "partial"):
        summary += " This list is partial: the merchant has more."
    return Showing(messages, summary)


def _as_availability(value: object) -> Availability:
    has_offering = isinstance(value, Mapping) and value.get("offering") is not None
    if has_offering or isinstance(value, Availability):
        return as_record(Availability, value, "each of offerings")
    return Availability(as_record(Offering, value, "each of offerings"))


def _message(
    answer: Availability, against: Sequence[Obstacle], zones: Zones, currency: str | None
) -> OfferingMessage:
    offering = answer.offering
    location = location_of(offering, answer.location_id)
    lines = [named(offering.name)]
    if about := gist(offering.description):
        lines.append(f"About: {named(about)}")
    if location:
        lines.append(f"Location: {place(location)}")
    lines.append(price_line(offering))
    if currency and offering.currency not in {None, currency}:
        lines.append(f"The merchant quotes in {offering.currency}, not in {currency}.")
    status: Standing
    free: list[Opening] = []
    wider = None
    if against:
        status, closing = "not_bookable", [remedy_for(against[0]).text]
    elif location is None and offering.locations:
        status, closing = "location_needed", [location_question(offering)]
    elif answer.asked is None:
        question = "Which dates?" if offering.shape == "dates" else "Which day and time?"
        status, closing = "not_asked", [question]
    else:
        usable = (each for each in answer.openings if extent_of(each.window)[0] == offering.shape)
        free = [each for each in usable if each.units != 0]
        status = "partial" if answer.partial else "open" if free else "empty"
        closing = ["This list is partial: more may be free."] if answer.partial else []
        if status == "empty":
            closing = [f"Nothing is free for {when(answer.asked, location, zones)}."]
            if wider := _widened(answer.asked):
                closing.append(f"Search {when(wider, location, zones)}?")
    flags = [_flags(offering, each) for each in free]
    for number, (opening, found) in enumerate(zip(free, flags, strict=True), 1):
        lines.append(f"{number}. {when(opening.window, location, zones)}")
        lines.append(f"   {_amounts(offering, opening)}")
        lines += (f"   {WARNINGS[flag]}" for flag in found)
    lines += [card_line(offering, None), *terms_lines(offering.terms)]
    lines += [*link_lines(offering.link), *closing]
    return OfferingMessage(
        offering.id,
        location.id if location else None,
        status,
        tuple(each.window for each in free),
        wider,
        tuple(flag for flag in get_args(OpeningFlag) if any(flag in found for found in flags)),
        "\n".join(lines),
    )


def _amounts(offering: Offering, opening: Opening) -> str:
    total = money(opening.total, offering.currency)
    if opening.total is None and (listed := listed_total(offering, opening.window)) is not None:
        each = " per person" if offering.per in {"person", "person_night"} else ""
        total = (
            f"{money(listed, offering.currency)}{each} at the listed price, before any tax or fee"
        )
    now, later = (money(due, offering.currency) for due in (opening.due_now, opening.due_later))
    left = "" if opening.units is None else f"; {opening.units} left"
    return f"Total: {total}; due now: {now}; due later: {later}{left}"


def _flags(offering: Offering, opening: Opening) -> list[OpeningFlag]:
    total, now, later = opening.total, opening.due_now, opening.due_later
    if total is None:
        return []
    faults: dict[OpeningFlag, bool] = {
        "payment_mismatch": now is not None and later is not None and now + later != total,
        "extra_night": price_flag(offering, opening.window, total, [1]) == "extra_night",
    }
    return [flag for flag, found in faults.items() if found]


def _widened(asked: DateRange | Slot) -> DateRange | Slot | None:
    """Move only the end, since an earlier start might be in the past."""
    try:
        if isinstance(asked, DateRange):
            return DateRange(asked.starts_on, asked.ends_on + _WIDER_BY)
        day = as_instant(asked.ends_at, "a slot").date() + _WIDER_BY
        return Slot(asked.starts_at, day.isoformat() + asked.ends_at[10:])
    except OverflowError:
        return None
