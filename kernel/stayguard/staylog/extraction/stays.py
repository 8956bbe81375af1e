"""Divide a document among its stays, and read each."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise
from typing import Final, TypeVar

from .dates import Written
from .details import (
    Money,
    find_cancellations,
    read_channel,
    read_note,
    read_points,
    read_signs,
    read_total,
)
from .document import Document
from .name_shapes import sound_of
from .naming import MISSING, Name, People, choose_name, is_same
from .nights import Nights, find_nights
from .periods import Period, find_periods
from .result import ExtractedStay
from .roles import read_roles
from .settling import Days, read_clues, settle
from .sightings import Sighting, find_sightings
from .words import has

CONFLICT: Final = Days(questions=("conflicting_dates",))
_Placed = TypeVar("_Placed", Sighting, Nights)


@dataclass(slots=True)
class Found:
    """A stay, and the part of the document that is about it."""

    start: int
    end: int
    period: Period
    name: Name = MISSING
    days: Days = CONFLICT
    nights: Sequence[Nights] = field(default_factory=list)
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
        self.clues = read_clues(document, self.dated, sent, today)
        self.people = People(document)
        self.sightings = find_sightings(document)
        self._nights = find_nights(document)
        self._is_changed = has("changed", document.folded)
        self._subjects = [cell.start for cell in document.cells if cell.label == "subject"]

    def stays(self) -> list[Found]:
        periods = find_periods(self.document, self.dated, self._nights)
        stays = self._divide(self._distinct(periods) or [Period(len(self.document.folded), 0)])
        for stay in stays:
            stay.nights = self._nights_of(stay)
            stay.days = settle(stay.period.first, stay.period.last, stay.nights, self.clues)
            stay.name = choose_name(_within(self.sightings, stay), self.people, stay.period.start)
        self._share_name(stays)
        stays = self._merge(stays)
        self._check_subject(stays, periods)
        self._add_details(stays)
        (first, *_) = stays
        is_trace = (
            periods
            or first.name != MISSING
            or (first.is_cancelled and has("booking", self.document.folded))
        )
        return stays if is_trace else []

    def _distinct(self, periods: list[Period]) -> list[Period]:
        """Labels outrank prose, and a day that is only repeated starts no stay."""
        chosen = [each for each in periods if each.is_labelled] or periods
        if any(each.is_new for each in periods) and self._is_changed:
            renewed = [each for each in periods if each.is_new]
            chosen = (
                renewed
                if len(chosen) <= 2
                and not any(each.is_new for each in chosen)
                and len(renewed) == 1
                and renewed[0].last
                and renewed[0].first
                else chosen
            )
        whole = {_key(each.first): each for each in periods if each.first and each.last}
        ends = {_key(each.last) for each in chosen if each.first and each.last}
        starts = {_key(each.first) for each in chosen if each.first and each.last}
        kept = []
        for each in chosen:
            if each.first and each.last:
                kept.append(each)
            elif each.first and _key(each.first) not in starts:
                other = whole.get(_key(each.first))
                is_stray = starts and not each.is_labelled
                kept += [] if is_stray else [replace(each, last=other.last if other else None)]
            elif each.last and _key(each.last) not in ends and (each.is_labelled or not starts):
                kept.append(each)
        return kept

    def _divide(self, periods: list[Period]) -> list[Found]:
        """A stay's part starts at its mail's subject or its name, or else at its dates."""
        named = [
            each.start for each in self.sightings if each.source != "line" or sound_of(each.name)
        ]
        labelled = [each.start for each in self.sightings if each.source == "label"]
        marks = labelled if len(labelled) >= len(periods) else named
        names_follow = bool(marks) and marks[0] > periods[0].start
        bounds = [0]
        for before, period in pairwise(periods):
            floor = min(before.end, period.start)
            start = max(floor, period.start - len(self.document.before(period.start)))
            subjects = _between(self._subjects, floor, period.start)
            names = [] if names_follow else _between(marks, floor, period.start)
            # A name in prose may follow its dates on the same line.
            names = [at for at in names if "\n" in self.document.folded[floor:at]] or names
            if subjects or names:
                start = (subjects or names)[0]
                start = max(floor, start - len(self.document.before(start)))
            bounds.append(max(start, bounds[-1]))
        bounds.append(len(self.document.folded))
        return [
            Found(*span, period) for span, period in zip(pairwise(bounds), periods, strict=True)
        ]

    def _nights_of(self, stay: Found) -> Sequence[Nights]:
        nights = _within(self._nights, stay)
        if not self._is_changed or not stay.period.end:
            return nights
        # Beside old dates stands their count, so only a count after the new ones is theirs.
        olds = self._old_ends()
        after = _between(olds, stay.period.end, stay.end)
        before = _between(olds, stay.start, stay.period.start)
        start = stay.period.start if before else stay.start
        line = self.document.cell_at(stay.period.start).line
        end = next((at for at in after if self.document.cell_at(at - 1).line > line + 1), stay.end)
        return [
            each
            for each in nights
            if start <= each.start < end and not has("old", self.document.before(each.start))
        ]

    def _old_ends(self) -> list[int]:
        if not hasattr(self, "_olds"):
            self._olds = [each.mention.end for each in self.dated if each.age == "old"]
        return self._olds

    def _share_name(self, stays: list[Found]) -> None:
        """A part with no name at all repeats its neighbour, or is a second stay at that hotel."""
        for before, stay in pairwise(stays):
            is_repeat = _key(before.period.first) == _key(stay.period.first)
            between = _between(self._starts(), before.period.end, stay.end)
            if (
                stay.name == MISSING
                and (is_repeat or not between)
                and not _between(self._subjects, stay.start, stay.end)
            ):
                stay.name = before.name
            elif before.name == MISSING and is_repeat:
                before.name = stay.name

    def _starts(self) -> list[int]:
        if not hasattr(self, "_sighted"):
            self._sighted = [each.start for each in self.sightings]
        return self._sighted

    def _merge(self, stays: list[Found]) -> list[Found]:
        """Join the parts that are about one stay."""
        merged: list[Found] = []
        seen: set[tuple[Name, Days]] = set()
        for stay in stays:
            last = merged[-1] if merged else None
            if last and _is_one_hotel(last.name, stay.name) and (days := self._as_one(last, stay)):
                last.end, last.days = stay.end, days
                last.period = stay.period if stay.period.is_new else last.period
                if last.name.text is None:
                    last.name = stay.name
            elif (stay.name, stay.days) not in seen:
                merged.append(stay)
            seen.add((stay.name, stay.days))
        return merged

    def _as_one(self, one: Found, other: Found) -> Days | None:
        a, b = one.days, other.days
        if a == b and (a.first or _key(one.period.first) == _key(other.period.first)):
            return a
        if one.period.is_new != other.period.is_new:
            return a if one.period.is_new else b
        is_repeat = all(
            _keys(x) & _keys(y) or not (x and y)
            for x, y in (
                (one.period.first, other.period.first),
                (one.period.last, other.period.last),
            )
        )
        if is_repeat and (a.questions or b.questions):
            return CONFLICT if CONFLICT in {a, b} else b if a.questions else a
        overlaps = (
            a.first and a.last and b.first and b.last and a.first < b.last and b.first < a.last
        )
        is_partial = not (a.first and a.last and b.first and b.last) and not (
            one.period.last and other.period.last
        )
        return CONFLICT if overlaps or is_partial or self._is_changed else None

    def _check_subject(self, stays: list[Found], periods: list[Period]) -> None:
        """A subject that gives other days than the body is a reason to ask."""
        stay = stays[0]
        if len(stays) > 1 or stay.period.is_new or stay.days.questions:
            return
        for each in periods:
            if each.first and each.last and self.document.cell_at(each.start).label == "subject":
                if not (_keys(each.first) & _keys(stay.period.first)):
                    stay.days = CONFLICT

    def _add_details(self, stays: list[Found]) -> None:
        document = self.document
        signs = read_signs(document)
        notices = sorted(find_cancellations(document))
        is_one_mail = len(self._subjects) <= 1
        channel = read_channel(document, 0, len(document.folded)) if is_one_mail else None
        opening = min(
            [
                stays[0].period.start,
                *(each.start for each in self.sightings if each.source == "label"),
            ]
        )
        for stay in stays:
            span = stay.start, stay.end
            stay.channel = read_channel(document, *span) or channel
            stay.money = read_total(document, *span, signs)
            stay.points, stay.note = read_points(document, *span), read_note(document, *span)
            stay.is_cancelled = bool(_between(notices, *span))
        # A lone total is that of the whole trip.
        if "transport" in document.topics or (
            is_one_mail and not all(each.money for each in stays)
        ):
            for stay in stays:
                stay.money = None
        if is_one_mail and notices and notices[-1] < opening:
            for stay in stays:
                stay.is_cancelled = True


def _keys(written: Written | None) -> set[tuple[int, int]]:
    return {parts[1:] for parts in written.readings.values()} if written else set()


def _key(written: Written | None) -> frozenset[tuple[int, int]]:
    return frozenset(_keys(written))


def _is_one_hotel(one: Name, other: Name) -> bool:
    return is_same(one.text, other.text) if one.text and other.text else one == other


def _between(offsets: Sequence[int], start: int, end: int) -> Sequence[int]:
    return offsets[bisect_left(offsets, start) : bisect_left(offsets, end)]


def _within(items: Sequence[_Placed], stay: Found) -> Sequence[_Placed]:
    low, high = (
        bisect_left(items, at, key=lambda each: each.start) for at in (stay.start, stay.end)
    )
    return items[low:high]
