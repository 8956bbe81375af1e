"""A channel's reservations against a calendar feed, night by night."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, TypeAlias

from ._bookings import as_bookings, as_range, ids_of, stretches

DisagreementReason: TypeAlias = Literal["missing_in_feed", "missing_in_channel"]


@dataclass(frozen=True, slots=True)
class CalendarDisagreement:
    starts_on: date
    ends_on: date
    reason: DisagreementReason
    reservation_ids: tuple[str, ...]


def compare_calendars(
    bookings: Sequence[Mapping[str, Any]],
    other: Sequence[Mapping[str, Any]],
    *,
    start: date | str,
    end: date | str,
) -> tuple[CalendarDisagreement, ...]:
    """Give the nights that one side has sold and the other shows as free."""
    channel = [each for each in as_bookings(bookings, "bookings") if each.closes_nights]
    feed = [each for each in as_bookings(other, "other", with_ids=False) if each.closes_nights]
    first, last = as_range(start, end, ("start", "end"))
    cuts = {day for each in channel + feed for day in (each.first, each.end)}
    sides = (stretches(side, first, last, cuts) for side in (channel, feed))
    spans: list[CalendarDisagreement] = []
    for (day, until, ours), (_, _, theirs) in zip(*sides, strict=True):
        sold = [each for each in ours + theirs if each.status == "confirmed"]
        if not sold or (ours and theirs):
            continue
        reason: DisagreementReason = "missing_in_feed" if ours else "missing_in_channel"
        ids, since = ids_of(sold) if ours else (), date.fromordinal(day)
        if spans and (spans[-1].ends_on, spans[-1].reservation_ids) == (since, ids):
            since = spans.pop().starts_on
        spans.append(CalendarDisagreement(since, date.fromordinal(until), reason, ids))
    return tuple(spans)
