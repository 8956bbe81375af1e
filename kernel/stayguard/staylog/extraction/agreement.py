"""Evidence for a name from the other places in its document."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from ...text.folding import fold
from .document import Document
from .name_shapes import Sighting, sound_of
from .periods import Period
from .words import has

_LONGEST: Final = 80
# How many lines from its dates an entry of a list has its name, nearest first.
_STEPS: Final = (-1, 1, -2, -3)
_LINES: Final = frozenset({"title", "signature", "line", "address", "remark", "value"})


def agree_with_lines(document: Document, sightings: Iterable[Sighting]) -> Iterator[Sighting]:
    """Capitals end a name in a sentence, unless more of that sentence is also a line."""
    lines = {
        document.value(cell): cell
        for cell in document.cells
        if cell.end - cell.value <= _LONGEST and not document.has_date(cell)
    }
    for each in sightings:
        name = fold(each.name)
        rest = document.folded[each.start : each.start + 2 * _LONGEST]
        rest = rest[max(0, rest.find(name)) :].partition("\n")[0][: _LONGEST + 1] + " "
        ends = (at for at in range(len(rest) - 1, len(name), -1) if not rest[at].isalnum())
        cells = (lines[rest[:at]] for at in ends if rest[:at] in lines)
        cell = next((one for one in cells if one is not document.cell_at(each.start)), None)
        more = document.value(cell)[len(name) :] if cell else ""
        if cell and more.startswith(" ") and not has("not_name awaits states", more):
            yield each._replace(name=document.written(cell.value, cell.end))
        else:
            yield each


def with_parallels(
    document: Document, periods: Sequence[Period], sightings: list[Sighting]
) -> list[Sighting]:
    """The entries of a list are laid out alike, so one plain name shows where the others are."""
    firsts: dict[int, Sighting] = {}
    for each in sightings:
        if each.source in _LINES:
            firsts.setdefault(document.cell_at(each.start).line, each)
    lines = [document.cell_at(each.start).line for each in periods if each.first]
    # A table has each name in the row of its dates.
    if not set(lines).isdisjoint(
        document.cell_at(each.start).line for each in sightings if sound_of(each.name)
    ):
        return sightings
    for step in _STEPS if len(set(lines)) > 1 else ():
        row = [firsts[line + step] for line in lines if line + step in firsts]
        if len(row) == len(lines) and any(sound_of(each.name) == 2 for each in row):
            others = [each for each in row if sound_of(each.name) < 2]
            named = (
                Sighting(each.start, each.name.partition(", ")[0], "parallel") for each in others
            )
            return sorted([*(set(sightings) - set(others)), *named])
    return sightings
