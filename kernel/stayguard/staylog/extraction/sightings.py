"""Every place where a document may name its hotel, with the weight of each."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from ...text.folding import fold
from .agreement import agree_with_lines
from .cells import UNKNOWN, UNSURE, Cell
from .document import REACH, Document
from .name_shapes import (
    Sighting,
    can_be_name,
    is_address,
    is_distinct,
    is_proper,
    is_with_place,
    is_worded,
    sound_of,
    tidy,
    trim,
    without_heading,
    without_people,
    without_town,
)
from .prose import in_prose
from .surroundings import STARS, is_signed, is_street, least_sound, place_of, stands_over_address
from .words import has, is_japanese, pattern

_PARTS: Final = r" [-–—/·•] |(?<![0-9])[:：]|[:：](?![0-9])|[【】\[\]「」『』<>＜＞／]"
# How many cells an entry of an itinerary has.
_ENTRY: Final = 5
_SOURCES: Final[dict[str | None, str]] = {"stay": "subject", UNKNOWN: "remark"}


def find_sightings(document: Document) -> list[Sighting]:
    found = [
        *_without_streets(document, list(_in_cells(document))),
        *agree_with_lines(document, in_prose(document)),
    ]
    cover = _cover_end(document)
    return sorted(
        each
        for each in found
        if document.topic_at(each.start) != "advert"
        and (
            each.start >= cover
            or each.source in {"label", "prose", "subject"}
            or sound_of(each.name) == 2
        )
    )


def _without_streets(document: Document, found: list[Sighting]) -> Iterator[Sighting]:
    """The line under a name is the start of its address, though more of that follows."""
    placed = {document.index_at(each.start): each for each in found if each.source == "address"}
    for each in found:
        above = placed.get(document.index_at(each.start) - 1)
        is_street = above and is_japanese(above.name) == is_japanese(each.name)
        if not is_street or sound_of(each.name) == 2 or each.source == "label":
            yield each


def _cover_end(document: Document) -> int:
    """Whoever forwards a mail signs above it, with a firm and an address of their own."""
    days = (each.start for each in document.mentions)
    mark = pattern("(?m)<forwarded>|^<label.short_in label.sender> ?:[^\n@]{0,80}@")
    found = mark.search(document.folded, 0, next(days, 0))
    return found.start() if found else 0


def _in_cells(document: Document) -> Iterator[Sighting]:
    for index, cell in enumerate(document.cells):
        if cell.is_bare_label:
            continue
        text = document.written(cell.value, min(cell.end, cell.value + 2 * REACH))
        if cell.label == UNKNOWN and not cell.inherits:
            head = document.written(cell.start, cell.value)
            if has("role", fold(head)) or has("booking", fold(text)):
                yield from (each for each in _parts(cell, head, "line") if sound_of(each.name) == 2)
        if cell.label in {"name", "kind"}:
            label = document.cells[index - 1] if cell.inherits else cell
            yield from _labelled(
                cell, text, has("unit", document.folded[label.start : label.value])
            )
            yield from _run_on(document, index, text)
        elif cell.label == "subject":
            yield from _parts(cell, text, "subject")
        elif document.is_header(cell):
            if cell.label != "short_out":
                yield from _parts(cell, text.partition("<")[0], "sender")
        elif cell.label == "stay" and cell.inherits and not document.has_date(cell):
            yield from _unlabelled(document, index)
        elif cell.label == "contact" and not re.search("[0-9,]", text):
            yield from (each for each in _parts(cell, text, "remark") if is_worded(each.name))
        elif cell.label in {"guest", UNKNOWN, UNSURE, "stay"} and not cell.is_loose:
            yield from _in_value(document, cell, text)
        elif not cell.label or (
            cell.is_loose and cell.label not in {"guest", "contact", "private"}
        ):
            yield from _unlabelled(document, index)


def _in_value(document: Document, cell: Cell, text: str) -> Iterator[Sighting]:
    """A label that is not the name's may still have it: "Booking confirmed: Birch Inn"."""
    head = document.folded[cell.start : cell.value] if cell.label == UNKNOWN else ""
    is_offered = has("trim is_booked where lodging", head)
    least = 1 if cell.label == "stay" else 2
    for each in _parts(cell, text, _SOURCES.get(cell.label, "line")):
        if sound_of(each.name) >= least or (is_offered and is_worded(each.name)):
            yield each
        elif head:
            yield each._replace(source="value")


def _labelled(cell: Cell, text: str, is_unit: bool) -> Iterator[Sighting]:
    name = tidy(text)
    name = name if is_with_place(name) or ", " not in name else without_town(name)
    folded = fold(name)
    # "Accommodation" may as well head the room, its price or its address.
    is_price = re.match("[^a-zぁ-鿿]{0,4}[0-9][0-9.,]+(?![a-z0-9.,]| [a-z]{4})", folded)
    is_room = _is_room(folded) or (has("night", folded) and sound_of(name) < 2)
    is_room |= re.match("[0-9]{1,2} [a-zà-ÿ]", name) is not None
    is_code = re.fullmatch("[a-z-]{0,4}[0-9]{4}[a-z0-9-]*", folded) and not sound_of(name)
    if (
        is_price
        or is_room
        or is_code
        or not (is_distinct(name) or (has("brand", folded) and is_proper(name)))
        or (is_address(folded) and not sound_of(name))
    ):
        return
    is_beside = cell.column > 0 if cell.inherits else not cell.is_loose
    is_below = cell.inherits and sound_of(name) and not has("not_name", folded)
    if is_beside or is_below or can_be_name(name):
        yield Sighting(cell.value, name, "label", is_unit and sound_of(name) < 2)


def _is_room(folded: str) -> bool:
    """Some chains are also the names of rooms: "Courtyard Queen"."""
    is_bed = pattern("\\A<brand> <bed>\\Z").match(folded) is not None
    return is_bed or (has("room", folded) and not has("lodging brand", folded))


def _run_on(document: Document, index: int, text: str) -> Iterator[Sighting]:
    """A word or two alone between the name and the next label may be its end, or its town."""
    cell, *below = document.cells[index : index + 3]
    if [(each.line - cell.line, bool(each.label)) for each in below] == [(1, False), (2, True)]:
        rest = document.written(below[0].start, min(below[0].end, below[0].start + REACH))
        is_word = re.fullmatch("[A-Z][a-zà-ÿ]+(?: [A-Z][a-zà-ÿ]+)?", rest) and not has(
            "room", fold(rest)
        )
        if is_word and can_be_name(rest) and not is_japanese(text) and not cell.inherits:
            yield Sighting(below[0].start, f"{tidy(text)} {rest}", "run_on")


def _parts(cell: Cell, text: str, source: str) -> Iterator[Sighting]:
    parts = re.split(_PARTS, text)
    for part, following in pairwise([*parts, ""]):
        name = _name_in(part, is_own=source == "sender")
        if can_be_name(name) and not is_street(name, part, ""):
            is_placed = source == "line" and is_address(fold(following)) and sound_of(name)
            yield Sighting(cell.value, name, "address" if is_placed else source)


def _name_in(text: str, *, is_own: bool) -> str:
    """`is_own` says that the text stands where a guest's name does not."""
    name = trim(tidy(text))
    name = without_heading(name) if is_japanese(name) and not can_be_name(name) else name
    return name if is_own and is_with_place(name) and sound_of(name) < 2 else without_people(name)


def _unlabelled(document: Document, index: int) -> Iterator[Sighting]:
    cell, below = document.cells[index], document.cells[index + 1 : index + 4]
    if cell.end - cell.start > REACH:
        return
    text = document.written(cell.start, cell.end)
    under = [document.folded[each.start : min(each.end, each.start + REACH)] for each in below]
    is_placed = stands_over_address(document, text, below, under)
    name = _name_in(text, is_own=is_placed)
    if entry := _entry(document, index, name):
        yield Sighting(cell.start, entry, "label")
        return
    listing = pattern("<listing>|<label.name> #?[0-9]{5}")
    if under and listing.match(under[0]) and not listing.match(fold(text)):
        is_title = not has("booking greeting", fold(text)) and not document.has_date(cell)
        if is_title and is_distinct(text):
            # A bar in a title parts no cells.
            row = (document.cells[index - 1], cell) if cell.column == 1 and index else (cell,)
            parts = (
                document.written(each.start, each.end) for each in row if each.line == cell.line
            )
            yield Sighting(cell.start, tidy("｜".join(parts)), "listing")
            return
    if _is_room(fold(name)):
        return
    if not can_be_name(name):
        yield from _parts(cell, text, "line")
    elif not is_street(name, text, "".join(under[:1])) and (
        sound_of(name) >= least_sound(document, cell)
    ):
        is_rated = pattern(STARS).search(fold(text)) or (under and pattern(STARS).match(under[0]))
        if is_rated:
            yield Sighting(cell.start, name, "stars")
        if is_placed or (is_address(fold(text)[len(name) :]) and not document.has_date(cell)):
            yield Sighting(cell.start, name, "address")
            if is_signed(document, index):
                yield Sighting(cell.start, name, "signed")
        else:
            yield Sighting(cell.start, name, place_of(document, index))


def _entry(document: Document, index: int, name: str) -> str:
    """After a flight, HOTEL in capitals is a label and no part of the name."""
    head, _, rest = name.partition(" ")
    if not (head.isupper() and has("label.kind", fold(head))) or (
        rest.isupper() and " " not in rest
    ):
        return ""
    above = document.cells[max(0, index - _ENTRY) : index]
    follows = any(
        re.match("[A-Z]{3,}[ |]", document.written(each.start, each.start + 12))
        and has("transport entry", document.folded[each.start : min(each.end, each.start + REACH)])
        for each in above
    )
    return rest if follows and can_be_name(rest) else ""
