"""The time that a booking covers: a range of nights, or a slot between two instants."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple, TypeAlias, cast

from .._time import DATE_TIME, parse_date_time, parse_day
from .._values import as_choice, as_list

Shape: TypeAlias = Literal["dates", "slot"]
WindowReason: TypeAlias = Literal[
    "missing_window",
    "mixed_shapes",
    "wrong_shape",
    "invalid_date",
    "missing_offset",
    "empty_window",
    "not_published",
]

_KEYS: Final[Mapping[Shape, tuple[str, str]]] = {
    "dates": ("starts_on", "ends_on"),
    "slot": ("starts_at", "ends_at"),
}
_EPOCH: Final = dt.datetime(2000, 1, 1, tzinfo=dt.UTC)


@dataclass(frozen=True, slots=True)
class DateRange:
    """Nights from `starts_on` up to, but not including, `ends_on`."""

    starts_on: dt.date
    ends_on: dt.date


@dataclass(frozen=True, slots=True)
class Slot:
    """The ends are text, since a merchant may know a slot only by its own spelling."""

    starts_at: str
    ends_at: str


WindowLike: TypeAlias = DateRange | Slot | Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class WindowVerdict:
    """`window` is the one to send, and is None unless `ok`. `nights` is None for a slot too."""

    ok: bool
    reasons: tuple[WindowReason, ...]
    window: DateRange | Slot | None
    nights: int | None

    def __bool__(self) -> bool:
        return self.ok


class _Reading(NamedTuple):
    reasons: tuple[WindowReason, ...]
    window: DateRange | Slot | None = None
    # The shape and both ends, in days or nanoseconds: equal for two spellings of one window.
    extent: tuple[Shape, int, int] | None = None


def check_window(
    window: WindowLike | None, shape: Shape, *, published: Sequence[WindowLike] | None = None
) -> WindowVerdict:
    """List every reason against a window for an offering that is sold by `shape`."""
    shape = as_choice(shape, "shape", tuple(_KEYS))
    offered = None if published is None else as_list(published, "published")
    reasons, chosen, extent = _read(window, shape)
    if extent is None:
        return WindowVerdict(False, reasons, None, None)
    if offered is not None:
        readings = (_read(each, shape) for each in offered)
        chosen = next((each.window for each in readings if each.extent == extent), None)
        if chosen is None:
            return WindowVerdict(False, ("not_published",), None, None)
    return WindowVerdict(True, (), chosen, extent[2] - extent[1] if shape == "dates" else None)


def extent_of(window: DateRange | Slot) -> tuple[Shape, int, int]:
    """Give a sound window's shape and ends, in days or in nanoseconds since 2000 began in UTC."""
    shape: Shape = "dates" if isinstance(window, DateRange) else "slot"
    return cast("tuple[Shape, int, int]", _read(window, shape).extent)


def _read(window: object, sold_by: Shape) -> _Reading:
    given = {shape: [_member(window, key) for key in keys] for shape, keys in _KEYS.items()}
    given = {shape: ends for shape, ends in given.items() if any(end is not None for end in ends)}
    points = {
        shape: [_point(shape, end) for end in ends if end is not None]
        for shape, ends in given.items()
    }
    unread = [point for ends in points.values() for point in ends if isinstance(point, str)]
    extents = [
        (shape, ends[0], ends[1])
        for shape, ends in points.items()
        if len(ends) == 2 and isinstance(ends[0], int) and isinstance(ends[1], int)
    ]
    faults: dict[WindowReason, bool] = {
        "missing_window": sum(map(len, points.values())) < 2,
        "mixed_shapes": len(given) == 2,
        "wrong_shape": len(given) == 1 and sold_by not in given,
        "invalid_date": "invalid_date" in unread,
        "missing_offset": "missing_offset" in unread,
        "empty_window": any(end <= start for _, start, end in extents),
    }
    if reasons := tuple(reason for reason, found in faults.items() if found):
        return _Reading(reasons)
    _, start, end = extent = extents[0]
    if sold_by == "dates":
        return _Reading((), DateRange(dt.date.fromordinal(start), dt.date.fromordinal(end)), extent)
    return _Reading((), Slot(*map(_spelled, given["slot"])), extent)


def _member(window: object, key: str) -> object:
    if isinstance(window, Mapping):
        return window.get(key)
    return getattr(window, key, None) if isinstance(window, DateRange | Slot) else None


def _spelled(value: object) -> str:
    if isinstance(value, dt.date):
        return value.isoformat()
    return value if isinstance(value, str) else ""


def _point(shape: Shape, value: object) -> int | Literal["invalid_date", "missing_offset"]:
    text = _spelled(value)
    if shape == "dates":
        return day.toordinal() if (day := parse_day(text)) else "invalid_date"
    match, moment = re.fullmatch(DATE_TIME, text), parse_date_time(text)
    if not match or not moment:
        return "invalid_date"
    if not match["offset"]:
        return "missing_offset"
    # A datetime stops at the sixth digit.
    seconds = (moment.replace(microsecond=0) - _EPOCH) // dt.timedelta(seconds=1)
    return seconds * 10**9 + int((match["fraction"] or "").ljust(9, "0"))
