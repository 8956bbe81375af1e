"""Divide a document into one part for each period."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from .document import Document
from .name_shapes import key_of, sound_of
from .nights import Nights
from .periods import Period
from .sightings import Sighting

_Placed = TypeVar("_Placed", Sighting, Nights)


def between(offsets: Sequence[int], start: int, end: int) -> Sequence[int]:
    return offsets[bisect_left(offsets, start) : bisect_left(offsets, end)]


def within(items: Sequence[_Placed], start: int, end: int) -> Sequence[_Placed]:
    low, high = (bisect_left(items, at, key=lambda each: each.start) for at in (start, end))
    return items[low:high]


def divide(
    document: Document, periods: Sequence[Period], sightings: Sequence[Sighting]
) -> list[tuple[int, int]]:
    """A part starts at its mail's subject or at its name, or else at its dates."""
    marks = [each for each in sightings if each.source == "label"]
    if len(marks) < len(periods):
        marks = [each for each in sightings if each.source != "line" or sound_of(each.name)]
    names_lead = bool(marks) and marks[0].start < periods[0].start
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
        bounds.append(sentence if sentence >= floor else start)
    return list(pairwise([*bounds, len(document.folded)]))
