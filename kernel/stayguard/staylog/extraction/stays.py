"""Read each stay of a document."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import Final

from .ages import read_ages
from .agreement import with_parallels
from .cancellations import find_cancellations
from .cells import UNKNOWN
from .details import Money, read_channel, read_note, read_points, read_signs, read_totals
from .dividing import between, divide, within
from .document import Document
from .name_shapes import key_of
from .naming import MISSING, Name, People, choose_name
from .nights import Nights, find_nights
from .periods import Period, distinct, find_periods, spellings
from .result import ExtractedStay
from .roles import read_roles
from .settling import Days, read_clues, settle
from .sightings import find_sightings
from .words import has, pattern

CONFLICT: Final = Days(questions=("conflicting_dates",))


@dataclass(slots=True)
class Found:
    """A stay, and the part of the document that is about it."""

    start: int
    end: int
    period: Period
    name: Name = MISSING
    days: Days = CONFLICT
    nights: Sequence[Nights] = ()
    channel: str | None = None
    money: Money | None = None
    points: int | None = None
    note: str | None = None
    is_cancelled: bool = False

    def result(self) -> ExtractedStay:
        if self.is_cancelled:
            return ExtractedStay(cancelled=True, questions=("cancelled",))
        amount, currency = self.money or (None, None)
        return ExtractedStay(
            *(self.name.text, self.days.first, self.days.last, self.channel),
            *(amount, currency, self.points, self.note),
            questions=self.name.questions + self.days.questions,
        )


class Reading:
    def __init__(self, text: str, today: date | None, sent: date | None) -> None:
        self.document = document = Document(text)
        self.dated = read_roles(document)
        read_ages(document, self.dated)
        self.clues = read_clues(document, self.dated, sent, today)
        self.people = People(document)
        self._sightings = find_sightings(document)
        self._nights = find_nights(document)
        self._old_days = [each.mention.start for each in self.dated if each.age == "old"]

    def stays(self) -> list[Found]:
        document = self.document
        if _is_no_booking(document):
            return []
        periods = find_periods(document, self.dated, self._nights)
        chosen = distinct(periods) or [Period(len(document.folded), len(document.folded))]
        self._sightings = with_parallels(document, chosen, self._sightings)
        spans = divide(document, chosen, self._sightings)
        stays = [self._read(*span, period) for span, period in zip(spans, chosen, strict=True)]
        self._share_names(stays)
        stays = self._merge(stays)
        if len(stays) == 1 and self._is_contradicted(stays[0].period, periods):
            stays[0].days = CONFLICT
        self._add_details(stays)
        is_notice = stays[0].is_cancelled and has("booking", document.folded)
        is_named = stays[0].name != MISSING and has(
            "booking label.name label.kind", document.folded
        )
        return stays if periods or is_notice or is_named else []

    def _read(self, start: int, end: int, period: Period) -> Found:
        dates_at = period.start + len(self.document.after(period.start))
        name = choose_name(within(self._sightings, start, end), self.people, dates_at)
        # Beside old dates stands their count of nights.
        low = period.start if between(self._old_days, start, period.start) else start
        high = min(between(self._old_days, period.end, end), default=end)
        nights = within(self._nights, low, high)
        if not nights and not period.last:
            nights = [each for each in within(self._nights, low, end) if each.is_labelled]
        days = settle(period.first, period.last, nights, self.clues)
        return Found(start, end, period, name, days, nights)

    def _share_names(self, stays: list[Found]) -> None:
        """A part with no name repeats its neighbour, or is a second stay at that hotel."""
        for before, stay in pairwise(stays):
            is_repeat = spellings(before.period.first) == spellings(stay.period.first)
            if stay.name == MISSING and (
                is_repeat or self.document.is_changed or self._is_bare(before.period.end, stay.end)
            ):
                stay.name = before.name
            elif before.name == MISSING and is_repeat:
                before.name = stay.name

    def _is_bare(self, start: int, end: int) -> bool:
        """Nothing here could be the name of another hotel."""
        heading = pattern(r"(?:<heading_word numbered label>|[\W0-9])*+")
        return all(
            heading.fullmatch(self.document.value(cell))
            or (cell.label not in {None, UNKNOWN, "subject", "stay", "name", "kind"})
            or (self.document.has_date(cell) and (cell.label or cell.column))
            for cell in self.document.cells_in(start, end)
        )

    def _merge(self, stays: list[Found]) -> list[Found]:
        """Join the parts that are about one stay."""
        merged: list[Found] = []
        seen: set[tuple[Name, Days]] = set()
        for stay in stays:
            last = merged[-1] if merged else None
            if last and _is_one_hotel(last.name, stay.name) and (days := self._as_one(last, stay)):
                last.end, last.days = stay.end, days
                last.period = stay.period if stay.period.is_new else last.period
            elif (stay.name, stay.days) not in seen or stay.days.questions:
                merged.append(stay)
            seen.add((stay.name, stay.days))
        return merged

    def _as_one(self, one: Found, other: Found) -> Days | None:
        a, b, p, q = one.days, other.days, one.period, other.period
        if p.is_new != q.is_new:
            return a if p.is_new else b
        sides = (p.first, q.first), (p.last, q.last)
        is_repeat = all(spellings(x) & spellings(y) for x, y in sides if x and y)
        if is_repeat and (a == b or a.questions or b.questions):
            return CONFLICT if CONFLICT in {a, b} else b if a.questions else a
        if a.first and a.last and b.first and b.last:
            is_apart = a.last <= b.first or b.last <= a.first
        else:
            is_apart = p.is_whole and q.is_whole
        return None if is_apart and not self.document.is_changed else CONFLICT

    def _is_contradicted(self, period: Period, periods: Sequence[Period]) -> bool:
        """The subject, or the prose of a change, gives other days than the labels do."""
        days = spellings(period.first) | spellings(period.last)
        return not period.is_new and any(
            written
            and spellings(written).isdisjoint(days)
            and (written is each.first or period.last)
            for each in periods
            if self.document.is_changed or self.document.cell_at(each.start).label == "subject"
            for written in (each.first, each.last)
        )

    def _add_details(self, stays: list[Found]) -> None:
        document = self.document
        signs, notices = read_signs(document), find_cancellations(document)
        is_one_mail = len(document.subjects) <= 1
        channel = read_channel(document, 0, len(document.folded)) if is_one_mail else None
        labelled = (each.start for each in self._sightings if each.source == "label")
        opening = min([stays[0].period.start, *labelled])
        is_all_cancelled = is_one_mail and bool(notices) and notices[-1] < opening
        for stay in stays:
            span = stay.start, stay.end
            stay.channel = read_channel(document, *span) or channel
            stay.points, stay.note = read_points(document, *span), read_note(document, *span)
            stay.is_cancelled = is_all_cancelled or bool(between(notices, *span))
        # Beside a flight, a total may be that of the whole trip.
        travels = any(document.topic_at(each.start) == "transport" for each in document.mentions)
        for group in [] if travels else [stays] if is_one_mail else [[each] for each in stays]:
            totals = read_totals(document, [(each.start, each.end) for each in group], signs)
            for stay, total in zip(group, totals, strict=True):
                stay.money = total


def _is_no_booking(document: Document) -> bool:
    """A quote, a refusal or a reminder of a search shows a hotel and dates too."""

    def is_said(names: str, unless: str) -> bool:
        matches = pattern(f"<{names}>").finditer(document.folded)
        return any(not has(unless, document.before(each.start())) for each in matches)

    return is_said("not_booked", "supposing") and not is_said("is_booked", "denial supposing")


def _is_one_hotel(one: Name, other: Name) -> bool:
    return key_of(one.text) == key_of(other.text) if one.text and other.text else one == other
