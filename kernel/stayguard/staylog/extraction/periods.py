"""Pair the first and last days that a document gives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .dates import Written
from .document import Document
from .nights import Nights
from .roles import Dated, is_date_line, is_free
from .words import has, pattern


@dataclass(slots=True)
class Period:
    start: int
    end: int
    first: Written | None = None
    last: Written | None = None
    is_labelled: bool = False
    is_new: bool = False
    # Its sentence says that a lodging was booked.
    is_booked: bool = False
    # Nothing but its shape makes it a stay: "The pool is open 1-31 July".
    is_bare: bool = False

    @property
    def is_whole(self) -> bool:
        return bool(self.first and self.last)


def spellings(written: Written | None) -> frozenset[tuple[int, int]]:
    """The months and days that a date can be."""
    return frozenset(parts[1:] for parts in (written.readings.values() if written else ()))


def distinct(periods: list[Period]) -> list[Period]:
    """Labels outrank prose, and a day that is only repeated starts no stay."""
    periods = [each for each in periods if not each.is_bare] or periods
    labelled = {spellings(each.first) for each in periods if each.is_labelled}
    chosen = [
        each
        for each in periods
        if each.is_labelled
        or not labelled
        or (each.is_booked and each.is_whole and spellings(each.first) not in labelled)
    ]
    renewed = [each for each in periods if each.is_new and each.is_whole]
    if len(chosen) == len(renewed) == 1:
        return renewed
    lasts = {spellings(each.first): each.last for each in periods if each.is_whole}
    starts = {spellings(each.first) for each in chosen if each.is_whole}
    ends = {spellings(each.last) for each in chosen if each.is_whole}
    kept = []
    for each in chosen:
        is_repeat = spellings(each.first) in starts or spellings(each.last) in ends
        if each.is_whole or not (is_repeat or (starts and not each.is_labelled)):
            kept.append(replace(each, last=each.last or lasts.get(spellings(each.first))))
    if len(kept) == 1 and not kept[0].is_whole:
        return [_with_prose(kept[0], periods)]
    return kept


def _with_prose(lone: Period, periods: Sequence[Period]) -> Period:
    """One day has a label, and only a sentence gives the other."""
    others = [
        each for each in periods if not each.is_whole and bool(each.first) != bool(lone.first)
    ]
    if len(others) != 1:
        return lone
    return replace(lone, first=lone.first or others[0].first, last=lone.last or others[0].last)


class _Day(NamedTuple):
    """A date or a range that belongs to a stay."""

    dated: Dated
    role: str
    first: Written
    last: Written | None
    is_new: bool


def find_periods(
    document: Document, dated: Sequence[Dated], nights: Sequence[Nights]
) -> list[Period]:
    is_letter = has("dwelling", document.folded) and has("closing", document.folded)
    is_booking = is_letter or has("booking lodging brand unit", document.folded)
    counted = _counted(document, dated, nights)
    usable = [
        each
        for each in dated
        if each.age != "old"
        and not _is_elsewhere(document, each)
        and (each.is_labelled or (is_booking and is_free(document, each)))
    ]
    has_last_day = any(each.role == "out" and each.is_labelled for each in dated)
    days = [day for each in usable if (day := _as_day(document, each, counted, has_last_day))]
    labels = [document.cell_at(day.first.start).label for day in days]
    # A package tour departs before its stay begins.
    if labels[:1] == ["departure"] and "check_out" in labels:
        del days[0]
    periods = _pair(document, days, counted)
    periods = _without_history(document, _without_asides(document, dated, periods))
    return periods or (_by_count(document, dated, nights) if is_booking else [])


def _counted(document: Document, dated: Sequence[Dated], nights: Sequence[Nights]) -> set[int]:
    """A count goes with the dates of its sentence, or else with those of its line."""

    def places(offset: int) -> tuple[int, int]:
        return document.cell_at(offset).line, document.sentence_at(offset)

    days = {each.mention.start: places(each.mention.start) for each in dated}
    # A count that has its first day says nothing of the sentence's other dates.
    firsts = {days[each.mention.start] for each in dated if each.role == "in"}
    counts = {places(each.start) for each in nights} - firsts
    spare = {places(each.start) for each in nights if each.is_firm} - set(days.values())
    lines = {line for line, _ in spare}
    return {start for start, place in days.items() if place in counts or place[0] in lines}


def _as_day(document: Document, dated: Dated, counted: set[int], has_last_day: bool) -> _Day | None:
    first, last, role = dated.mention.first, dated.mention.last, dated.role
    is_counted = first.start in counted
    if last and not dated.is_labelled and (moved := _moved_day(document, first.start)):
        role, first, last = moved, last, None
    if role is None and (not (last or first).is_faint or (last and is_counted)):
        role = "stay" if last or is_counted else None
    # A form may call the day of the stay just "Date", or "Booked".
    nights = pattern(r" ?(?:[~〜]|<to>) ?[0-9]{1,2} ?<night>").match(document.folded, first.end)
    if role in {"sent", "booked"} and (last or nights):
        role = "stay"
    if role not in {"in", "out", "stay"}:
        return None
    if last and (role == "out" or (role == "in" and has_last_day and dated.is_labelled)):
        # Two dates under the label of one day are the old and the new.
        is_arrow = pattern("[→⇒>]").search(document.folded, first.end, last.start)
        return _Day(dated, role, last, None, True) if document.is_changed or is_arrow else None
    return _Day(dated, role, first, last, dated.age == "new")


def _pair(document: Document, days: Sequence[_Day], counted: set[int]) -> list[Period]:
    periods: list[Period] = []
    waiting: dict[bool, Period] = {}
    for dated, role, first, last, is_new in days:
        period = waiting.get(dated.is_labelled)
        if role == "out" and period and not period.last:
            period.last, period.end = first, first.end
            period.is_new |= is_new
        elif role == "in" and period and not period.first and not last:
            period.first, period.end = first, first.end
        else:
            ends: tuple[Written | None, Written | None] = (
                (None, first) if role == "out" else (first, last)
            )
            period = Period(first.start, dated.mention.end, *ends, dated.is_labelled, is_new)
            sentence = document.around(period.start, period.end)
            is_booked = has("booked", sentence) and has("lodging", sentence)
            period.is_booked = is_booked and not document.is_changed
            period.is_bare = not (
                dated.role
                or first.start in counted
                or _stands_alone(document, period)
                or has("booking hosting lodging brand dwelling", sentence)
            )
            waiting[dated.is_labelled] = period
            periods.append(period)
    return periods


def _stands_alone(document: Document, period: Period) -> bool:
    """No sentence is about the range: it opens one, and only a list of other things follows."""
    lead = pattern(r"(?:<filler>|[\W0-9])*+").fullmatch(document.before(period.start))
    return bool(lead and re.match(r" ?[,|(]|(?!.*[^\W\d]{2})", document.after(period.end)))


def _without_asides(
    document: Document, dated: Sequence[Dated], periods: list[Period]
) -> list[Period]:
    """A bare range is no stay where an earlier date, which we could not place, may be one."""
    free = (each for each in dated if not each.role and not is_date_line(document, each))
    first = next((each.mention.start for each in free if is_free(document, each)), 0)
    return [each for each in periods if not each.is_bare or each.start <= first]


def _without_history(document: Document, periods: list[Period]) -> list[Period]:
    """A reply that gives the dates overrules the prose of the mails that it quotes."""
    if not periods or not periods[0].is_whole:
        return periods
    quote = pattern("<wrote> ?:|<forwarded>").search(document.folded, periods[0].end)
    return [each for each in periods if each.is_labelled or not quote or each.start < quote.start()]


def _moved_day(document: Document, offset: int) -> str | None:
    """There is no range in "we have moved your arrival from 2 May to 3 May"."""
    shape = (
        "<changed>[^0-9]*?(?:(<label.check_in label.arrival>)|<label.check_out label.departure>)"
    )
    found = pattern(shape).search(document.before(offset))
    return found and ("in" if found[1] else "out")


def _by_count(document: Document, dated: Sequence[Dated], nights: Sequence[Nights]) -> list[Period]:
    """Two dates under labels that we do not know. Settling holds them to the count of nights."""
    free = [each.mention for each in dated if not each.role and is_free(document, each)]
    if len(free) == 2 and any(each.is_firm for each in nights):
        return [Period(free[0].start, free[1].end, free[0].first, free[1].first)]
    return []


def _is_elsewhere(document: Document, dated: Dated) -> bool:
    start = dated.mention.start
    label = document.cell_at(start).label
    topic = document.topic_at(start)
    return topic == "advert" or (topic == "transport" and label not in {"check_in", "check_out"})
