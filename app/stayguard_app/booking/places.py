"""The clocks of a merchant's locations."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, time
from zoneinfo import ZoneInfo

import stayguard
from stayguard import DateRange, Offering, Slot
from stayguard.booking.records import location_of
from stayguard.booking.window import WindowLike


def zones_of(offerings: Iterable[Offering]) -> dict[str, ZoneInfo]:
    """Leave out a zone that is not known: the kernel then shows the merchant's own offset."""
    zones = {}
    for name in {site.zone for each in offerings for site in each.locations if site.zone}:
        with suppress(KeyError, ValueError, OSError):
            zones[name] = ZoneInfo(name)
    return zones


def to_search(window: WindowLike, offering: Offering, location_id: str | None) -> WindowLike:
    """Let days stand for all of their slots, from midnight to midnight at the location."""
    days = stayguard.check_window(window, "dates").window
    site = location_of(offering, location_id)
    zone = zones_of([offering]).get(site.zone or "") if site else None
    if offering.shape != "slot" or zone is None or not isinstance(days, DateRange):
        return window
    ends = (datetime.combine(day, time(), zone) for day in (days.starts_on, days.ends_on))
    return Slot(*(each.isoformat() for each in ends))
