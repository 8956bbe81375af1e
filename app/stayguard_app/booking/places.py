"""The clocks of a merchant's locations."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime, time
from typing import Final
from zoneinfo import ZoneInfo

import stayguard
from stayguard import DateRange, Offering, Slot
from stayguard.booking.records import location_of
from stayguard.booking.window import WindowLike

_ENDS: Final = ("starts_at", "ends_at")


def zones_of(offerings: Iterable[Offering]) -> dict[str, ZoneInfo]:
    """Leave out a zone that is not known: the kernel then shows the merchant's own offset."""
    zones = {}
    for name in {site.zone for each in offerings for site in each.locations if site.zone}:
        with suppress(KeyError, ValueError, OSError):
            zones[name] = ZoneInfo(name)
    return zones


def to_search(window: WindowLike, offering: Offering, location_id: str | None) -> WindowLike:
    """Read days, and times without an offset, by the location's clocks.

    This only bounds a search. What is booked is a window that the merchant then publishes.
    """
    site = location_of(offering, location_id)
    zone = zones_of([offering]).get(site.zone or "") if site else None
    if offering.shape != "slot" or zone is None:
        return window
    if isinstance(days := stayguard.check_window(window, "dates").window, DateRange):
        start, end = (datetime.combine(day, time()) for day in (days.starts_on, days.ends_on))
    elif stayguard.check_window(window, "slot").reasons == ("missing_offset",):
        given = asdict(window) if isinstance(window, DateRange | Slot) else window
        start, end = (datetime.fromisoformat(str(given[key]).upper()) for key in _ENDS)
    else:
        return window
    # Of an hour that comes twice, take in both.
    ends = (
        each.replace(tzinfo=each.tzinfo or zone, fold=fold)
        for fold, each in enumerate((start, end))
    )
    return Slot(*(each.isoformat() for each in ends))
