"""Join what the markup says with what the text says. Where they differ, ask."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from .._fields import FIRST_DAY, MAX_NIGHTS
from .dates import Written
from .markup import Reservation
from .name_shapes import key_of
from .naming import AMBIGUOUS, MISSING, Name, screen
from .periods import Period
from .result import Question
from .settling import Days
from .stays import CONFLICT, Found
from .words import JAPANESE, pattern


def join_markup(stays: Sequence[Found], reservations: Sequence[Reservation]) -> list[Found]:
    rooms: dict[tuple[object, ...], Reservation] = {}
    for each in reservations:
        key = each.name, each.first, each.last, each.is_cancelled
        # Two rooms of one stay have a price each, and neither is the total.
        rooms[key] = replace(each, money=None) if key in rooms else each
    if len(stays) == len(rooms) == 1:
        return [_join(stays[0], *rooms.values())]
    joined = list(stays)
    free: dict[tuple[str | None, date | None], int] = {}
    for at, stay in reversed(list(enumerate(stays))):
        free.update(dict.fromkeys(_keys(stay.name.text, stay.days.first), at))
    taken = set[int]()
    for each in rooms.values():
        places = (free[key] for key in _keys(each.name, each.first) if key in free)
        if (place := next((at for at in places if at not in taken), None)) is None:
            joined.append(_join(Found(0, 0, Period(0, 0), days=_days(None, None)), each))
        else:
            taken.add(place)
            joined[place] = _join(stays[place], each)
    return joined


def _keys(name: str | None, first: date | None) -> list[tuple[str | None, date | None]]:
    """What may tie a reservation to a stay of the text, best first."""
    key = key_of(name) if name else None
    return [pair for pair in ((key, first), (key, None), (None, first)) if any(pair)]


def _join(stay: Found, marked: Reservation) -> Found:
    is_same_price = not (stay.money and marked.money) or stay.money == marked.money
    return replace(
        stay,
        name=_join_names(stay.name, screen(marked.name) if marked.name else MISSING),
        days=_join_days(stay, marked),
        money=(stay.money or marked.money) if is_same_price else None,
        is_cancelled=stay.is_cancelled or marked.is_cancelled,
    )


def _join_names(shown: Name, marked: Name) -> Name:
    if not (shown.text and marked.text):
        return shown if shown.text or marked == MISSING else marked
    if key_of(shown.text) in key_of(marked.text) or key_of(marked.text) in key_of(shown.text):
        return marked
    scripts = {bool(pattern(JAPANESE).search(name)) for name in (shown.text, marked.text)}
    return shown if len(scripts) == 2 else AMBIGUOUS


def _join_days(stay: Found, marked: Reservation) -> Days:
    shown = stay.days
    if not (marked.first or marked.last):
        return shown
    sides = (
        (shown.first, stay.period.first, marked.first),
        (shown.last, stay.period.last, marked.last),
    )
    if shown == CONFLICT or not all(_agrees(*side) for side in sides):
        return CONFLICT
    return _days(marked.first or shown.first, marked.last or shown.last)


def _agrees(shown: date | None, written: Written | None, marked: date | None) -> bool:
    if shown and marked:
        return shown == marked
    if not (written and marked):
        return True
    spellings = {(year, marked.month, marked.day) for year in (None, marked.year)}
    is_weekday = written.weekday in {None, marked.isoweekday()}
    return is_weekday and not spellings.isdisjoint(written.readings.values())


def _days(first: date | None, last: date | None) -> Days:
    if first and last and not (first >= FIRST_DAY and 0 < (last - first).days <= MAX_NIGHTS):
        return Days(questions=("invalid_dates",))
    absent: dict[Question, date | None] = {"missing_check_in": first, "missing_check_out": last}
    return Days(first, last, tuple(code for code, day in absent.items() if not day))
