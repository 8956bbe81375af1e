"""The people that a document names, so that none is taken for a hotel."""

import re
from collections.abc import Iterator
from typing import Final

from ...text.folding import fold
from .document import Document
from .words import JAPANESE, has, pattern

WORD: Final = f"[a-z]+|{JAPANESE}+|[^\\W\\d_]+"


def find_people(document: Document) -> list[tuple[int, int]]:
    finders = _labelled, _greeted, _addressed, _honoured, _ticketed
    return [span for find in finders for span in find(document)]


def _ticketed(document: Document) -> Iterator[tuple[int, int]]:
    """Booking systems write a guest as QUILL, ADA or QUILL/ADA."""
    for match in re.finditer("(?m)^[a-z'-]{2,20}(?:, |/)[a-z]{3,20}$", document.folded):
        if document.written(*match.span()).isupper() and not has(
            "lodging brand dwelling", match[0]
        ):
            yield match.span()


def _labelled(document: Document) -> Iterator[tuple[int, int]]:
    for cell in document.cells:
        is_addressee = cell.label == "short_out" and document.is_header(cell)
        is_guest = cell.label == "guest" and not cell.is_bare_label
        # Under "Hotel details", "Name" is the hotel's.
        if is_addressee or (is_guest and not has("lodging", document.value(cell))):
            length = len(re.split("[<(@0-9]", document.value(cell))[0])
            if not (cell.is_loose and document.written(cell.value, cell.end)[:1].islower()):
                yield cell.value, cell.value + length


def _greeted(document: Document) -> Iterator[tuple[int, int]]:
    for match in pattern(
        r"(?:<greeting>[.,]? ){1,4}(?:[a-z]\. ){0,2}(?=([^\n|,!:.(]{1,40}))"
    ).finditer(document.folded):
        if has("street", match[0]) and re.search("[0-9] [a-z]", document.before(match.start())):
            continue
        name = []
        for word in document.written(*match.span(1)).split(" ")[:4]:
            if not word[:1].isupper() or has("not_name lodging", fold(word)):
                break
            name.append(word)
        if name and not has("lodging", match[1]):
            yield match.end(), match.end() + len(fold(" ".join(name)))


def _addressed(document: Document) -> Iterator[tuple[int, int]]:
    """The name in "Thank you for booking, Ada Quill." and in "Ada Quill, your room is ready"."""
    name = "([a-z'-]{2,20}(?: [a-z'-]{2,20}){1,2})"
    shape = f"(?m)(?<=[a-z], ){name}[.!?]?$|^{name}(?:,| -) <own>"
    for match in pattern(shape).finditer(document.folded):
        start, end = match.span(1 if match[1] else 2)
        before = document.before(start)
        is_spoken = (
            not match[1] or has("greeting is_booked own hosting", before) or match[0][-1] in ".!?"
        )
        last = document.written(start - len(before), start).split()[-1:]
        text = document.written(start, end)
        is_plain = not has("lodging brand dwelling not_name", fold(text))
        if is_spoken and is_plain and text.istitle() and all(map(str.islower, last)):
            yield start, end


def _honoured(document: Document) -> Iterator[tuple[int, int]]:
    for match in pattern(
        " ?<honorific>(?![々子式])(?:(?![ぁ-ゖ])|(?=<after_honorific>)|(?<![ぁ-ゖ]))"
    ).finditer(document.folded):
        before = document.before(match.start())[-24:]
        name = re.search(
            f"(?:(?:{JAPANESE}|[a-z]){{1,12}} )?(?:{JAPANESE}|[a-z]){{1,12}}\\Z", before
        )
        if name and not has("lodging not_name", name[0]) and len(name[0]) > 1:
            yield match.start() - len(name[0]), match.start()
