"""Counts of nights, told from meal plans, rates and conditions."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .cells import UNKNOWN
from .document import REACH, Document
from .words import has, member, pattern


class Nights(NamedTuple):
    start: int
    number: int
    # A count in a row of prices or a long sentence may be that of a part of the stay.
    is_firm: bool
    is_labelled: bool = False


def find_nights(document: Document) -> list[Nights]:
    return sorted(
        {
            *_labelled(document),
            *_in_rows(document),
            *_counted(document),
            *_spans(document),
            *_listed(document),
            *_after_days(document),
        }
    )


def _labelled(document: Document) -> Iterator[Nights]:
    above = None
    for cell in document.cells:
        # Of a table's two columns, either may be the count that holds.
        is_second = above is not None and above.label == "nights" and above.line == cell.line
        head = document.folded[cell.start : cell.value] if cell.label == UNKNOWN else ""
        is_count = has("label.nights", head) and not has("aside part before_nights", head)
        above = cell
        if (
            cell.label == "nights" or is_count or (is_second and not cell.label)
        ) and document.topic_at(cell.start) == "stay":
            shape = pattern(r"([0-9]{1,3})(?: ?<night>| ?\(|,? <label>|\.?\Z)")
            count = shape.match(document.value(cell))
            if count and not has("old", document.before(cell.value)):
                yield Nights(cell.value, int(count[1]), True, True)


def _in_rows(document: Document) -> Iterator[Nights]:
    """Where a table lost its columns, the count still follows the dates as its label does."""
    header = pattern("<label.check_out label.departure> <label.nights>[^0-9\n]{0,80}\n\\Z")
    for each in document.mentions:
        beside = pattern(" <label.nights> ([0-9]{1,2})(?![^ \n])").match(document.folded, each.end)
        if beside:
            yield Nights(beside.start(1), int(beside[1]), True, True)
        count = pattern(" ([0-9]{1,2})(?![^ \n])").match(document.folded, each.end)
        start = document.cell_at(each.start).start
        if count and header.search(document.folded, max(0, start - REACH), start):
            yield Nights(count.start(1), int(count[1]), True, True)


def _after_days(document: Document) -> Iterator[Nights]:
    """Straight after a day, even the count in a meal plan is the stay's: 4月2日 1泊2食."""
    shape = pattern("(?:<to>|[ |~〜]){0,2}(?:([0-9]{1,2})|(<count>))<night>(?= ?<meal>)")
    for each in document.mentions:
        if match := shape.match(document.folded, each.end):
            yield Nights(each.end, int(match[1] or member("count", match[2])), False)


def _listed(document: Document) -> Iterator[Nights]:
    """There are two in "the nights of 5 and 6 March"."""
    day = "([0-9]{1,2})(?:<ordinal>|\\.)?"
    shape = f"<night> <filler> (?:<day_word> )?{day} <and> {day} (?:<of> )?<month>"
    for match in pattern(shape).finditer(document.folded):
        if int(match[2]) == int(match[1]) + 1:
            yield Nights(match.start(), 2, False)


def _spans(document: Document) -> Iterator[Nights]:
    for match in pattern("<span>").finditer(document.folded):
        if document.topic_at(match.start()) == "stay" and not document.is_aside(match.start()):
            yield Nights(match.start(), int(member("span", match[0])), False)


def _counted(document: Document) -> Iterator[Nights]:
    shape = (
        r"(?:(?<![0-9:#])(?<![0-9][.,/-])([0-9]{1,3})|(<count>))\)?[ -]?<night>"
        "(?! ?<not_nights>| ?: ?[0-9]{1,3}(?![0-9.,]))"
    )
    for match in pattern(shape).finditer(document.folded):
        cell = document.cell_at(match.start())
        count = int(match[1] or member("count", match[2]))
        before, after = document.before(match.start()), document.after(match.end())
        if not (
            cell.label == "other_date"
            or has("aside", pattern("<affirm>").split(before)[-1])
            or pattern(r"<before_nights> ?\Z").search(before[-20:])
            or (has("extended", before + after) and not document.has_date(cell))
            or has("old", before[-20:])
            or has("aside_after", after)
            or document.topic_at(match.start()) != "stay"
        ):
            is_priced = re.search(
                "[$€£¥円×@]|[0-9][.,][0-9]{2}(?![.,0-9])|[0-9],[0-9]{3}", before + after
            )
            is_near = document.has_date(cell) or len(before + after) <= (
                60 if has("booking", before + after) else 30
            )
            if count > 1 or not is_priced or document.has_date(cell):
                is_labelled = cell.label == "stay" and cell.value == match.start()
                yield Nights(match.start(), count, is_near and not is_priced, is_labelled)
