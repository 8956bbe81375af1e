"""Cells, and the label that each value stands under."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Final

from .words import member, pattern

DECORATION: Final = r"[ *#•·・■□●○◆◇▼▽▶►★☆※◎+=_>\[【〔《<「☀-➿🌀-🫿-]{0,12}"
DATE_LABELS: Final = frozenset({"check_in", "check_out", "arrival", "departure", "stay"})
UNKNOWN: Final = "unknown"
# The label of a value whose row of labels could not be lined up with it.
UNSURE: Final = "unsure"


@dataclass(slots=True)
class Cell:
    start: int
    end: int
    line: int
    column: int
    # Where the value starts: past the label, if that is in this cell.
    value: int
    label: str | None = None
    # The label is in another cell.
    inherits: bool = False
    # Nothing but a space parts the label from the value, so it may be a sentence.
    is_loose: bool = False

    @property
    def is_bare_label(self) -> bool:
        return self.label is not None and self.value == self.end


def read_cells(folded: str, has_date: Callable[[Cell], bool]) -> list[Cell]:
    rows = [row for row in _rows(folded) if row]
    in_table = set(_read_tables(folded, rows))
    cells = [cell for row in rows for cell in row]
    _read_stacks([cell for cell in cells if cell.line not in in_table], has_date)
    return cells


def _rows(folded: str) -> Iterator[list[Cell]]:
    start = 0
    for number, line in enumerate(folded.split("\n")):
        row = []
        for column, text in enumerate(line.split("|")):
            if text.strip():
                row.append(_cell(folded, Cell(start, start + len(text), number, column, start)))
            start += len(text) + 1
        yield row


def _cell(folded: str, cell: Cell) -> Cell:
    # A label may carry its translation or a remark: "Hotel / ホテル名", "Total (incl. tax)".
    known = (
        f"{DECORATION}(?:[0-9]{{1,2}}[.)] )?(?:<old new>[ )\\]】]{{0,2}})??(?P<label><label>)"
        r"(?: ?/ ?(?P<twin><label>)| ?\([^()]{1,30}\)|(?P<number> ?#?[0-9]{1,2})(?= ?(?::|\Z)))?"
        r"(?P<mark>[ *.]{0,3}[:\]】〕》>=][ :*]{0,3}|[ *.■□●◆◇▼★=-]{0,12}\Z| - )?"
    )
    match = pattern(known).match(folded, cell.start, cell.end)
    if match and match["mark"] is not None:
        cell.label, cell.value = member("label", match["label"]), match.end()
        # "Room 2" numbers its label, but "Nights 2" counts.
        if cell.label == "nights" and match["number"]:
            cell.value = match.end("number") - len(match["number"].lstrip(" #"))
    elif other := pattern(r"(?:[^0-9:【]{1,28}|[^0-9:]{1,20} ?[0-9]):(?![0-9]{2}|//) ?").match(
        folded, cell.start, cell.end
    ):
        cell.label, cell.value = UNKNOWN, other.end()
    if match and match["mark"] is None and folded[match.end()] == " ":
        label = member("label", match["label"])
        is_pair = label in DATE_LABELS or not cell.label
        if is_pair and (match["twin"] or label not in {"short_in", "short_out", "kind", "sender"}):
            cell.label, cell.value, cell.is_loose = label, match.end() + 1, True
    return cell


def _read_tables(folded: str, rows: Sequence[list[Cell]]) -> Iterator[int]:
    """Give each cell under a header its column's label, and list the lines of such tables."""
    header: list[Cell] = []
    for row in rows:
        if any(a.is_bare_label and b.is_bare_label for a, b in pairwise(row)) and not any(
            re.search("[0-9]", folded[cell.start : cell.end]) for cell in row
        ):
            header = row
        elif header and (pairs := _line_up(header, row)):
            yield from (header[0].line, row[0].line)
            for above, cell in pairs:
                _inherit(cell, above.label if above.is_bare_label else UNKNOWN)
        else:
            header = []


def _line_up(header: list[Cell], row: list[Cell]) -> list[tuple[Cell, Cell]]:
    if row[0].label and not row[0].is_loose:
        return []
    if len(header) == len(row):
        return list(zip(header, row, strict=True))
    columns = {cell.column: cell for cell in header} if len(header) < 2 * len(row) else {}
    if row[-1].column == header[-1].column and all(cell.column in columns for cell in row):
        return [(columns[cell.column], cell) for cell in row]
    return []


def _read_stacks(cells: Sequence[Cell], has_date: Callable[[Cell], bool]) -> None:
    """Give a run of labels the values that follow it."""
    runs = [list(run) for _, run in groupby(cells, lambda cell: cell.is_bare_label)]
    for labels, values in pairwise(runs):
        if not labels[0].is_bare_label:
            continue
        last, first = labels[-1], values[0]
        pairs = list(zip(labels, values, strict=False))
        dated = [has_date(value) for label, value in pairs if label.label in DATE_LABELS]
        is_beside = last.line == first.line and (len(labels) == 1 or labels[-2].line < last.line)
        if is_beside or len(labels) == 1 or {each.label for each in labels[:-1]} == {UNKNOWN}:
            # "Your booking is confirmed:" heads a block, and owns no line of it.
            if is_beside or last.label != UNKNOWN:
                _offer(first, last.label)
        elif len(pairs) == len(labels) and dated and all(dated):
            for label, value in pairs:
                _offer(value, label.label)
        elif any(each.label in {"guest", "private"} for each in labels):
            for _, value in pairs:
                _offer(value, UNSURE)


def _offer(cell: Cell, label: str | None) -> None:
    if not cell.label or (cell.is_loose and DATE_LABELS.isdisjoint({cell.label, label})):
        _inherit(cell, label)


def _inherit(cell: Cell, label: str | None) -> None:
    cell.label, cell.value, cell.inherits, cell.is_loose = label, cell.start, True, False
