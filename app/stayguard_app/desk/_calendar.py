"""Calendars with their flags, and what other read paths say of a reservation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from typing import Final

import stayguard
from stayguard import StayguardError
from stayguard_adapters.ports import AdapterError, Night, Reservation

from ._home import Home
from ._office import Office, as_booking
from .views import Calendar, Flag, Span

MAX_DAYS: Final = 731


def as_range(start: date, days: int) -> tuple[date, date]:
    if not 1 <= days <= MAX_DAYS or not 1970 < start.year < 9990:
        raise StayguardError(
            "invalid_input", f"give from 1 to {MAX_DAYS} days, and a start in our own time"
        )
    return start, start + timedelta(days)


def calendars(
    office: Office, homes: Sequence[Home], start: date, end: date, *, with_prices: bool
) -> Iterator[Calendar]:
    only = homes[0].listing_id if len(homes) == 1 else None
    by_listing: dict[str, list[Reservation]] = defaultdict(list)
    for reservation in office.channel.reservations(start, end, listing_id=only):
        by_listing[reservation.listing_id].append(reservation)
    for home in homes:
        yield _calendar(office, home, by_listing[home.listing_id], start, end, with_prices)


def _calendar(
    office: Office, home: Home, stays: list[Reservation], start: date, end: date, with_prices: bool
) -> Calendar:
    problems: list[str] = []
    nights: Sequence[Night] = ()
    try:
        if with_prices:
            nights = office.channel.calendar(home.listing_id, start, end)
    except AdapterError as error:
        problems.append(f"prices and closed nights are not known: {error.message}")
    view = stayguard.inspect_calendar(
        [as_booking(each) for each in stays],
        start,
        end,
        nights=[{"day": n.day, "available": n.available, "price": n.price} for n in nights],
        units=home.units,
        check_in_time=_clock(home.check_in_time),
        check_out_time=_clock(home.check_out_time),
    )
    flags = [Flag(each.code, each.day, tuple(each.reservation_ids)) for each in view.flags]
    try:
        flags += _feed_flags(office, home, stays, max(start, office.today(home.listing_id)), end)
    except AdapterError as error:
        problems.append(f"a calendar feed could not be compared: {error.message}")
    spans = (Span(s.starts_on, s.ends_on, s.state, tuple(s.reservation_ids)) for s in view.spans)
    flags.sort(key=lambda each: each.day)
    return Calendar(
        home.listing_id, home.name, start, end, tuple(spans), tuple(flags), tuple(problems)
    )


def _clock(value: time | None) -> str | None:
    return value.isoformat("minutes") if value else None


def _feed_flags(
    office: Office, home: Home, stays: list[Reservation], start: date, end: date
) -> list[Flag]:
    if not home.feeds or start >= end:
        return []
    events = [event for feed in home.feeds for event in feed.reservations()]
    # A feed answers only for its own channel's stays, but any stay explains a closed night in it.
    spoken_for = {event.channel for event in events}
    if spoken_for <= {"ical", "other"}:  # Whose feed it is cannot be told.
        spoken_for = {each.channel for each in stays}
    by_id = {each.id: each for each in stays}
    flags = [
        Flag("dates_disagree", each.starts_on, tuple(each.reservation_ids))
        for each in stayguard.compare_calendars(
            [as_booking(each) for each in stays],
            list(map(as_booking, events)),
            start=start,
            end=end,
        )
        if not each.reservation_ids
        or any(by_id[one].channel in spoken_for for one in each.reservation_ids if one in by_id)
    ]
    named = {one for flag in flags for one in flag.reservation_ids}
    for stay in stays:
        if stay.id in named or (start <= stay.check_in and stay.check_out <= end):
            _note(office, f"feeds on {stay.id}", ["dates_disagree"] if stay.id in named else [])
    return flags


def other_reads(office: Office, reservation: Reservation) -> Sequence[Reservation]:
    """Ask the channel's other read paths, if it has any, and remember where they disagree."""
    if others := office.channel.second_opinions(reservation.id):
        keys = ("check_in", "check_out", "guests", "price", "currency")
        reads = [{key: getattr(each, key) for key in keys} for each in (reservation, *others)]
        _note(office, f"paths on {reservation.id}", stayguard.escalations(reads=reads).reasons)
    return others


def _note(office: Office, name: str, reasons: Sequence[str]) -> None:
    if (value := " ".join(reasons)) != (office.ledger.mark(name) or ""):
        entry = office.entry("escalated" if value else "agreed", detail=f"{name} {value}".strip())
        office.ledger.put_mark(name, value, entry)
