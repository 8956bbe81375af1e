"""Days and instants, in one grammar that does not change with the Python version."""

import datetime as dt
import re
from typing import Final

from ._errors import invalid

_DAY: Final = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
_DAY_ONLY: Final = re.compile(_DAY)
_OFFSET: Final = r"[Zz]|[+-](?:[01][0-9]|2[0-3]):[0-5][0-9]"
# RFC 3339 without leap seconds. The offset is optional here so that its absence can be named.
DATE_TIME: Final = (
    rf"(?P<day>{_DAY})[Tt](?P<hour>[01][0-9]|2[0-3]):(?P<minute>[0-5][0-9]):(?P<second>[0-5][0-9])"
    rf"(?:\.(?P<fraction>[0-9]{{1,9}}))?(?P<offset>{_OFFSET})?"
)


def parse_day(text: str) -> dt.date | None:
    if not _DAY_ONLY.fullmatch(text):
        return None
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        return None


def parse_date_time(text: str) -> dt.datetime | None:
    """Read `DATE_TIME` to the microsecond. The result is naive when the text has no offset."""
    match = re.fullmatch(DATE_TIME, text)
    if not match or not (day := parse_day(match["day"])):
        return None
    microsecond = int((match["fraction"] or "").ljust(6, "0")[:6])
    clock = dt.time(int(match["hour"]), int(match["minute"]), int(match["second"]), microsecond)
    return dt.datetime.combine(day, clock, _zone(match["offset"]) if match["offset"] else None)


def _zone(offset: str) -> dt.timezone:
    if offset in "Zz":
        return dt.UTC
    size = dt.timedelta(hours=int(offset[1:3]), minutes=int(offset[4:]))
    return dt.timezone(-size if offset[0] == "-" else size)


def as_day(value: object, name: str) -> dt.date:
    # A datetime passes for a date, but its day depends on the zone.
    if isinstance(value, dt.datetime):
        raise invalid(f"{name} must be a date, not a datetime; convert it with local_day()")
    day = parse_day(value) if isinstance(value, str) else value
    if not isinstance(day, dt.date):
        raise invalid(f"{name} must be a real date written YYYY-MM-DD, such as 2027-03-01")
    return day


def as_instant(value: object, name: str) -> dt.datetime:
    instant = parse_date_time(value) if isinstance(value, str) else value
    if not isinstance(instant, dt.datetime) or (offset := instant.utcoffset()) is None:
        raise invalid(f"{name} must be a time with a UTC offset, such as 2027-03-01T10:00:00+01:00")
    # Python compares two times of one named zone by the wall clock, which repeats in autumn.
    return instant.replace(tzinfo=dt.timezone(offset))


def local_day(instant: dt.datetime | str, tzinfo: dt.tzinfo | str) -> dt.date:
    """Give the calendar day at `instant` in a zone, or at an offset such as "+01:00"."""
    moment = as_instant(instant, "instant")
    if isinstance(tzinfo, str) and re.fullmatch(_OFFSET, tzinfo):
        tzinfo = _zone(tzinfo)
    if not isinstance(tzinfo, dt.tzinfo):
        raise invalid('tzinfo must be a zone such as ZoneInfo("Europe/Rome"), or an offset: +01:00')
    try:
        return moment.astimezone(tzinfo).date()
    except OverflowError:
        raise invalid("instant falls outside the years 1 to 9999 in that zone") from None
