"""Every place where a document may name its hotel, with the weight of each."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from ...text.folding import fold
from .cells import UNKNOWN, UNSURE, Cell
from .document import REACH, Document
from .name_shapes import (
    can_be_name,
    cut,
    is_address,
    is_distinct,
    leading_name,
    skip,
    sound_of,
    tidy,
    trim,
)
from .words import JAPANESE, has, pattern

_PARTS: Final = r" [-–—/·•] |[:：【】\[\]「」『』<>＜＞／]"


class Sighting(NamedTuple):
    start: int
    name: str
    # label, listing, prose, subject, sender, address or line
    source: str


def find_sightings(document: Document) -> list[Sighting]:
    found = [*_in_cells(document), *_after_cues(document), *_before_cues(document)]
    return sorted(each for each in found if document.topic_at(each.start) != "advert")


def _in_cells(document: Document) -> Iterator[Sighting]:
    for index, cell in enumerate(document.cells):
        if cell.is_bare_label:
            continue
        text = document.written(cell.value, min(cell.end, cell.value + 2 * REACH))
        below = document.cells[index + 1 : index + 3]
        if cell.label in {"name", "kind"}:
            yield from _labelled(document, cell, text)
        elif cell.label == "subject":
            yield from _parts(cell, text, "subject")
        elif document.is_header(cell):
            if cell.label != "short_out":
                yield from _parts(cell, text.partition("<")[0], "sender")
        elif cell.label in {"guest", UNKNOWN, UNSURE, "stay"} and not cell.is_loose:
            yield from (each for each in _parts(cell, text, "line") if sound_of(each.name) == 2)
        elif not cell.label or (cell.is_loose and cell.label not in {"guest", "contact"}):
            yield from _unlabelled(document, cell, below)


def _labelled(document: Document, cell: Cell, text: str) -> Iterator[Sighting]:
    name = tidy(text)
    is_sure = not cell.is_loose and not cell.inherits
    if not is_distinct(name) or pattern(
        r"[^a-zぁ-鿿]{0,4}[0-9][0-9.,]+(?![a-z0-9.,]| [a-z]{4})"
    ).match(fold(name)):
        return
    # "Accommodation" may as well head the room, or the price of it.
    is_room = has("room night", fold(name)) and not has("lodging brand", fold(name))
    is_beside = cell.inherits and cell.column > 0
    if not is_room and (
        is_sure
        or is_beside
        or can_be_name(name)
        or (cell.inherits and sound_of(name) and not has("not_name", fold(name)))
    ):
        if not (is_address(fold(name)) and not sound_of(name)):
            yield Sighting(cell.value, name, "label")


def _parts(cell: Cell, text: str, source: str) -> Iterator[Sighting]:
    for part in re.split(_PARTS, text):
        if can_be_name(name := trim(tidy(part))):
            yield Sighting(cell.value, name, source)


def _unlabelled(document: Document, cell: Cell, below: list[Cell]) -> Iterator[Sighting]:
    if cell.end - cell.start > REACH:
        return
    text = document.written(cell.start, cell.end)
    under = [document.folded[each.start : min(each.end, each.start + REACH)] for each in below]
    name = trim(tidy(text))
    if (
        under
        and pattern("<listing>").match(under[0])
        and not pattern("<listing>").match(fold(text))
    ):
        is_title = not has("booking greeting", fold(text)) and not document.has_date(cell)
        if is_title and is_distinct(text):
            yield Sighting(cell.start, tidy(text), "listing")
            return
    if has("room", fold(name)) and not has("lodging brand", fold(name)):
        return
    if not can_be_name(name):
        yield from _parts(cell, text, "line")
    elif not is_address(fold(name)) or sound_of(name) == 2:
        # Stars may stand between a name and its address.
        rows = [
            (each, row) for each, row in zip(below, under, strict=True) if re.search(r"\w", row)
        ]
        is_placed = is_address(fold(text)[len(name) :]) or any(
            each.label == "contact" or (is_address(row) and not document.has_date(each))
            for each, row in rows[:1]
        )
        yield Sighting(cell.start, name, "address" if is_placed else "line")


def _after_cues(document: Document) -> Iterator[Sighting]:
    for cue in pattern(r"(?:(<at>)|<near>)(?:[ \n]|(?<='))").finditer(document.folded):
        rest = re.split("[\n|]", document.written(cue.end(), cue.end() + REACH))[0]
        if rest[:1].islower():
            rest = skip(rest, "(?:<article>(?: |(?<='))){1,2}")
        quoted = re.match('["“«„] ?([^"“”«»]{2,80}?) ?["”»“]', rest)
        name = trim(quoted[1] if quoted else leading_name(rest))
        if not name or not can_be_name(name):
            continue
        sentence = document.around(*cue.span())
        is_hosting = (
            cue[1]
            or (sound_of(name) == 2 or (sound_of(name) and not has("street", fold(name))))
            and has("booking hosting", sentence)
        )
        if is_hosting and not has("advert transport", document.before(cue.start())):
            yield Sighting(cue.end(), name, "prose" if cue[1] or sound_of(name) == 2 else "line")


def _before_cues(document: Document) -> Iterator[Sighting]:
    for cue in pattern("<awaits>").finditer(document.folded):
        start = cue.start() - len(document.before(cue.start()).rpartition("|")[2])
        text = document.written(start, cue.start()).strip()
        if re.match(JAPANESE, cue[0]):
            quoted = re.search("[「『]([^「」『』]+)[」』]\\Z", text)
            name = quoted[1] if quoted else skip(text, r".*(?:[、,:】]|<lead_in>) ?")
            name = trim(cut(name, "の?<role>"))
            is_name = sound_of(name) > 0 or (bool(quoted) and not has("booking", fold(name)))
        else:
            name = tidy(skip(re.split("[,:] ", text)[-1], "<greeting> "))
            name = skip(name, "(?:das|l'|il|el|o)(?: |(?<='))(?=<lodging>)")
            is_name = sound_of(name) > 0 or " " in name
        if is_name and can_be_name(name):
            yield Sighting(max(start, cue.start() - len(text)), name, "prose")
