"""Divide a document into one part for each period."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import Final, TypeVar

from .document import Document
from .name_shapes import Sighting, key_of, sound_of
from .nights import Nights
from .periods import Period
from .words import pattern

_TELLING: Final = frozenset({"label", "listing", "prose", "subject", "address", "parallel"})
_HEADING: Final = (
    r"(?:\n\n|\n(?=\W{0,3}(?:<numbered> )?[0-9].{0,20}<cancellation cancelled_alone>))"
    r"(.{1,60}\n)\Z"
)
_Placed = TypeVar("_Placed", Sighting, Nights)


def between(offsets: Sequence[int], start: int, end: int) -> Sequence[int]:
    return offsets[bisect_left(offsets, start) : bisect_left(offsets, end)]


def within(items: Sequence[_Placed], start: int, end: int) -> Sequence[_Placed]:
    low, high = (bisect_left(items, at, key=lambda each: each.start) for at in (start, end))
    return items[low:high]


def _do_names_lead(
    document: Document, periods: Sequence[Period], marks: Sequence[Sighting]
) -> bool:
    """With a name at either end of the list, names belong to the dates that they stand nearer."""
    if not marks or marks[0].start >= periods[0].start:
        return False
    if marks[-1].start < max(each.end for each in periods):
        return True
    starts = [each.start for each in marks]
    balance = 0
    for period in periods:
        above = starts[bisect_left(starts, period.start) - 1]
        below = starts[bisect_left(starts, period.end)]
        a, b, c, d = (
            document.cell_at(at).line for at in (above, period.start, period.end - 1, below)
        )
        balance += (b - a) - (d - c)
    return balance <= 0


def divide(
    document: Document, periods: Sequence[Period], sightings: Sequence[Sighting]
) -> list[tuple[int, int]]:
    """A part starts at its mail's subject or at its name, or else at its dates."""
    marks = [each for each in sightings if each.source == "label"]
    if len(marks) < len(periods):
        marks = [
            each
            for each in sightings
            if each.source in _TELLING
            or (sound_of(each.name) and each.source not in {"run", "value"})
        ]
    names_lead = _do_names_lead(document, periods, marks)
    bounds = [0]
    for before, period in pairwise(periods):
        floor = min(before.end, period.start)
        names = within(marks, floor, period.start) if names_lead else ()
        # The signature of one mail stands between its dates and those of the next.
        known = {key_of(each.name) for each in within(marks, bounds[-1], floor)}
        fresh = [each for each in names if key_of(each.name) not in known]
        starts = between(document.subjects, floor, period.start) or [
            each.start for each in fresh or names
        ]
        start = starts[0] if starts else period.start
        sentence = start - len(document.before(start))
        start = sentence if sentence >= floor else start
        # An entry's heading, which may say that it was cancelled, stands over its name.
        heading = pattern(_HEADING).search(document.folded, max(floor, start - 63), start)
        bounds.append(heading.start(1) if heading else start)
    return list(pairwise([*bounds, len(document.folded)]))
