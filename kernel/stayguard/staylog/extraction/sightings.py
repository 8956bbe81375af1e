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
    without_people,
)
from .words import JAPANESE, has, pattern

_PARTS: Final = r" [-–—/·•] |[:：【】\[\]「」『』<>＜＞／]"
_SOURCES: Final = {"stay": "subject", UNKNOWN: "remark"}


class Sighting(NamedTuple):
    start: int
    name: str
    # label, listing, prose, subject, sender, address, line or remark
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
        if cell.label == UNKNOWN and not cell.inherits:
            head = document.written(cell.start, cell.value)
            if has("role", fold(head)) or has("booking", fold(text)):
                yield from (each for each in _parts(cell, head, "line") if sound_of(each.name) == 2)
        if cell.label in {"name", "kind"}:
            yield from _labelled(cell, text)
        elif cell.label == "subject":
            yield from _parts(cell, text, "subject")
        elif document.is_header(cell):
            if cell.label != "short_out":
                yield from _parts(cell, text.partition("<")[0], "sender")
        elif cell.label in {"guest", UNKNOWN, UNSURE, "stay"} and not cell.is_loose:
            least = 1 if cell.label == "stay" else 2
            parts = _parts(cell, text, _SOURCES.get(cell.label, "line"))
            yield from (each for each in parts if sound_of(each.name) >= least)
        elif not cell.label or (cell.is_loose and cell.label not in {"guest", "contact"}):
            yield from _unlabelled(document, cell, below)


def _labelled(cell: Cell, text: str) -> Iterator[Sighting]:
    name = tidy(text)
    folded = fold(name)
    # "Accommodation" may as well head the room, its price or its address.
    is_price = re.match("[^a-zぁ-鿿]{0,4}[0-9][0-9.,]+(?![a-z0-9.,]| [a-z]{4})", folded)
    is_room = has("room night", folded) and not has("lodging brand", folded)
    if is_price or is_room or not is_distinct(name) or (is_address(folded) and not sound_of(name)):
        return
    is_beside = cell.column > 0 if cell.inherits else not cell.is_loose
    is_below = cell.inherits and sound_of(name) and not has("not_name", folded)
    if is_beside or is_below or can_be_name(name):
        yield Sighting(cell.value, name, "label")


def _parts(cell: Cell, text: str, source: str) -> Iterator[Sighting]:
    for part in re.split(_PARTS, text):
        if can_be_name(name := without_people(trim(tidy(part)))):
            yield Sighting(cell.value, name, source)


def _unlabelled(document: Document, cell: Cell, below: list[Cell]) -> Iterator[Sighting]:
    if cell.end - cell.start > REACH:
        return
    text = document.written(cell.start, cell.end)
    under = [document.folded[each.start : min(each.end, each.start + REACH)] for each in below]
    name = without_people(trim(tidy(text)))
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
        # In a signature, a person may stand between the name and the address.
        is_placed = any(
            each.label == "contact" or (is_address(row) and not document.has_date(each))
            for each, row in list(zip(below, under, strict=True))[
                : 2 if under and has("role", under[0]) else 1
            ]
        )
        yield Sighting(
            cell.start,
            name,
            "address" if is_placed or is_address(fold(text)[len(name) :]) else "line",
        )


def _after_cues(document: Document) -> Iterator[Sighting]:
    for cue in pattern(r"(?:(<at>)|<near>)(?:[ \n]|(?<='))").finditer(document.folded):
        rest = re.split("[\n|]", document.written(cue.end(), cue.end() + REACH))[0]
        if rest[:1].islower():
            rest = skip(rest, "(?:<article>(?: |(?<='))){1,2}")
        quoted = re.match('["“«„] ?([^"“”«»]{2,80}?) ?["”»“]', rest)
        name = trim(quoted[1] if quoted else leading_name(rest))
        if not name or not can_be_name(name):
            continue
        before, folded = document.before(cue.start()), fold(name)
        is_plain = has("lodging", folded) or bool(pattern("<brand>").match(folded))
        # "Your stay in Villa Nova" may be about a town, but seldom is.
        follows = has("dwelling", folded) and pattern(r"<booking> \Z").search(before)
        is_hosting = is_plain and has("booking hosting", before + document.after(cue.start()))
        if has("advert side_booking old", before) or document.is_aside(cue.end()):
            continue
        if cue[1] or follows or is_hosting:
            yield Sighting(cue.end(), name, "prose")
        elif pattern(r"(?:<welcome>|<booking> <place_word>) \Z").search(before + cue[0]):
            yield Sighting(cue.end(), name, "remark")


def _before_cues(document: Document) -> Iterator[Sighting]:
    floor = 0
    for cue in pattern("<awaits>|(<introduces>)").finditer(document.folded):
        start = max(floor, cue.start() - len(document.before(cue.start()).rpartition("|")[2]))
        floor = cue.end()
        text = document.written(start, cue.start()).strip()
        if quoted := re.search("[「『]([^「」『』]+)[」』]\\Z", text):
            name, is_sure = quoted[1], not cue[1]
        elif re.match(JAPANESE, cue[0]):
            name = trim(cut(skip(text, r".*(?:[、,:】]|<lead_in>) ?"), "<of>?<role>"))
            name = without_people(name)
            # 民宿いそかぜの浜田です ends in the writer's name, and nothing shows where that starts.
            head = cut(name, "(?:<of>| )(?:(?!<dwelling lodging>)[㐀-鿿々]){1,4}\\Z")
            if cue[1] and head != name and sound_of(head) and is_distinct(head):
                continue
            is_sure = False
        else:
            name = tidy(skip(re.split("[,:] ", text)[-1], "<greeting> "))
            name = skip(name, "<article>(?: |(?<='))(?=<label.kind> )")
            is_sure = " " in name
        if can_be_name(name):
            source = "prose" if is_sure or sound_of(name) else "sender"
            yield Sighting(max(start, cue.start() - len(text)), name, source)
