"""Holding the door codes back while the last guest may still be inside."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time
from typing import Any

from .._time import as_instant
from .._values import as_text
from ._bookings import as_bookings
from ._options import as_clock
from .records import StayLike, as_stay


def codes_held(
    stay: StayLike,
    now: datetime | str,
    hold_until: time | str | None,
    bookings: Sequence[Mapping[str, Any]],
    *,
    reservation_id: str | None = None,
) -> bool:
    """Tell whether it is too early on a turnover day. Write `now` in the listing's offset."""
    stay, now = as_stay(stay), as_instant(now, "now")
    hour, others = as_clock(hold_until, "hold_until"), as_bookings(bookings, "bookings")
    if reservation_id is not None:
        as_text(reservation_id, "reservation_id")
    if hour is None or now.date() != stay.check_in or f"{now.hour:02}:{now.minute:02}" >= hour:
        return False
    day = stay.check_in.toordinal()
    return any(each.is_live and each.end == day and each.id != reservation_id for each in others)
