"""All listings' nights, five weeks at a time."""

import threading
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import Final

from attrs import field, frozen

from stayguard import local_day
from stayguard_adapters.ports import Reservation

from ..desk import Desk
from ..desk.views import Calendar

LAST_SHEET: Final = 19
_DAYS: Final = 35
# A sheet costs a request for each listing, and channels count them.
_KEPT: Final = timedelta(minutes=2)


@frozen
class Sheet:
    read_at: datetime
    days: Sequence[date]
    calendars: Sequence[Calendar]
    stays: Mapping[str, Reservation] = field(repr=False)

    def guests(self, ids: Sequence[str]) -> str:
        return ", ".join((id in self.stays and self.stays[id].guest) or id for id in ids)


class Sheets:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._lock = threading.Lock()
        self._sheets: dict[int, Sheet] = {}

    def get(self, number: int) -> Sheet:
        with self._lock:
            sheet = self._sheets.get(number)
            if sheet is None or abs(self._desk.now() - sheet.read_at) > _KEPT:
                sheet = self._sheets[number] = self._read(number)
            return sheet

    def _read(self, number: int) -> Sheet:
        desk, now = self._desk, self._desk.now()
        today = min((local_day(now, home.time_zone) for home in desk.homes), default=now.date())
        days = [today + timedelta(number * _DAYS + count) for count in range(_DAYS)]
        stays = desk.booking_summary(days=(number + 1) * _DAYS).reservations
        calendars = desk.inspect_calendar(start=days[0], days=_DAYS)
        return Sheet(now, days, calendars, {each.id: each for each in stays})
