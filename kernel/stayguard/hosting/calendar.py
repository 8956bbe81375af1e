"""One listing's calendar, and what looks wrong in it. Nothing is ever mended."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time
from fractions import Fraction
from typing import Any, Final, Literal, NamedTuple, TypeAlias, get_args

from .._errors import invalid
from .._time import as_day
from .._values import as_list, as_object
from ._bookings import Booking, as_bookings, as_range, ids_of, stretches
from ._numbers import as_count, as_price
from ._options import as_clock, as_flag

SpanState: TypeAlias = Literal["booked", "blocked", "open"]
FlagCode: TypeAlias = Literal["double_booking", "anomalous_price", "back_to_back", "short_gap"]
_Found: TypeAlias = tuple[int, FlagCode, tuple[str, ...]]

# Weekends and holidays double a price; a slipped digit multiplies it by ten.
_PRICE_FACTOR: Final = Fraction(5, 2)
# Near enough to follow the seasons, and far enough to outvote a mistyped week.
_PRICE_REACH: Final = 14
_FEWEST_PRICES: Final = 5


@dataclass(frozen=True, slots=True)
class CalendarSpan:
    """The nights from `starts_on` up to, and without, `ends_on`."""

    starts_on: date
    ends_on: date
    state: SpanState
    reservation_ids: tuple[str, ...]
    free_units: int


@dataclass(frozen=True, slots=True)
class CalendarFlag:
    code: FlagCode
    day: date
    reservation_ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CalendarReport:
    spans: tuple[CalendarSpan, ...]
    flags: tuple[CalendarFlag, ...]


class _Use(NamedTuple):
    state: SpanState
    ids: tuple[str, ...]
    free_units: int
    clashing: tuple[str, ...]


class _Run(NamedTuple):
    first: int
    end: int
    use: _Use


def inspect_calendar(
    bookings: Sequence[Mapping[str, Any]],
    start: date | str,
    end: date | str,
    *,
    nights: Sequence[Mapping[str, Any]] = (),
    units: int = 1,
    check_in_time: time | str | None = None,
    check_out_time: time | str | None = None,
    turnover_hours: float = 4,
    min_nights: int = 2,
) -> CalendarReport:
    """Give the spans and flags of the nights from `start` up to, and without, `end`."""
    holding = [each for each in as_bookings(bookings, "bookings") if each.closes_nights]
    holding = [each for each in holding if each.first < each.end]
    first, last = as_range(start, end, ("start", "end"))
    closed, prices = _as_nights(nights)
    as_count(units, "units", 1)
    as_count(min_nights, "min_nights", 1, 365)
    is_tight = _is_tight(check_in_time, check_out_time, turnover_hours)
    if first == last:
        return CalendarReport((), ())
    # Gaps and turnovers at the edges depend on the nights just outside the range.
    runs = _runs(holding, closed, first - min_nights, last + min_nights, units)
    inside = [
        _Run(max(run.first, first), min(run.end, last), run.use)
        for run in runs
        if run.first < last and run.end > first
    ]
    found = [*_clashes(inside), *_odd_prices(prices, inside)]
    if is_tight:
        found += _turnovers(holding, first, last, units)
    if units == 1:
        found += _gaps(runs, first, last, min_nights)
    found.sort(key=lambda each: (each[0], get_args(FlagCode).index(each[1])))
    day = date.fromordinal
    return CalendarReport(
        tuple(
            CalendarSpan(day(since), day(until), use.state, use.ids, use.free_units)
            for since, until, use in inside
        ),
        tuple(CalendarFlag(code, day(on), ids) for on, code, ids in found),
    )


def _runs(holding: list[Booking], closed: set[int], first: int, end: int, units: int) -> list[_Run]:
    runs: list[_Run] = []
    for day, until, present in stretches(holding, first, end, closed | {n + 1 for n in closed}):
        use = _use(present, units, is_closed=day in closed)
        since = runs.pop().first if runs and runs[-1].use == use else day
        runs.append(_Run(since, until, use))
    return runs


def _use(present: list[Booking], units: int, *, is_closed: bool) -> _Use:
    # One booking may hold several units, but it cannot clash with itself.
    stays = {(each.id, each.unit) for each in present if each.is_live}
    ids = tuple(sorted({name for name, _ in stays}))
    if len(stays) > units and len(ids) > 1:
        clashing = ids
    else:
        sharing = Counter(unit for _, unit in stays)
        clashing = tuple(sorted({name for name, unit in stays if unit and sharing[unit] > 1}))
    free = 0 if is_closed else max(units - _units_taken(present), 0)
    return _Use("booked" if ids else "open" if free else "blocked", ids, free, clashing)


def _units_taken(bookings: Sequence[Booking]) -> int:
    return len({(each.unit, None if each.unit else each.id) for each in bookings})


def _clashes(runs: list[_Run]) -> Iterator[_Found]:
    before: tuple[str, ...] = ()
    for run in runs:
        if run.use.clashing not in {(), before}:
            yield run.first, "double_booking", run.use.clashing
        before = run.use.clashing


def _odd_prices(prices: dict[int, Fraction], runs: list[_Run]) -> Iterator[_Found]:
    days = sorted(day for day, price in prices.items() if price > 0)
    starts = [run.first for run in runs]
    for day, price in prices.items():
        if not (starts[0] <= day < runs[-1].end):
            continue
        if not runs[bisect_right(starts, day) - 1].use.free_units:
            continue  # Hosts leave any price on a night that is not for sale.
        at = bisect_right(days, day) - 1
        near = [prices[each] for each in days[max(at - _PRICE_REACH, 0) : at + _PRICE_REACH + 1]]
        if price <= 0 or (len(near) >= _FEWEST_PRICES and _is_far(price, sorted(near))):
            yield day, "anomalous_price", ()


def _is_far(price: Fraction, ordered: list[Fraction]) -> bool:
    """With two middle prices, the nearer one counts: each may be a season's."""
    low, high = ordered[(len(ordered) - 1) // 2], ordered[len(ordered) // 2]
    return price * _PRICE_FACTOR <= low or price >= high * _PRICE_FACTOR


def _turnovers(holding: list[Booking], first: int, end: int, units: int) -> Iterator[_Found]:
    arriving: dict[int, list[Booking]] = defaultdict(list)
    for each in holding:
        if each.is_live:
            arriving[each.first].append(each)
    for _, day, present in stretches(holding, first - 1, end - 1):
        leaving = [each for each in present if each.is_live and each.end == day]
        # A booking that goes on in a second row is no change of guests.
        staying = {each.id for each in leaving} & {each.id for each in arriving[day]}
        leaving = [each for each in leaving if each.id not in staying]
        coming = [each for each in arriving[day] if each.id not in staying]
        if not (leaving and coming):
            continue
        in_use = [each for each in present if each.is_live or each.end > day]
        if units == 1 or _units_taken(in_use + coming) > units:
            yield day, "back_to_back", ids_of(leaving + coming)
        elif shared := {each.unit for each in leaving if each.unit} & {e.unit for e in coming}:
            yield day, "back_to_back", ids_of(e for e in leaving + coming if e.unit in shared)


def _gaps(runs: list[_Run], first: int, end: int, min_nights: int) -> Iterator[_Found]:
    for before, gap, after in zip(runs, runs[1:], runs[2:], strict=False):
        is_between = before.use.ids and gap.use.state == "open" and after.use.ids
        if is_between and gap.end - gap.first < min_nights and gap.first < end and gap.end > first:
            ids = tuple(sorted({*before.use.ids, *after.use.ids}))
            yield max(gap.first, first), "short_gap", ids


def _is_tight(check_in_time: object, check_out_time: object, hours: object) -> bool:
    """Tell whether a same-day turnover leaves too little time. Unknown times may."""
    arrival = as_clock(check_in_time, "check_in_time")
    departure = as_clock(check_out_time, "check_out_time")
    if isinstance(hours, bool) or not isinstance(hours, int | float) or not 0 <= hours <= 24:
        raise invalid("turnover_hours must be a number from 0 to 24")
    if arrival is None or departure is None:
        return True
    return (_minutes(arrival) - _minutes(departure)) / 60 < hours


def _minutes(clock: str) -> int:
    return int(clock[:2]) * 60 + int(clock[3:])


def _as_nights(values: object) -> tuple[set[int], dict[int, Fraction]]:
    """Give the nights that are not for sale, and the known prices."""
    closed, prices = set(), {}
    for value in as_list(values, "nights"):
        night = as_object(value, "a night", ("day",))
        day = as_day(night["day"], "night.day").toordinal()
        available = night.get("available")
        if available is not None and not as_flag(available, "night.available"):
            closed.add(day)
        if night.get("price") is not None:
            prices[day] = as_price(night["price"], "night.price")
    return closed, prices
