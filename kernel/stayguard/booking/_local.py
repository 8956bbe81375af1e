"""Places and windows as the buyer reads them: by the clocks at the location."""

import datetime as dt
import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, TypeAlias

from .._errors import invalid
from .._time import _OFFSET, _zone, as_instant
from .._values import as_object
from .prose import counted, named
from .records import Location
from .window import DateRange, Slot

ZonesLike: TypeAlias = Mapping[str, dt.tzinfo | str | Sequence[Mapping[str, Any]]] | None
# For each zone's name, the tzinfo that holds at an instant, if that is known.
Zones: TypeAlias = Mapping[str, Callable[[dt.datetime], dt.tzinfo | None]]

MONTHS: Final = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_WEEKDAYS: Final = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_ZONE_NAME: Final = "[A-Za-z][A-Za-z0-9_+/-]{0,63}"


def as_zones(value: object) -> Zones:
    zones = {} if value is None else as_object(value, "zones")
    return {name: _as_rule(zone) for name, zone in zones.items()}


def _as_rule(zone: object) -> Callable[[dt.datetime], dt.tzinfo | None]:
    if not isinstance(zone, list | tuple):
        fixed = _as_tzinfo(zone)
        return lambda _: fixed
    rows = (as_object(each, "each change of a zone", ("from", "offset")) for each in zone)
    changes = {
        as_instant(row["from"], "a change's from"): _as_tzinfo(row["offset"]) for row in rows
    }
    starts = sorted(changes)
    offsets = [None, *(changes[start] for start in starts)]
    return lambda instant: offsets[bisect_right(starts, instant)]


def _as_tzinfo(value: object) -> dt.tzinfo:
    if isinstance(value, str) and re.fullmatch(_OFFSET, value):
        return _zone(value)
    if not isinstance(value, dt.tzinfo):
        raise invalid('each of zones must be a ZoneInfo, an offset ("+01:00") or a list of changes')
    return value


def place(location: Location) -> str:
    return named(location.name) + (f", {named(location.address)}" if location.address else "")


def when(window: DateRange | Slot, location: Location | None, zones: Zones) -> str:
    """Spell a window out. Each end of a slot has its offset, since an hour repeats in autumn."""
    name = (location.zone if location else None) or ""
    name = name if re.fullmatch(_ZONE_NAME, name) else ""
    if isinstance(window, DateRange):
        nights = counted((window.ends_on - window.starts_on).days, "night")
        days = f"{_day(window.starts_on)} to {_day(window.ends_on)}"
        return f"{days}, {nights}, {name or 'local'} time"
    start, end = (as_instant(each, "a slot") for each in (window.starts_at, window.ends_at))
    minutes, seconds = divmod((end - start) // dt.timedelta(seconds=1), 60)
    length = counted(minutes, "minute") + (f" {counted(seconds, 'second')}" if seconds else "")
    first, last = (zones[name](each) if name and name in zones else None for each in (start, end))
    if first is None or last is None:
        return f"{_moment(start)} to {_moment(end)}, {length}, as the merchant gives it"
    try:
        start, end = start.astimezone(first), end.astimezone(last)
    except OverflowError:
        raise invalid("a slot falls outside the years 1 to 9999 in its zone") from None
    return f"{_moment(start)} to {_moment(end)}, {length}, {name} time"


def _day(day: dt.date) -> str:
    return f"{_WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"


def _moment(moment: dt.datetime) -> str:
    spelled = moment.isoformat(timespec="seconds")
    return f"{_day(moment)} {spelled[11:19].removesuffix(':00')} (UTC{spelled[19:]})"
