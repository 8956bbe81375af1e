"""Settle written dates into days, or say why they cannot be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Final

from .._fields import FIRST_DAY, MAX_NIGHTS, YEARS_AHEAD
from .dates import PLAIN, Written
from .document import Document
from .nights import Nights
from .result import Question
from .roles import Dated, is_date_line
from .words import has

# A receipt follows its stay by up to this many days, and hotels sell this far ahead.
_DAYS_BEHIND: Final = 60
_DAYS_AHEAD: Final = 400
# A last day with no year that falls further on was more likely meant to lie before the first.
_MAX_ROLLED_NIGHTS: Final = 180
_ORDERS: Final = ("dmy", "mdy", "ymd")


@dataclass(frozen=True, slots=True)
class Days:
    first: date | None = None
    last: date | None = None
    questions: tuple[Question, ...] = ()


@dataclass(frozen=True, slots=True)
class Clues:
    """What the whole document tells about any one date."""

    orders: Sequence[str]
    written_on: date | None
    # The years of the document's full dates, by month and day.
    years: dict[tuple[int, int], set[int]]
    last_year: int


def read_clues(
    document: Document, dated: Sequence[Dated], sent: date | None, today: date | None
) -> Clues:
    written = [day for each in document.mentions for day in (each.first, each.last) if day]
    shown = {
        order
        for each in written
        if len(each.readings) == 1 and not each.is_faint
        for order in each.readings.keys() - {PLAIN}
    }
    hints = {"dmy": "day_first", "mdy": "month_first"}
    shown |= {order for order, hint in hints.items() if has(hint, document.folded)}
    if has("month_first", document.folded) and "y/mm" in document.folded:
        shown.discard("mdy")
    orders = sorted(shown) if len(shown) == 1 else _ORDERS
    own: dict[str | None, list[date]] = {"sent": [sent] if sent else [], "booked": [], None: []}
    for each in dated:
        if each.role is None and not is_date_line(document, each):
            continue
        days = {day for order in orders for day in _days(each.mention.first, order, ())}
        if each.role in own and len(days) == 1 and not each.mention.last:
            own[each.role] += days
    years: dict[tuple[int, int], set[int]] = {}
    for day in (day for each in written for order in orders for day in _days(each, order, ())):
        years.setdefault((day.month, day.day), set()).add(day.year)
    # A forward is later than the mail inside it.
    written_on = min(own["sent"] or own["booked"] or own[None], default=None)
    return Clues(orders, written_on, years, today.year + YEARS_AHEAD if today else date.max.year)


def _days(written: Written, order: str, years: Sequence[int]) -> Iterator[date]:
    """List the real days that it can be, with `years` to try if it has none."""
    if parts := written.readings.get(PLAIN) or written.readings.get(order):
        for year in [parts[0]] if parts[0] else years:
            try:
                yield date(year, parts[1], parts[2])
            except ValueError:
                continue


def _has_year(written: Written | None) -> bool:
    return written is not None and any(parts[0] for parts in written.readings.values())


def settle(
    first: Written | None, last: Written | None, nights: Sequence[Nights], clues: Clues
) -> Days:
    lead = first or last
    if not lead:
        return Days(questions=("missing_check_in", "missing_check_out"))
    absent: tuple[Question, ...] = (
        ("missing_check_in",) if not first else () if last else ("missing_check_out",)
    )
    firm = {each.number for each in nights if each.is_firm}
    labelled = {each.number for each in nights if each.is_labelled and absent}
    counts = labelled or firm or {each.number for each in nights}
    is_dated = _has_year(first) or _has_year(last)
    years = [] if is_dated else _years(lead, clues)
    if not is_dated and not years:
        return Days(questions=(*(() if len(counts) == 1 else absent), "missing_year"))
    pairs = {pair for order in clues.orders for pair in _pairs(first, last, order, years)}
    pairs = {
        (a, b)
        for a, b in pairs
        if a >= FIRST_DAY and (not (first and last) or 0 < (b - a).days <= MAX_NIGHTS)
    }
    if not pairs:
        return Days(questions=("invalid_dates",))
    if not is_dated and clues.written_on and len(years) > 1:
        pairs = _near(pairs, clues.written_on, lead)
    fault: Question = "conflicting_dates"
    pairs = {(a, b) for a, b in pairs if _fits(lead, a) and _fits(last or lead, b)}
    if first and last:
        agreed = {(a, b) for a, b in pairs if (b - a).days in counts}
        pairs = agreed if agreed or firm else pairs
    pairs = {pair for pair in pairs if pair[1].year <= clues.last_year} or pairs
    if len(pairs) != 1:
        if pairs:
            is_one_day = len({(a.month, a.day, b.month, b.day) for a, b in pairs}) == 1
            fault = "missing_year" if is_one_day else "ambiguous_dates"
        return Days(questions=(fault,))
    ((a, b),) = pairs
    if not absent:
        return Days(a, b)
    if len(counts) != 1:
        return Days(a if first else None, b if last else None, absent)
    (count,) = counts
    if not 0 < count <= MAX_NIGHTS or a.year == date.max.year:
        return Days(questions=("invalid_dates",))
    other = date.fromordinal(a.toordinal() + (count if first else -count))
    return Days(min(a, other), max(a, other))


def _fits(written: Written, day: date) -> bool:
    return written.weekday in {None, day.isoweekday()}


def _years(lead: Written, clues: Clues) -> list[int]:
    same_day = clues.years.get(lead.readings.get(PLAIN, (0, 0, 0))[1:], set())
    if len(same_day) == 1 and not clues.written_on:
        return list(same_day)
    if clues.written_on:
        return [clues.written_on.year + step for step in (-1, 0, 1, 2)]
    # Any full date, such as a deadline, gives the year if the weekday bears it out.
    others = {year for years in clues.years.values() for year in years}
    if lead.weekday and len(others) == 1 and PLAIN in lead.readings:
        (year,) = others
        is_turn = lead.readings[PLAIN][1] < min(clues.years)[0]
        days = _days(lead, PLAIN, [year, year + 1] if is_turn else [year])
        return [day.year for day in days if _fits(lead, day)]
    return []


def _pairs(
    first: Written | None, last: Written | None, order: str, years: Sequence[int]
) -> Iterator[tuple[date, date]]:
    """A lone date is paired with itself."""
    if not (first and last):
        yield from (
            (day, day) for each in (first, last) if each for day in _days(each, order, years)
        )
        return
    if _has_year(last) and not _has_year(first):
        years = [day.year - step for day in _days(last, order, ()) for step in (0, 1)]
    for a in _days(first, order, years):
        for b in _days(last, order, (a.year, a.year + 1)):
            if (_has_year(first) and _has_year(last)) or (b - a).days <= _MAX_ROLLED_NIGHTS:
                yield a, b


def _near(pairs: set[tuple[date, date]], written_on: date, lead: Written) -> set[tuple[date, date]]:
    """Keep the stays that a document of that day can be about."""
    ahead = _DAYS_AHEAD if lead.weekday else 364
    near = {
        (a, b)
        for a, b in pairs
        if (written_on - b).days <= _DAYS_BEHIND and (a - written_on).days <= ahead
    }
    current = {(a, b) for a, b in near if a <= written_on <= b}
    return current if current and PLAIN in lead.readings and not lead.weekday else near
