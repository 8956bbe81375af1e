"""What the lines around a cell say about it."""

import re
from typing import Final

from ...text.folding import fold
from .cells import Cell
from .dates import find_mentions
from .document import REACH, Document
from .name_shapes import can_be_name, is_address, is_worded, sound_of
from .words import has, is_japanese, pattern

STARS: Final = r"[★⭐]{2}|(?<![0-9.,])[1-5](?:[.,][05])?[ -]?<stars>(?![^ ]| (?!out )[a-z])"
_PHONE: Final = r"(?:<label.contact>[ .:]{1,3})?[+(]{0,2}[0-9]{1,5}(?:[ ().-]{1,2}[0-9]{2,8}){2}"
# How many cells a signature has.
_SIGNATURE: Final = 3


def stands_over_address(document: Document, name: str, below: list[Cell], under: list[str]) -> bool:
    """A person, the stars or the name in another script may stand over the address."""
    for cell, row in zip(below, under, strict=True):
        is_contact = is_address(row) or pattern(_PHONE).match(row)
        if cell.label == "contact" or (is_contact and not document.has_date(cell)):
            return True
        if is_worded(name) and _is_town(document, cell):
            return True
        is_translation = is_japanese(row) != is_japanese(name) and can_be_name(row.title())
        if not (is_translation or has("role", row) or pattern(STARS).match(row)):
            break
    return False


def _is_town(document: Document, cell: Cell) -> bool:
    """A town and its region are an address too."""
    text = document.written(cell.start, min(cell.end, cell.start + REACH))
    is_pair = re.fullmatch("[^0-9,]{3,30}, [^0-9,]{2,20}", text) and not is_japanese(text)
    return bool(
        is_pair
        and not cell.label
        and can_be_name(text)
        and not has("lodging brand room", fold(text))
    )


def is_signed(document: Document, index: int) -> bool:
    above = document.cells[max(0, index - _SIGNATURE) : index]
    return any(has("closing", document.value(each)) for each in above)


def place_of(document: Document, index: int) -> str:
    is_last = index >= len(document.cells) - _SIGNATURE
    return (
        "signature" if is_signed(document, index) or (is_last and index >= _SIGNATURE) else "title"
    )


def is_street(name: str, text: str, below: str) -> bool:
    """A street's line also stands over, or before, the rest of an address."""
    folded = fold(name)
    is_numbered = re.search(" [0-9]{1,4}[a-z]?\\Z", folded) and re.match(
        "(?:[a-z]{1,2}-)?[0-9]{4}", below
    )
    is_named = pattern("<street> ").match(folded) and is_address(fold(text))
    return sound_of(name) < 2 and bool(is_numbered or is_named or is_address(folded))


def least_sound(document: Document, cell: Cell) -> int:
    """A letter's date follows a town, and towns are called Villa or Monte too."""
    if not document.has_date(cell):
        return 0
    days = find_mentions(document.value(cell), document.is_japanese)
    return 2 if len(days) == 1 and not days[0].last and days[0].end == cell.end - cell.value else 1
