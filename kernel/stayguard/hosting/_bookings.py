"""Bookings as the calendar rules read them. Days are ordinals, so no sum leaves the calendar."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Final, Literal, NamedTuple, TypeAlias, get_args

from .._errors import StayguardError, invalid
from .._time import as_day
from .._values import as_choice, as_list, as_object, as_text

BookingStatus: TypeAlias = Literal["confirmed", "cancelled", "inquiry", "blocked", "unknown"]

# Each stretch names all its bookings, so bookings that all overlap would give a square.
MAX_ENTRIES: Final = 1_000_000


class Booking(NamedTuple):
    id: str
    first: int
    end: int
    status: BookingStatus
    unit: str | None

    @property
    def is_live(self) -> bool:
        """A status that could not be read may hide a guest."""
        return self.status in {"confirmed", "unknown"}

    @property
    def closes_nights(self) -> bool:
        return self.is_live or self.status == "blocked"


def as_range(start: object, end: object, names: tuple[str, str]) -> tuple[int, int]:
    first, last = as_day(start, names[0]).toordinal(), as_day(end, names[1]).toordinal()
    if last < first:
        raise invalid(f"{names[1]} is before {names[0]}; are they swapped?")
    return first, last


def as_bookings(values: object, name: str, *, with_ids: bool = True) -> list[Booking]:
    """Paging can give a row twice; equal rows count once."""
    rows = (_as_booking(each, with_ids=with_ids) for each in as_list(values, name))
    return list(dict.fromkeys(rows))


def _as_booking(value: object, *, with_ids: bool) -> Booking:
    row = as_object(value, "a booking", ("check_in", "check_out", "status"))
    return Booking(
        as_text(row.get("id"), "booking.id") if with_ids else "",
        *as_range(row["check_in"], row["check_out"], ("booking.check_in", "booking.check_out")),
        as_choice(row["status"], "booking.status", get_args(BookingStatus)),
        None if row.get("unit") is None else as_text(row["unit"], "booking.unit") or None,
    )


def ids_of(bookings: Iterable[Booking]) -> tuple[str, ...]:
    return tuple(sorted({each.id for each in bookings}))


def stretches(
    bookings: Iterable[Booking], first: int, end: int, cuts: Iterable[int] = ()
) -> Iterator[tuple[int, int, list[Booking]]]:
    """Cut the nights from `first` to `end` wherever a booking starts or ends, and at `cuts`."""
    arriving: dict[int, list[Booking]] = defaultdict(list)
    days = {first, end, *cuts}
    for each in bookings:
        arriving[max(each.first, first)].append(each)
        days |= {each.first, each.end}
    present: list[Booking] = []
    entries = 0
    for day, until in pairwise(sorted(day for day in days if first <= day <= end)):
        present = [each for each in present + arriving[day] if each.end > day]
        entries += len(present)
        if entries > MAX_ENTRIES:
            raise StayguardError(
                "too_large", "too many bookings overlap; pass one listing and a shorter range"
            )
        yield day, until, present
