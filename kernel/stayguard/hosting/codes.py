"""When a guest may be given the door codes."""

from datetime import date
from typing import Literal, TypeAlias

from .._time import as_day
from .records import StayLike, as_stay

CodesState: TypeAlias = Literal["cancelled", "too_late", "too_early", "unregistered", "open"]


def codes_state(stay: StayLike, today: date | str) -> CodesState:
    """Give "open", or the first reason why the codes are closed on the listing's day `today`."""
    stay, today = as_stay(stay), as_day(today, "today")
    if stay.status == "cancelled":
        return "cancelled"
    if today > stay.check_out:
        return "too_late"
    if today < stay.check_in or stay.status == "inquiry":
        return "too_early"
    return "unregistered" if stay.registration == "pending" else "open"
